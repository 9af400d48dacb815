//! Which move the solver tries first.
//!
//! The best first move is not the strongest one but the one with the shortest proof: it takes
//! stones out of play and leaves the other side few replies. The weights were fitted to the
//! nodes searched in random positions with 38 to 40 stones.

use crate::game::{Pit, Row, Rows, Rules};

// A move that gives an extra turn.
const EXTRA_TURN: i32 = 300;
const EXTRA_TURN_PER_PIT: i32 = 4;

// Any other move, by what it does.
const PER_STONE_GAINED: i32 = 20;
const GAINS_SEVERAL: i32 = 6;
const PER_PIT: i32 = 2;
const PER_STONE_SOWN: i32 = 2;
const REACHES_OTHER_ROW: i32 = 16;

// And by what it leaves.
const PER_OWN_PROSPECT: i32 = 4;
const PER_REPLY: i32 = -20;
const PER_EXTRA_TURN_REPLY: i32 = -12;
const ANY_EXTRA_TURN_REPLY: i32 = 8;

/// From each pit, the stones that end in the store without a lap.
const STONES_TO_STORE: [u8; 6] = [6, 5, 4, 3, 2, 1];

/// How many pits hold just those stones.
#[inline]
fn extra_turns(row: Row) -> i32 {
    // Compares all pits at once: a byte becomes zero where they are equal.
    let differences = Row(row.0 ^ Row::from_pits(STONES_TO_STORE).0);
    Pit::ALL.len() as i32 - differences.occupied().len() as i32
}

/// The largest capture that the mover could make, were it to move again. It only orders moves, so
/// the default rules serve for all, and being constant they cost less.
#[inline(always)]
fn threat(rows: Rows) -> i32 {
    rows.own
        .occupied()
        .map(|pit| rows.play(pit, Rules::default()).captured)
        .max()
        .unwrap_or(0)
        .into()
}

/// The higher, the sooner the move is tried.
#[inline(always)]
pub fn promise(before: Rows, pit: Pit, rules: Rules) -> i32 {
    let step = before.play(pit, rules);
    let pit_index = pit.index() as i32;
    if step.ends_in_store() {
        return EXTRA_TURN + EXTRA_TURN_PER_PIT * pit_index;
    }
    let after = step.rows;
    let gain = i32::from(step.gain);
    let sown = i32::from(before.own.get(pit));
    let reaches_other_row = pit_index + sown > Pit::ALL.len() as i32;
    let own_prospects = after.own.occupied().len() as i32 + extra_turns(after.own) + threat(after);
    let replies = after.other.occupied().len() as i32;
    let extra_turn_replies = extra_turns(after.other);
    PER_STONE_GAINED * gain
        + GAINS_SEVERAL * i32::from(gain > 1)
        + after.balance()
        + PER_PIT * pit_index
        + PER_STONE_SOWN * sown
        + REACHES_OTHER_ROW * i32::from(reaches_other_row)
        + PER_OWN_PROSPECT * own_prospects
        + PER_REPLY * replies
        + PER_EXTRA_TURN_REPLY * extra_turn_replies
        + ANY_EXTRA_TURN_REPLY * extra_turn_replies.min(1)
}
