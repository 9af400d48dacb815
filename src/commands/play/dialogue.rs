//! What a person is told, and what they type.

use std::collections::VecDeque;

use super::event::Event;
use super::record::Records;
use super::words::narrate;
use crate::error::Result;
use crate::game::Pit;
use crate::job::Terminal;
use crate::text;

/// The person's side of the table.
pub struct Dialogue<'a> {
    terminal: &'a dyn Terminal,
    typed_ahead: VecDeque<String>,
}

impl<'a> Dialogue<'a> {
    pub fn new(terminal: &'a dyn Terminal) -> Self {
        Self {
            terminal,
            typed_ahead: VecDeque::new(),
        }
    }

    pub fn tell(&self, event: &Event) -> Result<()> {
        self.terminal.show(&narrate(event))
    }

    /// `None` at the end of the input.
    pub fn next_word(&mut self, question: &Event) -> Result<Option<String>> {
        while self.typed_ahead.is_empty() {
            self.tell(question)?;
            let Some(line) = self.terminal.read_line()? else {
                return Ok(None);
            };
            self.typed_ahead = words(&line).map(String::from).collect();
        }
        Ok(self.typed_ahead.pop_front())
    }

    /// The rest of the line was meant for a position that has not come.
    pub fn object(&mut self, event: &Event) -> Result<()> {
        self.typed_ahead.clear();
        self.tell(event)
    }

    pub fn wants_another(&mut self, records: &Records) -> Result<bool> {
        self.tell(&Event::ShowsRecords(records))?;
        // What was typed ahead was meant for the game that is over.
        self.typed_ahead.clear();
        while let Some(word) = self.next_word(&Event::OffersAnother)? {
            match Reply::of(&word) {
                Some(Reply::Yes) => return Ok(true),
                Some(Reply::No | Reply::Quit) => break,
                _ => self.typed_ahead.clear(),
            }
        }
        Ok(false)
    }
}

/// What a person can type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Sow(Pit),
    Hint,
    Undo,
    Quit,
    Yes,
    No,
}

/// A line may hold several.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "+,;\u{feff}".contains(symbol);
    line.split(is_gap).filter(|word| !word.is_empty())
}

impl Reply {
    pub fn of(word: &str) -> Option<Self> {
        match text::key(word).as_str() {
            "h" | "hint" => Some(Self::Hint),
            "u" | "undo" => Some(Self::Undo),
            "q" | "quit" | "exit" => Some(Self::Quit),
            "y" | "yes" => Some(Self::Yes),
            "n" | "no" => Some(Self::No),
            number => Pit::new(number.parse().ok()?).map(Self::Sow),
        }
    }
}
