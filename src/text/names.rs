//! Keys and names: their spelling, and what to say when one is unknown.

use crate::error::{Error, Result, bad_input};

/// The one spelling of a key: lower case, with `-` for `_`.
pub fn key(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', ' '], "-")
}

/// A config's value as it would be typed after a flag.
pub fn plain(value: &serde_json::Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

/// The user's text for a message, escaped and cut to a readable length.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// One argument of a command that can be pasted into a shell.
pub fn shell_word(text: &str) -> String {
    let plain = |symbol: char| symbol.is_alphanumeric() || "+,-./:=@_".contains(symbol);
    if !text.is_empty() && text.chars().all(plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// The error for a name that is none of `known`, with the nearest suggested.
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
    let likeness = |candidate: &&String| strsim::jaro_winkler(&key(name), &key(candidate));
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|nearest| likeness(nearest) > 0.7);
    let name = quoted(name);
    match nearest {
        Some(nearest) => bad_input!("unknown {what} {name}; did you mean {nearest:?}?"),
        None if known.is_empty() => {
            bad_input!("unknown {what} {name}; there are none to choose from here")
        }
        None => bad_input!("unknown {what} {name}; choose from {}", known.join(", ")),
    }
}

/// The option that `text` names.
pub fn choice<T: Copy>(
    what: &str,
    text: &str,
    options: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    let wanted = key(text);
    let found = options
        .iter()
        .copied()
        .find(|&option| name(option) == wanted);
    found.ok_or_else(|| unknown(what, text, options.iter().map(|&option| name(option))))
}
