//! The rules stone by stone, and minimax with no pruning: the oracle for the fast code.

use crate::game::{Position, Rules};
use crate::search::Lookahead;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub cells: [u8; 14],
    pub turn: usize,
    pub empty_capture: bool,
}

pub struct Played {
    pub board: Board,
    pub landing: usize,
    pub captured: u8,
    pub extra_turn: bool,
}

impl Board {
    pub fn of(position: Position, rules: Rules) -> Self {
        Self {
            cells: position.cells(),
            turn: position.turn() as usize,
            empty_capture: rules.empty_capture,
        }
    }

    fn row(&self, side: usize) -> i32 {
        self.cells[7 * side..7 * side + 6]
            .iter()
            .map(|&stones| i32::from(stones))
            .sum()
    }

    pub fn lead(&self, side: usize) -> i32 {
        i32::from(self.cells[7 * side + 6]) - i32::from(self.cells[13 - 7 * side])
    }

    pub fn is_over(&self) -> bool {
        self.row(0) == 0 || self.row(1) == 0
    }

    pub fn legal(&self) -> impl Iterator<Item = usize> {
        (0..6).filter(|pit| self.cells[7 * self.turn + pit] > 0)
    }

    pub fn play(mut self, pit: usize) -> Played {
        let (first, store) = (7 * self.turn, 7 * self.turn + 6);
        let mut cell = first + pit;
        for _ in 0..std::mem::take(&mut self.cells[cell]) {
            cell = if (cell + 1) % 14 == (store + 7) % 14 {
                first
            } else {
                (cell + 1) % 14
            };
            self.cells[cell] += 1;
        }
        let mut captured = 0;
        if (first..store).contains(&cell)
            && self.cells[cell] == 1
            && (self.cells[12 - cell] > 0 || self.empty_capture)
        {
            captured =
                std::mem::take(&mut self.cells[cell]) + std::mem::take(&mut self.cells[12 - cell]);
            self.cells[store] += captured;
        }
        if self.is_over() {
            for pit in (0..13).filter(|&cell| cell != 6) {
                self.cells[pit / 7 * 7 + 6] += std::mem::take(&mut self.cells[pit]);
            }
        }
        let extra_turn = cell == store && !self.is_over();
        self.turn ^= usize::from(!extra_turn);
        Played {
            board: self,
            landing: cell,
            captured,
            extra_turn,
        }
    }

    /// In thousandths of a stone for `side`, stores included.
    pub fn score(self, pit: usize, side: usize, lookahead: Lookahead) -> i32 {
        let Played {
            board, extra_turn, ..
        } = self.play(pit);
        let depth = lookahead.depth - u8::from(!(extra_turn && lookahead.free_extra_turns));
        if depth == 0 || board.is_over() {
            return 1000 * board.lead(side)
                + lookahead.pit_weight * (board.row(side) - board.row(1 - side));
        }
        let scores = board
            .legal()
            .map(|pit| board.score(pit, side, Lookahead { depth, ..lookahead }));
        if board.turn == side {
            scores.max()
        } else {
            scores.min()
        }
        .unwrap()
    }

    /// The mover's final margin under perfect play.
    pub fn solve(self, known: &mut std::collections::HashMap<Self, i32>) -> i32 {
        if self.is_over() {
            return self.lead(self.turn);
        }
        if let Some(&margin) = known.get(&self) {
            return margin;
        }
        let margin = self
            .legal()
            .map(|pit| self.solve_move(pit, known))
            .max()
            .unwrap();
        known.insert(self, margin);
        margin
    }

    pub fn solve_move(self, pit: usize, known: &mut std::collections::HashMap<Self, i32>) -> i32 {
        let next = self.play(pit).board;
        if next.turn == self.turn {
            next.solve(known)
        } else {
            -next.solve(known)
        }
    }
}

/// The specification's choice, from each legal pit's score.
pub fn choose(scores: impl Iterator<Item = (usize, i32)>, draws: [u32; 6], noise: i32) -> usize {
    let value = |((pit, score), word): ((usize, i32), u32)| {
        (
            (i128::from(score) << 32) + (2 * i128::from(word) - (1 << 32)) * i128::from(noise),
            word,
            std::cmp::Reverse(pit),
        )
    };
    scores.zip(draws).map(value).max().unwrap().2.0
}
