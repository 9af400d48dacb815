//! The sections by first turn and by move number.

use std::cmp::Reverse;

use crate::report::rates::{EVEN_SCORE_PERCENT, percents, rate_range};
use crate::report::{Chart, CurveChart, CurvePoint, RangeChart, Section, Series, Table};
use crate::settings::Lang;
use crate::stats::summary::{FirstTurnResults, MoveNumber};
use crate::stats::{Estimate, Summary};

const CHARTED_FIRST_TURNS: usize = 12;
/// A move number with fewer moves has too wide an interval to chart.
const MIN_CHARTED_MOVES: u64 = 30;

pub fn first_turns(summary: &Summary, lang: Lang) -> Section {
    let mut turns: Vec<&FirstTurnResults> = summary.first_turns.iter().collect();
    turns.sort_by_key(|turn| Reverse(turn.games));

    let mut table = Table::new([
        lang.say("First turn", "Erster Zug"),
        lang.say("Games", "Partien"),
        lang.say("Won", "Siege"),
        lang.say("Lost", "Niederlagen"),
        lang.say("Drawn", "Unentschieden"),
        lang.say("South's score", "Punktquote von Süd"),
    ]);
    for turn in &turns {
        table.add_row([
            turn_name(turn),
            lang.count(turn.games),
            lang.count(turn.results.south_wins),
            lang.count(turn.results.north_wins),
            lang.count(turn.results.draws),
            lang.rate(turn.results.south_score),
        ]);
    }

    let mut ranges = Vec::new();
    for turn in turns.iter().take(CHARTED_FIRST_TURNS) {
        let label = format!("{} ({})", turn_name(turn), lang.games(turn.games));
        ranges.push(rate_range(label, turn.results.south_score, 0, lang));
    }
    let chart = RangeChart {
        x_label: lang
            .say(
                "South's score (%, a draw is half)",
                "Punkte von Süd (%, Remis zählt halb)",
            )
            .into(),
        rows: ranges,
        reference: Some(EVEN_SCORE_PERCENT),
    };
    let title = lang.say("Results by first turn", "Ergebnisse nach dem ersten Zug");
    Section::new(title, table).chart(Chart::Ranges(chart))
}

fn turn_name(turn: &FirstTurnResults) -> String {
    match turn.start {
        Some(start) => format!("{start} {}", turn.first_turn),
        None => turn.first_turn.clone(),
    }
}

pub fn by_move(summary: &Summary, lang: Lang) -> Section {
    let mut table = Table::new(lang.say(
        ["Move", "Games", "Extra turns", "Captures"],
        ["Zug", "Partien", "Zusatzzüge", "Fänge"],
    ));
    for number in &summary.by_move {
        table.add_row([
            number.ply.to_string(),
            lang.count(number.moves),
            lang.rate(number.extra_turn_rate),
            lang.rate(number.capture_rate),
        ]);
    }
    let chart = CurveChart {
        x_label: lang.say("Move number", "Zugnummer").into(),
        y_label: lang.say("Moves (%)", "Züge (%)").into(),
        series: vec![
            rate_series(summary, lang.say("Extra turns", "Zusatzzüge"), |number| {
                number.extra_turn_rate
            }),
            rate_series(summary, lang.say("Captures", "Fänge"), |number| {
                number.capture_rate
            }),
        ],
        levels: Vec::new(),
        chosen: None,
    };
    let title = lang.say(
        "Extra turns and captures by move number",
        "Zusatzzüge und Fänge nach Zugnummer",
    );
    Section::new(title, table).chart(Chart::Curves(chart))
}

fn rate_series(summary: &Summary, name: &str, rate: fn(&MoveNumber) -> Estimate) -> Series {
    // A short run still gets a chart.
    let enough_moves = MIN_CHARTED_MOVES.min(summary.games / 2);
    let mut points = Vec::new();
    for number in &summary.by_move {
        if number.moves >= enough_moves {
            points.push(CurvePoint {
                x: number.ply as f64,
                y: percents(rate(number)),
            });
        }
    }
    Series {
        name: name.into(),
        points,
    }
}
