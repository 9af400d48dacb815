//! Finding the keys that an external player ignores, before games are spent on them.

use crate::error::{Result, require};
use crate::player::{MoveChooser, Question};
use crate::settings::commands::maximise::MaximiseTask;
use crate::settings::{Knob, MIDDLE};
use crate::study::equipment::Equipment;
use crate::study::sample;

const POSITIONS: usize = 600;

/// A key that the player's config declares is no slip, and may matter in rare positions.
pub fn refuse_idle_keys(task: &MaximiseTask, equipment: &Equipment) -> Result<()> {
    let questions = sample::questions(&task.setup, POSITIONS)?;
    if questions.is_empty() {
        return Ok(());
    }
    let mut chooser = equipment.chooser()?;
    for knob in &task.knobs {
        if changes_a_move(task, knob, &questions, &mut chooser)? {
            continue;
        }
        let finding = format!(
            "{} makes the same moves in {} positions at both ends of the range of {}",
            task.player,
            questions.len(),
            knob.key
        );
        require!(
            knob.own_value.is_some(),
            "{finding}, so it seems not to know that key; spell it as the program does, or, if it \
             is right, declare it under the player's params in a config"
        );
        let warning = format!("{finding}; check that the program reads that parameter");
        equipment.progress().warn(&warning);
    }
    Ok(())
}

fn changes_a_move(
    task: &MaximiseTask,
    knob: &Knob,
    questions: &[Question],
    chooser: &mut MoveChooser,
) -> Result<bool> {
    // At its own value, another key may switch this one off.
    let middling = task.player_at(&vec![MIDDLE; task.knobs.len()])?;
    let low = middling.with(&knob.key, &knob.value_at(0.0))?;
    let high = middling.with(&knob.key, &knob.value_at(1.0))?;
    chooser.begin_game();
    for question in questions {
        let mut choose = |player| chooser.choose(player, task.setup.rules, question);
        if choose(&low)?.pit != choose(&high)?.pit {
            return Ok(true);
        }
    }
    Ok(false)
}
