//! A list of verdicts, each in its colour and with a link to its own page.

use maud::{Markup, html};

use crate::report::document::LinkedVerdict;

pub const STYLE: &str = include_str!("verdicts.css");

pub fn list(verdicts: &[LinkedVerdict]) -> Markup {
    html! {
        ul.verdicts {
            @for LinkedVerdict { word, name, figure, link } in verdicts {
                li {
                    b class=(word.to_lowercase()) { (word) }
                    @match link {
                        Some(link) => a href=(link) { (name) },
                        None => span { (name) },
                    }
                    span { (figure) }
                }
            }
        }
    }
}
