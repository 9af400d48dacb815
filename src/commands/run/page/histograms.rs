//! The histograms of a run.

use super::histogram::Histogram;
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
