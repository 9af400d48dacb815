//! How often each small whole number occurred.

use serde::{Deserialize, Serialize};

use super::Merge;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bin {
    pub value: i64,
    pub count: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts(Vec<u64>);

impl Merge for Counts {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }
}

impl Counts {
    #[inline]
    pub fn add(&mut self, value: usize) {
        if value >= self.0.len() {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += 1;
    }

    /// The counts of the values below `N`, for a loop that cannot afford checks.
    #[inline]
    pub fn below<const N: usize>(&mut self) -> &mut [u64; N] {
        if self.0.len() < N {
            self.0.resize(N, 0);
        }
        self.0
            .first_chunk_mut()
            .expect("it was just made long enough")
    }

    /// The values that occurred, in order.
    pub fn bins(&self) -> impl Iterator<Item = Bin> {
        (0..)
            .zip(&self.0)
            .map(|(value, &count)| Bin { value, count })
            .filter(|bin| bin.count > 0)
    }
}
