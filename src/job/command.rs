//! What a command does with its settings, once they are read.

use serde::Serialize;
use serde_json::Value;

use super::context::PageContext;
use super::pending_result::PendingResult;
use super::runtime::Runtime;
use super::status::Status;
use crate::error::{Error, Result, bad_input};
use crate::report::Content;
use crate::settings::KeptGames;
use crate::store::StoredResult;
use crate::store::long_list::LongList;

/// A command with several modes has one of these for each.
pub trait Command {
    /// What it finds. The names of its fields are the keys of `summary.json`.
    type Summary: Serialize;

    /// Whether it checks something even if no expectation can be checked.
    const HAS_VERDICT: bool = false;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Self::Summary>;

    fn report(&self, summary: &Self::Summary, context: &PageContext) -> Result<Content>;

    /// Expected figures need evidence too, so it is told whether there are any.
    fn status(&self, _summary: &Self::Summary, _has_expectations: bool) -> Status {
        Status::Passed
    }

    /// What `[expect]` can name: a summary of no games, with one entry in each list.
    fn figures(&self) -> Value {
        Value::Null
    }

    /// What each of its files of games should hold. `games.csv` comes first.
    fn kept_games(&self) -> Vec<KeptGames> {
        Vec::new()
    }

    /// A list of the summary that is too long to hold as JSON values.
    fn long_list(_summary: &Self::Summary) -> Option<LongList> {
        None
    }

    /// Only then do its external players' files need an identity.
    fn stores_result(&self) -> bool {
        true
    }

    /// [`Self::run`] with the work of stored `parts`, which are in order, in place of new games.
    fn rebuild(
        &self,
        parts: &[StoredResult],
        _runtime: &Runtime,
        _pending: &mut PendingResult,
    ) -> Result<Self::Summary> {
        Err(cannot_rebuild(&parts[0]))
    }
}

pub fn cannot_rebuild(part: &StoredResult) -> Error {
    bad_input!(
        "{} holds a {}, which merge cannot rebuild; repeat that command, with --resume if it has it",
        part.path.display(),
        part.settings().command().name
    )
}
