//! Numbering every position with few stones in play, without gaps.

use std::ops::Range;

use crate::game::{Row, Rows};

/// The bits of a pit in a squeezed row.
const PIT_BITS: usize = 5;
/// No row of the index has this many stones. A power of two, so that remainders can replace the
/// bounds checks.
pub const STONE_LIMIT: usize = 1 << PIT_BITS;

/// A *half* is three squeezed pits: pits 1-3 are a row's head, and pits 4-6 its tail.
const HALF_BITS: usize = 3 * PIT_BITS;
const HALVES: usize = 1 << HALF_BITS;

/// Five bits a pit, for a row whose pits all hold fewer than 32 stones.
#[inline]
fn squeeze(row: Row) -> usize {
    // Two rounds of shifts do for six pits: close the gap within each pair, then between the pairs.
    let pairs = (row.0 & 0x001f_001f_001f) | (row.0 >> 3 & 0x03e0_03e0_03e0);
    ((pairs & 0x3ff) | (pairs >> 6 & 0xf_fc00) | (pairs >> 12 & 0x3ff0_0000)) as usize
}

fn squeezed_pit(squeezed: usize, pit: usize) -> usize {
    (squeezed >> (PIT_BITS * pit)) % STONE_LIMIT
}

fn stones_in_half(half: usize) -> usize {
    squeezed_pit(half, 0) + squeezed_pit(half, 1) + squeezed_pit(half, 2)
}

fn row_of_halves(head: usize, tail: usize) -> Row {
    let squeezed = head | tail << HALF_BITS;
    Row::from_pits(std::array::from_fn(|pit| squeezed_pit(squeezed, pit) as u8))
}

/// All rows with the same number of stones.
#[derive(Default)]
pub struct Family {
    /// By rank: in order of the distance that their stones have left to go.
    pub rows: Vec<Row>,
    /// The ranks that share a distance. A move that stays within the row leads to an earlier level.
    pub levels: Vec<Range<usize>>,
}

impl Family {
    fn sort_into_levels(&mut self) {
        self.rows.sort_by_cached_key(|row| row.distance());
        let mut start = 0;
        for level in self.rows.chunk_by(|a, b| a.distance() == b.distance()) {
            self.levels.push(start..start + level.len());
            start += level.len();
        }
    }
}

/// A row, as its family and its rank there.
#[derive(Clone, Copy)]
pub struct RankedRow {
    pub stones: usize,
    pub rank: usize,
}

impl RankedRow {
    #[inline]
    pub fn new(stones: usize, rank: usize) -> Self {
        Self { stones, rank }
    }
}

/// How the stones in play are divided between the mover's row and the other.
#[derive(Clone, Copy)]
pub struct Split {
    pub own: usize,
    pub other: usize,
}

impl Split {
    /// The splits that give the mover no more than half of `stones`, the most even first.
    pub fn up_to_half(stones: usize) -> impl Iterator<Item = Self> {
        (0..=stones / 2).rev().map(move |own| Self {
            own,
            other: stones - own,
        })
    }

    /// This split, and then its mirror image if that is another.
    pub fn with_mirror_image(self) -> Vec<Self> {
        if self.own == self.other {
            return vec![self];
        }
        let mirror_image = Self {
            own: self.other,
            other: self.own,
        };
        vec![self, mirror_image]
    }
}

/// Positions are laid out by stones in play, then in blocks by how the stones are split, with a
/// split next to its mirror image, then by the other row's rank and the mover's.
pub struct Index {
    /// By stones.
    pub families: Vec<Family>,
    /// A row's place in `ranks` is the sum of an entry for its head and one for its tail.
    heads: Box<[u32; HALVES]>,
    tails: Box<[u32; HALVES]>,
    ranks: Vec<u32>,
    family_sizes: [usize; STONE_LIMIT],
    /// By the mover's stones and the other side's: the number of the block's first position.
    block_starts: [[usize; STONE_LIMIT]; STONE_LIMIT],
    pub positions: usize,
}

impl Index {
    pub fn new(max_stones: u8) -> Self {
        let max_stones = usize::from(max_stones);
        let mut index = Self {
            families: Vec::new(),
            heads: Box::new([0; HALVES]),
            tails: Box::new([0; HALVES]),
            ranks: Vec::new(),
            family_sizes: [0; STONE_LIMIT],
            block_starts: [[0; STONE_LIMIT]; STONE_LIMIT],
            positions: 0,
        };
        let families = index.place_rows(max_stones);
        index.rank_rows(families);
        index.lay_out_blocks(max_stones);
        index
    }

    /// Gives every row a place in `ranks`, and gathers the rows into families.
    fn place_rows(&mut self, max_stones: usize) -> Vec<Family> {
        // Sorted by stones, the tails that fit any head come first, so the places have no gaps.
        let mut halves: Vec<usize> = (0..HALVES)
            .filter(|&half| stones_in_half(half) <= max_stones)
            .collect();
        halves.sort_by_key(|&half| stones_in_half(half));

        let mut families: Vec<Family> = (0..=max_stones).map(|_| Family::default()).collect();
        let mut places = 0;
        for (order, &head) in (0..).zip(&halves) {
            self.heads[head] = places;
            self.tails[head] = order;
            for &tail in &halves {
                let stones = stones_in_half(head) + stones_in_half(tail);
                if stones > max_stones {
                    break;
                }
                families[stones].rows.push(row_of_halves(head, tail));
                places += 1;
            }
        }
        self.ranks = vec![0; places as usize];
        families
    }

    fn rank_rows(&mut self, mut families: Vec<Family>) {
        for (stones, family) in families.iter_mut().enumerate() {
            family.sort_into_levels();
            for (rank, &row) in (0..).zip(&family.rows) {
                let place = self.place(row);
                self.ranks[place] = rank;
            }
            self.family_sizes[stones] = family.rows.len();
        }
        self.families = families;
    }

    fn lay_out_blocks(&mut self, max_stones: usize) {
        for stones in 0..=max_stones {
            for split in Split::up_to_half(stones).flat_map(Split::with_mirror_image) {
                self.block_starts[split.own][split.other] = self.positions;
                self.positions += self.block_size(split);
            }
        }
    }

    #[inline]
    fn place(&self, row: Row) -> usize {
        let pits = squeeze(row);
        (self.heads[pits % HALVES] + self.tails[pits / HALVES % HALVES]) as usize
    }

    #[inline]
    pub fn rank(&self, row: Row) -> usize {
        self.ranks[self.place(row)] as usize
    }

    #[inline]
    pub fn ranked(&self, row: Row) -> RankedRow {
        RankedRow {
            stones: row.stones().into(),
            rank: self.rank(row),
        }
    }

    pub fn block_size(&self, split: Split) -> usize {
        self.family_sizes[split.own] * self.family_sizes[split.other]
    }

    /// The number of the position with these rows.
    #[inline]
    pub fn number(&self, own: RankedRow, other: RankedRow) -> usize {
        let block_start = self.block_starts[own.stones % STONE_LIMIT][other.stones % STONE_LIMIT];
        block_start + other.rank * self.stride(own) + own.rank
    }

    /// How far a position's number moves with each rank of the other row.
    #[inline]
    pub fn stride(&self, own: RankedRow) -> usize {
        self.family_sizes[own.stones % STONE_LIMIT]
    }

    /// The number of a position.
    #[inline]
    pub fn of(&self, rows: Rows) -> usize {
        self.number(self.ranked(rows.own), self.ranked(rows.other))
    }
}
