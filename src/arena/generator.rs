//! The choice of random number generator.

/// The source of a run's random draws. Its words never change between versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generator {
    /// Game `g` is stream `g` of the seed: independent games, any number of them.
    #[default]
    ChaCha8,
    /// Game `g` is seeded with `seed + g - 1`: the generator that reproduces the strategy page.
    Mulberry32,
}

impl Generator {
    pub(crate) fn max_games(self) -> u64 {
        match self {
            Self::ChaCha8 => 1 << 40,
            Self::Mulberry32 => 1 << 32,
        }
    }
}
