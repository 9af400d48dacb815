//! `replay`

use std::path::Path;

use crate::cli::flags::{self, value};
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, bad_input};
use crate::report::pages::game;
use crate::store::{StoredRun, read_grades};
use crate::text;

pub const SPEC: Spec = Spec {
    name: "replay",
    about: "Draw a stored game board by board",
    examples: &["reports/strategy-page --game 3"],
    operands: Operands::Other("DIR", "The folder of a run or a compare", 1),
    own_flags: &[value("game", "N", "The game's number [default: the first]")],
    groups: &[&[flags::CONSOLE]],
    run,
};

fn run(invocation: &Invocation) -> Result<Exit> {
    let path = Path::new(invocation.operands.first().ok_or_else(|| {
        bad_input!("name the folder of a run, as in: kalah-lab replay DIR --game 3")
    })?);
    let run = StoredRun::open(path)?;
    let (mut games, range) = (run.games()?, run.game_range()?);
    let number = invocation
        .config
        .get("game", |text| {
            text::integer(text, range.start + 1..=range.end)
        })?
        .unwrap_or(range.start + 1);
    games.skip_to(number)?;
    let last = games.next_number() - 1;
    let (_, record) = games.next()?.ok_or_else(|| {
        bad_input!(
            "{} has no game {number}: its games end at {last}; choose an earlier --game",
            path.display()
        )
    })?;
    let (players, grades) = (
        run.players(number),
        read_grades(path, number, &record.game)?,
    );
    invocation.show(
        &game::replay_json(number, &record.game, &players, &grades),
        || game::replay(number, &record.game, &players, &grades),
    )?;
    Ok(Exit::Done)
}
