//! Asking an external player again during the work, to see whether it repeats itself.

use crate::error::Result;
use crate::game::{Pit, Rules};
use crate::player::{MoveChooser, Player, Question};

/// Without state, it is asked one move again in each of the first games, and then now and then.
const ALWAYS_CHECKED_GAMES: u64 = 32;
const CHECK_INTERVAL: u64 = 4;
/// With state, only a whole game can be asked again, which costs more.
const ALWAYS_REPLAYED_GAMES: u64 = 2;
const REPLAY_INTERVAL: u64 = 16;
/// So often it also gets a move of its probe. State that builds up slowly shows only there.
const KNOWN_MOVE_INTERVAL: u64 = 8;

/// `asked` gives all its requests and moves in the finished game on this stream.
pub fn repeats_itself(
    chooser: &mut MoveChooser,
    player: &Player,
    rules: Rules,
    stream: u64,
    asked: impl FnOnce() -> Vec<(Question, Pit)>,
) -> Result<bool> {
    if player.is_timed() {
        // Nothing claims that it does.
        return Ok(true);
    }
    let repeats = ask_again(chooser, player, rules, stream, asked)?;
    if !repeats {
        chooser.note_stray(player)?;
    }
    Ok(repeats)
}

fn ask_again(
    chooser: &mut MoveChooser,
    player: &Player,
    rules: Rules,
    stream: u64,
    asked: impl FnOnce() -> Vec<(Question, Pit)>,
) -> Result<bool> {
    if chooser.conduct(player, rules)?.may_keep_state() {
        if stream > ALWAYS_REPLAYED_GAMES && !stream.is_multiple_of(REPLAY_INTERVAL) {
            return Ok(true);
        }
        let (questions, pits): (Vec<Question>, Vec<Pit>) = asked().into_iter().unzip();
        return Ok(chooser.choose_afresh(player, rules, &questions)? == pits);
    }
    if stream > ALWAYS_CHECKED_GAMES && !stream.is_multiple_of(CHECK_INTERVAL) {
        return Ok(true);
    }
    let choices = asked().into_iter().filter(|(it, _)| it.is_choice());
    // A hash of the draw picks a move at random, with no lean towards any pit.
    let Some(picked) = choices.min_by_key(|(question, _)| question.draws.0[0].reverse_bits())
    else {
        return Ok(true);
    };
    let seat = picked.0.position.turn();
    let mut moves = vec![picked];
    if stream.is_multiple_of(KNOWN_MOVE_INTERVAL) {
        moves.extend(chooser.known_move(player, rules, seat, stream / KNOWN_MOVE_INTERVAL)?);
    }
    for (question, pit) in moves {
        if chooser.choose(player, rules, &question)?.pit != pit {
            return Ok(false);
        }
    }
    Ok(true)
}
