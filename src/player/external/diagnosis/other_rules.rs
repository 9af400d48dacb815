//! A move by other rules than ours, stone by stone. Only a diagnosis needs it.

use std::ops::Range;

use super::deviation::Deviation;
use crate::game::layout::{CELLS, CELLS_PER_SIDE, STORE};
use crate::game::{HouseRule, Pit, Position, Rules, Seat};

const OWN_PITS: Range<usize> = 0..STORE;
const OTHER_STORE: usize = CELLS - 1;
const OTHER_PITS: Range<usize> = CELLS_PER_SIDE..OTHER_STORE;

/// A board under other rules, where an empty row need not end the game.
#[derive(Clone, Copy)]
pub struct OtherPosition {
    pub cells: [u8; CELLS],
    pub turn: Seat,
    pub is_over: bool,
}

impl OtherPosition {
    pub fn new(position: Position) -> Self {
        Self {
            cells: position.cells(),
            turn: position.turn(),
            is_over: false,
        }
    }

    /// `None` if the move is illegal.
    pub fn after(self, pit: Pit, rules: Rules, deviations: &[Deviation]) -> Option<Self> {
        let movers_first_cell = usize::from(self.turn.first_cell());
        let mut board = MoversBoard {
            cells: self.cells,
            rules: Deviation::playable_part(deviations, rules),
            deviations,
        };
        board.cells.rotate_left(movers_first_cell);
        if self.is_over || board.cells[pit.index()] == 0 {
            return None;
        }
        let sowing = board.sow(pit.index());
        board.capture(&sowing);
        let is_swept = board.has_run_out(&sowing)
            || board.has_majority() && board.has(Deviation::SweepsAtMajority);
        let is_over =
            is_swept || board.has_majority() && board.rules.has(HouseRule::StopAtMajority);
        if is_swept {
            board.sweep();
        }
        board.cells.rotate_right(movers_first_cell);
        let moves_again = sowing.last_cell == STORE;
        Some(Self {
            cells: board.cells,
            turn: if moves_again {
                self.turn
            } else {
                self.turn.other()
            },
            is_over,
        })
    }
}

/// The cells after a legal move, as a program with these deviations would return them.
pub fn play(position: Position, pit: Pit, rules: Rules, deviations: &[Deviation]) -> [u8; CELLS] {
    let mut board = OtherPosition::new(position);
    if !deviations.contains(&Deviation::BoardBeforeTheMove) {
        board = board.after(pit, rules, deviations).unwrap_or(board);
    }
    if deviations.contains(&Deviation::BoardFromMoversSeat) {
        board.cells.rotate_left(position.turn().first_cell().into());
    }
    board.cells
}

/// The mover's cells come first.
struct MoversBoard<'a> {
    cells: [u8; CELLS],
    rules: Rules,
    deviations: &'a [Deviation],
}

struct Sowing {
    last_cell: usize,
    went_round: bool,
}

impl MoversBoard<'_> {
    fn has(&self, deviation: Deviation) -> bool {
        self.deviations.contains(&deviation)
    }

    fn stones(&self, pits: Range<usize>) -> u8 {
        self.cells[pits].iter().sum()
    }

    fn sow(&mut self, first_cell: usize) -> Sowing {
        let mut in_hand = std::mem::take(&mut self.cells[first_cell]);
        let mut cell = first_cell;
        let mut went_round = false;
        while in_hand > 0 {
            cell = (cell + 1) % CELLS;
            went_round |= cell == 0;
            let skips_store = cell == OTHER_STORE && !self.has(Deviation::SowsIntoOtherStore);
            let skips_pit = cell == first_cell && self.rules.has(HouseRule::SkipOrigin);
            if !skips_store && !skips_pit {
                self.cells[cell] += 1;
                in_hand -= 1;
            }
        }
        Sowing {
            last_cell: cell,
            went_round,
        }
    }

    fn capture(&mut self, sowing: &Sowing) {
        let landing = sowing.last_cell;
        let is_in_reach = OWN_PITS.contains(&landing)
            || OTHER_PITS.contains(&landing) && self.has(Deviation::CaptureInOtherRow);
        let is_ruled_out = self.rules.has(HouseRule::NoCapture)
            || sowing.went_round && self.has(Deviation::NoCaptureAfterLap);
        if !is_in_reach || is_ruled_out || self.cells[landing] != 1 {
            return;
        }
        let facing = 2 * STORE - landing;
        if self.cells[facing] == 0 && !self.rules.empty_capture() {
            return;
        }
        self.cells[STORE] += std::mem::take(&mut self.cells[facing]);
        if !self.has(Deviation::CaptureLeavesLandingStone) {
            self.cells[STORE] += std::mem::take(&mut self.cells[landing]);
        }
    }

    fn has_majority(&self) -> bool {
        self.cells[STORE].max(self.cells[OTHER_STORE]) > self.stones(0..CELLS) / 2
    }

    fn has_run_out(&self, sowing: &Sowing) -> bool {
        let own_is_empty = self.stones(OWN_PITS) == 0;
        let other_is_empty = self.stones(OTHER_PITS) == 0;
        if self.has(Deviation::EndsOnlyWhenSideThatMovedIsEmpty) {
            own_is_empty
        } else if !self.rules.has(HouseRule::EndingMover) {
            own_is_empty || other_is_empty
        } else if sowing.last_cell == STORE {
            own_is_empty
        } else {
            other_is_empty
        }
    }

    fn sweep(&mut self) {
        if self.has(Deviation::NoFinalSweep) {
            return;
        }
        let mut to_own_store = self.stones(OWN_PITS);
        let mut to_other_store = self.stones(OTHER_PITS);
        let one_ran_out = to_own_store == 0 || to_other_store == 0;
        if one_ran_out && self.rules.has(HouseRule::LeftoversFinisher) {
            std::mem::swap(&mut to_own_store, &mut to_other_store);
        }
        self.cells[OWN_PITS].fill(0);
        self.cells[OTHER_PITS].fill(0);
        if !self.rules.has(HouseRule::LeftoversNobody) {
            self.cells[STORE] += to_own_store;
            self.cells[OTHER_STORE] += to_other_store;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_rules, positions, seeded};

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn without_deviations_these_are_our_rules(position in positions(72), rules in any_rules()) {
            for pit in position.legal_moves() {
                let ours = position.play_legal(pit, rules).after.cells();
                prop_assert_eq!(play(position, pit, rules, &[]), ours);
            }
        }
    }
}
