//! Finding the keys that an external player ignores, before games are spent on them.

use super::knob::{Knob, MIDDLE};
use super::settings::MaximiseCommand;
use crate::error::{Result, require};
use crate::job::{Runtime, sample};
use crate::player::{MoveChooser, Question};

const POSITIONS: usize = 600;

/// A key that the player's config declares is no slip, and may matter in rare positions.
pub fn refuse_idle_keys(command: &MaximiseCommand, runtime: &Runtime) -> Result<()> {
    let questions = sample::questions(&command.setup, POSITIONS)?;
    if questions.is_empty() {
        return Ok(());
    }
    let mut chooser = runtime.chooser()?;
    for knob in &command.knobs {
        if changes_a_move(command, knob, &questions, &mut chooser)? {
            continue;
        }
        let finding = format!(
            "{} makes the same moves in {} positions at both ends of the range of {}",
            command.player,
            questions.len(),
            knob.key
        );
        require!(
            knob.own_value.is_some(),
            "{finding}, so it seems not to know that key; spell it as the program does, or, if it \
             is right, declare it under the player's params in a config"
        );
        let warning = format!("{finding}; check that the program reads that parameter");
        runtime.progress().warn(&warning);
    }
    Ok(())
}

fn changes_a_move(
    command: &MaximiseCommand,
    knob: &Knob,
    questions: &[Question],
    chooser: &mut MoveChooser,
) -> Result<bool> {
    // At its own value, another key may switch this one off.
    let middling = command.player_at(&vec![MIDDLE; command.knobs.len()])?;
    let low = middling.with(&knob.key, &knob.value_at(0.0))?;
    let high = middling.with(&knob.key, &knob.value_at(1.0))?;
    chooser.begin_game();
    for question in questions {
        let mut choose = |player| chooser.choose(player, command.setup.rules, question);
        if choose(&low)?.pit != choose(&high)?.pit {
            return Ok(true);
        }
    }
    Ok(false)
}
