//! Did the candidate get weaker than the baseline?

mod comparison;
mod from_start;
mod judge;
mod trace;
mod worse_pairs;

use std::iter::zip;
use std::path::Path;

use serde_json::{Value, json};

pub use self::comparison::Comparison;
use self::from_start::SeatJudge;
pub use self::from_start::{FromStart, SeatFromStart};
use self::judge::Judge;
pub use self::worse_pairs::{MOST_STONES_PRICED, WorsePair};
use super::slowdown::{self, Slowdown};
use super::snapshot;
use crate::arena::Arena;
use crate::error::{Result, require};
use crate::game::Seat;
use crate::player::Player;
use crate::settings::commands::compare::CompareTask;
use crate::settings::file_names::START_GAMES;
use crate::settings::{Dialect, KeptGames, Task};
use crate::stats::elo::score_of;
use crate::stats::sprt::{Hypotheses, Verdict};
use crate::stats::start_test::StartTest;
use crate::store::{Folder, StoredResult};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::game_log::{GameLog, Referee};
use crate::study::output::Output;
use crate::study::timing::Timing;
use crate::study::versions;

/// Most matches end long before their limit, so their cache need not be larger than for this.
const USUAL_GAMES: u64 = 20_000;
/// The variance of a pair's score in a usual match.
const USUAL_VARIANCE: f64 = 0.06;

pub const FIGURES: Figures = Figures {
    applies_to: |task| matches!(task, Task::Compare(_)),
    blank: || {
        json!(Comparison {
            tests: vec![Hypotheses::default()],
            from_start: Some(FromStart::default()),
            ..Comparison::default()
        })
    },
};

pub fn play(task: &CompareTask, equipment: &Equipment, output: &mut Output) -> Result<Comparison> {
    let mut likely_games = 2 * task.max_pairs;
    if !task.fixed {
        likely_games = likely_games.min(USUAL_GAMES);
    }
    let plan = equipment.plan_arena(&task.setup, task.all_players(), likely_games)?;
    equipment.warn_if_noiseless(&task.setup, &task.players());
    versions::require_apart(task.players(), equipment)?;

    let dialect = output.destination.dialect;
    let folder = output.open_for_play(&plan)?;
    let arena = plan.start()?;
    let measure = |limit| slowdown::measure(task.players(), limit, &task.setup, &arena);
    let slowdown = task.max_slowdown.map(measure).transpose()?;
    let parts = Parts {
        task,
        equipment,
        folder,
        dialect,
        source: Source::Played(&arena),
    };
    let mut comparison = parts.compare(slowdown)?;
    versions::require_apart(task.players(), equipment)?;
    let differing_files = versions::differing_files(task.players(), equipment);
    comparison.differing_files = differing_files.filter(|_| comparison.identical);
    Ok(comparison)
}

pub fn rebuild(
    task: &CompareTask,
    stored: &StoredResult,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Comparison> {
    let dialect = output.destination.dialect;
    let summary = stored.summary().unwrap_or_default();
    let parts = Parts {
        task,
        equipment,
        folder: output.open_for_parts(std::slice::from_ref(stored), equipment)?,
        dialect,
        source: Source::Stored {
            folder: &stored.path,
            summary: &summary,
        },
    };
    let timing = Timing::stored_in(&stored.path);
    let mut comparison = parts.compare(timing.and_then(|timing| timing.slowdown))?;
    comparison.differing_files = serde_json::from_value(summary["differing_files"].clone()).ok();
    Ok(comparison)
}

/// Where the games come from that the folder lacks.
#[derive(Clone, Copy)]
enum Source<'a> {
    Played(&'a Arena),
    /// The summary is null if the folder has none.
    Stored {
        folder: &'a Path,
        summary: &'a Value,
    },
}

struct Parts<'a> {
    task: &'a CompareTask,
    equipment: &'a Equipment,
    folder: &'a Folder,
    dialect: Dialect,
    source: Source<'a>,
}

impl Parts<'_> {
    fn compare(&self, slowdown: Option<Slowdown>) -> Result<Comparison> {
        let task = self.task;
        let usual_games = (!task.fixed).then(|| 2 * close_call_pairs(task));
        let judge = self.referee(&task.kept_games(), "games", Judge::new(task), usual_games)?;
        let mut comparison = judge.finish();

        let mut from_start = None;
        if let Some(opponent) = &task.start_opponent
            && comparison.match_verdict != Verdict::Fail
        {
            from_start = self.play_from_start(opponent, &comparison)?;
        }
        comparison.complete(task, from_start, slowdown);
        worse_pairs::price(
            comparison.all_worse_pairs(),
            task.setup.rules,
            self.equipment,
        )?;
        Ok(comparison)
    }

    fn play_from_start(&self, opponent: &Player, played: &Comparison) -> Result<Option<FromStart>> {
        let task = self.task;
        if let Source::Stored { folder, summary } = self.source
            && is_match_alone(summary)
            && !folder.join(START_GAMES[Seat::South]).exists()
        {
            self.equipment.progress().warn(&format!(
                "{} has no games from the start position, so the verdict is of its match alone; \
                 repeat its command with --resume to add them",
                folder.display()
            ));
            return Ok(None);
        }
        let test = StartTest {
            claim: task.claim,
            margin: task.margin,
            rates: task.rates,
            match_pairs: played.games / 2,
            differing_match_pairs: played.differing_pairs,
        };
        let play_seat = |seat: Seat| {
            let kept = task.start_games(opponent, seat);
            let judge = self.referee(
                &kept,
                &format!("games from the start as {seat}"),
                SeatJudge::new(seat, test),
                Some(2 * test.usual_streams()),
            );
            judge
                .map(SeatJudge::finish)
                .map_err(|error| error.at(format!("from the start position as {seat}")))
        };
        let south = play_seat(Seat::South)?;
        let north = play_seat(Seat::North)?;
        let mut from_start = FromStart::new(opponent.to_string(), south, north);
        if played.identical && from_start.has_same_moves() {
            from_start.differing_first_moves = self.differing_first_moves()?;
        }
        Ok(Some(from_start))
    }

    /// The opponent seldom plays some first moves, but people do.
    fn differing_first_moves(&self) -> Result<Option<u64>> {
        let arena = match self.source {
            Source::Played(arena) => arena,
            Source::Stored { summary, .. } => {
                return Ok(summary["from_start"]["differing_first_moves"].as_u64());
            }
        };
        let rules = self.task.setup.rules;
        let questions = snapshot::first_questions(rules);
        let ask = |player| snapshot::ask_all(player, rules, &questions, arena);
        let answers = zip(ask(&self.task.candidate)?, ask(&self.task.baseline)?);
        Ok(Some(
            answers.filter(|(one, other)| one != other).count() as u64
        ))
    }

    /// Shows games to a referee until it is done.
    fn referee<R: Referee>(
        &self,
        kept: &KeptGames,
        unit: &str,
        referee: R,
        usual_games: Option<u64>,
    ) -> Result<R> {
        let mut log = GameLog::open(kept, referee, self.folder, self.dialect)?;
        match self.source {
            Source::Played(arena) => {
                arena.progress.begin(unit, log.games_done(), kept.range.end);
                if let Some(games) = usual_games {
                    arena.progress.expect(games.min(kept.range.end));
                }
                log.play(arena)?;
            }
            Source::Stored { folder, summary } => {
                log.import(folder)?;
                // The first release ended some matches sooner, as it counted replays in full.
                let ended_here = is_match_alone(summary) && summary["games"] == log.games_done();
                require!(
                    log.is_done() || ended_here,
                    "the match in {} is unfinished; finish it with --resume",
                    folder.display()
                );
            }
        }
        Ok(log.into_referee())
    }
}

/// Whether it is of a finished comparison that had no games from the start position.
fn is_match_alone(summary: &Value) -> bool {
    !summary.is_null() && summary["from_start"].is_null()
}

/// Wald's expected length midway between the hypotheses.
fn close_call_pairs(task: &CompareTask) -> u64 {
    let gap = score_of(task.margin) - 0.5;
    let [failing, passing] = task.rates.llr_bounds();
    (USUAL_VARIANCE * -failing * passing / (gap * gap)) as u64
}
