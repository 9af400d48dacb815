//! The game loops that time each move, which are the only ones that suit external players.

use super::setup::Setup;
use super::slot::GameSlot;
use crate::error::Result;
use crate::game::{BySeat, Rules, Seat};
use crate::player::{MoveChooser, Player, Question};

pub fn allow_side_by_side(
    chooser: &mut MoveChooser,
    rules: Rules,
    players: BySeat<&Player>,
) -> Result<bool> {
    for player in players.0 {
        if !chooser.conduct(player, rules)?.plays_side_by_side {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Finishes the games, which are on successive streams, and asks external players some moves again.
pub fn play_one_by_one(
    slots: &mut [GameSlot],
    chooser: &mut MoveChooser,
    setup: &Setup,
    players: BySeat<&Player>,
    first_stream: u64,
) -> Result<()> {
    for (slot, stream) in slots.iter_mut().zip(first_stream..) {
        chooser.begin_game();
        while !slot.position().is_over() {
            slot.play_timed(chooser, players)?;
        }
        for seat in Seat::BOTH {
            if players[seat].is_external() {
                slot.check_external(chooser, setup, (seat, players[seat]), stream)?;
            }
        }
    }
    Ok(())
}

/// The seats take turns, so that a thread never keeps more than one process busy.
pub fn play_side_by_side(
    slots: &mut [GameSlot],
    chooser: &mut MoveChooser,
    rules: Rules,
    players: BySeat<&Player>,
) -> Result<()> {
    while slots.iter().any(|it| !it.position().is_over()) {
        for seat in Seat::BOTH {
            let unfinished = slots.iter_mut().filter(|it| !it.position().is_over());
            let mut waiting = Vec::from_iter(unfinished.filter(|it| it.position().turn() == seat));
            if waiting.is_empty() {
                continue;
            }
            let questions: Vec<Question> =
                waiting.iter_mut().map(|it| it.next_question()).collect();
            let choices = chooser.choose_all(players[seat], rules, &questions)?;
            for (slot, choice) in waiting.into_iter().zip(choices) {
                slot.play_choice(choice);
            }
        }
    }
    Ok(())
}
