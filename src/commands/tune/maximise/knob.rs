//! A key that an optimiser turns. A place on it runs from 0 at its low end to 1 at its high end.

use crate::error::{Result, require};
use crate::player::Player;
use crate::settings::Axis;
use crate::settings::axis::AxisValues;

const NEAR_AN_END: f64 = 0.05;
pub const MIDDLE: f64 = 0.5;

pub struct Knob {
    pub key: String,
    values: AxisValues,
    /// The player's own value, if it has one that we know. It may be outside the range.
    pub own_value: Option<String>,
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
        Ok(Self {
            key: key.clone(),
            values: axis.values.clone(),
            own_value: player.value_of(key),
        })
    }

    pub fn value_at(&self, place: f64) -> String {
        match &self.values {
            AxisValues::List(values) => values[(place / self.step()).round() as usize].clone(),
            AxisValues::Span(span) => {
                let units_up = place * (span.to - span.from) as f64;
                span.text(span.from + units_up.round() as i64)
            }
        }
    }

    /// Only numbers go on beyond their ends.
    pub fn is_at_end(&self, place: f64) -> bool {
        let near = NEAR_AN_END.max(self.step() / 2.0);
        self.ends().is_some() && place.min(1.0 - place) < near
    }

    /// `None` unless the values are numbers.
    fn ends(&self) -> Option<[f64; 2]> {
        let end = |place| self.value_at(place).parse().ok();
        Some([end(0.0)?, end(1.0)?])
    }

    fn own_number(&self) -> Option<f64> {
        self.own_value.as_ref()?.parse().ok()
    }

    /// The player's own value, if the range does not reach it.
    pub fn excluded_own_value(&self) -> Option<f64> {
        let [one_end, other_end] = self.ends()?;
        let range = one_end.min(other_end)..=one_end.max(other_end);
        self.own_number().filter(|own| !range.contains(own))
    }

    /// From one value to the next.
    pub fn step(&self) -> f64 {
        match &self.values {
            AxisValues::List(values) => 1.0 / (values.len() - 1) as f64,
            AxisValues::Span(span) => 1.0 / (span.to - span.from) as f64,
        }
    }

    /// The place that is nearest to the player's own value, or else the middle.
    pub fn start(&self) -> f64 {
        self.own_place().unwrap_or(MIDDLE)
    }

    fn own_place(&self) -> Option<f64> {
        match &self.values {
            AxisValues::List(values) => Some(self.own_index(values)? as f64 * self.step()),
            AxisValues::Span(span) => {
                let units_up = span.units_up_to(self.own_number()?);
                Some((units_up * self.step()).clamp(0.0, 1.0))
            }
        }
    }

    fn own_index(&self, values: &[String]) -> Option<usize> {
        let Some(own) = self.own_number() else {
            return values
                .iter()
                .position(|it| Some(it) == self.own_value.as_ref());
        };
        let distance = |index: usize| {
            let value = values[index].parse().unwrap_or(f64::INFINITY);
            (own - value).abs()
        };
        (0..values.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }
}
