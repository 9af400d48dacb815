//! Which move the solver tries first.
//!
//! The best first move is not the strongest one but the one with the shortest proof: it takes
//! stones out of play and leaves the other side few replies. The weights were fitted to the
//! nodes searched in random positions with 38 to 40 stones.

use crate::game::{Pit, Row, Rows, Rules};

/// The pits whose last stone would reach the store, without a lap.
#[inline]
fn extra_turns(row: Row) -> i32 {
    6 - Row(row.0 ^ Row::from_pits([6, 5, 4, 3, 2, 1]).0)
        .occupied()
        .len() as i32
}

/// The largest capture that the mover could make, were it to move again.
#[inline(always)]
fn threat(rows: Rows) -> i32 {
    rows.own
        .occupied()
        .map(|pit| rows.play(pit, Rules::default()).captured)
        .max()
        .unwrap_or(0)
        .into()
}

#[inline(always)]
pub fn promise(before: Rows, pit: Pit, rules: Rules) -> i32 {
    let step = before.play(pit, rules);
    if step.ends_in_store() {
        return 300 + 4 * pit.index() as i32;
    }
    let (after, place, sown) = (
        step.rows,
        pit.index() as i32,
        i32::from(before.own.get(pit)),
    );
    let (gain, their_extra_turns) = (i32::from(step.gain), extra_turns(after.other));
    20 * gain
        + 6 * i32::from(gain > 1)
        + after.balance()
        + 2 * place
        + 2 * sown
        + 16 * i32::from(place + sown > 6)
        + 4 * (after.own.occupied().len() as i32 + extra_turns(after.own) + threat(after))
        - 20 * after.other.occupied().len() as i32
        - 12 * their_extra_turns
        + 8 * their_extra_turns.min(1)
}
