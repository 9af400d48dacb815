//! The section on a config's expectations.

use super::Page;
use crate::report::Lang;
use crate::report::document::{Chart, Range, Section, Table};
use crate::stats::Estimate;
use crate::study::expect::{Check, Status};

impl Page<'_> {
    pub(super) fn checks(&self, checks: &[Check]) -> Section {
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
            let estimate = Estimate {
                value: check.measured,
                low,
                high,
            }
            .map(|value| 100.0 * (value - centre) / if centre == 0.0 { 1.0 } else { centre.abs() });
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
