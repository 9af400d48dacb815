//! Taking a sample of external players' moves, before their work begins.

use crate::arena::Setup;
use crate::error::{Error, Result};
use crate::game::BySeat;
use crate::job::runtime::Runtime;
use crate::job::sample;
use crate::player::{Player, Question};
use crate::store::Answer;

/// An edit that changes 4 % of a program's moves shows in 99 % of such samples.
const MOVES_PER_PROGRAM: usize = 120;
/// With fewer, a sample says little.
pub const MOVES_PER_VARIANT: usize = 30;

pub fn take_sample(
    programs: &[Vec<&Player>],
    setup: &Setup,
    runtime: &Runtime,
) -> Result<Vec<Answer>> {
    let size = |variants: &Vec<&Player>| MOVES_PER_PROGRAM.max(MOVES_PER_VARIANT * variants.len());
    let progress = runtime.progress();
    progress.begin("moves", 0, programs.iter().map(size).sum::<usize>() as u64);
    progress.status("taking a sample of the external players' moves");
    let mut answers = Vec::new();
    for variants in programs {
        let questions = sample::questions(setup, size(variants))?;
        for (place, player) in variants.iter().enumerate() {
            let share = questions.iter().skip(place).step_by(variants.len());
            let own_answers = answer_all(player, share, setup, runtime)?;
            if own_answers.is_empty() {
                // It would fail as slowly with each of its other parameters.
                break;
            }
            answers.extend(own_answers);
        }
    }
    progress.status("");
    Ok(answers)
}

/// In processes of its own, as when it is asked again, so that any state of its is the same.
/// A fault ends only the questions for that seat, which the player may never have to take. If it
/// does have to, the work itself reports the fault, with its game.
fn answer_all<'a>(
    player: &Player,
    questions: impl Iterator<Item = &'a Question>,
    setup: &Setup,
    runtime: &Runtime,
) -> Result<Vec<Answer>> {
    let mut chooser = runtime.chooser()?;
    let mut has_failed = BySeat([false; 2]);
    let mut answers = Vec::new();
    for question in questions {
        let position = question.position;
        runtime.progress().advance(1);
        if has_failed[position.turn()] {
            continue;
        }
        match chooser.choose(player, setup.rules, question) {
            Ok(choice) => answers.push(Answer {
                player: player.to_string(),
                question: question.clone(),
                pit: choice.pit,
            }),
            Err(Error::Failed(_)) => has_failed[position.turn()] = true,
            Err(error) => return Err(error),
        }
    }
    Ok(answers)
}
