//! The parts of a comparison beside each other, and the games that the candidate did worse in.

use super::answer::verdict_word;
use crate::commands::compare::comparison::Comparison;
use crate::commands::compare::settings::CompareCommand;
use crate::commands::compare::worse_pairs::{MOST_STONES_PRICED, WorsePair};
use crate::game::drawing::Mark;
use crate::report::moves::ungraded_line;
use crate::report::rates::percents;
use crate::report::{Board, Section, Table};
use crate::settings::Lang::En;
use crate::settings::file_names::{GAMES, START_GAMES};
use crate::stats::sprt::Verdict;

/// Empty if the match is all there is.
pub fn verdicts(command: &CompareCommand, result: &Comparison) -> Section {
    let mut rows = vec![(
        "The match".to_owned(),
        verdict_word(result.match_verdict),
        En.count(result.games),
    )];
    match &result.from_start {
        Some(from_start) => {
            for (seat, games) in from_start.seats.both() {
                let part = format!("From the start position, as {seat}");
                rows.push((part, verdict_word(games.verdict), En.count(2 * games.pairs)));
            }
        }
        None if command.start_opponent.is_some() => {
            rows.push((
                "From the start position".into(),
                "not played",
                String::new(),
            ));
        }
        None => {}
    }
    if let Some(part) = &result.time_outs {
        let verdict = part
            .skipped
            .map_or(verdict_word(part.verdict), |_| "skipped");
        rows.push((
            format!("On the device {}", part.device),
            verdict,
            En.count(part.games),
        ));
    }
    if let Some((limit, verdict)) = command.max_slowdown.zip(result.time_verdict) {
        let part = format!("At most {limit} times the time");
        rows.push((part, verdict_word(verdict), String::new()));
    }

    let mut table = Table::new(["Part", "Verdict", "Games"]);
    if rows.len() > 1 {
        for (part, verdict, games) in rows {
            table.add_row([part, verdict.into(), games]);
        }
    }
    Section::new("The parts of the verdict", table)
}

pub fn from_start(result: &Comparison) -> Section {
    let Some(from_start) = &result.from_start else {
        return Section::default();
    };
    let header = ["Seat", "Candidate", "Baseline", "Change", "Differing"];
    let mut table = Table::new(header);
    for (seat, games) in from_start.seats.both() {
        let differing = En.count(games.differing_pairs);
        table.add_row([
            seat.to_string(),
            En.rate(games.candidate_score),
            En.rate(games.baseline_score),
            En.mean(percents(games.change), 1),
            format!("{differing} of {}", En.count(games.pairs)),
        ]);
    }
    let title = format!(
        "Scores from the start position against {}",
        from_start.opponent
    );
    Section::new(title, table)
        .remark("Both get the same random draws. The change is in percentage points.")
}

pub fn worse_pairs(result: &Comparison) -> Section {
    let mut boards = Vec::new();
    for (seat, games) in result.from_start.iter().flat_map(|part| part.seats.both()) {
        let pairs = games.worse_pairs.iter();
        boards.extend(pairs.map(|pair| board(pair, START_GAMES[seat])));
    }
    boards.extend(result.worse_pairs.iter().map(|pair| board(pair, GAMES)));

    let title = "Where the candidate (C) did worse than the baseline (B): the first differing move";
    let mut section = Section::of_boards(title, boards);
    // Any changed player does worse in some pairs.
    if result.verdict == Verdict::Pass {
        section = section.html_only();
    }
    if !result.worse_pairs.is_empty() {
        let [both_lost, behind, ..] = result.pairs;
        section.remark = Some(format!(
            "It did worse in {} of the match's {} pairs, and we show those whose games stay the \
             same for longest. To see a game of {GAMES}, give its number to replay --game. A \
             move's exact cost is shown if at most {MOST_STONES_PRICED} stones are in play.",
            En.count(both_lost + behind),
            En.count(result.games / 2)
        ));
    }
    section
}

fn board(pair: &WorsePair, file: &str) -> Board {
    let WorsePair {
        game,
        ply,
        seat,
        position,
        candidate,
        baseline,
        ..
    } = *pair;
    let stones = |count: i32| En.counted(count.unsigned_abs().into(), "stone", "stones");
    let cost = match pair.stones_lost {
        Some(0) => " With perfect play, that costs nothing.".into(),
        Some(lost @ 1..) => format!(" With perfect play, that costs {}.", stones(lost)),
        Some(gained) => format!(" With perfect play, that gains {}.", stones(gained)),
        None => String::new(),
    };
    let caption = format!(
        "Game {game} of {file}, move {ply}, {position}: {seat} plays pit {candidate} in place of \
         {baseline}.{cost}"
    );
    let marks = [Mark::new(candidate, 'C'), Mark::new(baseline, 'B')];
    let [candidates_game, baselines_game] = &pair.games;
    Board::new(caption, position, marks).with_lines([
        ungraded_line("The candidate's game".into(), candidates_game, ply - 1),
        ungraded_line("The baseline's game".into(), baselines_game, ply - 1),
    ])
}
