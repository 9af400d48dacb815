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
/// State that builds up slowly shows when an old process is held against a fresh one.
const FIRST_LATE_REPLAY: u64 = 64;

/// `asked` gives all its requests and moves in the finished game on this stream.
pub fn repeats_itself(
    chooser: &mut MoveChooser,
    player: &Player,
    rules: Rules,
    stream: u64,
    asked: impl FnOnce() -> Vec<(Question, Pit)>,
) -> Result<bool> {
    let keeps_state = chooser.conduct(player, rules)?.may_keep_state();
    let is_replayed = if keeps_state {
        stream <= ALWAYS_REPLAYED_GAMES || stream.is_multiple_of(REPLAY_INTERVAL)
    } else {
        stream >= FIRST_LATE_REPLAY && 4u64.pow(stream.ilog(4)) == stream
    };
    if is_replayed {
        let (questions, pits): (Vec<Question>, Vec<Pit>) = asked().into_iter().unzip();
        return Ok(chooser.choose_afresh(player, rules, &questions)? == pits);
    }
    if keeps_state || stream > ALWAYS_CHECKED_GAMES && !stream.is_multiple_of(CHECK_INTERVAL) {
        return Ok(true);
    }
    let choices = asked().into_iter().filter(|(it, _)| it.is_choice());
    // A hash of the draw picks a move at random, with no lean towards any pit.
    let picked = choices.min_by_key(|(question, _)| question.draws.0[0].reverse_bits());
    let Some((question, pit)) = picked else {
        return Ok(true);
    };
    Ok(chooser.choose(player, rules, &question)?.pit == pit)
}
