//! Checking that the variants of the rules are kept apart.

use std::fmt::Debug;

use crate::game::Rules;

/// Fails if two variants of the rules have the same `mark`.
#[track_caller]
pub fn assert_variants_differ<T: PartialEq + Debug>(mark: impl Fn(Rules) -> T) {
    let variants = Rules::every_variant();
    for (index, &rules) in variants.iter().enumerate() {
        for &earlier in &variants[..index] {
            assert_ne!(mark(rules), mark(earlier), "{rules:?} and {earlier:?}");
        }
    }
}
