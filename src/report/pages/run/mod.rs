//! The report of a run.

mod breakdowns;
mod checks;
mod totals;

use super::{banded, histogram, notes};
use crate::arena::Setup;
use crate::game::Seat;
use crate::report::Lang;
use crate::report::document::Document;
use crate::stats::Summary;
use crate::study::expect::{Check, Status};

/// Where a page is going.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Terminal,
    File(Lang),
}

pub fn page(summary: &Summary, checks: &[Check], setup: &Setup, audience: Audience) -> Document {
    let lang = if let Audience::File(lang) = audience {
        lang
    } else {
        Lang::En
    };
    let page = Page { summary, lang };
    let spread = |title, labels, bins| {
        if audience == Audience::Terminal {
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
            [
                lang.say("South's lead (stones)", "Vorsprung von Süd (Steine)"),
                games,
            ],
            &summary.margins.histogram,
        ),
        page.first_turns(),
        histogram(
            lang.say("Extra-turn chains", "Zusatzzug-Ketten"),
            lang.say(
                ["Extra turns in a row", "Chains"],
                ["Zusatzzüge in Folge", "Ketten"],
            ),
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
    let at = if audience == Audience::Terminal {
        1
    } else {
        sections.len()
    };
    sections.insert(at, page.play());
    sections.insert(
        if audience == Audience::Terminal {
            sections.len()
        } else {
            7
        },
        page.checks(checks),
    );

    let (south, north) = (&summary.seats.south.player, &summary.seats.north.player);
    let mut notes = notes(setup, summary.reproducible, lang);
    for (seat, side) in summary
        .seats
        .both()
        .into_iter()
        .filter(|(_, side)| side.unrepeatable_games > 0)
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
        let Self {
            summary:
                Summary {
                    games,
                    outcomes,
                    seats,
                    ..
                },
            lang,
        } = *self;
        let [won, lost] = [outcomes.south_wins, outcomes.north_wins].map(|count| lang.count(count));
        let [game, many_games, is_drawn, are_drawn] = lang.say(
            ["game", "games", "was drawn", "were drawn"],
            [
                "Partie",
                "Partien",
                "endete unentschieden",
                "endeten unentschieden",
            ],
        );
        let (games, drawn) = (
            lang.counted(*games, game, many_games),
            lang.counted(outcomes.draws, is_drawn, are_drawn),
        );
        let (south, north, rate) = (
            &seats.south.player,
            &seats.north.player,
            lang.percent(outcomes.south_win_rate.value),
        );
        let result = lang.say(
            format!("Of {games}, South ({south}) won {won}, or {rate}; North ({north}) won {lost}, and {drawn}."),
            format!("Von {games} gewann Süd ({south}) {won}, also {rate}; Nord ({north}) gewann {lost}, und {drawn}."),
        );
        match (
            checks
                .iter()
                .filter(|check| check.status == Status::Fail)
                .count(),
            checks.len(),
        ) {
            (_, 0) => result,
            (0, _) => format!(
                "{result} {}",
                lang.say(
                    "Every expected figure is met.",
                    "Alle erwarteten Werte stimmen."
                )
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
}
