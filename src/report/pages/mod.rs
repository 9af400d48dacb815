//! One page for each kind of result.

pub mod bench;
pub mod compare;
pub mod diff;
pub mod game;
pub mod ladder;
pub mod review;
pub mod run;
pub mod sweep;
pub mod tune;

use super::Lang::{self, En};
use super::document::{Chart, Range, Section, Table};
use crate::arena::Setup;
use crate::stats::{Bin, Estimate};

fn percents(rate: Estimate) -> Estimate {
    rate.map(|rate| 100.0 * rate)
}

fn rate_range(label: impl Into<String>, rate: Estimate, series: usize) -> Range {
    Range {
        label: label.into(),
        text: En.percent(rate.value),
        estimate: percents(rate),
        series,
    }
}

/// Where the games began. Every report says so, since it can change the answer.
fn origin(setup: &Setup, lang: Lang) -> String {
    let (plies, given) = (setup.opening_plies, setup.openings.len());
    match (given, plies) {
        (0, 0) => lang.say("Games begin from the start position.", "Die Partien beginnen in der Grundstellung.").into(),
        (0, _) => lang.say(format!("Games begin with {plies} random opening plies."), format!("Die Partien beginnen mit {plies} zufälligen Eröffnungszügen.")),
        (_, 0) => lang.say(format!("Games begin with {given} given openings, in turn."), format!("Die Partien beginnen reihum mit {given} vorgegebenen Eröffnungen.")),
        _ => lang.say(
            format!("Games begin with {given} given openings, in turn, and {plies} random plies."),
            format!("Die Partien beginnen reihum mit {given} vorgegebenen Eröffnungen und {plies} zufälligen Zügen."),
        ),
    }
}

fn notes(setup: &Setup, reproducible: bool, lang: Lang) -> Vec<String> {
    let intervals = lang.say(
        "Brackets hold 95 % intervals.",
        "In Klammern stehen 95-%-Intervalle.",
    );
    let warning = lang.say(
        "This result is not reproducible: a player has a time budget, or answered a repeated request differently. For a js: player, try --freeze-clock.",
        "Dieses Ergebnis ist nicht reproduzierbar: Ein Spieler hat ein Zeitlimit oder beantwortete eine wiederholte Anfrage anders.",
    );
    [format!("{} {intervals}", origin(setup, lang))]
        .into_iter()
        .chain((!reproducible).then(|| warning.into()))
        .collect()
}

/// A table and a chart of `bins`, which count `things` by `measure`.
fn histogram(title: &str, [measure, things]: [&str; 2], bins: &[Bin], lang: Lang) -> Section {
    let total = bins.iter().map(|bin| bin.count).sum::<u64>().max(1) as f64;
    let rows = bins.iter().map(|bin| {
        [
            bin.value.to_string(),
            lang.count(bin.count),
            lang.percent(bin.count as f64 / total),
        ]
    });
    let bars = bins
        .iter()
        .map(|bin| (bin.value as f64, 100.0 * bin.count as f64 / total))
        .collect();
    let chart = Chart::Bars {
        x_label: measure.into(),
        y_label: format!("{things} (%)"),
        bars,
    };
    Section::new(
        title,
        Table::new([measure, things, lang.say("Share", "Anteil")], rows),
    )
    .chart(chart)
}

/// The same histogram in at most a dozen bands, for the terminal.
fn banded(title: &str, labels: [&str; 2], bins: &[Bin]) -> Section {
    let spread = bins
        .last()
        .zip(bins.first())
        .map_or(0, |(last, first)| last.value - first.value);
    let width = [1, 2, 5, 10, 20, 50]
        .into_iter()
        .find(|width| spread / width < 12)
        .unwrap_or(100);
    let bands = bins.chunk_by(|a, b| a.value.div_euclid(width) == b.value.div_euclid(width));
    let bands: Vec<Bin> = bands
        .map(|band| Bin {
            value: band[0].value.div_euclid(width) * width,
            count: band.iter().map(|bin| bin.count).sum(),
        })
        .collect();
    let mut section = histogram(title, labels, &bands, En);
    for (row, band) in section
        .table
        .rows
        .iter_mut()
        .zip(&bands)
        .filter(|_| width > 1)
    {
        row[0] = format!("{} to {}", band.value, band.value + width - 1);
    }
    section
}
