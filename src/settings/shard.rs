//! One of several parts of a run or a sweep.

use std::fmt;
use std::ops::Range;

use serde_json::Value;

use super::setting::{Form, Setting};
use super::storable::Storable;
use crate::error::{Result, bad_input, require};
use crate::text;

const MAX_SHARDS: u64 = 100_000;

pub const SHARD: Setting<Shard> = Setting::new(
    "shard",
    Form::Value("I/N"),
    "Play only part I of N, for merge to join",
    Shard::parse,
)
.rare();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Self> {
        let Some((index, count)) = text.split_once('/') else {
            return Err(bad_input!(
                "{} is not a shard; write I/N, as in 2/8",
                text::quoted(text)
            ));
        };
        let count = text::integer(count, 1..=MAX_SHARDS)
            .map_err(|error| error.at("the number of shards"))?;
        let index =
            text::integer(index, 1..=count).map_err(|error| error.at("the shard's number"))?;
        Ok(Self { index, count })
    }

    pub fn folder_suffix(self) -> String {
        format!("-shard-{}-of-{}", self.index, self.count)
    }

    /// This shard's consecutive share of `total` games or cells, counted from 0.
    pub fn part_of(self, total: u64, units: &str) -> Result<Range<u64>> {
        require!(
            self.count <= total,
            "{} shards are more than the {total} {units}; use fewer shards",
            self.count
        );
        let start = total * (self.index - 1) / self.count;
        let end = total * self.index / self.count;
        Ok(start..end)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Storable for Shard {
    fn to_stored(&self) -> Value {
        self.to_string().into()
    }
}
