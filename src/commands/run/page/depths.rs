//! The depths of a run. A section is empty unless a player tells them.

use super::histogram::Histogram;
use crate::report::{Section, Table};
use crate::settings::Lang;
use crate::stats::Summary;

pub fn by_phase(summary: &Summary, lang: Lang) -> Section {
    let mut table = Table::new(lang.say(
        ["Seat", "Phase", "Moves", "Mean", "Lowest", "Highest"],
        ["Seite", "Phase", "Züge", "Mittel", "Kleinste", "Größte"],
    ));
    for (seat, side) in summary.seats.both() {
        for depths in &side.depths_by_phase {
            table.add_row([
                lang.seat(seat).into(),
                lang.phase(depths.phase).into(),
                lang.count(depths.moves),
                lang.number(depths.mean, 1),
                depths.min.to_string(),
                depths.max.to_string(),
            ]);
        }
    }
    let title = lang.say(
        "Depths reached, by phase",
        "Erreichte Suchtiefen nach Phase",
    );
    Section::new(title, table).remark(lang.say(
        "A phase is a third of the stones leaving play. Moves with no search are left out.",
        "In jeder Phase kommt ein Drittel der Steine in die Speicher. Züge ohne Suche fehlen.",
    ))
}

/// South's, then North's.
pub fn histograms(summary: &Summary, lang: Lang) -> [Section; 2] {
    summary.seats.both().map(|(seat, side)| {
        let seat = lang.seat(seat);
        let title = lang.say(
            format!("Depths reached by {seat}"),
            format!("Erreichte Suchtiefen von {seat}"),
        );
        let histogram = Histogram {
            title: &title,
            measure: lang.say("Depth (plies)", "Tiefe (Züge)"),
            counted: lang.say("Moves", "Züge"),
            bins: &side.depths,
        };
        histogram.section(lang)
    })
}
