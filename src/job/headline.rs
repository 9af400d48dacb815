//! What every page says besides its own findings: rules, doubts and expectations.

use super::context::PageContext;
use super::expect::{Check, CheckStatus, Obstacle, Unchecked};
use crate::report::notes::{add_doubts, with_rules};
use crate::report::{Chart, Content, Document, Range, RangeChart, Section, Table};
use crate::settings::Lang;
use crate::stats::Estimate;

// The series that `style.css` gives these colours.
const BLUE: usize = 0;
const ORANGE: usize = 1;
const GREEN: usize = 2;

/// A page with its whole headline, any doubts about its players, and any checks at its end.
pub fn checked(mut page: Document, context: &PageContext) -> Content {
    page.sections.push(section(context.checks, page.lang));
    page.sections
        .push(unchecked_section(context.unchecked, page.lang));
    Content::page(with_headline(page, context))
}

/// For a command that prints bare text, which has no headline for the rules.
pub fn plain_text(text: &str, context: &PageContext) -> Content {
    Content::text(with_rules(text.trim_end(), context.rules, Lang::En) + "\n")
}

/// [`checked`] for a page that has placed the checks itself.
pub fn with_headline(mut page: Document, context: &PageContext) -> Document {
    add_doubts(&mut page.notes, context.doubts, page.lang);
    page.answer = with_rules(&page.answer, context.rules, page.lang);
    if let Some(device) = &context.device {
        page.answer += &format!(" {}: {device}.", page.lang.say("Device", "Gerät"));
    }
    for sentence in sentences(context, page.lang) {
        page.answer += &format!(" {sentence}");
    }
    page
}

/// Without checks the section is empty, and no renderer shows it.
pub fn section(checks: &[Check], lang: Lang) -> Section {
    let quotes_a_page = checks.iter().any(|check| check.printed.is_some());
    let [english, german] = if quotes_a_page {
        ["Printed", "Gedruckt"]
    } else {
        ["Expected", "Erwartet"]
    };
    let mut table = Table::new(lang.say(
        ["Figure", english, "Measured", "Check"],
        ["Kennzahl", german, "Gemessen", "Prüfung"],
    ));
    for check in checks {
        let printed = check.printed.as_ref().unwrap_or(&check.expected);
        table.add_row([
            name(check, lang),
            localised(printed, lang),
            localised(&check.measured_text, lang),
            verdict(check, lang),
        ]);
    }
    let x_label = lang.say(
        "Distance from the expected value (%)",
        "Abstand vom erwarteten Wert (%)",
    );
    let chart = RangeChart {
        x_label: x_label.into(),
        rows: checks
            .iter()
            .filter_map(|check| range(check, lang))
            .collect(),
        reference: Some(0.0),
    };
    let title = lang.say("Expected against measured", "Erwartet und gemessen");
    let mut section = Section::new(title, table);
    if !chart.rows.is_empty() {
        section = section.chart(Chart::Ranges(chart));
    }

    // A config has no German notes.
    let notes: Vec<&str> = checks
        .iter()
        .filter_map(|check| check.note.as_deref())
        .collect();
    if lang == Lang::En && !notes.is_empty() {
        section.remark = Some(format!("Note: {}", notes.join(" ")));
    }
    section
}

pub fn unchecked_section(unchecked: &[Unchecked], lang: Lang) -> Section {
    let mut table = Table::new(lang.say(
        ["Figure", "Expected", "Why not"],
        ["Kennzahl", "Erwartet", "Warum nicht"],
    ));
    for figure in unchecked {
        let label = lang.say(&figure.label, &figure.german_label);
        table.add_row([
            label.as_ref().unwrap_or(&figure.figure).clone(),
            localised(&figure.expected, lang),
            cause(figure.cause, lang).into(),
        ]);
    }
    Section::new(lang.say("Not checked", "Nicht geprüft"), table)
}

fn cause(obstacle: Obstacle, lang: Lang) -> &'static str {
    match obstacle {
        Obstacle::OtherGames => lang.say("printed for other games", "gedruckt für andere Partien"),
        Obstacle::OtherCommand => lang.say("of another command", "von einem anderen Befehl"),
        Obstacle::Shard => lang.say("left to merge", "bleibt merge überlassen"),
    }
}

/// What a page's answer says about the expectations.
fn sentences(context: &PageContext, lang: Lang) -> Vec<String> {
    let mut sentences = Vec::from_iter(of_checks(context, lang));
    for obstacle in [
        Obstacle::OtherGames,
        Obstacle::OtherCommand,
        Obstacle::Shard,
    ] {
        let unchecked = context.unchecked.iter();
        let count = unchecked.filter(|it| it.cause == obstacle).count();
        if count > 0 {
            sentences.push(of_unchecked(obstacle, count, lang));
        }
    }
    sentences
}

fn of_checks(context: &PageContext, lang: Lang) -> Option<String> {
    let all = context.checks.len();
    let failed = context.checks.iter().filter(|it| it.has_failed()).count();
    let sentence = match (all, failed, context.unchecked.len()) {
        (0, _, 0) => return None,
        (0, ..) => lang.say(
            "No expectation was checked.",
            "Keine Erwartung wurde geprüft.",
        ),
        (_, 0, 0) => lang.say(
            "Every expected figure is met.",
            "Alle erwarteten Werte stimmen.",
        ),
        (_, 0, _) => lang.say(
            "The figures that were checked are met.",
            "Die geprüften Werte stimmen.",
        ),
        _ => {
            return Some(lang.say(
                format!("{failed} of {all} expectations failed."),
                format!("{failed} von {all} Erwartungen sind verfehlt."),
            ));
        }
    };
    Some(sentence.into())
}

fn of_unchecked(obstacle: Obstacle, count: usize, lang: Lang) -> String {
    match obstacle {
        Obstacle::OtherGames => lang.say(
            format!(
                "The config's printed figures ({count}) are of other games: they need its own \
                 number of games, seed and generator."
            ),
            format!(
                "Die gedruckten Werte der Konfiguration ({count}) gelten für andere Partien: für \
                 ihre eigene Partienzahl, ihren Seed und ihren Generator."
            ),
        ),
        Obstacle::OtherCommand => lang.say(
            format!("Expectations that belong to another command are not checked ({count})."),
            format!("Werte eines anderen Befehls bleiben ungeprüft ({count})."),
        ),
        Obstacle::Shard => lang.say(
            "This is a shard, and merge checks the whole.".into(),
            "Dies ist ein Teil, und merge prüft das Ganze.".into(),
        ),
    }
}

fn name(check: &Check, lang: Lang) -> String {
    let label = lang.say(&check.label, &check.german_label);
    label.as_ref().unwrap_or(&check.figure).clone()
}

/// A figure as a config writes it, in the style of the page's own.
fn localised(figure: &str, lang: Lang) -> String {
    figure
        .replace(" %", "%")
        .replace('%', " %")
        .replace('.', lang.say(".", ","))
        .replace(" to ", lang.say(" to ", " bis "))
}

fn verdict(check: &Check, lang: Lang) -> String {
    let finding = match check.status {
        CheckStatus::Pass => return "ok".into(),
        CheckStatus::Erratum => lang.say("erratum, corrected to", "Erratum, richtig ist"),
        CheckStatus::Fail => lang.say("FAILED, expected", "VERFEHLT, erwartet war"),
    };
    format!("{finding} {}", localised(&check.expected, lang))
}

/// A figure that the result lacks, or that has no range around it, has no place in the chart.
fn range(check: &Check, lang: Lang) -> Option<Range> {
    let value = check.measured.filter(|_| !check.has_open_end)?;
    let (suffix, series) = match check.status {
        CheckStatus::Pass => ("", BLUE),
        CheckStatus::Erratum => (lang.say(", erratum", ", Erratum"), GREEN),
        CheckStatus::Fail => (lang.say(", failed", ", verfehlt"), ORANGE),
    };
    let measured = localised(&check.measured_text, lang);
    let text = match &check.printed {
        Some(printed) => format!("{} → {measured}", localised(printed, lang)),
        None => measured,
    };
    Some(Range {
        label: name(check, lang) + suffix,
        text,
        estimate: percent_off(value, check.range),
        series,
    })
}

/// The measured value and the accepted range, relative to that range's centre, so that figures of
/// any size share one axis.
fn percent_off(measured: f64, [low, high]: [f64; 2]) -> Estimate {
    let centre = low.midpoint(high);
    let size = if centre == 0.0 { 1.0 } else { centre.abs() };
    let absolute = Estimate {
        value: measured,
        low,
        high,
    };
    absolute.map(|value| 100.0 * (value - centre) / size)
}
