//! What the unit tests share, and the tests that cross modules.

mod coverage;
pub mod fuzz;
pub mod naive;
mod rules;

use std::collections::HashMap;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::arena::{Generator, Stream};
use crate::game::{Position, Rules, Seat};

pub fn vectors(name: &str) -> Vec<HashMap<String, String>> {
    let mut file =
        csv::Reader::from_path(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    let rows: Vec<_> = file.deserialize().map(Result::unwrap).collect();
    assert!(!rows.is_empty());
    rows
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn any_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(Rules::every_variant())
}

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

/// Unfinished positions, with heaps big enough for several laps when `stones` allows them.
pub fn positions(stones: u8) -> impl Strategy<Value = Position> {
    let heap = prop_oneof![12 => 1..=4u8, 3 => 5..=15u8, 1 => 16..=60u8];
    let heaps = prop::collection::vec((0..14usize, heap), 0..20);
    (heaps, 0..6usize, 7..13usize, any::<bool>()).prop_map(
        move |(heaps, south_pit, north_pit, north)| {
            let (mut cells, mut left) = ([0; 14], stones - 2);
            (cells[south_pit], cells[north_pit]) = (1, 1);
            for (cell, heap) in heaps {
                cells[cell] += heap.min(left);
                left -= heap.min(left);
            }
            Position::from_cells(cells, if north { Seat::North } else { Seat::South })
        },
    )
}

/// Seeded chance for simulations.
pub struct Dice(Stream);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(Generator::ChaCha8, seed, 1))
    }

    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.take(1).0[0]) / 2f64.powi(32)
    }

    /// The result of a game with this expected score and a few draws.
    pub fn half_points(&mut self, score: f64) -> u8 {
        let (roll, half_draws) = (self.unit(), 0.1 * score.min(1.0 - score));
        u8::from(roll < score - half_draws) + u8::from(roll < score + half_draws)
    }
}
