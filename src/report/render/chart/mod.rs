//! The four kinds of chart, as SVG.

mod bars;
mod curves;
mod heat;
mod layout;
mod ranges;

use maud::Markup;

use crate::report::chart::Chart;
use crate::settings::Lang;

pub fn draw(chart: &Chart, title: &str, lang: Lang) -> Markup {
    let drawing = match chart {
        Chart::Bars(chart) => bars::draw(chart),
        Chart::Ranges(chart) => ranges::draw(chart, lang),
        Chart::Curves(chart) => curves::draw(chart),
        Chart::Heat(map) => heat::draw(map),
    };
    drawing.framed(title)
}
