//! Asking a player again for its stored moves.

use std::path::Path;

use super::sampling::MOVES_PER_VARIANT;
use super::stored_moves::{self, StoredMoves};
use crate::error::{Result, bad_input};
use crate::game::{Pit, Rules};
use crate::job::runtime::Runtime;
use crate::player::{Player, State};

/// A player that changes a third of its moves would hardly have passed so many spot checks.
const GAMES_THAT_PROVE_REPEATING: u64 = 16;

/// The end of a refusal.
pub const WAYS_ON: &str = "Choose another --out, or replace that work with --force in place of \
     --resume. To go on unchecked, add --same-players; the result then says so";

pub enum Recall {
    Same,
    /// With the cause.
    Unknown(String),
}

/// Refuses a player that no longer makes the moves that it made for the work in `folder`.
pub fn recall(player: &Player, rules: Rules, folder: &Path, runtime: &Runtime) -> Result<Recall> {
    let result = runtime.stored_result(folder)?;
    let folder = folder.display();
    let conduct = runtime.chooser()?.conduct(player, rules)?;
    let stored = stored_moves::of_player(player, &result, conduct.may_keep_state())?;
    let ask = || {
        ask_again(player, rules, &stored, runtime)
            .map_err(|error| error.at(format!("asked again for its moves in {folder}")))
    };
    let pits = ask()?;
    let is_of_older_release = !result.settings().knows_loaded_files();
    if is_of_older_release && conduct.state >= State::Kept {
        return Ok(Recall::Unknown(format!(
            "{player} keeps state, which an earlier version let it carry from game to game in \
             {folder}"
        )));
    }

    let answers = stored.series.iter().flatten();
    let changes: Vec<_> = answers
        .zip(&pits)
        .filter(|(old, pit)| old.pit != **pit)
        .collect();
    let is_beyond_chance =
        stored.games >= GAMES_THAT_PROVE_REPEATING && 3 * changes.len() >= pits.len();
    let mut repeats_itself = !stored.was_unrepeatable;
    if repeats_itself && !changes.is_empty() && !is_beyond_chance {
        repeats_itself = conduct.is_reproducible() && ask()? == pits;
    }
    if !repeats_itself {
        let cause = format!("{player} has work in {folder} and does not repeat itself");
        return Ok(Recall::Unknown(cause));
    }
    let Some((old, new_pit)) = changes.first() else {
        // Otherwise its files are known to be the same.
        if is_of_older_release && stored.games == 0 && pits.len() < MOVES_PER_VARIANT {
            return Ok(Recall::Unknown(format!(
                "{folder} keeps too few moves of {player}"
            )));
        }
        return Ok(Recall::Same);
    };
    Err(bad_input!(
        "player {player} has changed since it played the work in {folder}: {} of {} stored moves \
         are different now. In {}, it played pit {}, and now plays pit {new_pit}. {WAYS_ON}",
        changes.len(),
        pits.len(),
        old.question.position,
        old.pit
    ))
}

/// In fresh processes.
fn ask_again(
    player: &Player,
    rules: Rules,
    stored: &StoredMoves,
    runtime: &Runtime,
) -> Result<Vec<Pit>> {
    let progress = runtime.progress();
    progress.begin("moves", 0, stored.series.iter().flatten().count() as u64);
    progress.status(&format!("asking {player} for its stored moves"));
    let mut chooser = runtime.chooser()?;
    let mut pits = Vec::new();
    for series in &stored.series {
        chooser.begin_game();
        for answer in series {
            pits.push(chooser.choose(player, rules, &answer.question)?.pit);
            progress.advance(1);
        }
    }
    progress.status("");
    Ok(pits)
}
