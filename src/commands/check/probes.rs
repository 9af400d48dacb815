//! Positions that are built to show one rule each. The mover has one pit with stones, so the move
//! is ours to choose and not the player's.

use crate::game::layout::{CELLS, CELLS_PER_SIDE, PITS};
use crate::game::{Pit, Position, Rules, Seat};
use crate::player::diagnosis::Rule;

pub struct Probe {
    pub rule: Rule,
    pit: u8,
    stones: u8,
    /// The other side's pits, as it sees them.
    other: [u8; PITS],
    stores: Stores,
}

/// How the stones that are not in play are shared.
#[derive(Clone, Copy)]
enum Stores {
    Evenly,
    /// So that one more stone is more than half.
    MoverHasHalf,
    OtherHasMoreThanHalf,
}

const fn probe(rule: Rule, pit: u8, stones: u8, other: [u8; PITS]) -> Probe {
    Probe {
        rule,
        pit,
        stones,
        other,
        stores: Stores::Evenly,
    }
}

pub const PROBES: [Probe; 24] = [
    // From each pit, which also shows how the player numbers them.
    probe(Rule::Sowing, 1, 6, [1, 0, 1, 0, 0, 1]),
    probe(Rule::Sowing, 2, 6, [1, 1, 0, 0, 1, 0]),
    probe(Rule::Sowing, 3, 5, [1, 0, 1, 1, 0, 1]),
    probe(Rule::Sowing, 4, 5, [1, 1, 0, 1, 0, 1]),
    probe(Rule::Sowing, 5, 4, [1, 1, 1, 1, 1, 1]),
    probe(Rule::ExtraTurn, 4, 3, [1, 1, 1, 1, 0, 0]),
    probe(Rule::ExtraTurn, 5, 2, [0, 2, 0, 1, 0, 1]),
    // After a whole lap.
    probe(Rule::ExtraTurn, 6, 14, [1, 0, 0, 1, 0, 0]),
    probe(Rule::Capture, 1, 2, [1, 0, 0, 3, 0, 1]),
    // The facing pit is empty.
    probe(Rule::Capture, 1, 2, [1, 1, 0, 0, 1, 1]),
    // The last stone falls into the other side's empty pit, which faces a stone.
    probe(Rule::Capture, 5, 3, [0, 1, 1, 1, 1, 1]),
    probe(Rule::CaptureAfterLap, 6, 9, [1, 0, 0, 0, 1, 0]),
    // The last stone falls into the emptied pit itself.
    probe(Rule::CaptureAfterLap, 2, 13, [1, 0, 0, 0, 1, 0]),
    probe(Rule::Laps, 1, 14, [0, 1, 0, 0, 1, 0]),
    probe(Rule::Laps, 3, 27, [1, 0, 0, 1, 0, 0]),
    // The mover runs out: by sowing, in its store, and by a capture. Then the other side does.
    probe(Rule::Ending, 6, 2, [0, 2, 0, 1, 0, 0]),
    probe(Rule::Ending, 6, 1, [0, 3, 0, 0, 2, 0]),
    probe(Rule::Ending, 1, 1, [2, 0, 0, 0, 3, 0]),
    probe(Rule::Ending, 1, 3, [0, 0, 2, 0, 0, 0]),
    Probe {
        stores: Stores::MoverHasHalf,
        ..probe(Rule::Ending, 5, 2, [0, 2, 0, 0, 1, 0])
    },
    Probe {
        stores: Stores::OtherHasMoreThanHalf,
        ..probe(Rule::Ending, 5, 3, [1, 0, 0, 1, 0, 0])
    },
    // Both rows run out at once.
    probe(Rule::FinalSweep, 2, 1, [0, 0, 0, 2, 0, 0]),
    probe(Rule::FinalSweep, 6, 3, [1, 0, 2, 0, 3, 1]),
    probe(Rule::FinalSweep, 1, 5, [4, 0, 0, 0, 0, 0]),
];

impl Probe {
    /// With as many stones in all as these rules have. `None` if it needs more, or if they
    /// would have stopped the game.
    pub fn position(&self, rules: Rules, mover: Seat) -> Option<Position> {
        let all_stones = 2 * PITS as u8 * rules.stones();
        let in_play = self.stones + self.other.iter().sum::<u8>();
        let stored = all_stones.checked_sub(in_play)?;
        let own_store = match self.stores {
            Stores::Evenly => stored / 2,
            Stores::MoverHasHalf => all_stones / 2,
            Stores::OtherHasMoreThanHalf => stored.checked_sub(all_stones / 2 + 1)?,
        };
        let other_store = stored.checked_sub(own_store)?;

        let mut cells = [0; CELLS];
        cells[Pit::new(self.pit)?.index()] = self.stones;
        cells[PITS] = own_store;
        cells[CELLS_PER_SIDE..][..PITS].copy_from_slice(&self.other);
        cells[CELLS - 1] = other_store;
        cells.rotate_right(mover.first_cell().into());
        Position::from_cells(cells, mover)
            .unfinished_under(rules)
            .ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_probe_shows_its_rule() {
        let rules = Rules::default();
        for (index, probe) in PROBES.iter().enumerate() {
            let position = probe.position(rules, Seat::North).unwrap();
            assert_eq!(position.cells().iter().sum::<u8>(), 48);
            assert_eq!(position.legal_moves().len(), 1);
            let played = position.play_legal(position.legal_moves().member(0), rules);
            let is_over = played.after.is_over();
            let shows_it = match probe.rule {
                Rule::Sowing => !is_over && played.captured == 0,
                Rule::ExtraTurn => played.extra_turn,
                Rule::Capture => !is_over,
                Rule::CaptureAfterLap => played.captured > 0 && played.sown > 7 && !is_over,
                Rule::Laps => played.sown > 13 && played.captured == 0,
                Rule::Ending => is_over == matches!(probe.stores, Stores::Evenly),
                Rule::FinalSweep => is_over,
            };
            assert!(shows_it, "probe {index}");
        }
    }
}
