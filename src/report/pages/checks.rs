//! A config's expectations, for any command's page.

use super::notes::add_doubts;
use crate::report::chart::{Chart, Range, RangeChart};
use crate::report::content::{Content, Context};
use crate::report::document::{Document, Section, Table};
use crate::settings::Lang;
use crate::stats::Estimate;
use crate::study::expect::{Check, CheckStatus};

// The series that `style.css` gives these colours.
const BLUE: usize = 0;
const ORANGE: usize = 1;
const GREEN: usize = 2;

/// A page with any doubts about its players, and any checks at its end.
pub fn checked(mut page: Document, context: &Context) -> Content {
    add_doubts(&mut page.notes, context.doubts, page.lang);
    if let Some(sentence) = sentence(context.checks, page.lang) {
        page.answer = format!("{} {sentence}", page.answer);
        page.sections.push(section(context.checks, page.lang));
    }
    Content::page(page)
}

/// Without checks the section is empty, and no renderer shows it.
pub fn section(checks: &[Check], lang: Lang) -> Section {
    let mut table = Table::new(lang.say(
        ["Figure", "Printed", "Measured", "Check"],
        ["Kennzahl", "Gedruckt", "Gemessen", "Prüfung"],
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
        "Measured (dot) against accepted (bar), % off",
        "Gemessen (Punkt) und erlaubt (Balken), % daneben",
    );
    let chart = RangeChart {
        x_label: x_label.into(),
        rows: checks
            .iter()
            .filter_map(|check| range(check, lang))
            .collect(),
        reference: None,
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

/// What a page's answer says about the checks, if there are any.
pub fn sentence(checks: &[Check], lang: Lang) -> Option<String> {
    if checks.is_empty() {
        return None;
    }
    let failed = checks.iter().filter(|check| check.has_failed()).count();
    if failed == 0 {
        let all_met = lang.say(
            "Every expected figure is met.",
            "Alle erwarteten Werte stimmen.",
        );
        return Some(all_met.into());
    }
    let all = checks.len();
    Some(lang.say(
        format!("{failed} of {all} expectations failed."),
        format!("{failed} von {all} Erwartungen sind verfehlt."),
    ))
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
        CheckStatus::Erratum => (", erratum", GREEN),
        CheckStatus::Fail => (", failed", ORANGE),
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
