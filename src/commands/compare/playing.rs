//! Playing the parts of a comparison, or taking them from a stored one.

use std::iter::zip;
use std::path::Path;

use serde_json::{Value, json};

use super::clock_use::{self, ClockUse};
use super::comparison::Comparison;
use super::from_start::{FromStart, SeatJudge};
use super::judge::Judge;
use super::settings::CompareCommand;
use super::time_outs::{Skip, SlowJudge, TimeOuts};
use super::worse_pairs;
use crate::arena::Arena;
use crate::commands::{fixed_positions, slowdown};
use crate::error::{Result, require};
use crate::game::Seat;
use crate::job::journal::Referee;
use crate::job::{Journal, PendingResult, Runtime, Slowdown, Timing, versions};
use crate::player::{Device, Player};
use crate::settings::KeptGames;
use crate::settings::file_names::START_GAMES;
use crate::stats::elo::score_of;
use crate::stats::sprt::{Hypotheses, Verdict};
use crate::stats::start_test::StartTest;
use crate::store::StoredResult;

/// Most matches end long before their limit, so their cache need not be larger than for this.
const USUAL_GAMES: u64 = 20_000;
/// The variance of a pair's score in a usual match.
const USUAL_VARIANCE: f64 = 0.06;

pub fn figures() -> Value {
    json!(Comparison {
        tests: vec![Hypotheses::default()],
        from_start: Some(FromStart::default()),
        time_outs: Some(TimeOuts::default()),
        ..Comparison::default()
    })
}

pub fn play(
    command: &CompareCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Comparison> {
    let mut likely_games = 2 * command.max_pairs;
    if !command.fixed {
        likely_games = likely_games.min(USUAL_GAMES);
    }
    let plan = runtime.plan_arena(&command.setup, command.all_players(), likely_games)?;
    runtime.warn_if_noiseless(&command.setup, &command.players());
    versions::require_apart(command.players(), runtime)?;

    let folder = pending.open_for_play(&plan)?;
    let arena = plan.start()?;
    let measure = |limit| slowdown::measure(command.players(), limit, &command.setup, &arena);
    let slowdown = command.max_slowdown.map(measure).transpose()?;
    let mut comparison = Journal::run(&arena, folder, |journal| {
        let source = Source::Played(&arena);
        ComparisonRun {
            command,
            runtime,
            journal,
            source,
        }
        .compare(slowdown.as_ref())
    })?;
    pending.slowdown = slowdown;
    versions::require_apart(command.players(), runtime)?;
    let differing_files = versions::differing_files(command.players(), runtime);
    comparison.differing_files = differing_files.filter(|_| comparison.identical);
    Ok(comparison)
}

pub fn rebuild(
    command: &CompareCommand,
    stored: &StoredResult,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Comparison> {
    let summary = stored.summary().unwrap_or_default();
    let source = Source::Stored {
        folder: &stored.path,
        summary: &summary,
    };
    let slowdown = Timing::stored_in(&stored.path).and_then(|timing| timing.slowdown);
    let parts = std::slice::from_ref(stored);
    let folder = pending.open_for_parts(parts, runtime)?;
    let mut comparison =
        Journal::run_with_parts(&runtime.arena(0, None)?, folder, parts, |journal| {
            ComparisonRun {
                command,
                runtime,
                journal,
                source,
            }
            .compare(slowdown.as_ref())
        })?;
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

struct ComparisonRun<'a> {
    command: &'a CompareCommand,
    runtime: &'a Runtime,
    journal: &'a Journal<'a>,
    source: Source<'a>,
}

impl ComparisonRun<'_> {
    fn compare(&self, slowdown: Option<&Slowdown>) -> Result<Comparison> {
        let command = self.command;
        let usual_games = (!command.fixed).then(|| 2 * close_call_pairs(command));
        let judge = self.referee(
            &command.games_file(),
            "games",
            Judge::new(command),
            usual_games,
        )?;
        let mut comparison = judge.finish();

        let mut from_start = None;
        if let Some(opponent) = &command.start_opponent
            && comparison.match_verdict != Verdict::Fail
        {
            from_start = self.play_from_start(opponent, &comparison)?;
        }
        let has_failed = comparison.match_verdict == Verdict::Fail
            || from_start
                .as_ref()
                .is_some_and(|it| it.verdict == Verdict::Fail);
        if let Some(device) = command.slow_device.filter(|_| !has_failed) {
            comparison.time_outs = self.test_time_outs(device)?;
        }
        comparison.complete(command, from_start, slowdown);
        worse_pairs::price(
            comparison.all_worse_pairs(),
            command.setup.rules,
            self.runtime,
        )?;
        Ok(comparison)
    }

    fn play_from_start(&self, opponent: &Player, played: &Comparison) -> Result<Option<FromStart>> {
        let command = self.command;
        if let Source::Stored { folder, summary } = self.source
            && is_match_alone(summary)
            && !folder.join(START_GAMES[Seat::South]).exists()
        {
            self.runtime.progress().warn(&format!(
                "{} has no games from the start position, so the verdict is of its match alone; \
                 repeat its command with --resume to add them",
                folder.display()
            ));
            return Ok(None);
        }
        let test = StartTest {
            claim: command.claim,
            margin: command.margin,
            rates: command.rates,
            match_pairs: played.games / 2,
            differing_match_pairs: played.differing_pairs,
        };
        let play_seat = |seat: Seat| {
            let kept = command.start_games(opponent, seat);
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
        let rules = self.command.setup.rules;
        let questions = fixed_positions::first_questions(rules);
        let ask = |player| fixed_positions::ask_all(player, rules, &questions, arena);
        let answers = zip(ask(&self.command.candidate)?, ask(&self.command.baseline)?);
        Ok(Some(
            answers.filter(|(one, other)| one != other).count() as u64
        ))
    }

    fn test_time_outs(&self, device: Device) -> Result<Option<TimeOuts>> {
        let skipped = |reason| Ok(Some(TimeOuts::skipped(device, reason)));
        match self.source {
            Source::Played(arena) => {
                let players = self.command.players();
                match clock_use::find(players, device, &self.command.setup, arena)? {
                    ClockUse::None => return Ok(None),
                    ClockUse::NeverCutShort => return skipped(Skip::NeverCutShort),
                    ClockUse::CutShort if versions::are_same(players, self.runtime) => {
                        return skipped(Skip::SamePlayer);
                    }
                    ClockUse::CutShort => {}
                    ClockUse::OutOfReach => return skipped(Skip::Worker),
                }
            }
            Source::Stored { folder, summary } => {
                require!(
                    !summary.is_null(),
                    "the comparison in {} is unfinished; finish it with --resume",
                    folder.display()
                );
                let stored = &summary["time_outs"];
                if stored.is_null() {
                    return Ok(None);
                }
                if let Ok(reason) = serde_json::from_value(stored["skipped"].clone()) {
                    return skipped(reason);
                }
            }
        }
        let kept = self.command.slow_games(device);
        let judge = SlowJudge::new(self.command, kept.range.end / 2);
        let played = self.referee(&kept, "games on the slow device", judge, None);
        let judge = played.map_err(|error| error.at(format!("on the device {device}")))?;
        Ok(Some(judge.finish(device)))
    }

    /// Shows games to a referee until it is done.
    fn referee<R: Referee>(
        &self,
        kept: &KeptGames,
        unit: &str,
        referee: R,
        usual_games: Option<u64>,
    ) -> Result<R> {
        let mut log = self.journal.games(kept, unit, referee)?;
        match self.source {
            Source::Played(_) => log.play(usual_games)?,
            Source::Stored { folder, summary } => {
                // The first release ended some matches sooner, as it counted replays in full.
                let ended_here = is_match_alone(summary) && summary["games"] == log.games_done();
                require!(
                    log.is_done() || ended_here,
                    "the match in {} is unfinished; finish it with --resume",
                    folder.display()
                );
            }
        }
        Ok(log.into_observer())
    }
}

/// Whether it is of a finished comparison that had no games from the start position.
fn is_match_alone(summary: &Value) -> bool {
    !summary.is_null() && summary["from_start"].is_null()
}

/// Wald's expected length midway between the hypotheses.
fn close_call_pairs(command: &CompareCommand) -> u64 {
    let gap = score_of(command.margin) - 0.5;
    let [failing, passing] = command.rates.llr_bounds();
    (USUAL_VARIANCE * -failing * passing / (gap * gap)) as u64
}
