//! The constants with which the AVX2 kernel sows four pits at once.

use crate::game::Pits;

/// A batch has a group of lanes for each of this many moves.
pub const GROUPS: usize = 4;
/// A lane for each pit, and two spare.
const GROUP_LANES: usize = 8;
const LANES: usize = GROUPS * GROUP_LANES;

/// The pits in a row, which is also the store's place when counting from the mover's pit 1.
pub const PITS: u8 = 6;
/// The cells that a sowing goes round.
pub const LAP: u8 = 13;
/// Farther than any sowing reaches.
const NEVER: u8 = 100;

/// Constants for sowing four of a position's legal pits.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Batch {
    pub pit: [u8; LANES],
    /// How many stones reach each own pit; a whole lap for the sown pit itself.
    pub to_own: [u8; LANES],
    /// The same for the pit that faces it.
    pub to_facing: [u8; LANES],
    pub to_store: [u8; LANES],
}

impl Batch {
    const BLANK: Self = Self {
        pit: [0; LANES],
        to_own: [NEVER; LANES],
        to_facing: [NEVER; LANES],
        to_store: [0; LANES],
    };

    const fn set_group(&mut self, group: usize, pit: u8) {
        let mut target = 0;
        while target < GROUP_LANES as u8 {
            let lane = group * GROUP_LANES + target as usize;
            self.pit[lane] = pit;
            self.to_store[lane] = PITS - pit;
            if target < PITS {
                let facing_cell = 2 * PITS - target;
                self.to_own[lane] = (target + LAP - 1 - pit) % LAP + 1;
                self.to_facing[lane] = facing_cell - pit;
            }
            target += 1;
        }
    }
}

/// By set of legal pits. Spare groups repeat the first pit, which changes no maximum.
pub static BATCHES: [[Batch; 2]; Pits::SETS] = {
    let mut table = [[Batch::BLANK; 2]; Pits::SETS];
    let mut legal = 1;
    while legal < Pits::SETS {
        let mut unplaced = legal;
        let mut group = 0;
        while group < 2 * GROUPS {
            let pits = if unplaced == 0 { legal } else { unplaced };
            let lowest_pit = pits.trailing_zeros() as u8;
            table[legal][group / GROUPS].set_group(group % GROUPS, lowest_pit);
            // Clears the lowest set bit.
            unplaced &= unplaced.wrapping_sub(1);
            group += 1;
        }
        legal += 1;
    }
    table
};
