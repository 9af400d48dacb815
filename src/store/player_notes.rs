//! `player-notes.json`: doubts about the players, and the files that they loaded late. Most results
//! have nothing to note, and then there is no such file.

use std::path::Path;

use super::folder::migrated_notes;
use super::{file, json};
use crate::error::{Result, bad_input};
use crate::player::PlayerNotes;
use crate::settings::file_names::PLAYER_NOTES;
use crate::text;

pub fn write_player_notes(path: &Path, notes: &PlayerNotes) -> Result<()> {
    if *notes == PlayerNotes::default() {
        return file::remove(path);
    }
    file::write_whole(path, json::text(&json::document(None, notes)).as_bytes())
}

pub fn read_player_notes(folder: &Path) -> Result<PlayerNotes> {
    let stored = read_file(&folder.join(PLAYER_NOTES))?;
    Ok(migrated_notes(stored, folder))
}

fn read_file(path: &Path) -> Result<PlayerNotes> {
    if !path.exists() {
        return Ok(PlayerNotes::default());
    }
    serde_json::from_reader(text::open(path)?).map_err(|error| {
        bad_input!(
            "{} is damaged ({error}); restore it, or play the result again with --force and \
             without --resume",
            path.display()
        )
    })
}
