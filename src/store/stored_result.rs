//! A folder that an earlier command wrote.

use std::path::{Path, PathBuf};

use super::folder::{
    current_path, is_finished, read_config, recover, require_unedited, summarised_games,
    warn_of_unseen_edits,
};
use super::games_reader::GamesReader;
use crate::error::{Result, bad_input, require};
use crate::progress::Progress;
use crate::settings::file_names::{CONFIG, GAMES, SUMMARY};
use crate::settings::{
    CommandList, KEEP_GAMES_KEY, KeptGames, ResultSettings, Shard, StoredConfig,
};

/// What reading a stored result needs to know of the commands.
pub trait KnownCommands: Sync {
    fn specs(&self) -> CommandList;
    /// What each of the result's files of games should hold. `games.csv` comes first.
    fn kept_games(&'static self, config: &StoredConfig) -> Result<Vec<KeptGames>>;
}

pub struct StoredResult {
    commands: &'static dyn KnownCommands,
    pub path: PathBuf,
    pub config: StoredConfig,
}

/// A stored result that keeps its games.
pub struct StoredGames {
    pub path: PathBuf,
    pub settings: ResultSettings,
    pub kept: KeptGames,
}

impl StoredResult {
    pub fn open(path: &Path, commands: &'static dyn KnownCommands) -> Result<Self> {
        recover(path, commands.specs())?;
        let Some(config) = read_config(path, commands.specs())? else {
            return Err(bad_input!(
                "{} is not a result folder, since it has no {CONFIG} written by kalah-lab; give \
                 the folder that a run named",
                path.display()
            ));
        };
        require_unedited(path, &config)?;
        Ok(Self {
            commands,
            path: path.into(),
            config,
        })
    }

    pub fn settings(&self) -> &ResultSettings {
        &self.config.settings
    }

    pub fn shard(&self) -> Shard {
        self.settings().shard().unwrap_or(Shard::WHOLE)
    }

    /// For work that would give it an identity.
    pub fn warn_if_unverified(&self, progress: &dyn Progress) {
        if self.config.identity.is_none() && !is_finished(&self.path) {
            warn_of_unseen_edits(&self.path, progress);
        }
    }

    /// `None` if the result is unfinished, or its summary is damaged.
    pub fn summary(&self) -> Option<serde_json::Value> {
        let file = crate::text::open(&current_path(&self.path, SUMMARY)).ok()?;
        serde_json::from_reader(file).ok()
    }

    pub fn keeps_games(&self) -> bool {
        self.settings().keeps_games()
    }

    /// Those of `games.csv`.
    pub fn games(&self) -> Result<StoredGames> {
        self.all_games()?.into_iter().next().ok_or_else(|| {
            let command = self.settings().command();
            let remedy = match command.setting(KEEP_GAMES_KEY) {
                Some(_) => format!("repeat it with --{KEEP_GAMES_KEY}"),
                None => format!("give a folder that has a {GAMES}"),
            };
            let path = self.path.display();
            bad_input!(
                "{path} holds a {}, which keeps no games; {remedy}",
                command.name
            )
        })
    }

    /// One for each file of games that the result may have.
    pub fn all_games(&self) -> Result<Vec<StoredGames>> {
        if !self.keeps_games() {
            return Ok(Vec::new());
        }
        let kept_games = self.commands.kept_games(&self.config)?;
        let stored = |kept| StoredGames {
            path: self.path.clone(),
            settings: self.settings().clone(),
            kept,
        };
        Ok(kept_games.into_iter().map(stored).collect())
    }
}

impl StoredGames {
    pub fn file(&self) -> PathBuf {
        self.path.join(self.kept.file)
    }

    pub fn exist(&self) -> bool {
        self.file().exists()
    }

    pub fn reader(&self) -> Result<GamesReader> {
        GamesReader::open(&self.file(), &self.kept)
    }

    /// For a reader at its end. A match may stop before its limit.
    pub fn require_complete(&self, games: &GamesReader) -> Result<()> {
        let folder = &self.path;
        let is_finished_match = self.kept.may_stop_early && is_finished(folder);
        if !is_finished_match {
            return games.require_complete();
        }
        let found = games.next_number() - 1;
        let played = summarised_games(folder).unwrap_or(found);
        require!(
            found == played,
            "{} has {found} games, but the match had {played}; restore the file, or play the \
             match again",
            folder.join(GAMES).display()
        );
        Ok(())
    }
}
