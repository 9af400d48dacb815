//! The files that a result is made of. No others are ever replaced or removed.

use std::io::BufRead;
use std::path::Path;

use serde_json::Value;

use super::file::{self, CHECKPOINT, CONFIG, GAMES, GRADES, SUMMARY, TALLIES};
use super::{EventFormat, EventStyle, Settings};
use crate::error::Result;
use crate::text;

/// The summary comes first and the config last.
pub fn files(settings: &Settings) -> Vec<String> {
    let own: &[&str] = match settings.command() {
        "run" => &[
            "summary.md",
            "captures.csv",
            "lengths.csv",
            "margins.csv",
            "openings.csv",
            CHECKPOINT,
            GAMES,
        ],
        "compare" => &[GAMES],
        "sweep" => &["sweep.csv", TALLIES],
        "ladder" => &["ladder.csv", TALLIES],
        "tune" if settings.get("levels").is_some() => {
            &["ladder.csv", "players.toml", "players.json", TALLIES]
        }
        "tune" => &["trials.csv", "players.toml", "players.json", TALLIES],
        "review" => &[GRADES],
        _ => &[],
    };
    let names = [SUMMARY, "summary.csv", "report.html"]
        .iter()
        .chain(own)
        .map(|&name| name.into());
    names
        .chain(event_log(settings))
        .chain([CONFIG.into()])
        .collect()
}

fn event_log(settings: &Settings) -> Option<String> {
    let format = EventFormat::parse(settings.get("events")?.as_str()?).ok()?;
    let gzip = settings.get("gzip") == Some(&Value::Bool(true));
    (format != EventFormat::None).then(|| {
        EventStyle {
            format,
            gzip,
            dialect: Default::default(),
        }
        .file_name()
    })
}

/// Whether anything was played into a folder.
pub fn holds_games(folder: &Path) -> bool {
    let has_line = |name: &str, index: usize| {
        text::open(&folder.join(name)).is_ok_and(|file| file.lines().nth(index).is_some())
    };
    has_line(GAMES, 1) || has_line(TALLIES, 0)
}

/// Removes the result in a folder, if there is one. Safe to repeat after a kill at any point.
pub fn remove(folder: &Path) -> Result<()> {
    let names = Settings::of_folder(folder)?
        .as_ref()
        .map(files)
        .unwrap_or_default();
    remove_temporary_files(folder, &names)?;
    names
        .iter()
        .try_for_each(|name| file::remove(&folder.join(name)))
}

/// Removes what kills have left of atomic writes to these files.
pub fn remove_temporary_files(folder: &Path, names: &[String]) -> Result<()> {
    let is_leftover = |name: &&String| {
        file::temporary_for(name).is_some_and(|original| names.iter().any(|name| name == original))
    };
    file::names_in(folder)
        .iter()
        .filter(is_leftover)
        .try_for_each(|name| file::remove(&folder.join(name)))
}
