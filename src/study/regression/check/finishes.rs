//! Small endings that only the final sweep wins. Games seldom reach one, so they are made up.

use xxhash_rust::xxh3::xxh3_64;

use super::puzzles::{PUZZLES_PER_SEAT, Puzzle, moves};
use crate::game::layout::{CELLS, CELLS_PER_SIDE, PITS, STORE};
use crate::game::{Move, Position, Rules, Seat};
use crate::study::sample::Question;

/// Few enough to play every line out.
const STONES_IN_PLAY: u8 = 6;
const MAX_TRIES: u64 = 100_000;

pub fn find(rules: Rules) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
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

/// A finish that the mover just wins, and that a player which forgets the final sweep throws away.
/// Either the winning move or the tempting one ends the game at once, so no depth is needed.
fn sweep_finish(position: Position, rules: Rules) -> Option<Puzzle> {
    let moves = moves(position, rules);
    let (margin, winning) = best_moves(&moves, rules, Scoring::WithSweep);
    let (_, tempting) = best_moves(&moves, rules, Scoring::WithoutSweep);
    let end_at_once = |moves: &[Move]| moves.iter().all(|played| played.after.is_over());
    let is_simple = end_at_once(&winning) || end_at_once(&tempting);
    if !is_simple || tempting.iter().any(|played| winning.contains(played)) {
        return None;
    }
    Some(Puzzle {
        question: Question::without_chance(won_by_two(position, margin)?),
        solutions: winning.iter().map(|played| played.pit).collect(),
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scoring {
    WithSweep,
    WithoutSweep,
}

/// The mover's final margin, and the moves that get it.
fn best_moves(moves: &[Move], rules: Rules, scoring: Scoring) -> (i32, Vec<Move>) {
    let margin = |played: &Move| margin_after(played, rules, scoring);
    let best = moves.iter().map(margin).max().unwrap_or_default();
    let mut reaching = moves.to_vec();
    reaching.retain(|played| margin(played) == best);
    (best, reaching)
}

fn margin_after(played: &Move, rules: Rules, scoring: Scoring) -> i32 {
    let mover = played.seat;
    if played.after.is_over() {
        let swept = i32::from(played.swept[mover]) - i32::from(played.swept[mover.other()]);
        let uncounted = if scoring == Scoring::WithSweep {
            0
        } else {
            swept
        };
        return played.after.lead(mover) - uncounted;
    }
    let replies = moves(played.after, rules);
    let margins = replies.iter().map(|it| margin_after(it, rules, scoring));
    let best = margins.max().unwrap_or_default();
    if played.extra_turn { best } else { -best }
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
    use crate::progress::Silent;
    use crate::solver::{Solver, SolverOptions, Workload};

    #[test]
    fn the_solver_agrees_that_only_the_solutions_win_a_finish() {
        for rules in Rules::every_variant() {
            let puzzles = find(rules);
            assert_eq!(puzzles.len(), 2 * PUZZLES_PER_SEAT);
            let solver = small_solver(rules);
            for puzzle in puzzles {
                for played in moves(puzzle.question.position, rules) {
                    let value = solver.final_margin(played.after).unwrap();
                    let margin = if played.extra_turn { value } else { -value };
                    assert_eq!(margin > 0, puzzle.solutions.contains(&played.pit));
                }
            }
        }
    }

    fn small_solver(rules: Rules) -> Solver {
        let options = SolverOptions::new(STONES_IN_PLAY, Workload::OnePosition);
        Solver::open(rules, options, &Silent).unwrap()
    }
}
