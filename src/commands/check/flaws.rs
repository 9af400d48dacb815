//! Which usual flaw of a search, if any, explains a player's moves.
//!
//! A sound player misses tactics too, if it is shallow or plays by chance. So a flaw is named only
//! if a search with that flaw predicts all its moves far better than any sound search does.

use super::interview::Exchange;
use crate::game::layout::{CELLS, CELLS_PER_SIDE, PITS, STORE};
use crate::game::{HouseRule, Pit, Position, Rules};

const MAX_DEPTH: u8 = 6;
/// In tenths of a stone.
const STONE: i32 = 10;
const PIT_WEIGHTS: [i32; 2] = [0, 7];
/// The share of its moves that a player makes for reasons that no model here has.
const STRAY_SHARE: f64 = 0.2;
/// In natural logarithms: the flaw must make the moves about 3,000 times as likely.
const CONVINCING: f64 = 8.0;
const INFINITE: i32 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    NoCaptures,
    WrongFacingPit,
    NoExtraTurns,
    WrongSign,
    NoSweep,
}

impl Flaw {
    const ALL: [Self; 5] = [
        Self::NoCaptures,
        Self::WrongFacingPit,
        Self::NoExtraTurns,
        Self::WrongSign,
        Self::NoSweep,
    ];

    pub fn explaining(exchanges: &[&Exchange], rules: Rules) -> Option<Self> {
        let choice = |it: &&Exchange| Some((it.position(), it.pit()?));
        let choices: Vec<(Position, Pit)> = exchanges.iter().filter_map(choice).collect();
        let fit = |flaw| best_fit(flaw, &choices, rules);
        let fits = Self::ALL.map(|flaw| (fit(Some(flaw)), flaw));
        let (of_flaw, flaw) = fits.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Moves that are as good as random have a fit of 0.
        (of_flaw > fit(None).max(0.0) + CONVINCING).then_some(flaw)
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::NoCaptures => {
                "its moves fit a player that overlooks captures; unless it is meant to, see \
                 whether its search makes them"
            }
            Self::WrongFacingPit => {
                "its moves fit a search that captures from the wrong pit; see whether it looks at \
                 the right facing pit"
            }
            Self::NoExtraTurns => {
                "its moves fit a search without extra turns; see whether the same side moves \
                 after one"
            }
            Self::WrongSign => {
                "its moves fit a search that negates the score after an extra turn; see whether \
                 it keeps the same sign there"
            }
            Self::NoSweep => {
                "its moves fit a search that forgets the final sweep; see whether its score of a \
                 finished game includes that"
            }
        }
    }
}

/// The log-likelihood of the choices under the best such search, above that of random play.
fn best_fit(flaw: Option<Flaw>, choices: &[(Position, Pit)], rules: Rules) -> f64 {
    let mut best = f64::MIN;
    for pit_weight in PIT_WEIGHTS {
        let search = Search {
            flaw,
            pit_weight,
            rules,
        };
        for depth in 1..=MAX_DEPTH {
            let fits = choices
                .iter()
                .map(|&(position, pit)| search.fit(position, pit, depth));
            best = best.max(fits.sum());
        }
    }
    best
}

/// The mover's cells come first.
type Cells = [u8; CELLS];

struct Search {
    flaw: Option<Flaw>,
    pit_weight: i32,
    rules: Rules,
}

impl Search {
    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    fn fit(&self, position: Position, chosen: Pit, depth: u8) -> f64 {
        let cells = position.cells_from_mover();
        let score = |pit: Pit| self.score_move(cells, pit.index(), depth, [-INFINITE, INFINITE]);
        let scores: Vec<i32> = position.legal_moves().map(score).collect();
        let best = scores.iter().copied().max().unwrap_or(0);
        if score(chosen) < best {
            return libm::log(STRAY_SHARE);
        }
        let equals = scores.iter().filter(|&&score| score == best).count();
        libm::log(STRAY_SHARE + (1.0 - STRAY_SHARE) * scores.len() as f64 / equals as f64)
    }

    fn best_score(&self, cells: Cells, depth: u8, [alpha, beta]: [i32; 2]) -> i32 {
        let mut best = -INFINITE;
        for pit in (0..PITS).rev().filter(|&pit| cells[pit] > 0) {
            best = best.max(self.score_move(cells, pit, depth, [alpha.max(best), beta]));
            if best >= beta {
                break;
            }
        }
        best
    }

    fn score_move(&self, mut cells: Cells, pit: usize, depth: u8, [alpha, beta]: [i32; 2]) -> i32 {
        let is_extra_turn = self.play(&mut cells, pit) == STORE && !self.has(Flaw::NoExtraTurns);
        let row = |first: usize| {
            cells[first..first + PITS]
                .iter()
                .map(|&it| i32::from(it))
                .sum::<i32>()
        };
        let rows = [row(0), row(CELLS_PER_SIDE)];
        let is_over = match self.rules.has(HouseRule::EndingMover) {
            true => rows[usize::from(!is_extra_turn)] == 0,
            false => rows.contains(&0),
        };
        if is_over || depth == 1 {
            let pit_weight = match is_over {
                true if self.has(Flaw::NoSweep) => 0,
                true => STONE * self.rules.leftover_sign(),
                false => self.pit_weight,
            };
            let stores = i32::from(cells[STORE]) - i32::from(cells[CELLS - 1]);
            return STONE * stores + pit_weight * (rows[0] - rows[1]);
        }
        if !is_extra_turn {
            cells.rotate_left(CELLS_PER_SIDE);
        } else if !self.has(Flaw::WrongSign) {
            return self.best_score(cells, depth - 1, [alpha, beta]);
        }
        -self.best_score(cells, depth - 1, [-beta, -alpha])
    }

    /// Gives the cell of the last stone.
    fn play(&self, cells: &mut Cells, pit: usize) -> usize {
        let mut last = pit;
        for _ in 0..std::mem::take(&mut cells[pit]) {
            last = (last + 1) % (CELLS - 1);
            last += usize::from(last == pit && self.rules.has(HouseRule::SkipOrigin));
            cells[last] += 1;
        }
        let never_captures = self.has(Flaw::NoCaptures) || self.rules.has(HouseRule::NoCapture);
        if last >= STORE || cells[last] != 1 || never_captures {
            return last;
        }
        let facing = if self.has(Flaw::WrongFacingPit) {
            last + CELLS_PER_SIDE
        } else {
            2 * STORE - last
        };
        if cells[facing] > 0 || self.rules.empty_capture() {
            cells[STORE] += std::mem::take(&mut cells[facing]) + std::mem::take(&mut cells[last]);
        }
        last
    }
}
