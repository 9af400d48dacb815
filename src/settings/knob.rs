//! A key that an optimiser turns. A place on it runs from 0 at its low end to 1 at its high end.

use super::axis::{Axis, AxisValues};
use crate::error::{Result, require};
use crate::player::Player;
use crate::text;

const THOUSANDTHS: f64 = 1000.0;
const NEAR_AN_END: f64 = 0.05;

pub struct Knob {
    pub key: String,
    values: AxisValues,
    /// The player's own value, or the middle one if it has none. It may be outside the range.
    pub own_value: String,
}

impl Knob {
    pub fn new(axis: &Axis, player: &Player) -> Result<Self> {
        let key = &axis.key;
        let landmarks = axis.landmarks();
        require!(
            landmarks.len() > 1,
            "{key} has only one value; give a range, as in {key}=LOW:HIGH"
        );
        let numbers: Option<Vec<f64>> = landmarks.iter().map(|it| it.parse().ok()).collect();
        require!(
            landmarks.len() == 2 || numbers.is_some_and(|numbers| numbers.is_sorted()),
            "the values of {key} are in no order to climb along; list numbers from low to high"
        );
        let mut knob = Self {
            key: key.clone(),
            values: axis.values.clone(),
            own_value: String::new(),
        };
        knob.own_value = player.value_of(key).unwrap_or_else(|| knob.value_at(0.5));
        Ok(knob)
    }

    pub fn value_at(&self, place: f64) -> String {
        match &self.values {
            AxisValues::List(values) => values[(place / self.step()).round() as usize].clone(),
            AxisValues::Span { from, to } => {
                text::thousandths_text(from + (place * (to - from) as f64).round() as i64)
            }
        }
    }

    /// A switch has nothing beyond its ends.
    pub fn is_at_end(&self, place: f64) -> bool {
        let near = NEAR_AN_END.max(self.step() / 2.0);
        self.step() < 1.0 && place.min(1.0 - place) < near
    }

    /// From one value to the next.
    pub fn step(&self) -> f64 {
        match &self.values {
            AxisValues::List(values) => 1.0 / (values.len() - 1) as f64,
            AxisValues::Span { from, to } => 1.0 / (to - from) as f64,
        }
    }

    /// The place that is nearest to the player's own value.
    pub fn start(&self) -> f64 {
        let own = self.own_value.parse::<f64>().ok();
        match &self.values {
            AxisValues::List(values) => {
                let distance = |value: &String| match own.zip(value.parse::<f64>().ok()) {
                    Some((own, value)) => (own - value).abs(),
                    None => f64::from(u8::from(*value != self.own_value)),
                };
                let distances = values.iter().map(distance).enumerate();
                let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
                nearest.map_or(0.0, |(index, _)| index as f64 * self.step())
            }
            AxisValues::Span { from, .. } => own.map_or(0.5, |own| {
                ((own * THOUSANDTHS - *from as f64) * self.step()).clamp(0.0, 1.0)
            }),
        }
    }
}
