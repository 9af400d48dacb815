//! The twelve pits as the mover sees them, and the rules of a move.

use std::hint::select_unpredictable as select;

use super::{Pit, Pits, Rules};

/// Six pits, a byte each, pit 1 lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub u64);

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const EACH_PIT: u64 = EACH_BYTE >> 16;

impl Row {
    pub fn from_pits([a, b, c, d, e, f]: [u8; 6]) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
    }

    #[inline]
    pub fn pits(self) -> [u8; 6] {
        Pit::ALL.map(|pit| self.get(pit))
    }

    #[inline]
    pub fn get(self, pit: Pit) -> u8 {
        (self.0 >> (8 * pit.index())) as u8
    }

    #[inline]
    pub fn stones(self) -> u8 {
        (self.0.wrapping_mul(EACH_PIT) >> 40) as u8
    }

    #[inline]
    pub fn occupied(self) -> Pits {
        let high_bits = (self.0 + 0x7f * EACH_PIT) & (0x80 * EACH_PIT);
        Pits::from_bits((high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8)
    }

    /// How many steps its stones are from pit 6. A move that stays within the row lowers it.
    pub fn distance(self) -> u32 {
        (0..6)
            .rev()
            .zip(self.pits())
            .map(|(steps, stones)| steps * u32::from(stones))
            .sum()
    }

    /// Whether some pit holds more than `stones`.
    #[inline]
    pub fn any_above(self, stones: u8) -> bool {
        (self.0 + u64::from(0x7f - stones) * EACH_PIT) & (0x80 * EACH_PIT) != 0
    }

    /// Sows `pit`, with no regard to captures.
    #[inline]
    pub fn sow(self, pit: Pit) -> Sown {
        let sown = SOWINGS[usize::from(self.get(pit) % 128)][pit.index() % 8];
        Sown {
            own: Self(self.0.wrapping_add(sown.own.0)),
            ..sown
        }
    }
}

/// What sowing a pit does before any capture.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Sown {
    pub own: Row,
    /// The stones dropped in the other row.
    pub across: Row,
    /// The byte of the own pit that got the last stone, or else a byte that no pit has.
    landing_pit: u64,
    pub stored: u8,
    /// Counted from the mover's pit 1: 0-5 own pits, 6 the store, 7-12 the other row.
    pub landing: u8,
}

impl Sown {
    #[inline]
    pub fn ends_in_store(&self) -> bool {
        self.landing == 6
    }

    /// Whether the last stone fell into an own empty pit.
    #[inline]
    pub fn ends_alone(&self) -> bool {
        self.own.0 & self.landing_pit == self.landing_pit & EACH_BYTE
    }

    /// The byte of the other row that faces the landing pit.
    #[inline]
    fn facing_pit(&self) -> u64 {
        self.landing_pit.swap_bytes() >> 16
    }
}

/// By stones and pit, padded to powers of two so that indexing needs no checks. Here `own` is
/// what a sowing adds to the row, with a wrap-around that empties the sown pit.
static SOWINGS: [[Sown; 8]; 128] = {
    let nothing = Sown {
        own: Row(0),
        across: Row(0),
        landing_pit: 0,
        stored: 0,
        landing: 0,
    };
    let mut table = [[nothing; 8]; 128];
    let mut entry = 6;
    while entry < 128 * 6 {
        let (stones, pit) = (entry / 6, entry % 6);
        let mut sown = table[stones - 1][pit];
        let landing = (pit + stones) % 13;
        sown.own.0 = sown.own.0.wrapping_sub(1 << (8 * pit));
        match landing {
            0..6 => sown.own.0 = sown.own.0.wrapping_add(1 << (8 * landing)),
            6 => sown.stored += 1,
            _ => sown.across.0 += 1 << (8 * (landing - 7)),
        }
        sown.landing_pit = 0xff << (8 * if landing < 6 { landing } else { 7 });
        sown.landing = landing as u8;
        table[stones][pit] = sown;
        entry += 1;
    }
    table
};

/// All that the future of a game depends on: neither the stores nor the seat matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rows {
    pub own: Row,
    pub other: Row,
}

/// A move's effect, still from the mover's side and before any sweep.
#[derive(Clone, Copy)]
pub struct Step {
    pub rows: Rows,
    /// Stones added to the mover's store, the captured ones included.
    pub gain: u8,
    pub captured: u8,
    pub landing: u8,
}

impl Step {
    #[inline]
    pub fn ends_in_store(&self) -> bool {
        self.landing == 6
    }

    /// The rows as whoever moves next sees them.
    #[inline]
    pub fn next(&self) -> Rows {
        let (Rows { own, other }, again) = (self.rows, self.ends_in_store());
        Rows {
            own: select(again, own, other),
            other: select(again, other, own),
        }
    }
}

impl Rows {
    #[inline]
    pub fn is_over(self) -> bool {
        (self.own.0 == 0) | (self.other.0 == 0)
    }

    #[inline]
    pub fn stones(self) -> u8 {
        Row(self.own.0 + self.other.0).stones()
    }

    /// The mover's stones less the other side's.
    #[inline]
    pub fn balance(self) -> i32 {
        i32::from(self.own.stones()) - i32::from(self.other.stones())
    }

    /// Well-mixed in its high bits.
    #[inline]
    pub fn hash_with(self, salt: u64) -> u64 {
        let mixed = (self.own.0 ^ salt)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(29);
        (mixed ^ self.other.0).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    /// Plays a non-empty pit. Free of branches, since no processor predicts a capture.
    #[inline(always)]
    pub fn play(self, pit: Pit, rules: Rules) -> Step {
        let sown = self.own.sow(pit);
        let (own, other) = (sown.own.0, self.other.0 + sown.across.0);
        let facing = other & sown.facing_pit();
        let captures = sown.ends_alone() & (facing | u64::from(rules.empty_capture) != 0);
        let mask = u64::from(captures).wrapping_neg();
        let (lone, taken) = (own & sown.landing_pit & mask, facing & mask);
        let captured = Row(lone + taken).stones();
        Step {
            rows: Self {
                own: Row(own - lone),
                other: Row(other - taken),
            },
            gain: sown.stored + captured,
            captured,
            landing: sown.landing,
        }
    }
}
