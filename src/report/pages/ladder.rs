//! The report of a round robin.

use super::checks::checked;
use super::evidence;
use super::notes::standard_notes;
use crate::arena::Setup;
use crate::report::chart::{Chart, HeatMap, Range, RangeChart};
use crate::report::content::{Content, Context};
use crate::report::document::{Document, Section, Table};
use crate::settings::Lang::En;
use crate::settings::file_names::CROSS_TABLE;
use crate::stats::elo::Elo;
use crate::study::tuning::ladder::{Ladder, LadderStep, Pairing, Rung};

pub(super) const CROSS_TABLE_TITLE: &str = "Cross table: the row's score against the column";
pub(super) const BY_SEAT_TITLE: &str = "Scores by seat";

pub fn content(setup: &Setup, ladder: &Ladder, context: &Context) -> Content {
    let cross_table = context.table("/cross_table", &[]);
    checked(page(setup, ladder), context)
        .with_markdown()
        .with_file(CROSS_TABLE, cross_table)
}

fn page(setup: &Setup, ladder: &Ladder) -> Document {
    let mut notes = standard_notes(setup, ladder.reproducible, En);
    let answer = if ladder.is_undecided() {
        let cause = evidence::discount(&ladder.cross_table[0].evidence, setup);
        let games = En.count(ladder.games);
        format!(
            "UNDECIDED: {games} games cannot rank these players. {}",
            cause.unwrap_or_default()
        )
    } else {
        notes.extend(discounted_pairings(setup, ladder));
        answer(ladder)
    };
    Document {
        title: "Ladder".into(),
        answer,
        notes,
        sections: vec![
            ratings(ladder),
            steps(&ladder.steps),
            cross_table(CROSS_TABLE_TITLE, ladder),
            misfits(ladder),
            by_seat(BY_SEAT_TITLE, ladder),
        ],
        lang: En,
    }
}

pub(super) fn discounted_pairings(setup: &Setup, ladder: &Ladder) -> Option<String> {
    let name = |pairing: &Pairing| format!("{} against {}", pairing.player, pairing.opponent);
    let pairings = each_pairing_once(ladder).into_iter();
    evidence::discounted_rows(pairings.map(|it| (name(it), &it.evidence)), setup)
}

fn answer(ladder: &Ladder) -> String {
    let games = En.count(ladder.games);
    let weakest = &ladder.steps[0].from;
    let strongest = &ladder.steps[ladder.steps.len() - 1].to;
    let sizes = step_sizes(&ladder.steps);
    format!("In {games} games, {weakest} is the weakest and {strongest} the strongest; {sizes}.")
}

fn step_sizes(steps: &[LadderStep]) -> String {
    if let [only] = steps {
        return format!("the step in Elo is {}", En.elo(only.elo));
    }
    let mut sizes: Vec<Elo> = steps.iter().map(|step| step.elo).collect();
    sizes.sort_by(|a, b| a.range().value.total_cmp(&b.range().value));
    let smallest = without_interval(sizes[0]);
    let largest = without_interval(sizes[sizes.len() - 1]);
    format!("the steps range from {smallest} to {largest} Elo")
}

fn without_interval(elo: Elo) -> String {
    match elo {
        Elo::Estimate(estimate) => En.number(estimate.value, 0),
        bound => En.elo(bound),
    }
}

pub(super) fn ratings(ladder: &Ladder) -> Section {
    let mut table = Table::new(["Player", "Elo"]);
    let mut ranges = Vec::new();
    for (name, rung) in numbered_names(ladder)
        .into_iter()
        .zip(strongest_first(ladder))
    {
        table.add_row([name, En.elo(rung.elo)]);
        let estimate = rung.elo.range();
        ranges.push(Range {
            label: rung.player.clone(),
            text: En.number(estimate.value, 0),
            estimate,
            series: 0,
        });
    }
    let chart = RangeChart {
        x_label: "Elo".into(),
        rows: ranges,
        reference: None,
    };
    Section::new(format!("Ratings, with {} at 0", ladder.anchor), table).chart(Chart::Ranges(chart))
}

pub(super) fn steps(steps: &[LadderStep]) -> Section {
    let mut table = Table::new(["From", "To", "Elo"]);
    for step in steps {
        table.add_row([step.from.clone(), step.to.clone(), En.elo(step.elo)]);
    }
    Section::new("Steps", table)
}

pub(super) fn cross_table(title: &str, ladder: &Ladder) -> Section {
    let players = ladder.ratings.len();
    let mut scores = vec![vec![None; players]; players];
    for pairing in &ladder.cross_table {
        let row = place(ladder, &pairing.player);
        let column = place(ladder, &pairing.opponent);
        scores[row][column] = Some(pairing.score.value);
    }
    let names = numbered_names(ladder);
    let numbers: Vec<String> = (1..=players).map(|number| number.to_string()).collect();

    let mut header = vec![String::new()];
    header.extend_from_slice(&numbers);
    let mut table = Table::new(header);
    for (name, row_scores) in names.iter().zip(&scores) {
        let mut row = vec![name.clone()];
        for score in row_scores {
            row.push(score.map(|score| En.percent(score)).unwrap_or_default());
        }
        table.add_row(row);
    }

    let map = HeatMap {
        x_label: "Opponent".into(),
        y_label: "Player's score (%)".into(),
        columns: numbers,
        rows: names,
        scores,
    };
    Section::new(title, table).chart(Chart::Heat(map))
}

pub(super) fn misfits(ladder: &Ladder) -> Section {
    let mut table = Table::new(["Player", "Opponent", "Score", "Ratings predict"]);
    for pairing in each_pairing_once(ladder) {
        if pairing.unexplained {
            table.add_row([
                pairing.player.clone(),
                pairing.opponent.clone(),
                En.rate(pairing.score),
                En.percent(pairing.predicted_score),
            ]);
        }
    }
    Section::new("Results that one rating scale does not explain", table)
}

pub(super) fn by_seat(title: &str, ladder: &Ladder) -> Section {
    let mut table = Table::new(["Player", "Opponent", "As South", "As North"]);
    for pairing in each_pairing_once(ladder) {
        table.add_row([
            pairing.player.clone(),
            pairing.opponent.clone(),
            En.rate(pairing.south_score),
            En.rate(pairing.north_score),
        ]);
    }
    Section::new(title, table).foldable()
}

/// The cross table has each pairing from both sides. This is the stronger one's.
fn each_pairing_once(ladder: &Ladder) -> Vec<&Pairing> {
    let places =
        |pairing: &Pairing| [&pairing.player, &pairing.opponent].map(|it| place(ladder, it));
    let mut pairings: Vec<&Pairing> = ladder.cross_table.iter().collect();
    pairings.retain(|pairing| places(pairing).is_sorted());
    pairings.sort_by_key(|pairing| places(pairing));
    pairings
}

fn strongest_first(ladder: &Ladder) -> Vec<&Rung> {
    let mut rungs: Vec<&Rung> = ladder.ratings.iter().collect();
    rungs.sort_by_key(|rung| rung.rank);
    rungs
}

fn numbered_names(ladder: &Ladder) -> Vec<String> {
    let name = |rung: &Rung| format!("{} {}", rung.rank, rung.player);
    strongest_first(ladder).into_iter().map(name).collect()
}

/// In order of strength, from 0.
fn place(ladder: &Ladder, player: &str) -> usize {
    let rung = ladder.ratings.iter().find(|rung| rung.player == player);
    rung.map_or(0, |rung| rung.rank - 1)
}
