//! Taking a sample of external players' moves, before their work begins.

use crate::arena::Setup;
use crate::error::{Error, Result};
use crate::player::Player;
use crate::store::Answer;
use crate::study::equipment::Equipment;
use crate::study::sample::{self, Question};

/// An edit that changes 4 % of a program's moves shows in 99 % of such samples.
const MOVES_PER_PROGRAM: usize = 120;
/// A sweep has one program with many parameters, and an edit may concern only some of them.
const VARIANTS_PER_PROGRAM: usize = 4;

/// The external ones of these players: for each program, a few from its first to its last.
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

/// A fault only cuts a player's sample short. The work itself reports it, with its game.
pub fn take_sample(
    programs: &[Vec<&Player>],
    setup: &Setup,
    equipment: &Equipment,
) -> Result<Vec<Answer>> {
    let questions = sample::questions(setup, MOVES_PER_PROGRAM)?;
    let progress = equipment.progress();
    progress.begin("moves", 0, (programs.len() * questions.len()) as u64);
    progress.status("taking a sample of the external players' moves");
    let mut answers = Vec::new();
    for variants in programs {
        for (place, player) in variants.iter().enumerate() {
            let share = questions.iter().skip(place).step_by(variants.len());
            match answer_all(player, share, setup, equipment, &mut answers) {
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(_) => break,
                Ok(()) => {}
            }
        }
    }
    progress.status("");
    Ok(answers)
}

/// In a process of its own, as when it is asked again, so that any state of its is the same.
fn answer_all<'a>(
    player: &Player,
    questions: impl Iterator<Item = &'a Question>,
    setup: &Setup,
    equipment: &Equipment,
    answers: &mut Vec<Answer>,
) -> Result<()> {
    let mut chooser = equipment.chooser()?;
    for &Question { position, draws } in questions {
        let choice = chooser.choose(player, position, setup.rules, &draws)?;
        equipment.progress().advance(1);
        answers.push(Answer {
            player: player.to_string(),
            position,
            draws,
            pit: choice.pit,
        });
    }
    Ok(())
}
