//! Positions with a simple right answer, found in random games under the rules at hand.

use crate::arena::{Setup, Worker};
use crate::error::Result;
use crate::game::{BySeat, Move, Pit, Position, Rules};
use crate::job::sample;
use crate::player::{Player, Question};

pub const PUZZLES_PER_SEAT: usize = 4;
/// With few stones in a game, some themes never arise.
const MAX_GAMES: u64 = 4000;
/// The smallest capture that no player should overlook.
const TEMPTING_CAPTURE: u8 = 4;
/// In stones. The right move must lead by this at every depth, so that any sound player agrees.
const CLEAR_LEAD: f64 = 2.5;

pub struct Puzzle {
    pub question: Question,
    /// Any of them is right.
    pub solutions: Vec<Pit>,
}

pub fn free_captures(setup: &Setup) -> Result<Vec<Puzzle>> {
    find_in_games(setup, Composer::free_capture)
}

pub fn extra_turn_chains(setup: &Setup) -> Result<Vec<Puzzle>> {
    find_in_games(setup, Composer::chain)
}

/// Gives the one right pit, if a position has the theme.
type Solve = fn(&mut Composer, Position) -> Result<Option<Pit>>;

fn find_in_games(setup: &Setup, solve: Solve) -> Result<Vec<Puzzle>> {
    let random: Player = "random".parse()?;
    let mut composer = Composer {
        worker: sample::plain_worker(),
        rules: setup.rules,
    };
    let mut found: BySeat<Vec<Puzzle>> = BySeat::default();
    for stream in 1..=MAX_GAMES {
        let record = composer.worker.play(setup, BySeat([&random; 2]), stream)?;
        let choices: Vec<Question> = sample::choices(setup, &record.game, stream).collect();
        for question in choices {
            let in_seat = &mut found[question.position.turn()];
            if in_seat.len() < PUZZLES_PER_SEAT
                && let Some(pit) = solve(&mut composer, question.position)?
            {
                in_seat.push(Puzzle {
                    question,
                    solutions: vec![pit],
                });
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

pub fn moves(position: Position, rules: Rules) -> Vec<Move> {
    let legal = position.legal_moves();
    legal.map(|pit| position.play_legal(pit, rules)).collect()
}
