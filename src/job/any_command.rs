//! A job: all that one command was asked to do, read and checked.

use std::rc::Rc;

use serde_json::Value;

use super::publication::Publication;
use super::user::User;
use crate::error::Result;
use crate::player::{Observations, Player};
use crate::settings::{Destination, ExpectTable, KeptGames, Machine, ResultSettings};
use crate::store::{KnownCommands, StoredResult};

#[derive(Clone)]
pub struct Job {
    pub command: Rc<dyn AnyCommand>,
    /// The job's identity, its files, and whether it extends another.
    pub settings: ResultSettings,
    pub expectations: Option<ExpectTable>,
    pub destination: Destination,
    pub machine: Machine,
    /// Those that its settings name. None are listed for a stored result, where nobody plays.
    pub players: Vec<Player>,
    /// What is known of its external players so far.
    pub observations: Observations,
    /// Stored results whose work it takes in place of playing.
    pub parts: Rc<[StoredResult]>,
    pub commands: &'static dyn KnownCommands,
    /// Those of every command, since one config may serve several.
    pub all_figures: &'static [fn() -> Value],
}

/// A `Command` of any type.
pub trait AnyCommand {
    fn carry_out(&self, job: Job, user: &User) -> Result<Publication>;

    fn kept_games(&self) -> Vec<KeptGames> {
        Vec::new()
    }

    fn stores_result(&self) -> bool {
        false
    }
}

impl Job {
    pub fn carry_out(self, user: &User) -> Result<Publication> {
        self.command.clone().carry_out(self, user)
    }
}
