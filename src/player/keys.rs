//! The parameters of the searching player, and the shipped levels.

use std::iter::zip;
use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::device::{DEVICE_KEY, Device};
use crate::error::{Result, require};
use crate::game::layout::PITS;
use crate::search::{Lookahead, STONE, Terms};
use crate::text;

const KEYS: [&str; 6] = [
    "depth",
    "noise",
    "pit-weight",
    "free-extra-turns",
    "budget-ms",
    DEVICE_KEY,
];

/// Those of [`Terms`], in its order. A level has only the ones that it was given.
pub const TERM_KEYS: [&str; 9] = [
    "weight-1",
    "weight-2",
    "weight-3",
    "weight-4",
    "weight-5",
    "weight-6",
    "mobility",
    "ready-pits",
    "tempo",
];

const NOISE_LIMIT: RangeInclusive<f64> = 0.0..=1000.0;
const PIT_WEIGHT_LIMIT: RangeInclusive<f64> = 0.0..=2.0;
/// Up to an hour.
const BUDGET_MS_LIMIT: RangeInclusive<u64> = 1..=3_600_000;
/// Of easy, medium and hard, in thousandths of a stone.
const SHIPPED_PIT_WEIGHT: i32 = 700;

/// What kind of value a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    Whole,
    Fraction,
    Switch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub lookahead: Lookahead,
    /// In thousandths of a stone.
    pub noise: i32,
    pub budget_ms: Option<u32>,
    /// Where the budget is spent, if not on a laptop.
    pub device: Option<Device>,
    /// For each of [`TERM_KEYS`], in thousandths of a stone.
    pub(super) given_terms: [Option<i16>; TERM_KEYS.len()],
}

impl Level {
    pub const DEPTHS: RangeInclusive<u64> = 1..=30;

    pub const EASY: Self = Self {
        lookahead: shipped_lookahead(2),
        noise: 2500,
        budget_ms: Some(40),
        device: None,
        given_terms: [None; TERM_KEYS.len()],
    };
    pub const MEDIUM: Self = Self {
        lookahead: shipped_lookahead(6),
        noise: 900,
        budget_ms: Some(90),
        device: None,
        given_terms: [None; TERM_KEYS.len()],
    };
    pub const HARD: Self = Self {
        lookahead: shipped_lookahead(12),
        noise: 0,
        budget_ms: Some(160),
        device: None,
        given_terms: [None; TERM_KEYS.len()],
    };
    pub const GREEDY: Self = Self {
        lookahead: Lookahead {
            depth: 1,
            pit_weight: 0,
            free_extra_turns: false,
            terms: None,
        },
        noise: 0,
        budget_ms: None,
        device: None,
        given_terms: [None; TERM_KEYS.len()],
    };

    /// The positions that a move may visit.
    pub fn budget(&self) -> Option<u64> {
        let device = self.device.unwrap_or(Device::LAPTOP);
        self.budget_ms.map(|it| device.positions_in(it))
    }

    /// The time budget of the shipped level with this name.
    pub fn shipped_budget_ms(name: &str) -> Option<u32> {
        match name {
            "easy" => Self::EASY.budget_ms,
            "medium" => Self::MEDIUM.budget_ms,
            "hard" => Self::HARD.budget_ms,
            _ => None,
        }
    }

    pub fn grain(key: &str) -> Grain {
        match key {
            "depth" | "budget-ms" | DEVICE_KEY => Grain::Whole,
            "free-extra-turns" => Grain::Switch,
            _ => Grain::Fraction,
        }
    }

    pub fn require_key(key: &str) -> Result<()> {
        text::choice("key", key, &[&KEYS[..], &TERM_KEYS].concat(), |key| key)?;
        Ok(())
    }

    /// Sets a key, and gives the value in its one spelling.
    pub fn set(&mut self, key: &str, value: &str) -> Result<String> {
        Self::require_key(key)?;
        self.assign(key, value).map_err(|error| error.at(key))?;
        self.lookahead.terms = self.terms();
        Ok(text::plain(&self.parameters()[key]))
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<()> {
        let lookahead = &mut self.lookahead;
        match key {
            "depth" => lookahead.depth = text::integer(value, Self::DEPTHS)?,
            "noise" => self.noise = parse_noise(value)?,
            "pit-weight" => lookahead.pit_weight = parse_stones(value, PIT_WEIGHT_LIMIT)?,
            "free-extra-turns" => lookahead.free_extra_turns = text::switch(value)?,
            "budget-ms" => self.budget_ms = Some(text::integer(value, BUDGET_MS_LIMIT)?),
            DEVICE_KEY => {
                self.device = Some(Device::parse(value)?);
                require!(
                    self.budget_ms.is_some(),
                    "the player has no time budget to spend there; give it budget-ms"
                );
            }
            _ => {
                let place = TERM_KEYS.iter().position(|known| *known == key);
                let place = place.expect("`set` has checked the key");
                let limit = if place < PITS {
                    Terms::MAX_WEIGHT
                } else {
                    Terms::MAX_BONUS
                };
                self.given_terms[place] = Some(parse_stones(value, -limit..=limit)? as i16);
            }
        }
        Ok(())
    }

    /// For each of [`TERM_KEYS`], what holds where it is not given.
    fn default_terms(&self) -> [i16; TERM_KEYS.len()] {
        let pit_weight = self.lookahead.pit_weight as i16;
        std::array::from_fn(|place| if place < PITS { pit_weight } else { 0 })
    }

    /// For each of [`TERM_KEYS`], given or not.
    pub fn term_values(&self) -> [i16; TERM_KEYS.len()] {
        let defaults = self.default_terms();
        std::array::from_fn(|place| self.given_terms[place].unwrap_or(defaults[place]))
    }

    /// `None` if they change nothing, since the search is faster without.
    fn terms(&self) -> Option<Terms> {
        let values = self.term_values();
        let [weights @ .., mobility, ready_pits, tempo] = values;
        (values != self.default_terms()).then_some(Terms {
            weights,
            mobility,
            ready_pits,
            tempo,
        })
    }

    /// Each key that has a value, in the order of [`KEYS`] and [`TERM_KEYS`].
    pub fn parameters(&self) -> Map<String, Value> {
        let values = [
            json!(self.lookahead.depth),
            in_stones(self.noise),
            in_stones(self.lookahead.pit_weight),
            json!(self.lookahead.free_extra_turns),
            json!(self.budget_ms),
            json!(self.budget_ms.and(self.device).map(Device::to_value)),
        ];
        let terms = self
            .given_terms
            .map(|given| json!(given.map(|it| in_stones(it.into()))));
        let all = zip(KEYS, values).chain(zip(TERM_KEYS, terms));
        let given = all.filter(|(_, value)| !value.is_null());
        given.map(|(key, value)| (key.into(), value)).collect()
    }
}

const fn shipped_lookahead(depth: u8) -> Lookahead {
    Lookahead {
        depth,
        pit_weight: SHIPPED_PIT_WEIGHT,
        free_extra_turns: false,
        terms: None,
    }
}

pub fn parse_noise(value: &str) -> Result<i32> {
    parse_stones(value, NOISE_LIMIT)
}

/// Reads stones, and gives thousandths of a stone.
fn parse_stones(value: &str, limit: RangeInclusive<f64>) -> Result<i32> {
    let thousandths = text::thousandths(value, limit)?;
    Ok(thousandths as i32)
}

/// A whole number where it can be, so that it is spelt `2` and not `2.0`.
pub fn in_stones(thousandths: i32) -> Value {
    if thousandths % STONE == 0 {
        json!(thousandths / STONE)
    } else {
        json!(f64::from(thousandths) / f64::from(STONE))
    }
}
