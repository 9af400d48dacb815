//! The report of a run.

mod breakdowns;
mod common_games;
mod depths;
mod histogram;
mod histograms;
mod totals;

use self::histogram::Histogram;
use super::settings::{CAPTURES, FIRST_TURNS, LENGTHS, MARGINS, RunCommand};
use crate::arena::Setup;
use crate::job::expect::Check;
use crate::job::{PageContext, headline};
use crate::report::notes::standard_notes;
use crate::report::{Content, Document, Section, render};
use crate::settings::Lang;
use crate::settings::file_names::MARKDOWN;
use crate::stats::Summary;

/// Where a page is going.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Terminal,
    Markdown,
    Html,
}

pub fn content(command: &RunCommand, summary: &Summary, context: &PageContext) -> Content {
    let page_for = |audience| page(command, summary, context, audience);
    let markdown = render::markdown(&page_for(Audience::Markdown));
    let histogram = |pointer: &str| context.table(pointer, &["value", "count"]);
    let first_turns = context.table("/first_turns", &["first_turn", "start"]);
    Content {
        figure: figure(context.checks),
        text: render::terminal(&page_for(Audience::Terminal)),
        page: Some(page_for(Audience::Html)),
        files: vec![
            (MARKDOWN.into(), markdown.into()),
            (CAPTURES.into(), histogram("/captures/histogram")),
            (LENGTHS.into(), histogram("/length/histogram")),
            (MARGINS.into(), histogram("/margins/histogram")),
            (FIRST_TURNS.into(), first_turns),
        ],
        ..Content::default()
    }
}

fn figure(checks: &[Check]) -> String {
    let missed = checks.iter().filter(|check| check.has_failed()).count();
    format!("{missed} of {} expected figures missed", checks.len())
}

fn page(
    command: &RunCommand,
    summary: &Summary,
    context: &PageContext,
    audience: Audience,
) -> Document {
    let lang = command.lang;
    let checks = context.checks;
    let mut sections = match audience {
        Audience::Terminal => terminal_sections(summary, checks, lang),
        Audience::Markdown => file_sections(summary, checks, Histogram::short_section, lang),
        Audience::Html => file_sections(summary, checks, Histogram::section, lang),
    };
    sections.push(headline::unchecked_section(context.unchecked, lang));
    let page = Document {
        title: title(summary, lang),
        answer: result_sentence(summary, lang),
        notes: notes(summary, &command.setup, lang),
        sections,
        lang,
    };
    headline::with_headline(page, context)
}

/// The checks come last, since the end of the output is what stays in view.
fn terminal_sections(summary: &Summary, checks: &[Check], lang: Lang) -> Vec<Section> {
    let lengths = histograms::lengths(summary, lang).banded_section(lang);
    let [south_depths, north_depths] = depths::histograms(summary, lang);
    vec![
        totals::outcomes(summary, lang),
        totals::play(summary, lang),
        histograms::capture_sizes(summary, lang).section(lang),
        lengths.remark(totals::length_remark(summary, lang)),
        histograms::margins(summary, lang).banded_section(lang),
        breakdowns::first_turns(summary, lang),
        common_games::table(&summary.common_games, lang),
        histograms::chains(summary, lang).section(lang),
        totals::sweep(summary, lang),
        south_depths,
        north_depths,
        depths::by_phase(summary, lang),
        headline::section(checks, lang),
    ]
}

fn file_sections<'a>(
    summary: &'a Summary,
    checks: &[Check],
    section_of: fn(&Histogram<'a>, Lang) -> Section,
    lang: Lang,
) -> Vec<Section> {
    let lengths = section_of(&histograms::lengths(summary, lang), lang);
    let [south_depths, north_depths] = depths::histograms(summary, lang);
    vec![
        totals::outcomes(summary, lang),
        section_of(&histograms::capture_sizes(summary, lang), lang),
        lengths.remark(totals::length_remark(summary, lang)),
        section_of(&histograms::margins(summary, lang), lang),
        breakdowns::first_turns(summary, lang),
        common_games::table(&summary.common_games, lang),
        common_games::board(&summary.common_games, lang),
        histograms::chains(summary, lang).section(lang),
        breakdowns::by_move(summary, lang),
        headline::section(checks, lang),
        totals::sweep(summary, lang),
        south_depths,
        north_depths,
        depths::by_phase(summary, lang),
        totals::play(summary, lang),
    ]
}

fn title(summary: &Summary, lang: Lang) -> String {
    let south = &summary.seats.south.player;
    let north = &summary.seats.north.player;
    lang.say(
        format!("Run: {south} against {north}"),
        format!("Partien: {south} gegen {north}"),
    )
}

fn result_sentence(summary: &Summary, lang: Lang) -> String {
    let outcomes = &summary.outcomes;
    let south = &summary.seats.south.player;
    let north = &summary.seats.north.player;
    let south_wins = lang.count(outcomes.south_wins);
    let north_wins = lang.count(outcomes.north_wins);
    let rate = lang.percent(outcomes.south_win_rate.value);
    let games = lang.games(summary.games);
    let drawn = lang.counted(
        outcomes.draws,
        lang.say("was drawn", "endete unentschieden"),
        lang.say("were drawn", "endeten unentschieden"),
    );
    lang.say(
        format!(
            "Of {games}, South ({south}) won {south_wins}, or {rate}; \
             North ({north}) won {north_wins}, and {drawn}."
        ),
        format!(
            "Von {games} gewann Süd ({south}) {south_wins}, also {rate}; \
             Nord ({north}) gewann {north_wins}, und {drawn}."
        ),
    )
}

fn notes(summary: &Summary, setup: &Setup, lang: Lang) -> Vec<String> {
    let mut notes = standard_notes(setup, summary.reproducible, lang);
    if let Some(evidence) = summary.evidence {
        let [one, many] = lang.say(["sample", "samples"], ["Stichprobe", "Stichproben"]);
        let samples = lang.counted(evidence.samples, one, many);
        notes.push(lang.say(
            format!(
                "Neither player shows noise, so games from one opening repeat each other. The \
                 intervals count them as {samples}."
            ),
            format!(
                "Kein Spieler zeigt Rauschen, also wiederholen sich Partien derselben Eröffnung. \
                 Die Intervalle zählen sie als {samples}."
            ),
        ));
    }
    for (seat, side) in summary.seats.both() {
        let games = side.unrepeatable_games;
        if games > 0 {
            let seat = lang.seat(seat);
            notes.push(lang.say(
                format!("{seat} did not repeat a move in {games} of the games checked."),
                format!("{seat} wiederholte in {games} geprüften Partien einen Zug nicht."),
            ));
        }
    }
    notes
}
