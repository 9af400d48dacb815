//! The parameters of the searching player, and the shipped levels.

use serde_json::{Map, Value, json};

use crate::error::Result;
use crate::search::{Lookahead, STONE};
use crate::text;

const KEYS: [&str; 5] = [
    "depth",
    "noise",
    "pit-weight",
    "free-extra-turns",
    "budget-ms",
];

/// What kind of value a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    Whole,
    Thousandths,
    Switch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub lookahead: Lookahead,
    pub noise: i32,
    pub budget_ms: Option<u32>,
}

impl Level {
    pub const EASY: Self = Self::new(2, 2500, 700, Some(40));
    pub const MEDIUM: Self = Self::new(6, 900, 700, Some(90));
    pub const HARD: Self = Self::new(12, 0, 700, Some(160));
    pub const GREEDY: Self = Self::new(1, 0, 0, None);

    const fn new(depth: u8, noise: i32, pit_weight: i32, budget_ms: Option<u32>) -> Self {
        Self {
            lookahead: Lookahead {
                depth,
                pit_weight,
                free_extra_turns: false,
            },
            noise,
            budget_ms,
        }
    }

    pub fn grain(key: &str) -> Grain {
        match key {
            "depth" | "budget-ms" => Grain::Whole,
            "free-extra-turns" => Grain::Switch,
            _ => Grain::Thousandths,
        }
    }

    pub fn require_key(key: &str) -> Result<()> {
        text::choice("key", key, &KEYS, |key| key)?;
        Ok(())
    }

    /// Sets a key, and gives the value in its one spelling.
    pub fn set(&mut self, key: &str, value: &str) -> Result<String> {
        Self::require_key(key)?;
        self.assign(key, value).map_err(|error| error.at(key))?;
        Ok(self.keys()[key].to_string())
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<()> {
        let lookahead = &mut self.lookahead;
        match key {
            "depth" => lookahead.depth = text::integer(value, 1..=30)?,
            "noise" => self.noise = parse_noise(value)?,
            "pit-weight" => lookahead.pit_weight = text::thousandths(value, 0.0..=2.0)? as i32,
            "free-extra-turns" => lookahead.free_extra_turns = text::switch(value)?,
            _ => self.budget_ms = Some(text::integer(value, 1..=3_600_000)?),
        }
        Ok(())
    }

    pub fn keys(&self) -> Map<String, Value> {
        let values = [
            json!(self.lookahead.depth),
            stones(self.noise),
            stones(self.lookahead.pit_weight),
            json!(self.lookahead.free_extra_turns),
            json!(self.budget_ms),
        ];
        KEYS.into_iter()
            .map(String::from)
            .zip(values)
            .filter(|(_, value)| !value.is_null())
            .collect()
    }
}

pub fn parse_noise(value: &str) -> Result<i32> {
    text::thousandths(value, 0.0..=1000.0).map(|noise| noise as i32)
}

pub fn stones(thousandths: i32) -> Value {
    if thousandths % STONE == 0 {
        json!(thousandths / STONE)
    } else {
        json!(f64::from(thousandths) / f64::from(STONE))
    }
}
