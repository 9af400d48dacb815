//! The words of a command, split and quoted as its system's users expect.

/// One argument of a command that can be pasted into this system's shell.
pub fn shell_word(word: &str) -> String {
    Quoting::NATIVE.join([word])
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Shell,
    /// A backslash is part of a path, and only double quotes group.
    Windows,
}

impl Quoting {
    pub const NATIVE: Self = if cfg!(windows) {
        Self::Windows
    } else {
        Self::Shell
    };

    /// `None` if a quote is left open.
    pub fn split(self, line: &str) -> Option<Vec<String>> {
        match self {
            Self::Shell => shlex::split(line),
            Self::Windows => Some(winsplit::split(line)),
        }
    }

    pub fn join(self, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let quote = |word: &str| match self {
            Self::Shell => posix_word(word),
            Self::Windows => windows_word(word),
        };
        let quoted: Vec<String> = words.into_iter().map(|word| quote(word.as_ref())).collect();
        quoted.join(" ")
    }
}

fn is_plain(word: &str, harmless_marks: &str) -> bool {
    let is_harmless = |symbol: char| symbol.is_alphanumeric() || harmless_marks.contains(symbol);
    !word.is_empty() && word.chars().all(is_harmless)
}

fn posix_word(word: &str) -> String {
    if is_plain(word, "+,-./:=@_") {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn windows_word(word: &str) -> String {
    if is_plain(word, r"+-./:=@\_") {
        return word.into();
    }
    // Backslashes count double before a quote, and only there.
    let protect = |part: &str| {
        let backslashes = part.len() - part.trim_end_matches('\\').len();
        format!("{part}{}", "\\".repeat(backslashes))
    };
    let parts: Vec<String> = word.split('"').map(protect).collect();
    format!("\"{}\"", parts.join("\\\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let line = r#"python3 C:\ai\ai.py "C:\Program Files\it's.py" \\server\share"#;
        let words = Quoting::Windows.split(line).unwrap();
        let expected = [
            r"C:\ai\ai.py",
            r"C:\Program Files\it's.py",
            r"\\server\share",
        ];
        assert_eq!(words[1..], expected);
    }

    #[test]
    fn joined_words_split_into_themselves() {
        let words = ["a b", r"C:\my ai\", r#"{"a":"\"b"}"#, "it's", "$HOME", "ä"];
        for quoting in [Quoting::Shell, Quoting::Windows] {
            assert_eq!(quoting.split(&quoting.join(words)).unwrap(), words);
        }
    }
}
