//! Which move the solver tries first.
//!
//! The best first move is not the strongest one but the one with the shortest proof. A small
//! network guesses which that is, from the board that the move leaves. It changes the work, and
//! never a value. `examples/fit_move_order.rs` makes its weights.

use crate::game::layout::PITS;
use crate::game::{Pit, Step};

/// The units of the one hidden layer.
pub const UNITS: usize = 32;
/// A weight is kept in these parts of one.
pub const WEIGHT_SCALE: i32 = 256;

/// A pit's stones and a move's gain are each one of this many inputs. The last also means "more".
const COUNTS: usize = 16;
/// The twelve pits, the gain, and the pit that was sown.
pub const ACTIVE_INPUTS: usize = 2 * PITS + 2;
const GAIN_INPUTS_START: usize = 2 * PITS * COUNTS;
const SOWN_INPUTS_START: usize = GAIN_INPUTS_START + COUNTS;
/// A weight for each unit: from each input, and last to the output.
pub const LAYER_ROWS: usize = SOWN_INPUTS_START + PITS + 1;
pub const OUTPUT_ROW: usize = LAYER_ROWS - 1;

/// One network for the moves that pass the turn, and one for those that keep it.
pub type Weights<T> = [[[T; UNITS]; LAYER_ROWS]; 2];

#[repr(align(64))]
pub struct MoveOrder(pub Weights<i16>);

pub static FITTED_ORDER: MoveOrder = MoveOrder::from_bytes(include_bytes!("order.weights"));

/// What the network is told of a move.
#[derive(Clone, Copy)]
pub struct MoveInputs {
    pub keeps_turn: bool,
    pub active: [usize; ACTIVE_INPUTS],
}

impl MoveInputs {
    #[inline(always)]
    pub fn new(pit: Pit, step: &Step) -> Self {
        let count = |stones: u8| usize::from(stones).min(COUNTS - 1);
        let mut active = [0; ACTIVE_INPUTS];
        for pit in Pit::ALL {
            let own = pit.index();
            let other = PITS + own;
            active[own] = own * COUNTS + count(step.rows.own.get(pit));
            active[other] = other * COUNTS + count(step.rows.other.get(pit));
        }
        active[2 * PITS] = GAIN_INPUTS_START + count(step.gain);
        active[2 * PITS + 1] = SOWN_INPUTS_START + pit.index();
        Self {
            keeps_turn: step.ends_in_store(),
            active,
        }
    }
}

impl MoveOrder {
    /// The weights in order, each with its low byte first.
    const fn from_bytes(bytes: &[u8; size_of::<Weights<i16>>()]) -> Self {
        let mut weights = [[[0; UNITS]; LAYER_ROWS]; 2];
        let in_order = weights.as_flattened_mut().as_flattened_mut();
        let mut index = 0;
        while index < in_order.len() {
            in_order[index] = i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
            index += 1;
        }
        Self(weights)
    }

    /// The higher, the sooner the move is tried. Whatever the weights, it is within 2^23 of zero.
    #[inline(always)]
    pub fn promise(&self, inputs: &MoveInputs) -> i32 {
        let rows = &self.0[usize::from(inputs.keeps_turn)];
        let mut units = [0i16; UNITS];
        for &input in &inputs.active {
            for (unit, weight) in units.iter_mut().zip(&rows[input]) {
                *unit = unit.wrapping_add(*weight);
            }
        }
        let mut output = 0i32;
        for (&unit, &weight) in units.iter().zip(&rows[OUTPUT_ROW]) {
            output = output.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        output >> WEIGHT_SCALE.ilog2()
    }
}
