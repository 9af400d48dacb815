//! The sections on all games together.

use super::Page;
use crate::game::Seat;
use crate::report::document::{Chart, Section, Table};
use crate::report::pages::rate_range;
use crate::stats::Estimate;
use crate::stats::summary::{Captures, ExtraTurns};

impl Page<'_> {
    pub(super) fn outcomes(&self) -> Section {
        let Self { summary, lang } = *self;
        let outcomes = &summary.outcomes;
        let rows = [
            (
                lang.say("South wins", "Süd gewinnt"),
                outcomes.south_wins,
                outcomes.south_win_rate,
            ),
            (
                lang.say("North wins", "Nord gewinnt"),
                outcomes.north_wins,
                outcomes.north_win_rate,
            ),
            (
                lang.say("Draws", "Unentschieden"),
                outcomes.draws,
                outcomes.draw_rate,
            ),
        ];
        let table = Table::new(
            lang.say(
                ["Outcome", "Games", "Share"],
                ["Ausgang", "Partien", "Anteil"],
            ),
            rows.map(|(name, count, rate)| [name.into(), lang.count(count), lang.rate(rate)]),
        );
        let (about, distinct) = (
            if summary.distinct_games_exact {
                ""
            } else {
                lang.say("about ", "etwa ")
            },
            lang.count(summary.distinct_games),
        );
        let margin = lang.mean(summary.margins.mean, 2);
        let rows = (0..)
            .zip(rows)
            .map(|(series, (name, _, rate))| rate_range(name, rate, series))
            .collect();
        Section::new(lang.say("Outcomes", "Ausgänge"), table)
            .chart(Chart::Ranges { x_label: "Games (%)".into(), rows, reference: Some(0.0) })
            .remark(lang.say(
                format!("South's mean margin is {margin} stones. Distinct games: {about}{distinct}."),
                format!("Der mittlere Vorsprung von Süd beträgt {margin} Steine. Verschiedene Partien: {about}{distinct}."),
            ))
    }

    pub(super) fn play(&self) -> Section {
        let Self { summary, lang } = *self;
        let column =
            |moves: u64, extra_turns: &ExtraTurns, captures: &Captures, swept: Estimate| {
                let [moves, extra_count, capture_count] =
                    [moves, extra_turns.count, captures.count].map(|count| lang.count(count));
                let (chain, longest) = (
                    lang.mean(extra_turns.chains.mean, 2),
                    extra_turns.chains.max.to_string(),
                );
                [
                    moves,
                    extra_count,
                    lang.rate(extra_turns.rate),
                    chain,
                    longest,
                    capture_count,
                    lang.rate(captures.rate),
                    lang.mean(captures.mean, 2),
                    lang.mean(swept, 2),
                ]
            };
        let both = column(
            summary.chosen_moves,
            &summary.extra_turns,
            &summary.captures,
            summary.sweep.mean,
        );
        let [south, north] = summary.seats.both().map(|(_, side)| {
            column(
                side.chosen_moves,
                &side.extra_turns,
                &side.captures,
                side.mean_swept,
            )
        });
        let names = lang.say(
            [
                "Moves chosen",
                "Extra turns",
                "Extra-turn rate",
                "Mean chain",
                "Longest chain",
                "Captures",
                "Capture rate",
                "Mean capture",
                "Stones swept",
            ],
            [
                "Gewählte Züge",
                "Zusatzzüge",
                "Zusatzzug-Quote",
                "Mittlere Kette",
                "Längste Kette",
                "Fänge",
                "Fangquote",
                "Mittlerer Fang",
                "Steine im Sweep",
            ],
        );
        let rows = names
            .into_iter()
            .zip(both)
            .zip(south)
            .zip(north)
            .map(|(((name, both), south), north)| [name.into(), both, south, north]);
        Section::new(
            lang.say("Play", "Spielweise"),
            Table::new(
                [
                    "",
                    lang.say("Both", "Beide"),
                    self.seat(Seat::South),
                    self.seat(Seat::North),
                ],
                rows,
            ),
        )
    }

    pub(super) fn length_remark(&self) -> String {
        let (length, lang) = (&self.summary.length, self.lang);
        let (mean, deviation, min, max) = (
            lang.mean(length.mean, 1),
            lang.number(length.deviation, 1),
            length.min,
            length.max,
        );
        let percentiles = [
            length.p5, length.p25, length.p50, length.p75, length.p95, length.p99,
        ]
        .map(|moves| moves.to_string())
        .join("/");
        lang.say(
            format!("Mean {mean}, deviation {deviation}, minimum {min}, maximum {max}. Percentiles 5/25/50/75/95/99: {percentiles}."),
            format!("Mittelwert {mean}, Standardabweichung {deviation}, Minimum {min}, Maximum {max}. Perzentile 5/25/50/75/95/99: {percentiles}."),
        )
    }

    pub(super) fn sweep(&self) -> Section {
        let (sweep, games, lang) = (&self.summary.sweep, self.summary.games, self.lang);
        let rows = [
            (
                lang.say("South ran out", "Süd hatte keine Steine mehr"),
                sweep.south_ran_out,
            ),
            (
                lang.say("North ran out", "Nord hatte keine Steine mehr"),
                sweep.north_ran_out,
            ),
            (
                lang.say("Both at once", "Beide zugleich"),
                sweep.both_ran_out,
            ),
            (
                lang.say("It changed the leader", "Er änderte die Führung"),
                sweep.changed_leader,
            ),
        ];
        let rows = rows.map(|(name, count)| {
            [
                name.into(),
                lang.count(count),
                lang.rate(Estimate::share(count, games)),
            ]
        });
        Section::new(
            lang.say("The sweep", "Der Schluss-Sweep"),
            Table::new(
                lang.say(["", "Games", "Share"], ["", "Partien", "Anteil"]),
                rows,
            ),
        )
    }
}
