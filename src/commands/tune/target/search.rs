//! Trying the coarse settings in turn, each along the fine key.

use std::ops::Range;

use crate::commands::tune::root_finding::{FRESH_STREAMS, RootFinder, scan};
use crate::commands::tune::settings::{Aim, TargetCommand};
use crate::error::Result;
use crate::job::Journal;
use crate::player::Player;
use crate::stats::{Contest, Ratio};

/// How many coarse settings get a full search when none clearly surrounds the target.
const SECOND_CHANCES: usize = 2;

/// One finder for each coarse setting that was tried. The first that can reach the target wins,
/// so a range of depths gives the cheapest.
pub fn search(command: &TargetCommand, journal: &mut Journal) -> Result<Vec<RootFinder>> {
    let values = first_values(command);
    // A scan is denser near its start, so a quarter of the way along is still close to that end.
    let probes = [0, values.len() / 4, values.len() - 1].map(|index| values[index]);

    let mut finders = Vec::new();
    for coarse in 0..finder_count(command) {
        let mut measure = |value, streams| measure_score(command, journal, coarse, value, streams);
        finders.push(RootFinder::new(command.goal));
        let finder = &mut finders[coarse];
        finder.survey(&probes, &mut measure)?;
        if !finder.surrounds_target() {
            continue;
        }
        finder.survey(&values, &mut measure)?;
        finder.refine(&mut measure)?;
        if finder.has_arrived() {
            return Ok(finders);
        }
    }

    for coarse in nearest_first(&finders).into_iter().take(SECOND_CHANCES) {
        let mut measure = |value, streams| measure_score(command, journal, coarse, value, streams);
        let finder = &mut finders[coarse];
        finder.survey(&values, &mut measure)?;
        finder.refine(&mut measure)?;
        if finder.has_arrived() {
            break;
        }
    }
    Ok(finders)
}

/// The player that is chosen in the end, and the streams and the games of its confirmation.
pub fn confirm(
    command: &TargetCommand,
    journal: &mut Journal,
    coarse: usize,
    finder: &mut RootFinder,
) -> Result<(Player, Range<u64>, Contest)> {
    let mut last = Contest::default();
    let (value, streams) = finder.confirm(&mut |value, streams| {
        last = play(command, journal, coarse, value, streams)?;
        Ok(aimed_figure(&last, command.aim))
    })?;
    Ok((player_at(command, coarse, value)?, streams, last))
}

/// The indices of `finders`, from the one that is most surely near the target.
pub fn nearest_first(finders: &[RootFinder]) -> Vec<usize> {
    let worst_miss = |coarse: usize| finders[coarse].best().worst_miss;
    let mut order: Vec<usize> = (0..finders.len()).collect();
    order.sort_by(|&a, &b| worst_miss(a).total_cmp(&worst_miss(b)));
    order
}

/// Without a fine key, one finder treats the coarse settings' numbers as its values.
fn finder_count(command: &TargetCommand) -> usize {
    match command.space.fine {
        Some(_) => command.space.coarse.len(),
        None => 1,
    }
}

fn first_values(command: &TargetCommand) -> Vec<i64> {
    match &command.space.fine {
        Some(fine) => scan(fine.span.from, fine.span.to),
        None => (0..command.space.coarse.len() as i64).collect(),
    }
}

/// The player that a value stands for in the finder with the index `coarse`.
pub fn player_at(command: &TargetCommand, coarse: usize, value: i64) -> Result<Player> {
    match command.space.fine {
        Some(_) => command.space.player(coarse, value),
        None => Ok(command.space.coarse[value as usize].clone()),
    }
}

fn measure_score(
    command: &TargetCommand,
    journal: &mut Journal,
    coarse: usize,
    value: i64,
    streams: Range<u64>,
) -> Result<Ratio> {
    let contest = play(command, journal, coarse, value, streams)?;
    Ok(aimed_figure(&contest, command.aim))
}

fn play(
    command: &TargetCommand,
    journal: &mut Journal,
    coarse: usize,
    value: i64,
    streams: Range<u64>,
) -> Result<Contest> {
    let player = player_at(command, coarse, value)?;
    let progress = journal.progress();
    if streams.start >= FRESH_STREAMS {
        progress.begin(
            "games",
            0,
            (streams.end - streams.start) * games_per_stream(command),
        );
        progress.status(&format!("confirming {player}"));
    } else {
        progress.status(&format!("trying {player}"));
    }
    journal.contest(
        &command.setup,
        [&player, &command.opponent],
        command.seating,
        streams,
    )
}

pub fn games_per_stream(command: &TargetCommand) -> u64 {
    command.seating.seats().len() as u64
}

pub fn aimed_figure(contest: &Contest, aim: Aim) -> Ratio {
    match aim {
        Aim::Score => contest.score,
        Aim::OpponentWins => contest.opponent_wins(),
    }
}
