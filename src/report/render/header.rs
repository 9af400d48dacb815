//! The top of a web page: its title, its answer and its notes.

use maud::{Markup, html};

use crate::report::document::Document;

/// A longer player spec gets a short name in the headline.
const MAX_SPEC_CHARS: usize = 30;

pub fn header(document: &Document) -> Markup {
    let names = short_names(&format!("{} {}", document.title, document.answer));
    let answer = with_short_names(&document.answer, &names);
    let (headline, rest) = answer.split_at(answer.find(". ").map_or(answer.len(), |it| it + 1));
    html! {
        header {
            h1 { (with_short_names(&document.title, &names)) }
            p.answer { strong { (headline) } (rest) }
            @for (name, spec) in &names { p.note { (name) " = " code { (breakable(spec)) } } }
            @for note in &document.notes { p.note { (note) } }
        }
    }
}

/// Lets a narrow page break a spec after its colon and its commas.
pub fn breakable(text: &str) -> Markup {
    if !text.contains('=') {
        return html! { (text) };
    }
    html! { @for piece in text.split_inclusive([':', ',']) { (piece) wbr; } }
}

/// Each long spec in the text with a name such as `medium A`.
fn short_names(text: &str) -> Vec<(String, String)> {
    let mut names: Vec<(String, String)> = Vec::new();
    let mut letters = 'A'..='Z';
    for word in text.split(' ') {
        let spec = word.trim_matches(['(', ')', '.', ',', ';', ':']);
        let is_new = names.iter().all(|(_, known)| known != spec);
        if let Some((base, keys)) = spec.split_once(':')
            && keys.contains('=')
            && spec.chars().count() > MAX_SPEC_CHARS
            && is_new
            && let Some(letter) = letters.next()
        {
            names.push((format!("{base} {letter}"), spec.into()));
        }
    }
    names
}

fn with_short_names(text: &str, names: &[(String, String)]) -> String {
    // One spec may be the beginning of another.
    let mut longest_first = Vec::from_iter(names);
    longest_first.sort_by_key(|(_, spec)| std::cmp::Reverse(spec.len()));
    let replace = |text: String, (name, spec): &(String, String)| text.replace(spec, name);
    longest_first.into_iter().fold(text.into(), replace)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_specs_get_short_names() {
        let spec = "medium:mobility=2.069,tempo=0.282";
        let text = format!("FAIL: {spec} lost to ({spec},depth=3) and easy:depth=2.");
        assert_eq!(
            with_short_names(&text, &short_names(&text)),
            "FAIL: medium A lost to (medium B) and easy:depth=2."
        );
    }
}
