//! The four kinds of chart, as SVG.

mod bars;
mod curves;
mod heat;
mod layout;
mod ranges;

use maud::Markup;

use crate::report::chart::Chart;

pub fn draw(chart: &Chart, title: &str) -> Markup {
    let drawing = match chart {
        Chart::Bars(chart) => bars::draw(chart),
        Chart::Ranges(chart) => ranges::draw(chart),
        Chart::Curves(chart) => curves::draw(chart),
        Chart::Heat(map) => heat::draw(map),
    };
    drawing.framed(title)
}
