//! Whether two players agreed often enough to be called identical.

/// Players that differ in one real choice of forty show it in 95 % of such samples.
pub const MANY_CHOICES: u64 = 120;

/// Their number, unless they are many.
pub fn too_few(real_choices: u64) -> Option<u64> {
    (real_choices < MANY_CHOICES).then_some(real_choices)
}
