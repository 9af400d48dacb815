//! Small endings that only the final sweep wins. Games seldom reach one, so they are made up.

use xxhash_rust::xxh3::xxh3_64;

use super::puzzles::{PUZZLES_PER_SEAT, Puzzle, moves};
use crate::game::layout::{CELLS, CELLS_PER_SIDE, PITS, STORE};
use crate::game::{HouseRule, Move, Pit, Position, Rules, Seat};
use crate::player::Question;

/// Few enough to play every line out.
const STONES_IN_PLAY: u8 = 6;
const TO_THE_END: u8 = u8::MAX;
const DEPTHS: [u8; 9] = [2, 3, 4, 5, 6, 7, 8, 10, TO_THE_END];
const MAX_TRIES: u64 = 100_000;

pub fn find(rules: Rules) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    if rules.has(HouseRule::LeftoversNobody) {
        return puzzles;
    }
    let mut seeds = 0..MAX_TRIES;
    for seat in Seat::BOTH {
        let positions = seeds.by_ref().map(|seed| scattered(seed, seat, rules));
        let finishes = positions.filter_map(|position| sweep_finish(position, rules));
        puzzles.extend(finishes.take(PUZZLES_PER_SEAT));
    }
    puzzles
}

/// A few stones in pits that the seed chooses, and the rest evenly in the stores.
fn scattered(seed: u64, mover: Seat, rules: Rules) -> Position {
    let mut cells = [0; CELLS];
    let choices = xxh3_64(&seed.to_le_bytes()).to_le_bytes();
    for (stone, choice) in choices[..STONES_IN_PLAY.into()].iter().enumerate() {
        // The first two keep both rows from being empty.
        let row = if stone < 2 {
            stone
        } else {
            usize::from(choice / 128)
        };
        cells[row * CELLS_PER_SIDE + usize::from(*choice) % PITS] += 1;
    }
    let in_each_store = PITS as u8 * rules.stones() - STONES_IN_PLAY / 2;
    cells[STORE] = in_each_store;
    cells[CELLS - 1] = in_each_store;
    Position::from_cells(cells, mover)
}

/// A finish that the mover just wins. At any depth, a search that counts the final sweep finds the
/// way, and one that forgets it goes wrong.
fn sweep_finish(position: Position, rules: Rules) -> Option<Puzzle> {
    let search = |counts_sweep: bool, depth: u8| {
        let searcher = Searcher {
            rules: rules.without(HouseRule::StopAtMajority),
            counts_sweep,
        };
        searcher.best(position, depth)
    };
    let mut with_sweep = Vec::new();
    let mut without_sweep = Vec::new();
    for depth in DEPTHS {
        with_sweep.extend(search(true, depth).1);
        without_sweep.extend(search(false, depth).1);
        if without_sweep.iter().any(|pit| with_sweep.contains(pit)) {
            return None;
        }
    }
    let (margin, solutions) = search(true, TO_THE_END);
    if with_sweep.iter().any(|pit| !solutions.contains(pit)) {
        return None;
    }
    let position = won_by_two(position, margin)?.unfinished_under(rules).ok()?;
    Some(Puzzle {
        question: Question::without_chance(position),
        solutions,
    })
}

/// A plain search for the lead in the stores.
struct Searcher {
    rules: Rules,
    counts_sweep: bool,
}

impl Searcher {
    /// The mover's best lead, and the pits that get it.
    fn best(&self, position: Position, depth: u8) -> (i32, Vec<Pit>) {
        let mut leads = Vec::new();
        for played in moves(position, self.rules) {
            leads.push((self.lead_after(&played, depth - 1), played.pit));
        }
        let best = leads.iter().map(|&(lead, _)| lead).max().unwrap_or(0);
        leads.retain(|&(lead, _)| lead == best);
        (best, leads.into_iter().map(|(_, pit)| pit).collect())
    }

    fn lead_after(&self, played: &Move, depth: u8) -> i32 {
        let mover = played.seat;
        if depth > 0 && !played.after.is_over() {
            let (lead, _) = self.best(played.after, depth);
            return if played.extra_turn { lead } else { -lead };
        }
        let lead = played.after.lead(mover);
        let swept = i32::from(played.swept[mover]) - i32::from(played.swept[mover.other()]);
        if self.counts_sweep {
            lead
        } else {
            lead - swept
        }
    }
}

/// Moves stones between the stores until the best `margin` is the smallest win.
fn won_by_two(position: Position, margin: i32) -> Option<Position> {
    let mover = position.turn();
    let store_of = |seat: Seat| usize::from(seat.first_cell()) + STORE;
    let to_other = i8::try_from((margin - 2) / 2).ok()?;
    let mut cells: [u8; CELLS] = position.cells();
    cells[store_of(mover)] = position.store(mover).checked_add_signed(-to_other)?;
    cells[store_of(mover.other())] = position.store(mover.other()).checked_add_signed(to_other)?;
    Some(Position::from_cells(cells, mover))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Arena;
    use crate::progress::Silent;
    use crate::solver::{Solver, SolverConfig, Workload};
    use std::sync::Arc;

    #[test]
    fn the_solver_agrees_that_only_the_solutions_win_a_finish() {
        let with_one_rule = HouseRule::ALL.map(|rule| Rules::default().with(rule));
        for rules in with_one_rule.into_iter().chain([Rules::default()]) {
            let puzzles = find(rules);
            let has_sweep = !rules.has(HouseRule::LeftoversNobody);
            assert_eq!(puzzles.len(), usize::from(has_sweep) * 2 * PUZZLES_PER_SEAT);
            let solver = small_solver(rules);
            for puzzle in puzzles {
                for played in moves(puzzle.question.position, rules) {
                    let value = solver.final_margin(played.after).unwrap();
                    let margin = played.for_mover(value);
                    assert_eq!(margin > 0, puzzle.solutions.contains(&played.pit));
                }
            }
        }
    }

    fn small_solver(rules: Rules) -> Arc<Solver> {
        let pool = Arena::pool(1).unwrap();
        SolverConfig::default()
            .open(rules, STONES_IN_PLAY, Workload::OnePosition, &pool, &Silent)
            .unwrap()
    }
}
