//! The sections by first turn and by move number.

use super::Page;
use crate::report::document::{Chart, Section, Series, Table};
use crate::report::pages::{percents, rate_range};
use crate::stats::Estimate;
use crate::stats::summary::{FirstTurnResults, MoveNumber};

const CHARTED_FIRST_TURNS: usize = 12;
/// A move number with fewer moves has too wide an interval to chart.
const MIN_CHARTED_MOVES: u64 = 30;

impl Page<'_> {
    pub(super) fn first_turns(&self) -> Section {
        let (lang, mut turns) = (
            self.lang,
            self.summary.first_turns.iter().collect::<Vec<_>>(),
        );
        turns.sort_by_key(|turn| std::cmp::Reverse(turn.games));
        let name = |turn: &FirstTurnResults| {
            turn.start.map_or(turn.first_turn.clone(), |start| {
                format!("{start} {}", turn.first_turn)
            })
        };
        let row = |turn: &&FirstTurnResults| {
            let [games, won, lost, drawn] = [
                turn.games,
                turn.results.south_wins,
                turn.results.north_wins,
                turn.results.draws,
            ]
            .map(|count| lang.count(count));
            [
                name(turn),
                games,
                won,
                lost,
                drawn,
                lang.rate(turn.results.south_score),
            ]
        };
        let header = lang.say(
            [
                "First turn",
                "Games",
                "Won",
                "Lost",
                "Drawn",
                "South's score",
            ],
            [
                "Erster Zug",
                "Partien",
                "Siege",
                "Niederlagen",
                "Unentschieden",
                "Punktquote von Süd",
            ],
        );
        let rows = turns
            .iter()
            .take(CHARTED_FIRST_TURNS)
            .map(|turn| {
                rate_range(
                    format!("{} ({} games)", name(turn), lang.count(turn.games)),
                    turn.results.south_score,
                    0,
                )
            })
            .collect();
        let chart = Chart::Ranges {
            x_label: "South's score (%, a draw is half)".into(),
            rows,
            reference: Some(50.0),
        };
        Section::new(
            lang.say("Results by first turn", "Ergebnisse nach dem ersten Zug"),
            Table::new(header, turns.iter().map(row)),
        )
        .chart(chart)
    }

    pub(super) fn by_move(&self) -> Section {
        let (lang, numbers) = (self.lang, &self.summary.by_move);
        let rows = numbers.iter().map(|number| {
            [
                number.ply.to_string(),
                lang.count(number.moves),
                lang.rate(number.extra_turn_rate),
                lang.rate(number.capture_rate),
            ]
        });
        let enough = MIN_CHARTED_MOVES.min(self.summary.games / 2);
        let series = |name: &str, rate: fn(&MoveNumber) -> Estimate| Series {
            name: name.into(),
            points: numbers
                .iter()
                .filter(|number| number.moves >= enough)
                .map(|number| (number.ply as f64, percents(rate(number))))
                .collect(),
        };
        let series = vec![
            series("Extra turns", |number| number.extra_turn_rate),
            series("Captures", |number| number.capture_rate),
        ];
        let header = lang.say(
            ["Move", "Games", "Extra turns", "Captures"],
            ["Zug", "Partien", "Zusatzzüge", "Fänge"],
        );
        Section::new(
            lang.say(
                "Extra turns and captures by move number",
                "Zusatzzüge und Fänge nach Zugnummer",
            ),
            Table::new(header, rows),
        )
        .chart(Chart::Curves {
            x_label: "Move number".into(),
            y_label: "Moves (%)".into(),
            series,
            levels: Vec::new(),
            chosen: None,
        })
    }
}
