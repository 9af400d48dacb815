//! A game's random draws.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Generator;
use crate::search::{Draws, on_widest_vectors};

/// The streams, counted from 1, of the games with these indices.
pub fn streams_of(indices: Range<u64>) -> Range<u64> {
    indices.start + 1..indices.end + 1
}

/// The words made at a time.
const CHUNK_WORDS: usize = 64;
/// The words that a move reads, however few it uses up.
const MOVE_WORDS: usize = 6;

/// Words are made in chunks, so that a move can take six and keep as many as it needs without
/// a branch on their number.
pub struct Stream {
    generator: Generator,
    seed: u64,
    /// Never drawn from, so that each game can begin with a copy.
    seeded: ChaCha8Rng,
    chacha: ChaCha8Rng,
    mulberry: u32,
    /// The end of the previous chunk, and then the current one.
    words: [u32; MOVE_WORDS + CHUNK_WORDS],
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
            words: [0; MOVE_WORDS + CHUNK_WORDS],
            next: MOVE_WORDS + CHUNK_WORDS,
        }
    }

    /// Becomes what [`Self::new`] gives, at less cost.
    #[inline]
    pub fn restart(&mut self, generator: Generator, seed: u64, number: u64) {
        if generator != self.generator || seed != self.seed {
            *self = Self::new(generator, seed, number);
        } else if generator == Generator::ChaCha8 {
            self.chacha.clone_from(&self.seeded);
            self.chacha.set_stream(number);
        }
        self.mulberry = mulberry_state(seed, number);
        self.next = MOVE_WORDS + CHUNK_WORDS;
    }

    /// The next six words, of which only `count` are used up.
    #[inline]
    pub fn take(&mut self, count: usize) -> Draws {
        if self.next > CHUNK_WORDS {
            self.refill();
        }
        let words = self.words[self.next..].first_chunk();
        let draws = Draws(*words.expect("a move's words are left"));
        self.next += count;
        draws
    }

    #[cold]
    fn refill(&mut self) {
        self.words.copy_within(CHUNK_WORDS.., 0);
        self.next -= CHUNK_WORDS;
        let fresh = &mut self.words[MOVE_WORDS..];
        if self.generator == Generator::ChaCha8 {
            self.chacha.fill(fresh);
        } else {
            let state = self.mulberry;
            on_widest_vectors(
                #[inline(always)]
                || {
                    for (step, word) in (1..).zip(fresh) {
                        *word = mulberry_word(state, step);
                    }
                },
            );
            self.mulberry = state.wrapping_add(MULBERRY_STEP.wrapping_mul(CHUNK_WORDS as u32));
        }
    }
}

const MULBERRY_STEP: u32 = 0x6d2b_79f5;

/// The word that comes `step` steps after `state`. None depends on another, so they vectorise.
#[inline(always)]
fn mulberry_word(state: u32, step: u32) -> u32 {
    let state = state.wrapping_add(MULBERRY_STEP.wrapping_mul(step));
    // The shifts and the 61 are Mulberry32's own.
    let mut mixed = (state ^ (state >> 15)).wrapping_mul(state | 1);
    mixed ^= mixed.wrapping_add((mixed ^ (mixed >> 7)).wrapping_mul(mixed | 61));
    mixed ^ (mixed >> 14)
}

fn mulberry_state(seed: u64, number: u64) -> u32 {
    seed.wrapping_add(number).wrapping_sub(1) as u32
}

#[cfg(test)]
mod tests {
    use rand::Rng;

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
                for _ in 0..30 {
                    assert_eq!(reused.take(5), fresh.take(5));
                }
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
