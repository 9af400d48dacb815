//! Showing users' text, which must not steer a terminal, begin a line or turn one round.

/// How each further line of one of our messages begins.
const CONTINUATION: &str = "\n  ";

pub fn is_unsafe_to_show(symbol: char) -> bool {
    let breaks_the_line = matches!(symbol, '\u{2028}' | '\u{2029}');
    let sets_the_direction = matches!(
        symbol,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    symbol.is_control() || breaks_the_line || sets_the_direction
}

/// On one line, with escapes such as `\n` and `\u{1b}`.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_unsafe_to_show(symbol) {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}

/// For text whose line breaks are all ours.
pub fn escaped_lines(text: &str) -> String {
    escaped_between(text, "\n")
}

/// For an error or a notice, in which any other line break is a name's.
pub fn escaped_message(text: &str) -> String {
    escaped_between(text, CONTINUATION)
}

fn escaped_between(text: &str, separator: &str) -> String {
    let parts: Vec<String> = text.split(separator).map(escaped).collect();
    parts.join(separator)
}
