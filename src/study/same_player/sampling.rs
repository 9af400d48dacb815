//! Taking a sample of external players' moves, before their work begins.

use crate::arena::Setup;
use crate::error::{Error, Result};
use crate::game::BySeat;
use crate::player::Player;
use crate::store::Answer;
use crate::study::equipment::Equipment;
use crate::study::sample::{self, Question};

/// An edit that changes 4 % of a program's moves shows in 99 % of such samples.
const MOVES_PER_PROGRAM: usize = 120;
/// One program may play with many sets of parameters, and an edit may concern only one of them.
/// This covers any ladder.
const VARIANTS_PER_PROGRAM: usize = 32;
/// With fewer, a sample says little.
pub const MOVES_PER_VARIANT: usize = 30;

/// The external ones of these players: for each program, up to a limit, from its first to its last.
pub fn representatives<'a>(players: &[&'a Player]) -> Vec<Vec<&'a Player>> {
    let mut programs: Vec<Vec<&Player>> = Vec::new();
    for &player in players {
        let Some(external) = player.as_external() else {
            continue;
        };
        let has_its_program = |variants: &&mut Vec<&Player>| {
            let first = variants[0].as_external();
            first.is_some_and(|first| first.shares_program_with(external))
        };
        match programs.iter_mut().find(has_its_program) {
            Some(variants) => variants.push(player),
            None => programs.push(vec![player]),
        }
    }
    programs.iter().map(|variants| spread(variants)).collect()
}

fn spread<'a>(variants: &[&'a Player]) -> Vec<&'a Player> {
    let last = variants.len() - 1;
    let place = |step: usize| step * last / (VARIANTS_PER_PROGRAM - 1);
    let mut chosen: Vec<&Player> = (0..VARIANTS_PER_PROGRAM)
        .map(|step| variants[place(step)])
        .collect();
    chosen.dedup();
    chosen
}

pub fn take_sample(
    programs: &[Vec<&Player>],
    setup: &Setup,
    equipment: &Equipment,
) -> Result<Vec<Answer>> {
    let size = |variants: &Vec<&Player>| MOVES_PER_PROGRAM.max(MOVES_PER_VARIANT * variants.len());
    let progress = equipment.progress();
    progress.begin("moves", 0, programs.iter().map(size).sum::<usize>() as u64);
    progress.status("taking a sample of the external players' moves");
    let mut answers = Vec::new();
    for variants in programs {
        let questions = sample::questions(setup, size(variants))?;
        for (place, player) in variants.iter().enumerate() {
            let share = questions.iter().skip(place).step_by(variants.len());
            let own_answers = answer_all(player, share, setup, equipment)?;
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

/// In a process of its own, as when it is asked again, so that any state of its is the same.
/// A fault ends only the questions for that seat, which the player may never have to take. If it
/// does have to, the work itself reports the fault, with its game.
fn answer_all<'a>(
    player: &Player,
    questions: impl Iterator<Item = &'a Question>,
    setup: &Setup,
    equipment: &Equipment,
) -> Result<Vec<Answer>> {
    let mut chooser = equipment.chooser()?;
    let mut has_failed = BySeat([false; 2]);
    let mut answers = Vec::new();
    for &Question { position, draws } in questions {
        equipment.progress().advance(1);
        if has_failed[position.turn()] {
            continue;
        }
        match chooser.choose(player, position, setup.rules, &draws) {
            Ok(choice) => answers.push(Answer {
                player: player.to_string(),
                position,
                draws,
                pit: choice.pit,
            }),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(_) => {
                has_failed[position.turn()] = true;
                chooser = equipment.chooser()?;
            }
        }
    }
    Ok(answers)
}
