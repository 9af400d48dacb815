//! One of several parts of a run or a sweep.

use std::fmt;
use std::ops::Range;

use crate::error::{Result, bad_input, require};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Self> {
        let (index, count) = text.split_once('/').ok_or_else(|| {
            bad_input!(
                "{} is not a shard; write I/N, as in 2/8",
                text::quoted(text)
            )
        })?;
        let count =
            text::integer(count, 1..=100_000).map_err(|error| error.at("the number of shards"))?;
        Ok(Self {
            index: text::integer(index, 1..=count)
                .map_err(|error| error.at("the shard's number"))?,
            count,
        })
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
        Ok(total * (self.index - 1) / self.count..total * self.index / self.count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
