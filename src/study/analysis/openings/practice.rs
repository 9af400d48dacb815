//! How a line does when both players are made to begin with it.

use crate::arena::{Opening, Setup};
use crate::error::Result;
use crate::game::Game;
use crate::settings::{Sample, Seating};
use crate::stats::{Estimate, OpeningCensus, has_noise};
use crate::study::stages::StageRunner;

#[derive(Clone, Copy)]
pub struct Practice {
    /// South's.
    pub score: Estimate,
    /// Whether the players lack noise, so that all the games amount to one.
    pub replayed: bool,
}

/// `None` if the line ends the game.
pub fn play_on(line: &Game, sample: &Sample, runner: &mut StageRunner) -> Result<Option<Practice>> {
    if line.position().is_over() {
        runner.progress().skip(sample.games);
        return Ok(None);
    }
    let setup = Setup {
        openings: vec![Opening(line.clone())],
        ..sample.setup(line.rules())
    };
    let players = sample.players.0.each_ref();
    let contest = runner.contest(&setup, players, Seating::South, 0..sample.games)?;
    let evidence =
        OpeningCensus::take(&setup, 0..1).evidence(sample.games, has_noise(players, &contest));
    Ok(Some(Practice {
        score: contest.score.discounted(evidence.worth).score(),
        replayed: evidence.replayed,
    }))
}
