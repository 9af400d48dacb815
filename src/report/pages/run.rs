//! The report of a run.

use super::{banded, histogram, notes, percents, rate_range};
use crate::arena::Setup;
use crate::game::Seat;
use crate::report::Lang;
use crate::report::document::{Chart, Document, Range, Section, Series, Table};
use crate::stats::summary::{Captures, ExtraTurns, FirstTurnResults, MoveNumber};
use crate::stats::{Estimate, Summary};
use crate::study::expect::{Check, Status};

const CHARTED_FIRST_TURNS: usize = 12;
/// A move number with fewer moves has too wide an interval to chart.
const MIN_CHARTED_MOVES: u64 = 30;

/// Where a page is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    File(Lang),
}

pub fn page(summary: &Summary, checks: &[Check], setup: &Setup, medium: Medium) -> Document {
    let lang = if let Medium::File(lang) = medium { lang } else { Lang::En };
    let page = Page { summary, lang };
    let spread = |title, labels, bins| {
        if medium == Medium::Terminal {
            banded(title, labels, bins)
        } else {
            histogram(title, labels, bins, lang)
        }
    };
    let games = lang.say("Games", "Partien");
    let mut sections = vec![
        page.outcomes(),
        histogram(
            lang.say("Capture sizes", "Fanggrößen"),
            lang.say(["Stones", "Captures"], ["Steine", "Fänge"]),
            &summary.captures.histogram,
            lang,
        ),
        spread(
            lang.say("Game lengths", "Partielängen"),
            [lang.say("Moves", "Züge"), games],
            &summary.length.histogram,
        )
        .remark(page.length_remark()),
        spread(
            lang.say("Final margins", "Endabstände"),
            [lang.say("South's lead (stones)", "Vorsprung von Süd (Steine)"), games],
            &summary.margins.histogram,
        ),
        page.first_turns(),
        histogram(
            lang.say("Extra-turn chains", "Zusatzzug-Ketten"),
            lang.say(["Extra turns in a row", "Chains"], ["Zusatzzüge in Folge", "Ketten"]),
            &summary.extra_turns.chains.histogram,
            lang,
        ),
        page.by_move().files_only(),
        page.sweep(),
    ];
    for (seat, side) in summary.seats.both() {
        let title = lang.say(
            format!("Depths reached by {seat}"),
            format!("Erreichte Suchtiefen von {}", page.seat(seat)),
        );
        sections.push(histogram(
            &title,
            lang.say(["Depth (plies)", "Moves"], ["Tiefe (Züge)", "Züge"]),
            &side.depths,
            lang,
        ));
    }
    // In a terminal the end of the output is what stays in view.
    let at = if medium == Medium::Terminal { 1 } else { sections.len() };
    sections.insert(at, page.play());
    sections
        .insert(if medium == Medium::Terminal { sections.len() } else { 7 }, page.checks(checks));

    let (south, north) = (&summary.seats.south.player, &summary.seats.north.player);
    let mut notes = notes(setup, summary.reproducible, lang);
    for (seat, side) in
        summary.seats.both().into_iter().filter(|(_, side)| side.unrepeatable_games > 0)
    {
        let (seat, games) = (page.seat(seat), side.unrepeatable_games);
        notes.push(lang.say(
            format!("{seat} did not repeat a move in {games} of the games checked."),
            format!("{seat} wiederholte in {games} geprüften Partien einen Zug nicht."),
        ));
    }
    Document {
        title: lang.say(
            format!("Run: {south} against {north}"),
            format!("Partien: {south} gegen {north}"),
        ),
        answer: page.answer(checks),
        notes,
        sections,
    }
}

struct Page<'a> {
    summary: &'a Summary,
    lang: Lang,
}

impl Page<'_> {
    fn seat(&self, seat: Seat) -> &'static str {
        self.lang.say(["South", "North"], ["Süd", "Nord"])[seat as usize]
    }

    fn answer(&self, checks: &[Check]) -> String {
        let Self { summary: Summary { games, outcomes, seats, .. }, lang } = *self;
        let [games, won, lost, drawn] =
            [*games, outcomes.south_wins, outcomes.north_wins, outcomes.draws]
                .map(|count| lang.count(count));
        let (south, north, rate) =
            (&seats.south.player, &seats.north.player, lang.percent(outcomes.south_win_rate.value));
        let result = lang.say(
            format!("Of {games} games, South ({south}) won {won}, or {rate}; North ({north}) won {lost}, and {drawn} were drawn."),
            format!("Von {games} Partien gewann Süd ({south}) {won}, also {rate}; Nord ({north}) gewann {lost}, und {drawn} endeten unentschieden."),
        );
        match (checks.iter().filter(|check| check.status == Status::Fail).count(), checks.len()) {
            (_, 0) => result,
            (0, _) => format!(
                "{result} {}",
                lang.say("Every expected figure is met.", "Alle erwarteten Werte stimmen.")
            ),
            (failed, all) => format!(
                "{result} {}",
                lang.say(
                    format!("{failed} of {all} expectations failed."),
                    format!("{failed} von {all} Erwartungen sind verfehlt.")
                )
            ),
        }
    }

    fn outcomes(&self) -> Section {
        let Self { summary, lang } = *self;
        let outcomes = &summary.outcomes;
        let rows = [
            (lang.say("South wins", "Süd gewinnt"), outcomes.south_wins, outcomes.south_win_rate),
            (lang.say("North wins", "Nord gewinnt"), outcomes.north_wins, outcomes.north_win_rate),
            (lang.say("Draws", "Unentschieden"), outcomes.draws, outcomes.draw_rate),
        ];
        let table = Table::new(
            lang.say(["Outcome", "Games", "Share"], ["Ausgang", "Partien", "Anteil"]),
            rows.map(|(name, count, rate)| [name.into(), lang.count(count), lang.rate(rate)]),
        );
        let (about, distinct) = (
            if summary.distinct_games_exact { "" } else { lang.say("about ", "etwa ") },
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

    fn play(&self) -> Section {
        let Self { summary, lang } = *self;
        let column =
            |moves: u64, extra_turns: &ExtraTurns, captures: &Captures, swept: Estimate| {
                let [moves, extra_count, capture_count] =
                    [moves, extra_turns.count, captures.count].map(|count| lang.count(count));
                let (chain, longest) =
                    (lang.mean(extra_turns.chains.mean, 2), extra_turns.chains.max.to_string());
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
            column(side.chosen_moves, &side.extra_turns, &side.captures, side.mean_swept)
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
                ["", lang.say("Both", "Beide"), self.seat(Seat::South), self.seat(Seat::North)],
                rows,
            ),
        )
    }

    fn length_remark(&self) -> String {
        let (length, lang) = (&self.summary.length, self.lang);
        let (mean, deviation, min, max) =
            (lang.mean(length.mean, 1), lang.number(length.deviation, 1), length.min, length.max);
        let percentiles = [length.p5, length.p25, length.p50, length.p75, length.p95, length.p99]
            .map(|moves| moves.to_string())
            .join("/");
        lang.say(
            format!("Mean {mean}, deviation {deviation}, minimum {min}, maximum {max}. Percentiles 5/25/50/75/95/99: {percentiles}."),
            format!("Mittelwert {mean}, Standardabweichung {deviation}, Minimum {min}, Maximum {max}. Perzentile 5/25/50/75/95/99: {percentiles}."),
        )
    }

    fn sweep(&self) -> Section {
        let (sweep, games, lang) = (&self.summary.sweep, self.summary.games, self.lang);
        let rows = [
            (lang.say("South ran out", "Süd hatte keine Steine mehr"), sweep.south_ran_out),
            (lang.say("North ran out", "Nord hatte keine Steine mehr"), sweep.north_ran_out),
            (lang.say("Both at once", "Beide zugleich"), sweep.both_ran_out),
            (lang.say("It changed the leader", "Er änderte die Führung"), sweep.changed_leader),
        ];
        let rows = rows.map(|(name, count)| {
            [name.into(), lang.count(count), lang.rate(Estimate::share(count, games))]
        });
        Section::new(
            lang.say("The sweep", "Der Schluss-Sweep"),
            Table::new(lang.say(["", "Games", "Share"], ["", "Partien", "Anteil"]), rows),
        )
    }

    fn first_turns(&self) -> Section {
        let (lang, mut turns) = (self.lang, self.summary.first_turns.iter().collect::<Vec<_>>());
        turns.sort_by_key(|turn| std::cmp::Reverse(turn.games));
        let name = |turn: &FirstTurnResults| {
            turn.start
                .map_or(turn.first_turn.clone(), |start| format!("{start} {}", turn.first_turn))
        };
        let row = |turn: &&FirstTurnResults| {
            let [games, won, lost, drawn] =
                [turn.games, turn.results.south_wins, turn.results.north_wins, turn.results.draws]
                    .map(|count| lang.count(count));
            [name(turn), games, won, lost, drawn, lang.rate(turn.results.south_score)]
        };
        let header = lang.say(
            ["First turn", "Games", "Won", "Lost", "Drawn", "South's score"],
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

    fn by_move(&self) -> Section {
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

    fn checks(&self, checks: &[Check]) -> Section {
        let lang = self.lang;
        let name = |check: &Check| {
            lang.say(&check.label, &check.german_label)
                .clone()
                .unwrap_or_else(|| check.figure.clone())
        };
        let figure = |text: &str| {
            text.replace(" %", "%")
                .replace('%', " %")
                .replace('.', lang.say(".", ","))
                .replace(" to ", lang.say(" to ", " bis "))
        };
        let row = |check: &Check| {
            let verdict = match check.status {
                Status::Pass => "ok".into(),
                Status::Erratum => format!(
                    "{} {}",
                    lang.say("erratum, corrected to", "Erratum, richtig ist"),
                    figure(&check.expected)
                ),
                Status::Fail => format!(
                    "{} {}",
                    lang.say("FAILED, expected", "VERFEHLT, erwartet war"),
                    figure(&check.expected)
                ),
            };
            [
                name(check),
                figure(check.printed.as_ref().unwrap_or(&check.expected)),
                figure(&check.measured_text),
                verdict,
            ]
        };
        let range = |check: &Check| {
            let ([low, high], centre) = (check.range, check.range[0].midpoint(check.range[1]));
            let estimate = Estimate { value: check.measured, low, high }.map(|value| {
                100.0 * (value - centre) / if centre == 0.0 { 1.0 } else { centre.abs() }
            });
            let note = ["", ", erratum", ", failed"][check.status as usize];
            Range {
                label: name(check) + note,
                text: check
                    .printed
                    .as_ref()
                    .map_or(String::new(), |printed| figure(printed) + " → ")
                    + &figure(&check.measured_text),
                estimate,
                series: [0, 2, 1][check.status as usize],
            }
        };
        let chart = Chart::Ranges {
            x_label: "Measured (dot) against accepted (bar), % off".into(),
            rows: checks.iter().map(range).collect(),
            reference: None,
        };
        let header = lang.say(
            ["Figure", "Printed", "Measured", "Check"],
            ["Kennzahl", "Gedruckt", "Gemessen", "Prüfung"],
        );
        let remarks: Vec<&str> = checks
            .iter()
            .filter_map(|check| check.note.as_deref())
            .filter(|_| lang == Lang::En)
            .collect();
        let section = Section::new(
            lang.say("Expected against measured", "Erwartet und gemessen"),
            Table::new(header, checks.iter().map(row)),
        )
        .chart(chart);
        if remarks.is_empty() {
            section
        } else {
            section.remark(format!("Note: {}", remarks.join(" ")))
        }
    }
}
