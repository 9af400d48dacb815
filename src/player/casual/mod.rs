//! A player that errs as people do. It weighs what they notice in a move, and picks each move with
//! a chance in proportion to e to the power of that sum: a conditional logit.

pub mod features;
mod gumbel;

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use self::features::{ByMove, FEATURE_KEYS, Features, Glance, TENTHS, in_tenths};
use self::gumbel::gumbel;
use super::keys::{Level, in_stones};
use crate::error::Result;
use crate::game::{Pit, Rows, Rules};
use crate::search::{Draws, Lookahead, Odds, Searcher};
use crate::text;

pub const SHARPNESS: &str = "sharpness";
const DEPTH: &str = "depth";

/// Every move gets a full search, so a deeper one would be slow.
const DEPTHS: RangeInclusive<u64> = 1..=12;
const SHARPNESS_LIMIT: RangeInclusive<f64> = 0.0..=100.0;
const MAX_WEIGHT: f64 = 100.0;
const THOUSANDTHS: f64 = 1000.0;

/// The sharpness and the weights are in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Casual {
    sharpness: i32,
    depth: u8,
    weights: [i32; FEATURE_KEYS.len()],
}

impl Casual {
    /// We chose these, and they come from no real people.
    pub const DEFAULT: Self = Self {
        sharpness: 1000,
        depth: 2,
        weights: [
            3500, 0, 1800, 120, -300, -1300, 0, 0, 0, 0, 0, 0, 20, 200, 0, 0,
        ],
    };

    /// With a sharpness of 1.
    pub fn fitted(depth: u8, weights: [f64; FEATURE_KEYS.len()]) -> Self {
        let rounded = |weight: f64| (weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * THOUSANDTHS).round();
        Self {
            depth,
            weights: weights.map(|weight| rounded(weight) as i32),
            ..Self::DEFAULT
        }
    }

    /// Its scores are those of the shipped levels at this depth.
    pub fn lookahead_of(depth: u8) -> Lookahead {
        Lookahead {
            depth,
            ..Level::EASY.lookahead
        }
    }

    pub fn lookahead(&self) -> Lookahead {
        Self::lookahead_of(self.depth)
    }

    /// The move whose appeal and Gumbel value have the highest sum.
    #[inline(never)]
    pub fn choose(
        &self,
        searcher: &mut Searcher,
        rows: Rows,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Pit> {
        let legal = rows.own.occupied();
        let mut best_pit = legal.member(0);
        if legal.len() == 1 {
            return Ok(best_pit);
        }
        // The higher draw wins a tie, as it does for every player.
        let mut best = (f64::NEG_INFINITY, 0);
        let appeals = self.appeals(searcher, rows, rules)?;
        for ((pit, draw), appeal) in legal.zip(draws.0).zip(appeals) {
            let value = appeal + gumbel(draw);
            if (value, draw) > best {
                best = (value, draw);
                best_pit = pit;
            }
        }
        Ok(best_pit)
    }

    /// How likely [`Self::choose`] is to pick each pit.
    pub fn odds(&self, searcher: &mut Searcher, rows: Rows, rules: Rules) -> Result<Odds> {
        let legal = rows.own.occupied();
        let appeals = &self.appeals(searcher, rows, rules)?[..legal.len()];
        let highest = appeals.iter().copied().fold(f64::MIN, f64::max);
        let mut weights = [0.0; Pit::ALL.len()];
        for (pit, appeal) in legal.zip(appeals) {
            weights[pit.index()] = libm::exp(appeal - highest);
        }
        Ok(Odds::in_proportion_to(weights))
    }

    fn appeals(&self, searcher: &mut Searcher, rows: Rows, rules: Rules) -> Result<ByMove<f64>> {
        let scores = searcher.scores(rows, rules, &self.lookahead())?;
        let features = Glance::new(rows, rules).features(&in_tenths(scores));
        Ok(features.map(|of_move| self.appeal(&of_move)))
    }

    /// Whole numbers until the one division, so that every language gets the same.
    fn appeal(&self, features: &Features) -> f64 {
        let both = self.weights.iter().zip(features);
        let sum: i64 = both.map(|(&a, &b)| i64::from(a) * i64::from(b)).sum();
        let scale = THOUSANDTHS * THOUSANDTHS * f64::from(TENTHS);
        (i64::from(self.sharpness) * sum) as f64 / scale
    }

    pub fn require_key(key: &str) -> Result<()> {
        let keys = [&[SHARPNESS, DEPTH][..], &FEATURE_KEYS].concat();
        text::choice("key", key, &keys, |key| key)?;
        Ok(())
    }

    /// Sets a key, and gives the value in its one spelling.
    pub fn set(&mut self, key: &str, value: &str) -> Result<String> {
        Self::require_key(key)?;
        self.assign(key, value).map_err(|error| error.at(key))?;
        Ok(self.parameters()[key].to_string())
    }

    fn assign(&mut self, key: &str, value: &str) -> Result<()> {
        if let Some(place) = FEATURE_KEYS.iter().position(|known| *known == key) {
            self.weights[place] = text::thousandths(value, -MAX_WEIGHT..=MAX_WEIGHT)? as i32;
        } else if key == SHARPNESS {
            self.sharpness = text::thousandths(value, SHARPNESS_LIMIT)? as i32;
        } else {
            self.depth = text::integer(value, DEPTHS)?;
        }
        Ok(())
    }

    pub fn parameters(&self) -> Map<String, Value> {
        let mut parameters = Map::new();
        parameters.insert(SHARPNESS.into(), in_stones(self.sharpness));
        parameters.insert(DEPTH.into(), json!(self.depth));
        for (key, weight) in FEATURE_KEYS.into_iter().zip(self.weights) {
            parameters.insert(key.into(), in_stones(weight));
        }
        parameters
    }
}
