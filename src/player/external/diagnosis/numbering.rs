//! The ways in which programs number their moves.

use serde::Serialize;
use serde_json::Value;

use crate::game::{Pit, Position, Seat};

/// The key of a reply that holds its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyKey {
    Move,
    Pit,
}

/// A move as a program wrote it.
#[derive(Clone, Debug)]
pub struct NamedMove {
    pub key: ReplyKey,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Numbering {
    Cells,
    Pits,
    ZeroBased,
    #[serde(rename = "cells-from-1")]
    CellsFromOne,
    NorthCells,
    /// From the store outwards.
    Reversed,
    ReversedZeroBased,
}

impl Numbering {
    const ALL: [Self; 7] = [
        Self::Cells,
        Self::Pits,
        Self::ZeroBased,
        Self::CellsFromOne,
        Self::NorthCells,
        Self::Reversed,
        Self::ReversedZeroBased,
    ];

    fn number(self, seat: Seat, pit: Pit) -> u8 {
        let index = pit.index() as u8;
        match self {
            Self::Cells => seat.first_cell() + index,
            Self::Pits => index + 1,
            Self::ZeroBased => index,
            Self::CellsFromOne => seat.first_cell() + index + 1,
            Self::NorthCells => Seat::North.first_cell() + index,
            Self::Reversed => 6 - index,
            Self::ReversedZeroBased => 5 - index,
        }
    }

    /// The legal pit that has this number. It is a float, since some languages write 2 as `2.0`.
    fn legal_pit(self, position: Position, number: f64) -> Option<Pit> {
        let is_meant = |pit: &Pit| f64::from(self.number(position.turn(), *pit)) == number;
        position.legal_moves().find(is_meant)
    }

    /// Those in which all of these moves are legal.
    pub fn fitting(moves: &[(Position, &NamedMove)]) -> Vec<Self> {
        let fits = |numbering: &Self| {
            moves.iter().all(|(position, named)| {
                let number = named.number();
                number.is_some_and(|number| numbering.legal_pit(*position, number).is_some())
            })
        };
        Self::ALL.into_iter().filter(fits).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Cells => "the board's cells, 0-5 for South and 7-12 for North",
            Self::Pits => "pits counted 1-6 from its own seat",
            Self::ZeroBased => "pits counted 0-5 from its own seat",
            Self::CellsFromOne => "cells counted from 1, so 1-6 for South and 8-13 for North",
            Self::NorthCells => "North's cells, 7-12, in either seat",
            Self::Reversed => "pits counted 1-6 from its store outwards",
            Self::ReversedZeroBased => "pits counted 0-5 from its store outwards",
        }
    }

    /// The reply that says what a program means by `n`.
    fn remedy(self) -> &'static str {
        match self {
            Self::Cells => r#"{"move": n}"#,
            Self::Pits => r#"{"pit": n}"#,
            Self::ZeroBased => r#"{"pit": n + 1}"#,
            Self::CellsFromOne => r#"{"move": n - 1}"#,
            Self::NorthCells => r#"{"pit": n - 6}"#,
            Self::Reversed => r#"{"pit": 7 - n}"#,
            Self::ReversedZeroBased => r#"{"pit": 6 - n}"#,
        }
    }
}

impl ReplyKey {
    pub fn numbering(self) -> Numbering {
        match self {
            Self::Move => Numbering::Cells,
            Self::Pit => Numbering::Pits,
        }
    }
}

impl NamedMove {
    /// `None` unless it is legal as it stands.
    pub fn pit(&self, position: Position) -> Option<Pit> {
        (self.key.numbering()).legal_pit(position, self.value.as_f64()?)
    }

    /// Also from a string, for a diagnosis.
    fn number(&self) -> Option<f64> {
        match &self.value {
            Value::String(text) => text.trim().parse().ok(),
            value => value.as_f64(),
        }
    }

    /// What it could have been, as in "the legal cells are [7, 9]".
    pub fn alternatives(&self, position: Position) -> String {
        let numbering = self.key.numbering();
        let legal = position.legal_moves();
        let numbers: Vec<u8> = legal
            .map(|pit| numbering.number(position.turn(), pit))
            .collect();
        let kind = match self.key {
            ReplyKey::Move => "cells",
            ReplyKey::Pit => "pits",
        };
        format!("the legal {kind} are {numbers:?}")
    }

    /// What an illegal move looks like and what to do, given the numberings that fit the program.
    pub fn explain(&self, fitting: &[Numbering]) -> Option<String> {
        let mut findings = Vec::new();
        match &self.value {
            Value::Number(_) => {}
            Value::String(_) => findings.push("that is a string; give a number".into()),
            Value::Null => {
                findings.push("that is no move; give a cell, or a pit from 1 to 6".into())
            }
            _ => {
                findings.push(r#"that is no number; give a cell, {"move": n} or {"pit": n}"#.into())
            }
        }
        if !fitting.is_empty() && !fitting.contains(&self.key.numbering()) {
            let guess = |it: &Numbering| format!("{} (then reply {})", it.name(), it.remedy());
            let guesses: Vec<String> = fitting.iter().map(guess).collect();
            findings.push(format!("it looks like {}", guesses.join(", or ")));
        }
        (!findings.is_empty()).then(|| findings.join("; "))
    }
}
