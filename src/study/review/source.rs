//! The games to review: a stored run, or a file of move lists.

use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use crate::arena::Opening;
use crate::error::{Result, require};
use crate::game::{BySeat, Game, Rules};
use crate::store::StoredRun;
use crate::text;

const MAX_LIST_MIB: u64 = 64;

pub enum Source {
    Run(Box<StoredRun>),
    /// These games may be unfinished, as when somebody resigned.
    List(Vec<Game>),
}

impl Source {
    pub fn read_list(path: &Path, rules: Rules) -> Result<Self> {
        let games = text::read_list(path, MAX_LIST_MIB, |line| Opening::parse_line(line, rules))?;
        require!(
            games.iter().any(|game| !game.moves().is_empty()),
            "{} holds no moves; write one game a line, as in 3+6 2+1 5",
            path.display()
        );
        Ok(Self::List(games))
    }

    pub fn players(&self, number: u64) -> BySeat<String> {
        match self {
            Self::Run(run) => run.players(number),
            Self::List(_) => BySeat::from_fn(|seat| seat.to_string()),
        }
    }

    pub fn for_each(&self, mut visit: impl FnMut(u64, &Game) -> Result<()>) -> Result<()> {
        match self {
            Self::List(games) => (1..)
                .zip(games)
                .try_for_each(|(number, game)| visit(number, game)),
            Self::Run(run) => {
                let mut games = run.games()?;
                while let Some((number, record)) = games.next()? {
                    visit(number, &record.game)?;
                }
                run.require_complete(&games)
            }
        }
    }

    /// A hash of the games, and the most stones in play before any chosen move.
    pub fn survey(&self) -> Result<(String, u8)> {
        let (mut hash, mut most_stones) = (Xxh3::new(), 0);
        self.for_each(|_, game| {
            hash.update(&game.start().cells());
            hash.update(&[game.start().turn() as u8, game.opening_plies() as u8]);
            game.moves()
                .iter()
                .for_each(|played| hash.update(&[played.pit.number()]));
            most_stones = most_stones.max(game.before(game.opening_plies()).rows().stones());
            Ok(())
        })?;
        Ok((format!("{:016x}", hash.digest()), most_stones))
    }
}
