//! A player against itself: the score of each seat, and the shape of the games.

use serde::{Deserialize, Serialize};

use crate::arena::{GameNumbers, Setup};
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::job::Journal;
use crate::job::journal::Stage;
use crate::player::Player;
use crate::settings::USUAL_MATCH_PLIES;
use crate::stats::shape::{Shape, ShapeTally};
use crate::stats::{Estimate, Outcomes, Worth, merge_fields};

#[derive(Default, Serialize)]
pub struct SeatScores {
    /// From the start, as is the next.
    pub south_score: Estimate,
    pub north_score: Estimate,
    pub south_score_after_openings: Estimate,
    pub north_score_after_openings: Estimate,
    /// South's final margin under perfect play, if it was solved.
    pub perfect_margin: Option<i32>,
}

impl SeatScores {
    pub fn blank() -> Self {
        Self {
            perfect_margin: Some(0),
            ..Self::default()
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct SelfPlayTally {
    south: Outcomes,
    shape: ShapeTally,
    unrepeatable_games: u64,
}

merge_fields!(SelfPlayTally: south, shape, unrepeatable_games);

/// The shape is that of the games from the start.
pub fn measure(
    journal: &mut Journal,
    setup: &Setup,
    player: &Player,
    games: u64,
) -> Result<(SeatScores, Shape)> {
    journal.progress().begin("games", 0, 2 * games);
    journal
        .progress()
        .status(&format!("{player} against itself"));
    let from_start = self_play(journal, setup, player, games)?;
    let with_openings = Setup {
        opening_plies: USUAL_MATCH_PLIES,
        ..setup.clone()
    };
    let after_openings = self_play(journal, &with_openings, player, games)?;

    // The question is how these very games end, so one that recurs counts each time.
    let [south_score, south_score_after_openings] =
        [&from_start, &after_openings].map(|tally| tally.south.discounted_score(Worth::FULL));
    let of_north = |of_south: Estimate| of_south.map(|score| 1.0 - score);
    let scores = SeatScores {
        south_score,
        north_score: of_north(south_score),
        south_score_after_openings,
        north_score_after_openings: of_north(south_score_after_openings),
        perfect_margin: None,
    };
    Ok((scores, from_start.shape.shape()))
}

fn self_play(
    journal: &mut Journal,
    setup: &Setup,
    player: &Player,
    games: u64,
) -> Result<SelfPlayTally> {
    let kind = format!("seats after {} random moves", setup.opening_plies);
    let stage = Stage {
        kind: &kind,
        ..Stage::self_play(&player, 0..games)
    };
    let tally = journal.tally(&stage, |worker, streams, tally: &mut SelfPlayTally| {
        let numbers = GameNumbers::ONE_PER_STREAM;
        for record in worker.play_group(setup, BySeat([player; 2]), streams, numbers)? {
            tally.south.add(record.game.half_points(Seat::South));
            tally.shape.add(&record.game);
            tally.unrepeatable_games += u64::from(record.unrepeatable.0.contains(&true));
        }
        Ok(())
    })?;
    journal.reproducible &= tally.unrepeatable_games == 0 && !player.is_timed();
    Ok(tally)
}
