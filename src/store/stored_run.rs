//! A folder that an earlier command wrote.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::file::{CONFIG, GAMES, SUMMARY};
use super::summary::StoredSummary;
use super::{Config, Folder, GamesReader, Settings, Shard, read_setup};
use crate::arena::Setup;
use crate::error::{Result, bad_input, require};
use crate::game::{BySeat, Seat};
use crate::text;

pub struct StoredRun {
    pub path: PathBuf,
    pub config: Config,
    pub settings: Settings,
    pub setup: Setup,
    pub shard: Option<Shard>,
}

impl StoredRun {
    pub fn open(path: &Path) -> Result<Self> {
        let no_run = || {
            bad_input!(
                "{} is not a result folder, since it has no {CONFIG} written by kalah-lab; give the folder that a run named",
                path.display()
            )
        };
        Folder::recover(path)?;
        if !path.join(CONFIG).is_file() {
            return Err(no_run());
        }
        let config = Config::load(&path.join(CONFIG))?;
        let settings = Settings::stored(&config).ok_or_else(no_run)?;
        StoredSummary::require_unedited(path, &settings)?;
        Ok(Self {
            path: path.into(),
            setup: read_setup(&config, 0)?,
            shard: config.get("shard", Shard::parse)?,
            settings,
            config,
        })
    }

    /// Whether games come in pairs with the seats swapped.
    pub fn is_match(&self) -> bool {
        self.settings.command() == "compare"
    }

    pub fn is_finished(&self) -> bool {
        self.path.join(SUMMARY).exists()
    }

    /// The games that it may hold, counted from 0.
    pub fn game_range(&self) -> Result<Range<u64>> {
        let key = self.settings.games_key();
        let games = self.config.get_or(key, "", |text| {
            text::integer(text, 1..=self.setup.generator.max_games())
        })?;
        self.shard.unwrap_or(Shard::WHOLE).part_of(games, "games")
    }

    pub fn games(&self) -> Result<GamesReader> {
        let command = self.settings.command();
        require!(
            ["run", "compare"].contains(&command),
            "{} holds a {command}, which keeps no games; give the folder of a run or a compare",
            self.path.display()
        );
        let games = self.game_range()?;
        GamesReader::open(
            &self.path.join(GAMES),
            self.setup.rules,
            games.start + 1,
            games.end,
        )
    }

    /// For a reader at its end. A match may stop before its limit.
    pub fn require_complete(&self, games: &GamesReader) -> Result<()> {
        if !(self.is_match() && self.is_finished()) {
            return games.require_complete();
        }
        let Some(played) = StoredSummary::read(&self.path).and_then(|summary| summary.games) else {
            return Ok(());
        };
        require!(
            games.next_number() == played + 1,
            "{} has {} games, but the match had {played}; restore the file, or play the match again",
            self.path.join(GAMES).display(),
            games.next_number() - 1
        );
        Ok(())
    }

    /// Who played game `number`.
    pub fn players(&self, number: u64) -> BySeat<String> {
        let keys = match (self.is_match(), number.is_multiple_of(2)) {
            (false, _) => Seat::BOTH.map(Seat::key),
            (true, false) => ["candidate", "baseline"],
            (true, true) => ["baseline", "candidate"],
        };
        BySeat(keys.map(|key| self.settings.get(key).map_or(key.into(), text::plain)))
    }
}
