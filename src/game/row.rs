//! One side's six pits in a word, and sowing them.
//!
//! No pit holds 128 stones, nor does the whole board, so arithmetic on the word treats all pits at
//! once and never carries from one into the next.

use super::layout::{LAP, PITS, STORE};
use super::{HouseRule, Pit, Pits, Rules};

/// Six pits, a byte each, pit 1 lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub u64);

/// The bits of the word above pit 6.
const SPARE_BITS: u32 = u64::BITS - Row::BITS;
const ONE_IN_EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ONE_IN_EACH_PIT: u64 = ONE_IN_EACH_BYTE >> SPARE_BITS;
const HIGH_BIT_OF_EACH_PIT: u64 = 0x80 * ONE_IN_EACH_PIT;
/// A product with this has the high bit of each byte, in order, in its top byte.
const GATHER_HIGH_BITS: u64 = 0x0002_0408_1020_4081;

impl Row {
    /// The low bits of the word that the pits fill.
    pub const BITS: u32 = PITS as u32 * u8::BITS;

    pub const fn from_pits([a, b, c, d, e, f]: [u8; PITS]) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
    }

    #[inline]
    pub fn pits(self) -> [u8; PITS] {
        Pit::ALL.map(|pit| self.get(pit))
    }

    #[inline]
    pub fn get(self, pit: Pit) -> u8 {
        (self.0 >> (8 * pit.index())) as u8
    }

    #[inline]
    pub fn stones(self) -> u8 {
        // One multiplication leaves in each byte the sum of the pits up to it.
        let running_sums = self.0.wrapping_mul(ONE_IN_EACH_PIT);
        (running_sums >> (Self::BITS - u8::BITS)) as u8
    }

    #[inline]
    pub fn occupied(self) -> Pits {
        let gathered = self.high_bits_above(0).wrapping_mul(GATHER_HIGH_BITS);
        Pits::from_bits((gathered >> (u64::BITS - u8::BITS)) as u8)
    }

    /// How many steps its stones are from pit 6. A move that stays within the row lowers it.
    pub fn distance(self) -> u32 {
        (0..PITS as u32)
            .rev()
            .zip(self.pits())
            .map(|(steps, stones)| steps * u32::from(stones))
            .sum()
    }

    /// Whether some pit holds more than `stones`.
    #[inline]
    pub fn any_above(self, stones: u8) -> bool {
        self.high_bits_above(stones) != 0
    }

    /// The high bit of each pit with more than `stones`: the sum carries into it in just those.
    #[inline(always)]
    fn high_bits_above(self, stones: u8) -> u64 {
        (self.0 + u64::from(0x7f - stones) * ONE_IN_EACH_PIT) & HIGH_BIT_OF_EACH_PIT
    }

    /// Sows `pit`, with no regard to captures.
    #[inline]
    pub fn sow(self, pit: Pit, rules: Rules) -> Sown {
        let stones = usize::from(self.get(pit));
        let sowings = &SOWINGS[usize::from(rules.has(HouseRule::SkipOrigin))];
        let sown = sowings[stones % PADDED_STONES][pit.index() % PADDED_PITS];
        Sown {
            own: Self(self.0.wrapping_add(sown.own.0)),
            ..sown
        }
    }
}

/// What sowing a pit does before any capture. Aligned so that none straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Sown {
    pub own: Row,
    /// The stones dropped in the other row.
    pub across: Row,
    /// The byte of the own pit that got the last stone, or else a byte that no pit has.
    pub(super) landing_mask: u64,
    pub stored: u8,
    /// Counted from the mover's pit 1: 0-5 own pits, 6 the store, 7-12 the other row.
    pub landing: u8,
}

impl Sown {
    #[inline]
    pub fn ends_in_store(&self) -> bool {
        self.landing == STORE as u8
    }

    /// Whether the last stone fell into an own empty pit, which now holds exactly one.
    #[inline]
    pub fn ends_alone(&self) -> bool {
        self.own.0 & self.landing_mask == self.landing_mask & ONE_IN_EACH_BYTE
    }

    /// The byte of the other row that faces the landing pit. The rows run opposite ways.
    #[inline]
    pub(super) fn facing_mask(&self) -> u64 {
        self.landing_mask.swap_bytes() >> SPARE_BITS
    }
}

// Powers of two, so that remainders replace the bounds checks.
const PADDED_STONES: usize = 128;
const PADDED_PITS: usize = 8;

/// By stones and pit. Here `own` is what a sowing adds to the row, with a wrap-around that empties
/// the sown pit.
type Sowings = [[Sown; PADDED_PITS]; PADDED_STONES];

/// With the usual laps, and with those that skip the emptied pit.
static SOWINGS: [Sowings; 2] = [sowings(LAP), sowings(LAP - 1)];

/// A `lap` that is one cell short ends just before the emptied pit, and begins again after it.
const fn sowings(lap: usize) -> Sowings {
    let nothing = Sown {
        own: Row(0),
        across: Row(0),
        landing_mask: 0,
        stored: 0,
        landing: 0,
    };
    let mut table = [[nothing; PADDED_PITS]; PADDED_STONES];
    let mut stones = 1;
    while stones < PADDED_STONES {
        let mut pit = 0;
        while pit < PITS {
            let landing = (pit + 1 + (stones - 1) % lap) % LAP;
            table[stones][pit] = with_one_more_stone(table[stones - 1][pit], pit, landing);
            pit += 1;
        }
        stones += 1;
    }
    table
}

/// Extends an entry of [`SOWINGS`] by a stone that goes from `pit` to `landing`.
const fn with_one_more_stone(mut sown: Sown, pit: usize, landing: usize) -> Sown {
    const BYTE_OF_NO_PIT: usize = 7;

    sown.own.0 = sown.own.0.wrapping_sub(1 << (8 * pit));
    match landing {
        0..STORE => sown.own.0 = sown.own.0.wrapping_add(1 << (8 * landing)),
        STORE => sown.stored += 1,
        _ => sown.across.0 += 1 << (8 * (landing - STORE - 1)),
    }
    let landing_byte = if landing < STORE {
        landing
    } else {
        BYTE_OF_NO_PIT
    };
    sown.landing_mask = 0xff << (8 * landing_byte);
    sown.landing = landing as u8;
    sown
}
