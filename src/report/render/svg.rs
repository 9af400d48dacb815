//! The SVG elements that charts and boards share. Their classes are defined in `style.css`.

use maud::{Markup, html};

/// Of every drawing. It is small, so that the text is readable on a phone.
pub const WIDTH: f64 = 400.0;
const SERIES_COLOURS: usize = 4;

/// The content of an SVG, and the height that it needs.
pub struct Drawing {
    pub height: f64,
    pub content: Markup,
}

impl Drawing {
    pub fn framed(&self, description: &str) -> Markup {
        let view_box = format!("0 0 {WIDTH} {}", rounded(self.height));
        html! {
            svg viewBox=(view_box) role="img" aria-label=(description) { (self.content) }
        }
    }
}

/// A coordinate, short enough to keep pages small.
pub fn rounded(coordinate: f64) -> String {
    let tenths = (coordinate * 10.0).round();
    // Adding zero turns -0 into 0.
    (tenths / 10.0 + 0.0).to_string()
}

pub fn series_class(series: usize) -> String {
    format!("s{}", series % SERIES_COLOURS)
}

/// Which part of a label stands at its coordinates.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub fn label(x: f64, y: f64, anchor: Anchor, text: &str) -> Markup {
    styled_label(x, y, anchor, None, text)
}

pub fn soft_label(x: f64, y: f64, anchor: Anchor, text: &str) -> Markup {
    styled_label(x, y, anchor, Some("soft"), text)
}

pub fn styled_label(x: f64, y: f64, anchor: Anchor, class: Option<&str>, text: &str) -> Markup {
    let anchor = match anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    html! {
        text x=(rounded(x)) y=(rounded(y)) text-anchor=(anchor) class=[class] { (text) }
    }
}

pub fn horizontal_line(class: &str, y: f64, left: f64, right: f64) -> Markup {
    let y = rounded(y);
    html! { line class=(class) x1=(rounded(left)) y1=(y) x2=(rounded(right)) y2=(y) {} }
}

pub fn vertical_line(class: &str, x: f64, top: f64, bottom: f64) -> Markup {
    let x = rounded(x);
    html! { line class=(class) x1=(x) y1=(rounded(top)) x2=(x) y2=(rounded(bottom)) {} }
}

pub fn circle(class: &str, x: f64, y: f64, radius: f64) -> Markup {
    html! { circle class=(class) cx=(rounded(x)) cy=(rounded(y)) r=(radius) {} }
}
