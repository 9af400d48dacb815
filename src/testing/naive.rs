//! The rules stone by stone, and minimax with no pruning: the oracle for the fast code.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::take;

use crate::game::{Position, Rules};
use crate::search::{Lookahead, Terms};

// The oracle has its own numbers, so that it shares no mistake with the code that it checks.
const PITS: usize = 6;
const CELLS: usize = 14;
const STONE: i32 = 1000;

/// The cell of pit 1 of South, side 0, or North, side 1.
fn first_cell(side: usize) -> usize {
    (PITS + 1) * side
}

fn store_cell(side: usize) -> usize {
    first_cell(side) + PITS
}

fn facing_cell(cell: usize) -> usize {
    2 * PITS - cell
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NaiveBoard {
    pub cells: [u8; CELLS],
    pub turn: usize,
    pub empty_capture: bool,
}

pub struct Played {
    pub board: NaiveBoard,
    pub landing: usize,
    pub captured: u8,
    pub extra_turn: bool,
}

impl NaiveBoard {
    pub fn of(position: Position, rules: Rules) -> Self {
        Self {
            cells: position.cells(),
            turn: position.turn() as usize,
            empty_capture: rules.empty_capture,
        }
    }

    fn stones_in_row(&self, side: usize) -> i32 {
        self.cells[first_cell(side)..store_cell(side)]
            .iter()
            .map(|&stones| i32::from(stones))
            .sum()
    }

    pub fn lead(&self, side: usize) -> i32 {
        i32::from(self.cells[store_cell(side)]) - i32::from(self.cells[store_cell(1 - side)])
    }

    pub fn is_over(&self) -> bool {
        self.stones_in_row(0) == 0 || self.stones_in_row(1) == 0
    }

    pub fn legal(&self) -> impl Iterator<Item = usize> {
        (0..PITS).filter(|pit| self.cells[first_cell(self.turn) + pit] > 0)
    }

    pub fn play(mut self, pit: usize) -> Played {
        let landing = self.sow(pit);
        let captured = self.capture(landing);
        if self.is_over() {
            self.sweep();
        }
        let extra_turn = landing == store_cell(self.turn) && !self.is_over();
        if !extra_turn {
            self.turn = 1 - self.turn;
        }
        Played {
            board: self,
            landing,
            captured,
            extra_turn,
        }
    }

    /// Gives the cell that got the last stone.
    fn sow(&mut self, pit: usize) -> usize {
        let mut cell = first_cell(self.turn) + pit;
        let hand = take(&mut self.cells[cell]);
        for _ in 0..hand {
            cell = (cell + 1) % CELLS;
            if cell == store_cell(1 - self.turn) {
                cell = first_cell(self.turn);
            }
            self.cells[cell] += 1;
        }
        cell
    }

    /// Gives the number of stones captured.
    fn capture(&mut self, landing: usize) -> u8 {
        let store = store_cell(self.turn);
        let in_own_row = (first_cell(self.turn)..store).contains(&landing);
        if !in_own_row || self.cells[landing] != 1 {
            return 0;
        }
        let facing = facing_cell(landing);
        if self.cells[facing] == 0 && !self.empty_capture {
            return 0;
        }
        let captured = self.cells[landing] + self.cells[facing];
        self.cells[landing] = 0;
        self.cells[facing] = 0;
        self.cells[store] += captured;
        captured
    }

    fn sweep(&mut self) {
        for side in 0..2 {
            for cell in first_cell(side)..store_cell(side) {
                self.cells[store_cell(side)] += take(&mut self.cells[cell]);
            }
        }
    }

    fn by_terms(&self, side: usize, terms: Terms) -> i32 {
        let mut worth = i32::from(terms.tempo) * i32::from(self.turn == side);
        for pit in 0..PITS {
            let stones = usize::from(self.cells[first_cell(side) + pit]);
            worth += i32::from(terms.weights[pit]) * stones as i32;
            worth += i32::from(terms.mobility) * i32::from(stones > 0);
            worth += i32::from(terms.ready_pits) * i32::from(pit + stones == PITS);
        }
        worth
    }

    /// In thousandths of a stone for `side`, stores included.
    pub fn score(self, pit: usize, side: usize, lookahead: Lookahead) -> i32 {
        let played = self.play(pit);
        let board = played.board;
        let is_free = played.extra_turn && lookahead.free_extra_turns;
        let depth = lookahead.depth - u8::from(!is_free);
        if let Some(terms) = lookahead.terms.filter(|_| depth == 0 && !board.is_over()) {
            let further = board.by_terms(side, terms) - board.by_terms(1 - side, terms);
            return STONE * board.lead(side) + further;
        }
        if depth == 0 || board.is_over() {
            let balance = board.stones_in_row(side) - board.stones_in_row(1 - side);
            return STONE * board.lead(side) + lookahead.pit_weight * balance;
        }
        let rest = Lookahead { depth, ..lookahead };
        let scores = board.legal().map(|pit| board.score(pit, side, rest));
        if board.turn == side {
            scores.max().unwrap()
        } else {
            scores.min().unwrap()
        }
    }

    /// The mover's final margin under perfect play.
    pub fn solve(self, known: &mut HashMap<Self, i32>) -> i32 {
        if self.is_over() {
            return self.lead(self.turn);
        }
        if let Some(&margin) = known.get(&self) {
            return margin;
        }
        let mut margin = i32::MIN;
        for pit in self.legal() {
            margin = margin.max(self.solve_move(pit, known));
        }
        known.insert(self, margin);
        margin
    }

    pub fn solve_move(self, pit: usize, known: &mut HashMap<Self, i32>) -> i32 {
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
    let ranked = scores.zip(draws).map(|((pit, score), draw)| {
        // Times 2^32, so that a draw counts as a fraction without any rounding.
        let noise_term = (2 * i128::from(draw) - (1 << 32)) * i128::from(noise);
        let noisy_score = (i128::from(score) << 32) + noise_term;
        (noisy_score, draw, Reverse(pit))
    });
    let (_, _, Reverse(pit)) = ranked.max().unwrap();
    pit
}
