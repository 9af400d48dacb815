//! The tables and charts of a round robin.

use super::{Ladder, LadderStep, Pairing, Rung};
use crate::arena::Setup;
use crate::report::{Chart, HeatMap, Range, RangeChart, Section, Table, evidence};
use crate::settings::Lang::En;

pub const CROSS_TABLE_TITLE: &str = "Cross table: the row's score against the column";
pub const BY_SEAT_TITLE: &str = "Scores by seat";

pub fn discounted_pairings(setup: &Setup, ladder: &Ladder) -> Option<String> {
    let name = |pairing: &Pairing| format!("{} against {}", pairing.player, pairing.opponent);
    let pairings = each_pairing_once(ladder).into_iter();
    evidence::discounted_rows(pairings.map(|it| (name(it), &it.evidence)), setup)
}

pub fn ratings(ladder: &Ladder) -> Section {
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

pub fn steps(steps: &[LadderStep]) -> Section {
    let mut table = Table::new(["From", "To", "Elo"]);
    for step in steps {
        table.add_row([step.from.clone(), step.to.clone(), En.elo(step.elo)]);
    }
    Section::new("Steps", table)
}

pub fn cross_table(title: &str, ladder: &Ladder) -> Section {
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

pub fn misfits(ladder: &Ladder) -> Section {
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

pub fn by_seat(title: &str, ladder: &Ladder) -> Section {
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
