//! Keys and names: their spelling, and what to say when one is unknown.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, bad_input, require};

const MAX_QUOTED_CHARS: usize = 120;
/// It leaves room for a player's spec with every key.
const MAX_NAME_CHARS: usize = 1000;
/// The Jaro-Winkler similarity, from 0 to 1, above which a name is worth suggesting.
const MIN_LIKENESS: f64 = 0.7;

/// The one spelling of a key: lower case, with `-` for `_`, and each umlaut as one character.
pub fn key(text: &str) -> String {
    let composed: String = text.trim().nfc().collect();
    composed.to_lowercase().replace(['_', ' '], "-")
}

/// For the name of a person, a player or a check, which reports repeat many times.
pub fn require_short_name(name: &str) -> Result<()> {
    require!(
        name.chars().nth(MAX_NAME_CHARS).is_none(),
        "the name {} is longer than the limit of {MAX_NAME_CHARS} characters; shorten it",
        quoted(name)
    );
    Ok(())
}

/// A config's value as it would be typed after a flag.
pub fn plain(value: &serde_json::Value) -> String {
    match value.as_str() {
        Some(text) => text.into(),
        None => value.to_string(),
    }
}

/// The user's text for a message, escaped and cut to a readable length.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// For text that is escaped already, such as JSON.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// The error for a name that is none of `known`, with the nearest suggested.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
    let advice = match nearest(name, &known) {
        Some(nearest) => format!("did you mean {nearest:?}?"),
        None if known.is_empty() => "there are none to choose from here".into(),
        None => format!("choose from {}", known.join(", ")),
    };
    bad_input!("unknown {what} {}; {advice}", quoted(name))
}

/// The known name that is most like this one, if it is like enough.
fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a str> {
    let likeness = |candidate: &str| strsim::jaro_winkler(&key(name), &key(candidate));
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(nearest) > MIN_LIKENESS).then_some(nearest)
}

/// The option that `text` names.
pub fn choice<T: Copy>(
    what: &str,
    text: &str,
    options: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    let wanted = key(text);
    for &option in options {
        if name(option) == wanted {
            return Ok(option);
        }
    }
    let known = options.iter().map(|&option| name(option));
    Err(unknown(what, text, known))
}

fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula.
pub fn with_formula_guard(text: &str) -> String {
    let guard = if looks_like_formula(text) { "'" } else { "" };
    format!("{guard}{text}")
}

pub fn without_formula_guard(text: &str) -> &str {
    let guarded = text.strip_prefix('\'');
    guarded
        .filter(|rest| looks_like_formula(rest))
        .unwrap_or(text)
}
