//! What a person is told of.

use super::record::Records;
use super::settings::PlayCommand;
use crate::commands::move_advice::Hint;
use crate::game::{Game, Move, Pit, Position, Seat};

pub enum Event<'a> {
    Begins {
        command: &'a PlayCommand,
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
