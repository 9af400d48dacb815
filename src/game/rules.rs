//! The variants of the game.

use serde::Serialize;

use crate::error::{Result, require};

/// A variant of the rules. The default is the game as Stone Pits plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rules {
    stones: u8,
    pub(crate) empty_capture: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            stones: 4,
            empty_capture: false,
        }
    }
}

impl Rules {
    /// Rules with this many stones in each pit at the start, with or without empty capture.
    ///
    /// # Errors
    /// Unless `stones` is 1 to 6.
    pub fn new(stones: u8, empty_capture: bool) -> Result<Self> {
        require!(
            (1..=6).contains(&stones),
            "{stones} stones per pit is outside the limit of 1 to 6"
        );
        Ok(Self {
            stones,
            empty_capture,
        })
    }

    /// The stones in each pit at the start.
    pub fn stones(self) -> u8 {
        self.stones
    }

    /// Whether a last stone in an own empty pit is captured when the facing pit is empty too.
    pub fn empty_capture(self) -> bool {
        self.empty_capture
    }
}
