//! Inputs for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Position, Rules, Seat};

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
    // The standard has a kernel of its own, which would otherwise get few cases.
    let all = Rules::every_variant();
    prop_oneof![
        prop::sample::select(all[..3].to_vec()),
        prop::sample::select(all)
    ]
}

/// Unfinished positions, with heaps big enough for several laps when `stones` allows them.
pub fn positions(stones: u8) -> impl Strategy<Value = Position> {
    let any_cell = 0..14usize;
    let south_pits = 0..6usize;
    let north_pits = 7..13usize;
    let heap = prop_oneof![12 => 1..=4u8, 3 => 5..=15u8, 1 => 16..=60u8];
    let heaps = prop::collection::vec((any_cell, heap), 0..20);
    let parts = (heaps, south_pits, north_pits, any::<bool>());
    parts.prop_map(move |(heaps, south_pit, north_pit, north_moves)| {
        // A stone in each row keeps the game unfinished.
        let mut cells = [0; 14];
        cells[south_pit] = 1;
        cells[north_pit] = 1;
        let mut left = stones - 2;
        for (cell, heap) in heaps {
            let placed = heap.min(left);
            cells[cell] += placed;
            left -= placed;
        }
        let turn = if north_moves {
            Seat::North
        } else {
            Seat::South
        };
        Position::from_cells(cells, turn)
    })
}
