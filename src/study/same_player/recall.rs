//! Asking a player again for its stored moves.

use std::path::Path;

use super::sampling::MOVES_PER_VARIANT;
use super::stored_moves;
use crate::error::{Result, bad_input};
use crate::game::{Pit, Rules};
use crate::player::Player;
use crate::settings::SAME_PLAYERS;
use crate::store::Answer;
use crate::study::equipment::Equipment;

/// A player that changes a third of its moves would hardly have passed so many spot checks.
const GAMES_THAT_PROVE_REPEATING: u64 = 16;

/// Refuses a player that no longer makes the moves that it made for the work in `folder`, and
/// warns where that cannot be known.
pub fn require_unchanged(
    player: &Player,
    rules: Rules,
    folder: &Path,
    equipment: &Equipment,
) -> Result<()> {
    let stored = stored_moves::of_player(player, folder)?;
    let answers = &stored.answers;
    let cannot_tell = |cause: &str| {
        equipment.progress().warn(&format!(
            "{cause}, so we cannot check that it is still the player that played there; list its \
             files in its table, so that an edit shows"
        ));
    };
    let folder = folder.display();
    if answers.is_empty() {
        cannot_tell(&format!("{folder} keeps no moves of {player}"));
        return Ok(());
    }

    let ask = |answers: Vec<&Answer>| {
        ask_again(player, rules, &answers, equipment)
            .map_err(|error| error.at(format!("asked again for its moves in {folder}")))
    };
    let pits = ask(answers.iter().collect())?;
    let mut changes: Vec<(&Answer, &Pit)> = answers.iter().zip(&pits).collect();
    changes.retain(|(old, new_pit)| old.pit != **new_pit);
    let is_beyond_chance =
        stored.games >= GAMES_THAT_PROVE_REPEATING && 3 * changes.len() >= answers.len();
    let mut repeats_itself = !stored.was_unrepeatable;
    if repeats_itself && !changes.is_empty() && !is_beyond_chance {
        // In another order, so that a player that keeps state shows too.
        let backwards = ask(answers.iter().rev().collect())?;
        repeats_itself = backwards.iter().rev().eq(&pits);
    }
    if !repeats_itself {
        cannot_tell(&format!(
            "{player} has work in {folder} and does not repeat itself"
        ));
        return Ok(());
    }
    let Some((old, new_pit)) = changes.first() else {
        if stored.games == 0 && answers.len() < MOVES_PER_VARIANT {
            cannot_tell(&format!("{folder} keeps too few moves of {player}"));
        }
        return Ok(());
    };
    Err(bad_input!(
        "player {player} has changed since it played the work in {folder}: {} of {} stored moves \
         are different now. In {}, it played pit {}, and now plays pit {new_pit}. Choose another \
         --out, or replace that work with --force in place of --resume. With a files list in its \
         table, each version gets a folder of its own. If it was not edited, it may keep state \
         between moves, such as a transposition table; then add --{}",
        changes.len(),
        answers.len(),
        old.position,
        old.pit,
        SAME_PLAYERS.name()
    ))
}

pub fn warn_of_trust(player: &Player, folder: &Path, equipment: &Equipment) {
    equipment.progress().warn(&format!(
        "with --{}, {player} is not asked for its moves in {}; if it was edited, this result may \
         mix two players, and nothing in it will say so",
        SAME_PLAYERS.name(),
        folder.display()
    ));
}

/// In a fresh process.
fn ask_again(
    player: &Player,
    rules: Rules,
    answers: &[&Answer],
    equipment: &Equipment,
) -> Result<Vec<Pit>> {
    let progress = equipment.progress();
    progress.begin("moves", 0, answers.len() as u64);
    progress.status(&format!("asking {player} for its stored moves"));
    let mut chooser = equipment.chooser()?;
    let mut pits = Vec::new();
    for answer in answers {
        let choice = chooser.choose(player, answer.position, rules, &answer.draws)?;
        pits.push(choice.pit);
        progress.advance(1);
    }
    progress.status("");
    Ok(pits)
}
