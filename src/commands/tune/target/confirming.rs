//! From the search's trials to a confirmed result.

use super::result::{Outcome, Trial, Tuned};
use super::search::{aimed_figure, confirm, games_per_stream, nearest_first, player_at, search};
use crate::arena::OpeningCensus;
use crate::commands::tune::root_finding::{FRESH_STREAMS, RootFinder, finest_error, is_on_target};
use crate::commands::tune::settings::{Aim, Goal, TargetCommand};
use crate::commands::{browser_cost, habits};
use crate::error::Result;
use crate::job::Journal;
use crate::stats::{Contest, Estimate, has_noise};

/// Of the confirmation's streams, this many are played again for the habits.
const HABIT_STREAMS: u64 = 2000;

pub fn search_and_confirm(command: &TargetCommand, journal: &mut Journal) -> Result<Tuned> {
    journal.progress().begin("games", 0, 0);
    journal.progress().expect(usual_games(command));
    let mut finders = search(command, journal)?;
    let coarse = nearest_first(&finders)[0];
    let (chosen, fresh, confirmation) = confirm(command, journal, coarse, &mut finders[coarse])?;
    let finder = &finders[coarse];
    let streams = fresh.end - fresh.start;
    let has_noise = has_noise([&chosen, &command.opponent], &confirmation);
    let evidence = OpeningCensus::take(&command.setup, fresh).evidence(streams, has_noise);
    let figure = |aim| {
        aimed_figure(&confirmation, aim)
            .discounted(evidence.worth)
            .score()
    };
    let confirmed = figure(command.aim);

    let trials = trials(command, &finders, coarse, &confirmation)?;
    let outcome = outcome(confirmed, finder, command.goal).as_far_as_shown(evidence, &trials);
    let players = vec![chosen];
    let costs = browser_cost::measure(journal, &command.setup, &players)?;
    let both = [&players[0], &command.opponent];
    let sampled = FRESH_STREAMS..FRESH_STREAMS + streams.min(HABIT_STREAMS);
    let habits = habits::measure(journal, &command.setup, both, command.seating, sampled)?;
    Ok(Tuned {
        outcome,
        success: outcome == Outcome::Reached,
        player: players[0].to_string(),
        players,
        aim: command.aim,
        score: figure(Aim::Score),
        opponent_wins: figure(Aim::OpponentWins),
        games: confirmation.games(),
        evidence,
        search_games: trials.iter().map(|trial| trial.games).sum(),
        reachable: reachable(&trials, confirmed.value, command.goal.target),
        trials,
        costs,
        habits: habits.into(),
        ..Tuned::default()
    })
}

/// A search takes about twice the games of its confirmation.
fn usual_games(command: &TargetCommand) -> u64 {
    let Goal { target, .. } = command.goal;
    let confirmation = target * (1.0 - target) / finest_error(command.goal).powi(2);
    3 * confirmation as u64
}

fn outcome(confirmed_score: Estimate, finder: &RootFinder, goal: Goal) -> Outcome {
    if is_on_target(confirmed_score, goal) {
        Outcome::Reached
    } else if finder.is_within_reach() {
        Outcome::Unconfirmed
    } else {
        Outcome::OutOfReach
    }
}

/// Whether external players have noise is taken from the `confirmation`.
fn trials(
    command: &TargetCommand,
    finders: &[RootFinder],
    chosen_coarse: usize,
    confirmation: &Contest,
) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for (coarse, finder) in finders.iter().enumerate() {
        let charted_key = command
            .space
            .fine
            .as_ref()
            .filter(|_| coarse == chosen_coarse);
        for (&value, score) in &finder.points {
            let player = player_at(command, coarse, value)?;
            let has_noise = has_noise([&player, &command.opponent], confirmation);
            let census = OpeningCensus::take(&command.setup, 0..score.units);
            let evidence = census.evidence(score.units, has_noise);
            let aimed_figure = score.discounted(evidence.worth).score();
            let under = |aim| (command.aim == aim).then_some(aimed_figure);
            trials.push(Trial {
                player: player.to_string(),
                games: score.units * games_per_stream(command),
                score: under(Aim::Score),
                opponent_wins: under(Aim::OpponentWins),
                aimed_figure,
                lacks_evidence: evidence.shortfall.is_some(),
                place: charted_key.map(|key| key.span.number(value)),
            });
        }
    }
    Ok(trials)
}

/// The end that falls short of the target is the confirmation's, which has more games than any
/// trial, and none that were picked for their result.
fn reachable(trials: &[Trial], confirmed: f64, target: f64) -> [f64; 2] {
    let values = trials.iter().map(|trial| trial.aimed_figure.value);
    let lowest = values.clone().fold(confirmed, f64::min);
    let highest = values.fold(confirmed, f64::max);
    if target < lowest {
        [confirmed, highest]
    } else if target > highest {
        [lowest, confirmed]
    } else {
        [lowest, highest]
    }
}
