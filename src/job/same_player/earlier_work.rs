//! Holding the external players to the work that a folder has.

use std::path::Path;

use super::recall::{Recall, WAYS_ON, recall};
use crate::error::{Result, require};
use crate::game::Rules;
use crate::job::runtime::Runtime;
use crate::player::{DoubtCause, Player, PlayerNotes, fingerprint};
use crate::store::read_player_notes;
use crate::text::shown_path;

pub struct EarlierWork<'a> {
    pub folder: &'a Path,
    /// If not, it is played again in full, and only must not be lost to another player.
    pub is_built_on: bool,
    pub runtime: &'a Runtime,
}

impl EarlierWork<'_> {
    /// Refuses a player that has changed. Where that cannot be known, the result says so.
    pub fn require_same(&self, players: &[&Player], rules: Rules) -> Result<()> {
        let folder = self.folder.display();
        let notes = self.take_notes()?;
        if let Some(file) = &notes.changed_file {
            require!(
                !self.is_built_on,
                "{file} changed while the work in {folder} was played, so that may be of two \
                 versions. {WAYS_ON}"
            );
        }
        for player in players {
            self.require_same_later_files(player, &notes)?;
            if let Recall::Unknown(cause) = recall(player, rules, self.folder, self.runtime)? {
                let warning = format!(
                    "{cause}, so we cannot check by its moves that it is still the player that \
                     played there"
                );
                self.runtime.progress().warn(&warning);
                self.doubt(player, DoubtCause::NotCheckable)?;
            }
        }
        Ok(())
    }

    pub fn trust(&self, players: &[&Player]) -> Result<()> {
        self.take_notes()?;
        let mut players = players.to_vec();
        players.dedup_by_key(|player| player.name());
        for player in players {
            self.runtime.progress().warn(&format!(
                "with --same-players, {} is not checked against the work in {}; if it was edited, \
                 this result may mix two players",
                player.name(),
                self.folder.display()
            ));
            self.doubt(player, DoubtCause::NotChecked)?;
        }
        Ok(())
    }

    fn take_notes(&self) -> Result<PlayerNotes> {
        let notes = read_player_notes(self.folder)?;
        if self.is_built_on {
            self.runtime.notebook().adopt(notes.clone())?;
        }
        Ok(notes)
    }

    fn doubt(&self, player: &Player, cause: DoubtCause) -> Result<()> {
        if !self.is_built_on {
            return Ok(());
        }
        self.runtime.notebook().doubt(player.name(), cause)
    }

    fn require_same_later_files(&self, player: &Player, notes: &PlayerNotes) -> Result<()> {
        let Some(main_file) = player.as_external().map(|it| it.main_file()) else {
            return Ok(());
        };
        for (name, then) in notes.later_files.get(&main_file.name).into_iter().flatten() {
            let path = main_file.real_folder().join(name);
            require!(
                fingerprint(&path).is_ok_and(|now| now == *then),
                "{} has changed since player {} loaded it for the work in {}. {WAYS_ON}",
                shown_path(&path),
                player.name(),
                self.folder.display()
            );
        }
        Ok(())
    }
}
