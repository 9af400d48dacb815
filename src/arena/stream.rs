//! A game's random draws.

use std::ops::Range;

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
        crate::text::choice(
            "generator",
            text,
            &[Self::ChaCha8, Self::Mulberry32],
            Self::name,
        )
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

/// The streams, counted from 1, of the games with these indices.
pub fn streams_of(indices: Range<u64>) -> Range<u64> {
    indices.start + 1..indices.end + 1
}

const CHUNK: usize = 64;
const AHEAD: usize = 6;

/// Words are made in chunks, so that a move can take six and keep as many as it needs without
/// a branch on their number.
pub struct Stream {
    generator: Generator,
    seed: u64,
    /// Never drawn from, so that each game can begin with a copy.
    seeded: ChaCha8Rng,
    chacha: ChaCha8Rng,
    mulberry: u32,
    words: [[u8; 4]; AHEAD + CHUNK],
    next: usize,
}

impl Stream {
    /// The stream of game `number`, counted from 1.
    pub fn new(generator: Generator, seed: u64, number: u64) -> Self {
        let seeded = ChaCha8Rng::seed_from_u64(seed);
        let mut chacha = seeded.clone();
        chacha.set_stream(number);
        Self {
            generator,
            seed,
            seeded,
            chacha,
            mulberry: mulberry_state(seed, number),
            words: [[0; 4]; AHEAD + CHUNK],
            next: AHEAD + CHUNK,
        }
    }

    /// Becomes what [`Self::new`] gives, at less cost.
    #[inline]
    pub fn restart(&mut self, generator: Generator, seed: u64, number: u64) {
        if (generator, seed) != (self.generator, self.seed) {
            *self = Self::new(generator, seed, number);
        } else if generator == Generator::ChaCha8 {
            self.chacha.clone_from(&self.seeded);
            self.chacha.set_stream(number);
        }
        (self.mulberry, self.next) = (mulberry_state(seed, number), AHEAD + CHUNK);
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Draws {
        if self.next > CHUNK {
            self.refill();
        }
        let words = &self.words[self.next..self.next + AHEAD];
        let draws = Draws(std::array::from_fn(|rank| u32::from_le_bytes(words[rank])));
        self.next += count;
        draws
    }

    #[cold]
    fn refill(&mut self) {
        self.words.copy_within(CHUNK.., 0);
        self.next -= CHUNK;
        let fresh = &mut self.words[AHEAD..];
        if self.generator == Generator::ChaCha8 {
            self.chacha.fill_bytes(fresh.as_flattened_mut());
        } else {
            let state = self.mulberry;
            pulp::Arch::new().dispatch(
                #[inline(always)]
                || {
                    (1..)
                        .zip(fresh)
                        .for_each(|(step, word)| *word = mulberry_word(state, step).to_le_bytes())
                },
            );
            self.mulberry = state.wrapping_add(MULBERRY_STEP.wrapping_mul(CHUNK as u32));
        }
    }
}

const MULBERRY_STEP: u32 = 0x6d2b_79f5;

/// The word that comes `step` steps after `state`. None depends on another, so they vectorise.
#[inline(always)]
fn mulberry_word(state: u32, step: u32) -> u32 {
    let state = state.wrapping_add(MULBERRY_STEP.wrapping_mul(step));
    let mut mixed = (state ^ (state >> 15)).wrapping_mul(state | 1);
    mixed ^= mixed.wrapping_add((mixed ^ (mixed >> 7)).wrapping_mul(mixed | 61));
    mixed ^ (mixed >> 14)
}

fn mulberry_state(seed: u64, number: u64) -> u32 {
    seed.wrapping_add(number).wrapping_sub(1) as u32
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

    #[test]
    fn a_restarted_stream_is_a_new_one() {
        let mut reused = Stream::new(Generator::ChaCha8, 0, 1);
        for generator in [Generator::ChaCha8, Generator::Mulberry32] {
            for (seed, number) in [(7, 3), (7, 4), (7, 3), (8, 3)] {
                reused.restart(generator, seed, number);
                let mut fresh = Stream::new(generator, seed, number);
                (0..30).for_each(|_| assert_eq!(reused.take(5), fresh.take(5)));
            }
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
