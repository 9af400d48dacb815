//! Mergeable tallies, intervals, Elo and the sequential test. Pure arithmetic.
//!
//! Tallies hold integers, so the order of merging never changes a result.

mod contest;
mod counts;
mod distinct;
pub mod elo;
mod estimate;
mod game_counts;
pub mod rating;
mod ratio;
pub mod sprt;
pub mod summary;
mod tally;
pub mod two_sample;

pub use contest::{Contest, MoveRates, SeatResults};
pub use counts::{Bin, Counts};
pub use distinct::Distinct;
pub use estimate::{Estimate, Z_95, normal_cdf};
pub use game_counts::{GameCounts, MoveTally};
pub use ratio::Ratio;
pub use summary::Summary;
pub use tally::Tally;

/// A tally that can absorb another.
pub trait Merge {
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

impl<T: Merge, const N: usize> Merge for [T; N] {
    fn merge(&mut self, other: &Self) {
        self.iter_mut()
            .zip(other)
            .for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

impl<T: Merge> Merge for crate::game::BySeat<T> {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }
}

impl<T: Merge + Default> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        self.resize_with(self.len().max(other.len()), T::default);
        self.iter_mut()
            .zip(other)
            .for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

impl<K: Ord + Clone, T: Merge + Default> Merge for std::collections::BTreeMap<K, T> {
    fn merge(&mut self, other: &Self) {
        for (key, theirs) in other {
            self.entry(key.clone()).or_default().merge(theirs);
        }
    }
}

/// Implements [`Merge`] field by field. Leaving a field out does not compile.
macro_rules! merge_fields {
    ($tally:ty: $($field:ident),+) => {
        impl $crate::stats::Merge for $tally {
            fn merge(&mut self, other: &Self) {
                let Self { $($field),+ } = self;
                $($crate::stats::Merge::merge($field, &other.$field);)+
            }
        }
    };
}
pub(crate) use merge_fields;
