//! Positions with a simple right answer, found in random games under the rules at hand.

use crate::arena::{Setup, Worker};
use crate::error::Result;
use crate::game::layout::{CELLS, STORE};
use crate::game::{BySeat, Move, Pit, Position, Rules, Seat};
use crate::player::Player;
use crate::study::sample::{self, Question};

const PUZZLES_PER_SEAT: usize = 4;
/// With few stones in a game, some themes never arise.
const MAX_GAMES: u64 = 4000;
/// The smallest capture that no player should overlook.
const TEMPTING_CAPTURE: u8 = 4;
/// In stones. The right move must lead by this at every depth, so that any sound player agrees.
const CLEAR_LEAD: f64 = 2.5;
/// Few enough to play every line out.
const MOST_STONES_IN_A_FINISH: u8 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    FreeCapture,
    ExtraTurnChain,
    SweepFinish,
}

pub struct Puzzle {
    pub question: Question,
    /// Any of them is right.
    pub solutions: Vec<Pit>,
}

pub fn find(theme: Theme, setup: &Setup) -> Result<Vec<Puzzle>> {
    let random: Player = "random".parse()?;
    let mut composer = Composer {
        worker: sample::plain_worker(),
        rules: setup.rules,
    };
    let mut found: BySeat<Vec<Puzzle>> = BySeat::default();
    for stream in 1..=MAX_GAMES {
        let record = composer.worker.play(setup, BySeat([&random; 2]), stream)?;
        for (_, question) in sample::choices(setup, &record.game, stream) {
            let in_seat = &mut found[question.position.turn()];
            if in_seat.len() < PUZZLES_PER_SEAT
                && let Some(puzzle) = composer.compose(theme, question)?
            {
                in_seat.push(puzzle);
                // The next positions of this game would be much the same puzzle.
                break;
            }
        }
        if found.0.iter().all(|it| it.len() == PUZZLES_PER_SEAT) {
            break;
        }
    }
    Ok(found.0.into_iter().flatten().collect())
}

struct Composer {
    worker: Worker,
    rules: Rules,
}

impl Composer {
    fn compose(&mut self, theme: Theme, question: Question) -> Result<Option<Puzzle>> {
        let solution = match theme {
            Theme::FreeCapture => self.free_capture(question.position)?,
            Theme::ExtraTurnChain => self.chain(question.position)?,
            Theme::SweepFinish => return Ok(sweep_finish(question, self.rules)),
        };
        Ok(solution.map(|pit| Puzzle {
            question,
            solutions: vec![pit],
        }))
    }

    /// Without an extra turn that could as well come first.
    fn free_capture(&mut self, position: Position) -> Result<Option<Pit>> {
        let moves = moves(position, self.rules);
        let capture = moves.iter().find(|it| it.captured >= TEMPTING_CAPTURE);
        match capture {
            Some(capture) if !moves.iter().any(|played| played.extra_turn) => {
                self.if_clearly_best(position, capture.pit, &[1, 2, 3, 4, 6, 8])
            }
            _ => Ok(None),
        }
    }

    /// Two extra turns are there, and only the pit nearer the store leaves the other one.
    fn chain(&mut self, position: Position) -> Result<Option<Pit>> {
        let mut extra_turns = moves(position, self.rules);
        extra_turns.retain(|played| played.extra_turn);
        match extra_turns[..] {
            [.., _, nearest] => self.if_clearly_best(position, nearest.pit, &[4, 5, 6, 8]),
            _ => Ok(None),
        }
    }

    fn if_clearly_best(
        &mut self,
        position: Position,
        pit: Pit,
        depths: &[u8],
    ) -> Result<Option<Pit>> {
        for depth in depths {
            let judge: Player = format!("medium:depth={depth}").parse()?;
            let mut scores = self
                .worker
                .chooser
                .scores(&judge, position, self.rules, 0)?;
            let own_score = scores[pit.index()].take().unwrap_or(f64::MIN);
            let mut others = scores.into_iter().flatten();
            if others.any(|score| score > own_score - CLEAR_LEAD) {
                return Ok(None);
            }
        }
        Ok(Some(pit))
    }
}

fn moves(position: Position, rules: Rules) -> Vec<Move> {
    let legal = position.legal_moves();
    legal.map(|pit| position.play_legal(pit, rules)).collect()
}

/// A finish that the mover just wins, and that a player which forgets the final sweep throws away.
/// Either the winning move or the tempting one ends the game at once, so no depth is needed.
fn sweep_finish(question: Question, rules: Rules) -> Option<Puzzle> {
    let position = question.position;
    if position.rows().stones() > MOST_STONES_IN_A_FINISH {
        return None;
    }
    let moves = moves(position, rules);
    let (margin, winning) = best_moves(&moves, rules, Scoring::WithSweep);
    let (_, tempting) = best_moves(&moves, rules, Scoring::WithoutSweep);
    let end_at_once = |moves: &[Move]| moves.iter().all(|played| played.after.is_over());
    let is_simple = end_at_once(&winning) || end_at_once(&tempting);
    if !is_simple || tempting.iter().any(|played| winning.contains(played)) {
        return None;
    }
    Some(Puzzle {
        question: Question {
            position: won_by_two(position, margin)?,
            ..question
        },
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
            let setup = Setup {
                rules,
                ..Setup::default()
            };
            let puzzles = find(Theme::SweepFinish, &setup).unwrap();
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
        let options = SolverOptions::new(MOST_STONES_IN_A_FINISH, Workload::OnePosition);
        Solver::open(rules, options, &Silent).unwrap()
    }
}
