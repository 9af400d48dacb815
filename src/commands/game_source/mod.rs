//! The games that a command looks into: those of a stored result, of files, or its own.

pub mod opening;
pub mod skipped_rows;

use std::collections::HashSet;

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::commands::originals::{Origin, Originals, stored_origins};
use crate::error::{Error, Result, bad_input, require};
use crate::game::{BySeat, Game, Rules, Seat};
use crate::import::{Content, GameFile, MAX_FILES_MIB, Reading, SkippedRows};
use crate::interrupt;
use crate::job::Runtime;
use crate::progress::Progress;
use crate::settings::{GamesToRead, Source};
use crate::store::StoredGames;
use crate::text::grouped;

const MIB: u64 = 1 << 20;

pub enum GameSource {
    Run(Box<StoredGames>),
    /// Their games are numbered on from one file to the next.
    Files {
        files: Vec<(ListFile, GameFile)>,
        rules: Rules,
    },
    Played {
        games: Vec<Game>,
        players: BySeat<String>,
        rules: Rules,
        is_reproducible: bool,
        origin: Origin,
    },
}

/// Which games came from a file.
#[derive(Clone, Serialize)]
pub struct ListFile {
    pub name: String,
    pub first_game: u64,
    pub last_game: u64,
}

pub struct SourceGame<'a> {
    pub number: u64,
    pub game: &'a Game,
    /// A seat's own name stands in where a file has none.
    pub players: BySeat<&'a str>,
}

/// What a first pass over the games finds.
pub struct Overview {
    pub fingerprint: u64,
    /// In play before any chosen move.
    pub most_stones: u8,
}

impl GameSource {
    pub fn open(games: &GamesToRead, runtime: &Runtime) -> Result<Self> {
        let progress = runtime.progress();
        match games {
            GamesToRead::Folder(path) => {
                Ok(Self::Run(runtime.stored_result(path)?.games()?.into()))
            }
            GamesToRead::Files { files, reading } => Self::read_files(files, reading, progress),
        }
    }

    fn read_files(sources: &[Source], reading: &Reading, progress: &dyn Progress) -> Result<Self> {
        // Reading a single file checks its size, with a message that names it.
        require!(
            sources.len() == 1 || total_bytes(sources) <= MAX_FILES_MIB * MIB,
            "together, the files are larger than the limit of {MAX_FILES_MIB} MiB; name fewer"
        );
        let advice_on_several = (sources.len() > 1).then(|| {
            "All files are read under the same rules and notation. If theirs differ, give each to \
             a command of its own."
                .to_owned()
        });
        let mut files = Vec::new();
        let mut rows = 0;
        for source in sources {
            let path = &source.path;
            let file = GameFile::open(path, MAX_FILES_MIB, reading, Content::Games, progress);
            let file = file.map_err(|error| error.followed_by(advice_on_several.clone()))?;
            require!(
                file.moves > 0,
                "{} holds no moves, and a position alone is no game; write one game a line, as in \
                 3+6 2+1 5",
                path.display()
            );
            let numbers = ListFile {
                name: source.name.clone(),
                first_game: rows + 1,
                last_game: rows + file.rows,
            };
            rows += file.rows;
            files.push((numbers, file));
        }
        let rules = reading.spelling.rules;
        Ok(Self::Files { files, rules })
    }

    pub fn rules(&self) -> Rules {
        match self {
            Self::Run(run) => run.kept.setup.rules,
            Self::Files { rules, .. } | Self::Played { rules, .. } => *rules,
        }
    }

    /// Whether the same command would get the same games.
    pub fn is_reproducible(&self) -> bool {
        match self {
            Self::Played {
                is_reproducible, ..
            } => *is_reproducible,
            _ => true,
        }
    }

    /// For one pass over the games.
    pub fn originals(&self) -> Result<Originals> {
        Ok(Originals::new(match self {
            Self::Run(run) => stored_origins(&run.file(), &run.kept)?,
            Self::Files { .. } => vec![Origin::Unknown],
            Self::Played { origin, .. } => vec![*origin],
        }))
    }

    fn all_files(&self) -> &[(ListFile, GameFile)] {
        match self {
            Self::Run(_) | Self::Played { .. } => &[],
            Self::Files { files, .. } => files,
        }
    }

    /// `None` unless there are several.
    pub fn files(&self) -> Option<Vec<ListFile>> {
        let files = self.all_files().iter();
        (files.len() > 1).then(|| files.map(|(numbers, _)| numbers.clone()).collect())
    }

    /// `None` unless there are any.
    pub fn skipped_rows(&self) -> Option<SkippedRows> {
        let mut all = SkippedRows::default();
        for (_, file) in self.all_files() {
            all.count += file.skipped.count;
            all.first.extend(file.skipped.first.iter().cloned());
        }
        (all.count > 0).then_some(all)
    }

    pub fn visit_games(&self, mut visit: impl FnMut(SourceGame) -> Result<()>) -> Result<()> {
        if let Self::Run(run) = self {
            let mut games = run.reader()?;
            while let Some((number, record)) = games.next()? {
                let players = run.kept.players(number);
                visit(SourceGame {
                    number,
                    game: &record.game,
                    players: BySeat(players.0.each_ref().map(String::as_str)),
                })?;
            }
            return run.require_complete(&games);
        }
        if let Self::Played { games, players, .. } = self {
            let players = BySeat(players.0.each_ref().map(String::as_str));
            for (number, game) in (1..).zip(games) {
                interrupt::check()?;
                visit(SourceGame {
                    number,
                    game,
                    players,
                })?;
            }
        }
        for (numbers, file) in self.all_files() {
            file.visit(|named| {
                visit(SourceGame {
                    number: numbers.first_game - 1 + named.number,
                    game: &named.game,
                    players: BySeat::from_fn(|seat| match named.names[seat] {
                        "" => seat.name(),
                        name => name,
                    }),
                })
            })?;
        }
        Ok(())
    }

    pub fn require_at_most(&self, max_players: usize) -> Result<()> {
        let mut names = HashSet::new();
        for (_, file) in self.all_files() {
            file.visit(|named| {
                names.extend(named.names.0.map(String::from));
                require!(
                    names.len() <= max_players,
                    "the games have more than the limit of {} players; to take them by seat, add \
                     --columns south=,north=",
                    grouped(max_players as u64)
                );
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn overview(&self) -> Result<Overview> {
        let mut hash = Xxh3::new();
        let mut most_stones = 0;
        let skips_rows = self.skipped_rows().is_some();
        let has_own_names = matches!(self, Self::Files { .. });
        self.visit_games(|found| {
            let SourceGame { game, players, .. } = found;
            hash.update(&game.start().cells());
            hash.update(&[game.start().turn() as u8, game.opening_plies() as u8]);
            for played in game.moves() {
                hash.update(&[played.pit.number()]);
            }
            // Plain lists keep the fingerprint that they have in stored reviews.
            if has_own_names && (skips_rows || players.0 != Seat::BOTH.map(Seat::name)) {
                hash.update(format!("{} {:?}", found.number, players.0).as_bytes());
            }
            let first_choice = game.before(game.opening_plies());
            most_stones = most_stones.max(first_choice.rows().stones());
            Ok(())
        })?;
        Ok(Overview {
            fingerprint: hash.digest(),
            most_stones,
        })
    }
}

/// For a game that an earlier pass did not meet.
pub fn changed(game: u64) -> Error {
    bad_input!("game {game} changed while it was in use; start again")
}

/// A file that cannot be read counts as empty here, and is refused when its turn comes.
fn total_bytes(sources: &[Source]) -> u64 {
    let mut bytes = 0;
    for source in sources {
        if let Ok(metadata) = source.path.metadata() {
            bytes += metadata.len();
        }
    }
    bytes
}
