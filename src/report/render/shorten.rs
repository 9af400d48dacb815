//! Text that must fit a label or a cell.

/// No spec is as long, but a name may be.
const MAX_WRAPPED_CHARS: usize = 300;

/// At most `length` characters, the last of them an ellipsis if any were cut.
pub fn shortened(text: &str, length: usize) -> String {
    if text.chars().count() <= length {
        return text.into();
    }
    let kept: String = text.chars().take(length.saturating_sub(1)).collect();
    kept + "…"
}

/// Lines of at most `length` characters. They break after a space or a comma where they can.
pub fn wrapped(text: &str, length: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for piece in shortened(text, MAX_WRAPPED_CHARS).split_inclusive([' ', ',']) {
        let symbols: Vec<char> = piece.chars().collect();
        for part in symbols.chunks(length.max(1)).map(String::from_iter) {
            let line = lines.last_mut().expect("there is a first line");
            if line.chars().count() + part.trim_end().chars().count() <= length {
                *line += &part;
            } else {
                lines.push(part);
            }
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_nothing() {
        assert_eq!(wrapped("one two three", 7), ["one two", "three"]);
        assert_eq!(wrapped("a:b=1,c=2,d=3", 8), ["a:b=1,", "c=2,d=3"]);
        assert_eq!(wrapped("abcdefg", 3), ["abc", "def", "g"]);
    }
}
