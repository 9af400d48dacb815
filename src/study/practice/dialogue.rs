//! What a person is told, and what they type.

use std::collections::VecDeque;

use super::record::Records;
use crate::error::Result;
use crate::game::{Game, Move, Pit, Position, Seat};
use crate::progress::Progress;
use crate::settings::commands::play::PlayTask;
use crate::study::analysis::hint::Hint;
use crate::text;

/// What happens, for a [`Narrator`] to put into words.
pub enum Event<'a> {
    Begins {
        task: &'a PlayTask,
        seed: u64,
    },
    Shows(Position),
    /// A line of input comes next.
    Asks(Seat),
    Moves {
        player: &'a str,
        played: &'a Move,
    },
    Advises(&'a Hint),
    TakesBack(Option<Pit>),
    NotUnderstood(&'a str),
    PitIsEmpty(Pit),
    Ends {
        game: &'a Game,
        seat: Seat,
    },
    ShowsRecords(&'a Records),
    /// So does one here.
    OffersAnother,
}

pub type Narrator = fn(&Event) -> String;

/// The person's side of the table.
pub struct Dialogue<'a> {
    terminal: &'a dyn Progress,
    narrate: Narrator,
    typed_ahead: VecDeque<String>,
}

impl<'a> Dialogue<'a> {
    pub fn new(terminal: &'a dyn Progress, narrate: Narrator) -> Self {
        Self {
            terminal,
            narrate,
            typed_ahead: VecDeque::new(),
        }
    }

    pub fn tell(&self, event: &Event) -> Result<()> {
        self.terminal.show(&(self.narrate)(event))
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
            match Command::of(&word) {
                Some(Command::Yes) => return Ok(true),
                Some(Command::No | Command::Quit) => break,
                _ => self.typed_ahead.clear(),
            }
        }
        Ok(false)
    }
}

/// What a person can type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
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

impl Command {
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
