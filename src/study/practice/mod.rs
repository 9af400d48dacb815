//! A person's games against a player, in the terminal.

mod dialogue;
mod record;
mod sitting;

use serde::Serialize;

use self::dialogue::Dialogue;
pub use self::dialogue::{Event, Narrator};
pub use self::record::{Record, Records};
use self::sitting::{PracticeGame, Sitting};
use super::equipment::Equipment;
use crate::arena::Setup;
use crate::error::Result;
use crate::game::BySeat;
use crate::import::{Content, GameFile, MAX_FILES_MIB, Notation, Reading, Spelling};
use crate::progress::Progress;
use crate::settings::commands::play::PlayTask;
use crate::store::PlayLog;

#[derive(Serialize)]
pub struct Practice {
    pub games: Vec<PracticeGame>,
    pub log: String,
    #[serde(flatten)]
    pub records: Records,
}

pub fn play(
    task: &PlayTask,
    equipment: &Equipment,
    terminal: &dyn Progress,
    narrate: Narrator,
) -> Result<Practice> {
    let setup = Setup::plain(task.rules);
    // An external player is not probed for state, since a person can wait for its start.
    let built_in = [&task.level].into_iter().filter(|it| !it.is_external());
    let plan = equipment.plan_arena(&setup, built_in, 0)?;
    let log = PlayLog::open(&task.log, task.rules, MAX_FILES_MIB)?;
    let level = task.level.to_string();
    let mut records = Records::new(task.name.clone(), level.clone());
    let mut logged_games = 0;
    if !log.is_empty() {
        logged_games = recall(task, &mut records, terminal)?;
    }
    let arena = plan.start()?;
    let mut chooser = arena.uncached_chooser();
    let mut dialogue = Dialogue::new(terminal, narrate);

    let players = BySeat::seated(task.name.as_str(), task.seat, &level);
    let mut seed = task.seed.unwrap_or(logged_games + 1);
    let mut games = Vec::new();
    loop {
        let mut sitting = Sitting::new(task, seed, games.len() as u64 + 1);
        if task.level.restarts() != Some(false) {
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
        log: task.log.display().to_string(),
        records,
    })
}

/// Adds the log's games to the records, and gives its number of rows.
fn recall(task: &PlayTask, records: &mut Records, progress: &dyn Progress) -> Result<u64> {
    let reading = Reading {
        spelling: Spelling {
            notation: Some(Notation::Pits),
            rules: task.rules,
        },
        names_capture: true,
        skips_bad_rows: true,
        ..Reading::default()
    };
    let file = GameFile::open(&task.log, MAX_FILES_MIB, &reading, Content::Games, progress)?;
    file.visit(|named| {
        records.add(&named.game, named.names);
        Ok(())
    })?;
    Ok(file.rows)
}
