//! A result's folder while it is written, and how an older result is kept safe meanwhile.
//!
//! Opening one takes three steps: a `survey` of what is there, a pure `plan` of what to do about
//! it, and `open`, which does that.

mod background_sync;
mod bare_report;
mod checksums;
mod lock;
mod losses;
mod manifest;
mod older_releases;
mod open;
mod plan;
mod record;
mod refusal;
mod staging;
mod survey;
mod tallies;
mod verdict;
mod withdrawn;

pub(super) use background_sync::AfterSync;
pub use bare_report::write_bare_report;
pub use losses::{require_inputs_kept, require_no_input, require_no_result_file};
pub use manifest::remove as remove_result;
pub(super) use older_releases::{migrated_notes, warn_of_unseen_edits};
pub use open::Folder;
pub(super) use record::{read_config, require_unedited, summarised_games};
pub(super) use staging::recover;
pub use survey::config_to_resume;
pub use tallies::{StageName, TallyFile};
pub use verdict::withdraw_verdict_of;
pub(super) use withdrawn::{current_path, is_finished};
