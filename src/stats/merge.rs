//! Adding one tally to another.

use std::collections::BTreeMap;

use crate::game::BySeat;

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
        for (ours, theirs) in self.iter_mut().zip(other) {
            ours.merge(theirs);
        }
    }
}

impl<T: Merge> Merge for BySeat<T> {
    fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }
}

impl<T: Merge + Default> Merge for Vec<T> {
    fn merge(&mut self, other: &Self) {
        if self.len() < other.len() {
            self.resize_with(other.len(), T::default);
        }
        for (ours, theirs) in self.iter_mut().zip(other) {
            ours.merge(theirs);
        }
    }
}

impl<K: Ord + Clone, T: Merge + Default> Merge for BTreeMap<K, T> {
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
