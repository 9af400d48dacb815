//! The games to review: a stored run, or files of move lists.

use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::arena::Opening;
use crate::error::{Result, require};
use crate::game::{BySeat, Game, Rules};
use crate::import;
use crate::settings::Source;
use crate::settings::commands::review::ReviewedGames;
use crate::store::StoredGames;

/// For all files together, since their games are held in memory.
const MAX_LIST_MIB: u64 = 64;
const MIB: u64 = 1 << 20;

pub enum GameSource {
    Run(Box<StoredGames>),
    /// These games may be unfinished, as when somebody resigned.
    Lists {
        games: Vec<Game>,
        files: Vec<ListFile>,
        rules: Rules,
    },
}

/// Which games came from a file.
#[derive(Clone, Serialize)]
pub struct ListFile {
    pub name: String,
    pub first_game: u64,
    pub last_game: u64,
}

/// What a first pass over the games finds.
pub struct Overview {
    pub fingerprint: String,
    /// In play before any chosen move.
    pub most_stones: u8,
}

impl GameSource {
    pub fn open(games: &ReviewedGames) -> Result<Self> {
        match games {
            ReviewedGames::Folder(path) => Ok(Self::Run(Box::new(StoredGames::open(path)?))),
            ReviewedGames::Lists { files, rules } => Self::read_lists(files, *rules),
        }
    }

    fn read_lists(sources: &[Source], rules: Rules) -> Result<Self> {
        // Reading a single file checks its size, with a message that names it.
        require!(
            sources.len() == 1 || total_bytes(sources) <= MAX_LIST_MIB * MIB,
            "together, the files are larger than the limit of {MAX_LIST_MIB} MiB; review fewer"
        );
        let mut games = Vec::new();
        let mut files = Vec::new();
        for source in sources {
            let parse = |line: &str| Opening::parse_line(line, rules);
            let listed = import::read_list(&source.path, MAX_LIST_MIB, parse)?;
            require!(
                listed.iter().any(|game| !game.moves().is_empty()),
                "{} holds no moves; write one game a line, as in 3+6 2+1 5",
                source.path.display()
            );
            files.push(ListFile {
                name: source.name.clone(),
                first_game: games.len() as u64 + 1,
                last_game: (games.len() + listed.len()) as u64,
            });
            games.extend(listed);
        }
        Ok(Self::Lists {
            games,
            files,
            rules,
        })
    }

    pub fn rules(&self) -> Rules {
        match self {
            Self::Run(run) => run.kept.setup.rules,
            Self::Lists { rules, .. } => *rules,
        }
    }

    /// `None` unless there are several.
    pub fn files(&self) -> Option<Vec<ListFile>> {
        match self {
            Self::Lists { files, .. } if files.len() > 1 => Some(files.clone()),
            _ => None,
        }
    }

    pub fn players(&self, number: u64) -> BySeat<String> {
        match self {
            Self::Run(run) => run.kept.players(number),
            Self::Lists { .. } => BySeat::from_fn(|seat| seat.to_string()),
        }
    }

    /// Shows each game to `visit`, with its number.
    pub fn visit_games(&self, mut visit: impl FnMut(u64, &Game) -> Result<()>) -> Result<()> {
        match self {
            Self::Lists { games, .. } => {
                for (number, game) in (1..).zip(games) {
                    visit(number, game)?;
                }
                Ok(())
            }
            Self::Run(run) => {
                let mut games = run.reader()?;
                while let Some((number, record)) = games.next()? {
                    visit(number, &record.game)?;
                }
                run.require_complete(&games)
            }
        }
    }

    pub fn overview(&self) -> Result<Overview> {
        let mut hash = Xxh3::new();
        let mut most_stones = 0;
        self.visit_games(|_, game| {
            hash.update(&game.start().cells());
            hash.update(&[game.start().turn() as u8, game.opening_plies() as u8]);
            for played in game.moves() {
                hash.update(&[played.pit.number()]);
            }
            let first_choice = game.before(game.opening_plies());
            most_stones = most_stones.max(first_choice.rows().stones());
            Ok(())
        })?;
        Ok(Overview {
            fingerprint: format!("{:016x}", hash.digest()),
            most_stones,
        })
    }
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
