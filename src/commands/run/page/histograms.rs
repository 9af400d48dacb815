//! The histograms of a run.

use super::histogram::Histogram;
use crate::report::Section;
use crate::settings::Lang;
use crate::stats::Summary;

pub fn capture_sizes(summary: &Summary, lang: Lang) -> Histogram<'_> {
    Histogram {
        title: lang.say("Capture sizes", "Fanggrößen"),
        measure: lang.say("Stones", "Steine"),
        counted: lang.say("Captures", "Fänge"),
        bins: &summary.captures.histogram,
    }
}

pub fn lengths(summary: &Summary, lang: Lang) -> Histogram<'_> {
    Histogram {
        title: lang.say("Game lengths", "Partielängen"),
        measure: lang.say("Moves", "Züge"),
        counted: lang.say("Games", "Partien"),
        bins: &summary.length.histogram,
    }
}

pub fn margins(summary: &Summary, lang: Lang) -> Histogram<'_> {
    Histogram {
        title: lang.say("Final margins", "Endabstände"),
        measure: lang.say("South's lead (stones)", "Vorsprung von Süd (Steine)"),
        counted: lang.say("Games", "Partien"),
        bins: &summary.margins.histogram,
    }
}

pub fn chains(summary: &Summary, lang: Lang) -> Histogram<'_> {
    Histogram {
        title: lang.say("Extra-turn chains", "Zusatzzug-Ketten"),
        measure: lang.say("Extra turns in a row", "Zusatzzüge in Folge"),
        counted: lang.say("Chains", "Ketten"),
        bins: &summary.extra_turns.chains.histogram,
    }
}

/// South's, then North's. A section is empty unless its player has a time budget.
pub fn depth_sections(summary: &Summary, lang: Lang) -> [Section; 2] {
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
