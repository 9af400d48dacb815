//! The rules stone by stone, and minimax with no pruning: the oracle for the fast code.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::take;

use crate::game::{HouseRule, Position, Rules};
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
    /// It ignores a stop at a majority, as searches do.
    pub rules: Rules,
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
            rules,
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
        let is_empty = |side| self.stones_in_row(side) == 0;
        is_empty(self.turn) || is_empty(1 - self.turn) && !self.rules.has(HouseRule::EndingMover)
    }

    pub fn legal(&self) -> impl Iterator<Item = usize> {
        (0..PITS).filter(|pit| self.cells[first_cell(self.turn) + pit] > 0)
    }

    pub fn play(mut self, pit: usize) -> Played {
        let landing = self.sow(pit);
        let captured = self.capture(landing);
        let mover = self.turn;
        if landing != store_cell(mover) {
            self.turn = 1 - mover;
        }
        if self.is_over() {
            self.sweep();
            self.turn = 1 - mover;
        }
        let extra_turn = self.turn == mover;
        Played {
            board: self,
            landing,
            captured,
            extra_turn,
        }
    }

    /// Gives the cell that got the last stone.
    fn sow(&mut self, pit: usize) -> usize {
        let origin = first_cell(self.turn) + pit;
        let mut hand = take(&mut self.cells[origin]);
        let mut cell = origin;
        while hand > 0 {
            cell = (cell + 1) % CELLS;
            let is_skipped = cell == origin && self.rules.has(HouseRule::SkipOrigin);
            if cell != store_cell(1 - self.turn) && !is_skipped {
                self.cells[cell] += 1;
                hand -= 1;
            }
        }
        cell
    }

    /// Gives the number of stones captured.
    fn capture(&mut self, landing: usize) -> u8 {
        let store = store_cell(self.turn);
        let in_own_row = (first_cell(self.turn)..store).contains(&landing);
        if !in_own_row || self.cells[landing] != 1 || self.rules.has(HouseRule::NoCapture) {
            return 0;
        }
        let facing = facing_cell(landing);
        if self.cells[facing] == 0 && !self.rules.empty_capture() {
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
                let stones = take(&mut self.cells[cell]);
                if self.rules.has(HouseRule::LeftoversFinisher) {
                    self.cells[store_cell(1 - side)] += stones;
                } else if !self.rules.has(HouseRule::LeftoversNobody) {
                    self.cells[store_cell(side)] += stones;
                }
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
