//! How the folders of older releases differ from today's.

use std::fs;
use std::path::Path;
use std::time::Duration;

use crate::player::{Doubt, DoubtCause, PlayerNotes};
use crate::progress::Progress;
use crate::settings::StoredConfig;
use crate::settings::file_names::{
    ANSWERS, CHECKPOINT, CHECKSUMS, CONFIG, MARKDOWN, PLAYER_NOTES, PLAYER_SCRIPT, SLOW_GAMES,
    START_GAMES, SUMMARY, TIMING,
};
use crate::settings::player_tables::has_time_budget;

/// A folder that is copied gets the times of its files this close together.
const COPYING_TIME: Duration = Duration::from_secs(5);

/// Older releases wrote fewer files. In their folders, a file with the name of a later one is the
/// user's.
pub fn migrated(mut config: StoredConfig, folder: &Path) -> StoredConfig {
    // The first release kept no identity.
    if config.identity.is_some() {
        if folder.join(SUMMARY).exists() && !folder.join(CHECKSUMS).exists() {
            config.settings.unwritten_files = vec![PLAYER_SCRIPT];
        }
        return config;
    }
    let mut unwritten = vec![ANSWERS, PLAYER_NOTES, PLAYER_SCRIPT, SLOW_GAMES, TIMING];
    unwritten.extend(START_GAMES.0);
    // Only a result that could have an event log had a Markdown report.
    if !config.settings.files().contains(&CHECKPOINT.into()) {
        unwritten.push(MARKDOWN);
    }
    config.settings.unwritten_files = unwritten;
    config
}

/// For a folder with neither an identity nor a summary.
pub fn warn_of_unseen_edits(folder: &Path, progress: &dyn Progress) {
    progress.warn(&format!(
        "{} was begun by a version that kept no identity, so we cannot tell whether its {CONFIG} \
         was edited since; if it was, start afresh with --force and without --resume",
        folder.display()
    ));
}

/// The first two releases kept no checksums, and wrote the summary last.
pub fn is_much_newer(path: &Path, summary: &Path) -> bool {
    let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let age = time(path).zip(time(summary));
    age.is_some_and(|(file, summary)| file > summary + COPYING_TIME)
}

/// The first two releases spent time budgets on the real clock, so their games cannot be repeated.
pub fn migrated_notes(mut notes: PlayerNotes, folder: &Path) -> PlayerNotes {
    let config = fs::read_to_string(folder.join(CONFIG)).unwrap_or_default();
    let has_budget = toml::from_str(&config).is_ok_and(|it| has_time_budget(&it));
    if has_budget && !notes.budgets_count_positions {
        notes.doubts.insert(Doubt {
            player: "a built-in player".into(),
            cause: DoubtCause::RealClock,
        });
    }
    notes
}
