//! A result's folder while it is written, and how an older result is kept safe meanwhile.
//!
//! Opening one takes three steps: a `survey` of what is there, a pure `plan` of what to do about
//! it, and `open`, which does that.

mod journal;
mod lock;
mod manifest;
mod open;
mod plan;
mod record;
mod refusal;
mod staging;
mod survey;

pub use journal::{Journal, StageName};
pub use manifest::remove as remove_result;
pub use open::Folder;
pub(super) use record::{read_config, require_unedited, summarised_games, warn_of_unseen_edits};
pub(super) use staging::recover;
