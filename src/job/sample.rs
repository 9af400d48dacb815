//! Positions from real play, to ask a player about.

use crate::arena::{Setup, Worker};
use crate::error::Result;
use crate::game::{BySeat, Game};
use crate::interrupt::Halt;
use crate::player::{MoveChooser, Player, Question, Resources};

/// Where the openings leave hardly any choices, the sample stays short.
const MAX_GAMES: u64 = 200;
/// Successive positions are alike, so only every third is taken.
const STRIDE: usize = 3;

/// Each request of a game on this stream in which a player had a choice.
pub fn choices(setup: &Setup, game: &Game, stream: u64) -> impl Iterator<Item = Question> {
    let asked = setup.questions_of(game, stream, stream).into_iter();
    asked
        .map(|(question, _)| question)
        .filter(Question::is_choice)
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
        let choices = choices(setup, game, stream);
        questions.extend(choices.skip(first).step_by(STRIDE));
    }
    questions.truncate(count);
    Ok(questions)
}
