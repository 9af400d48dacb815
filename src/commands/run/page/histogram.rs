//! A histogram as a table with a chart.

use crate::report::{BarChart, Chart, Point, Section, Table};
use crate::settings::Lang;
use crate::stats::Bin;

const BAND_WIDTHS: [i64; 6] = [1, 2, 5, 10, 20, 50];
const WIDEST_BAND: i64 = 100;
/// The values must span fewer band widths than this.
const MAX_BANDS: i64 = 12;
const MAX_PLAIN_ROWS: usize = 20;

pub struct Histogram<'a> {
    pub title: &'a str,
    /// What a bin's value is, such as "Moves".
    pub measure: &'a str,
    /// What a bin counts, such as "Games".
    pub counted: &'a str,
    pub bins: &'a [Bin],
}

impl Histogram<'_> {
    /// With a row for each value.
    pub fn section(&self, lang: Lang) -> Section {
        self.section_in_bands_of(1, lang)
    }

    /// In bands only if a row for each value would be too long to paste.
    pub fn short_section(&self, lang: Lang) -> Section {
        if self.bins.len() <= MAX_PLAIN_ROWS {
            return self.section(lang);
        }
        self.banded_section(lang)
    }

    /// With about a dozen rows at most, for the terminal.
    pub fn banded_section(&self, lang: Lang) -> Section {
        let span = match self.bins {
            [first, .., last] => last.value - first.value,
            _ => 0,
        };
        let fitting = BAND_WIDTHS
            .into_iter()
            .find(|width| span / width < MAX_BANDS);
        self.section_in_bands_of(fitting.unwrap_or(WIDEST_BAND), lang)
    }

    fn section_in_bands_of(&self, width: i64, lang: Lang) -> Section {
        let total = total_count(self.bins).max(1) as f64;
        let band_start = |bin: &Bin| bin.value.div_euclid(width) * width;

        let mut table = Table::new([self.measure, self.counted, lang.say("Share", "Anteil")]);
        let mut bars = Vec::new();
        for band in self.bins.chunk_by(|a, b| band_start(a) == band_start(b)) {
            let start = band_start(&band[0]);
            let count = total_count(band);
            let values = if width == 1 {
                start.to_string()
            } else {
                format!("{start} {} {}", lang.say("to", "bis"), start + width - 1)
            };
            table.add_row([
                values,
                lang.count(count),
                lang.percent(count as f64 / total),
            ]);
            bars.push(Point {
                x: start as f64,
                y: 100.0 * count as f64 / total,
            });
        }
        let chart = BarChart {
            x_label: self.measure.into(),
            y_label: format!("{} (%)", self.counted),
            bars,
        };
        Section::new(self.title, table).chart(Chart::Bars(chart))
    }
}

fn total_count(bins: &[Bin]) -> u64 {
    bins.iter().map(|bin| bin.count).sum()
}
