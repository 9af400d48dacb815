//! A comparison's verdict in words, with the part that decided it.

use crate::commands::compare::clock_use::POSITIONS_FOR_CUTS;
use crate::commands::compare::comparison::Comparison;
use crate::commands::compare::from_start::{FromStart, SeatFromStart};
use crate::commands::compare::settings::CompareCommand;
use crate::commands::compare::time_outs::{Skip, TimeOuts};
use crate::commands::slowdown;
use crate::game::Seat;
use crate::report::evidence;
use crate::settings::Lang::En;
use crate::stats::sprt::{Claim, Verdict};

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "PASS",
        Verdict::Fail => "FAIL",
        Verdict::Undecided => "UNDECIDED",
    }
}

pub fn answer(command: &CompareCommand, result: &Comparison) -> String {
    let [candidate, baseline] = command.players().map(ToString::to_string);
    let mut parts = vec![(result.match_verdict, of_match(command, result))];
    if let Some(from_start) = &result.from_start {
        for (seat, games) in from_start.seats.both() {
            let sentence = of_seat(command, from_start, seat, games);
            parts.extend(sentence.map(|sentence| (games.verdict, sentence)));
        }
    }
    if let Some(part) = &result.time_outs {
        parts.push((part.verdict, of_time_outs(command, part)));
    }
    let of_time = slowdown::sentence(result.time_verdict, &candidate, &baseline);
    parts.extend(result.time_verdict.zip(of_time));

    // What decided the verdict comes first.
    parts.sort_by_key(|(verdict, _)| *verdict != result.verdict);
    let sentences: Vec<String> = parts.into_iter().map(|(_, sentence)| sentence).collect();
    format!("{}: {}", verdict_word(result.verdict), sentences.join(" "))
}

fn of_match(command: &CompareCommand, result: &Comparison) -> String {
    let [candidate, baseline] = command.players();
    let figures = figures(command, result);
    let relation = match (result.match_verdict, command.claim) {
        (Verdict::Undecided, _) => return of_undecided_match(command, result),
        (Verdict::Pass, _) if result.verdict != Verdict::Pass => {
            return format!("The match itself passed. {figures}");
        }
        (Verdict::Pass, Claim::NotWeaker) => "is not weaker than",
        (Verdict::Pass, Claim::Stronger) => "is stronger than",
        (Verdict::Pass, Claim::Same) => "is as strong as",
        (Verdict::Fail, Claim::NotWeaker) => "is weaker than",
        (Verdict::Fail, Claim::Stronger) => "does not gain the margin over",
        (Verdict::Fail, Claim::Same) => "differs in strength from",
    };
    format!("{candidate} {relation} {baseline}. {figures}")
}

fn of_undecided_match(command: &CompareCommand, result: &Comparison) -> String {
    let [candidate, baseline] = command.players();
    if let Some(discount) = evidence::discount(&result.evidence, &command.setup) {
        let games = En.count(result.games);
        return format!("{games} games cannot judge {candidate} against {baseline}. {discount}");
    }
    let remedy = if command.fixed {
        "The confidence interval is too wide for a verdict. Raise --games, or leave it out for a \
         sequential test."
    } else {
        "Raise --max-games or --margin."
    };
    let figures = figures(command, result);
    format!("{candidate} needs more games against {baseline}. {figures} {remedy}")
}

fn figures(command: &CompareCommand, result: &Comparison) -> String {
    let games = En.count(result.games);
    if result.identical {
        let from_start = result.from_start.as_ref().map(|part| En.count(part.games));
        let from_start =
            from_start.map(|games| format!(", and in {games} from the start position"));
        let is_all = result.time_outs.as_ref().is_none_or(|part| part.games == 0);
        let sameness = if is_all {
            "The players are identical: they"
        } else {
            "With time to spare, they"
        };
        return format!(
            "{sameness} made the same moves in all {games} games{}.",
            from_start.unwrap_or_default()
        );
    }
    if result.differing_pairs == 0 && command.setup.has_openings() {
        let first_moves = match &result.from_start {
            Some(part) if part.differing_first_moves > Some(0) => {
                " They differ after some first moves that our opponent never played, so we \
                 cannot say what that costs. diff shows where."
            }
            Some(part) if !part.has_same_moves() && part.verdict == Verdict::Pass => {
                " From the start position their games differ, with no loss beyond chance."
            }
            _ => "",
        };
        return format!(
            "They made the same moves in its {games} games, which leave out the first \
             moves.{first_moves}"
        );
    }
    let score = En.percent(result.score.value);
    let elo = En.elo(result.elo);
    format!("It scored {score} in {games} games, which in Elo is {elo}.")
}

fn of_time_outs(command: &CompareCommand, part: &TimeOuts) -> String {
    let [candidate, baseline] = command.players();
    let device = &part.device;
    let Some(elo) = part.elo else {
        let reason = match part.skipped {
            Some(Skip::SamePlayer) => "both have the same files and parameters".into(),
            Some(Skip::Worker) => "we cannot slow down a worker. Any time-out code is untested; \
                                   call the search directly in your module"
                .into(),
            _ => format!("no search was cut short there in {POSITIONS_FOR_CUTS} positions"),
        };
        return format!("The games on the device {device} were skipped, since {reason}.");
    };
    let figures = format!("{} Elo in {} games", En.elo(elo), En.count(part.games));
    if part.verdict == Verdict::Fail {
        return format!(
            "On the device {device}, where time runs out, {candidate} is weaker than {baseline}: \
             {figures}. Look at its time-out code, and at its speed."
        );
    }
    let missed = match part.could_miss_elo {
        Some(loss) => format!("A loss of up to {loss:.0} Elo"),
        None => "A loss of any size".into(),
    };
    format!(
        "On the device {device}, where time runs out, it showed no loss beyond chance: {figures}. \
         {missed} could have been missed there."
    )
}

/// `None` for a seat that passed.
fn of_seat(
    command: &CompareCommand,
    from_start: &FromStart,
    seat: Seat,
    games: &SeatFromStart,
) -> Option<String> {
    let [candidate, baseline] = command.players();
    let scores = format!(
        "as {seat} against {}, it scored {} and the baseline {}, in {} games each",
        from_start.opponent,
        En.percent(games.candidate_score.value),
        En.percent(games.baseline_score.value),
        En.count(games.pairs)
    );
    let relation = if games.change.value < 0.0 {
        "weaker"
    } else {
        "stronger"
    };
    let remedy = if command.fixed {
        "Leave out --games"
    } else {
        "Raise --max-games"
    };
    match games.verdict {
        Verdict::Pass => None,
        Verdict::Fail => Some(format!(
            "From the start position, {candidate} is {relation} than {baseline}: {scores}."
        )),
        Verdict::Undecided if games.opponent_too_strong => Some(format!(
            "From the start position, their moves differ, but no loss could show: {scores}. Name \
             a weaker --start-opponent, such as easy:noise=4."
        )),
        Verdict::Undecided => Some(format!(
            "From the start position, more games are needed: {scores}. {remedy}."
        )),
    }
}
