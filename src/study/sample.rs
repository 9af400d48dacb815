//! Positions from real play, to ask a player about.

use crate::arena::{Setup, Worker};
use crate::error::Result;
use crate::game::{BySeat, Game, Position};
use crate::interrupt::Halt;
use crate::player::{MoveChooser, Player, Resources};
use crate::search::Draws;

/// Where the openings leave hardly any choices, the sample stays short.
const MAX_GAMES: u64 = 200;
/// Successive positions are alike, so only every third is taken.
const STRIDE: usize = 3;

/// What a player is given for a move.
#[derive(Clone, Copy)]
pub struct Question {
    pub position: Position,
    pub draws: Draws,
}

impl Question {
    /// With equal draws, for a position in which they hardly matter.
    pub fn without_chance(position: Position) -> Self {
        Self {
            position,
            draws: Draws([1 << 31; 6]),
        }
    }
}

/// Each move of a game on this stream in which a player had a choice, with its index.
pub fn choices(setup: &Setup, game: &Game, stream: u64) -> Vec<(usize, Question)> {
    let all_draws = setup.draws_of(game, stream).enumerate();
    let mut choices = Vec::new();
    for (index, draws) in all_draws.skip(game.opening_plies()) {
        let position = game.before(index);
        if position.legal_moves().len() > 1 {
            choices.push((index, Question { position, draws }));
        }
    }
    choices
}

/// A worker for players that need no cache, no solver and no program.
pub fn plain_worker() -> Worker {
    Worker::new(MoveChooser::new(&Resources::default(), &Halt::default()))
}

/// From games of `easy`, in both seats and from each game's first choice to its last.
pub fn questions(setup: &Setup, count: usize) -> Result<Vec<Question>> {
    let easy: Player = "easy".parse()?;
    let mut worker = plain_worker();
    let mut questions = Vec::new();
    for stream in 1..=MAX_GAMES {
        if questions.len() >= count {
            break;
        }
        let game = &worker.play(setup, BySeat([&easy; 2]), stream)?.game;
        let first = (stream as usize - 1) % STRIDE;
        let choices = choices(setup, game, stream).into_iter();
        questions.extend(choices.skip(first).step_by(STRIDE).map(|(_, it)| it));
    }
    questions.truncate(count);
    Ok(questions)
}
