//! One game after another, with the log and the records.

use serde::Serialize;

use super::dialogue::Dialogue;
use super::record::Records;
use super::settings::PlayCommand;
use super::sitting::{PracticeGame, Sitting};
use crate::arena::Setup;
use crate::error::Result;
use crate::game::{BySeat, RuleKey};
use crate::import::{Content, GameFile, MAX_FILES_MIB, Notation, Reading, Spelling};
use crate::job::Runtime;
use crate::progress::Progress;
use crate::store::PlayLog;

#[derive(Serialize)]
pub struct Practice {
    pub games: Vec<PracticeGame>,
    pub log: String,
    #[serde(flatten)]
    pub records: Records,
}

pub fn play(command: &PlayCommand, runtime: &Runtime) -> Result<Practice> {
    let setup = Setup::plain(command.rules);
    // An external player is not probed for state, since a person can wait for its start.
    let built_in = [&command.level].into_iter().filter(|it| !it.is_external());
    let plan = runtime.plan_arena(&setup, built_in, 0)?;
    let log = PlayLog::open(&command.log, command.rules, MAX_FILES_MIB)?;
    let level = command.level.to_string();
    let mut records = Records::new(command.name.clone(), level.clone());
    let mut logged_games = 0;
    if !log.is_empty() {
        logged_games = recall(command, &mut records, runtime.progress())?;
    }
    let arena = plan.start()?;
    let mut chooser = arena.uncached_chooser();
    let mut dialogue = Dialogue::new(&*runtime.user.terminal);

    let players = BySeat::seated(command.name.as_str(), command.seat, &level);
    let mut seed = command.seed.unwrap_or(logged_games + 1);
    let mut games = Vec::new();
    loop {
        let mut sitting = Sitting::new(command, seed, games.len() as u64 + 1);
        if command.level.restarts() != Some(false) {
            chooser = arena.uncached_chooser();
        }
        sitting.play(&mut chooser, &mut dialogue)?;
        games.push(sitting.summary());
        if !sitting.game.position().is_over() {
            break;
        }
        log.add(&sitting.as_logged(players))?;
        records.add(&sitting.game, players);
        if !dialogue.wants_another(&records)? {
            break;
        }
        seed = seed.wrapping_add(1);
    }
    Ok(Practice {
        games,
        log: command.log.display().to_string(),
        records,
    })
}

/// Adds the log's games to the records, and gives its number of rows.
fn recall(command: &PlayCommand, records: &mut Records, progress: &dyn Progress) -> Result<u64> {
    let reading = Reading {
        spelling: Spelling {
            notation: Some(Notation::Pits),
            rules: command.rules,
        },
        named_rules: RuleKey::ALL.into(),
        skips_bad_rows: true,
        ..Reading::default()
    };
    let file = GameFile::open(
        &command.log,
        MAX_FILES_MIB,
        &reading,
        Content::Games,
        progress,
    )?;
    file.visit(|named| {
        records.add(&named.game, named.names);
        Ok(())
    })?;
    Ok(file.rows)
}
