//! A game's random draws.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::error::Result;
use crate::search::Draws;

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
    pub(crate) fn parse(text: &str) -> Result<Self> {
        crate::text::choice("generator", text, &[Self::ChaCha8, Self::Mulberry32], Self::name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ChaCha8 => "chacha8",
            Self::Mulberry32 => "mulberry32",
        }
    }

    pub(crate) fn max_games(self) -> u64 {
        match self {
            Self::ChaCha8 => 1 << 40,
            Self::Mulberry32 => 1 << 32,
        }
    }
}

const CHUNK: usize = 64;
const AHEAD: usize = 6;

/// Words are made in chunks, so that a move can take six and keep as many as it needs without
/// a branch on their number.
pub struct Stream {
    chacha: Option<ChaCha8Rng>,
    mulberry: u32,
    words: [u32; AHEAD + CHUNK],
    next: usize,
}

impl Stream {
    /// The stream of game `number`, counted from 1.
    #[inline]
    pub fn new(generator: Generator, seed: u64, number: u64) -> Self {
        let chacha = (generator == Generator::ChaCha8).then(|| {
            let mut chacha = ChaCha8Rng::seed_from_u64(seed);
            chacha.set_stream(number);
            chacha
        });
        Self {
            chacha,
            mulberry: seed.wrapping_add(number).wrapping_sub(1) as u32,
            words: [0; AHEAD + CHUNK],
            next: AHEAD + CHUNK,
        }
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Draws {
        if self.next > CHUNK {
            self.refill();
        }
        let mut draws = Draws::default();
        draws.0.copy_from_slice(&self.words[self.next..self.next + AHEAD]);
        self.next += count;
        draws
    }

    fn refill(&mut self) {
        self.words.copy_within(CHUNK.., 0);
        self.next -= CHUNK;
        let fresh = &mut self.words[AHEAD..];
        if let Some(chacha) = &mut self.chacha {
            let mut bytes = [[0; 4]; CHUNK];
            chacha.fill_bytes(bytes.as_flattened_mut());
            fresh.copy_from_slice(&bytes.map(u32::from_le_bytes));
        } else {
            for word in fresh {
                self.mulberry = self.mulberry.wrapping_add(0x6d2b_79f5);
                let mut mixed =
                    (self.mulberry ^ (self.mulberry >> 15)).wrapping_mul(self.mulberry | 1);
                mixed ^= mixed.wrapping_add((mixed ^ (mixed >> 7)).wrapping_mul(mixed | 61));
                *word = mixed ^ (mixed >> 14);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_hand_out_the_generators_words_in_order() {
        let mut plain = ChaCha8Rng::seed_from_u64(7);
        plain.set_stream(3);
        let mut stream = Stream::new(Generator::ChaCha8, 7, 3);
        for count in (1..=6).cycle().take(500) {
            let expected: Vec<u32> = (0..count).map(|_| plain.next_u32()).collect();
            assert_eq!(stream.take(count).0[..count], expected);
        }
    }

    /// A new version of the generator's crate must not change anybody's games.
    #[test]
    fn words_are_pinned() {
        assert_eq!(
            Stream::new(Generator::ChaCha8, 1, 1).take(3).0[..3],
            [3_824_528_871, 3_658_934_869, 3_899_784_198]
        );
    }
}
