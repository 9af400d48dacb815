//! Numbering every position with few stones in play, without gaps.

use std::ops::Range;

use crate::game::{Row, Rows};

/// Five bits a pit, for a row whose pits all hold fewer than 32 stones.
#[inline]
pub fn squeeze(row: Row) -> usize {
    let pairs = (row.0 & 0x001f_001f_001f) | (row.0 >> 3 & 0x03e0_03e0_03e0);
    ((pairs & 0x3ff) | (pairs >> 6 & 0xf_fc00) | (pairs >> 12 & 0x3ff0_0000)) as usize
}

const HALF_BITS: usize = 15;
const HALVES: usize = 1 << HALF_BITS;

/// All rows with the same number of stones.
#[derive(Default)]
pub struct Family {
    /// By rank: in order of the distance that their stones have left to go.
    pub rows: Vec<Row>,
    /// The ranks that share a distance. A move that stays within the row leads to an earlier level.
    pub levels: Vec<Range<usize>>,
}

/// Positions are laid out by stones in play, then in blocks by how the stones are split, with a
/// split next to its mirror image, then by the other row's rank and the mover's.
pub struct Index {
    pub families: Vec<Family>,
    /// A row's place in `ranks` is the sum of an entry for pits 1-3 and one for pits 4-6.
    heads: Box<[u32; HALVES]>,
    tails: Box<[u32; HALVES]>,
    ranks: Vec<u32>,
    family_sizes: [usize; 32],
    blocks: [[usize; 32]; 32],
    pub positions: usize,
}

impl Index {
    pub fn new(max_stones: u8) -> Self {
        let max = usize::from(max_stones);
        let stones_in = |half: usize| half % 32 + half / 32 % 32 + half / 1024;
        let mut halves: Vec<usize> = (0..HALVES).filter(|&half| stones_in(half) <= max).collect();
        halves.sort_by_key(|&half| stones_in(half));

        let (mut heads, mut tails) = (Box::new([0; HALVES]), Box::new([0; HALVES]));
        let mut families: Vec<Family> = (0..=max).map(|_| Family::default()).collect();
        let mut places = 0;
        for (order, &head) in (0..).zip(&halves) {
            (heads[head], tails[head]) = (places, order);
            for &tail in halves
                .iter()
                .take_while(|&&tail| stones_in(head) + stones_in(tail) <= max)
            {
                let row = Row::from_pits(std::array::from_fn(|pit| {
                    ((head | tail << HALF_BITS) >> (5 * pit) & 31) as u8
                }));
                families[usize::from(row.stones())].rows.push(row);
                places += 1;
            }
        }

        let mut index = Self {
            families: Vec::new(),
            heads,
            tails,
            ranks: vec![0; places as usize],
            family_sizes: [0; 32],
            blocks: [[0; 32]; 32],
            positions: 0,
        };

        for (stones, family) in families.iter_mut().enumerate() {
            family.rows.sort_by_cached_key(|row| row.distance());
            for level in family.rows.chunk_by(|a, b| a.distance() == b.distance()) {
                let start = family.levels.last().map_or(0, |previous| previous.end);
                family.levels.push(start..start + level.len());
            }
            for (rank, &row) in (0..).zip(&family.rows) {
                let place = index.place(row);
                index.ranks[place] = rank;
            }
            index.family_sizes[stones] = family.rows.len();
        }
        for (own, other) in (0..=max).flat_map(splits).flatten() {
            index.blocks[own][other] = index.positions;
            index.positions += index.block_size(own, other);
        }
        Self { families, ..index }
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

    pub fn block_size(&self, own: usize, other: usize) -> usize {
        self.family_sizes[own] * self.family_sizes[other]
    }

    /// The number of a position, from each row's stones and rank.
    #[inline]
    pub fn number(
        &self,
        (own, own_rank): (usize, usize),
        (other, other_rank): (usize, usize),
    ) -> usize {
        self.blocks[own % 32][other % 32] + other_rank * self.family_sizes[own % 32] + own_rank
    }

    #[inline]
    pub fn of(&self, rows: Rows) -> usize {
        let locate = |row: Row| (usize::from(row.stones()), self.rank(row));
        self.number(locate(rows.own), locate(rows.other))
    }
}

/// The ways to split `stones` between mover and other, each grouped with its mirror image.
pub fn splits(stones: usize) -> impl Iterator<Item = Vec<(usize, usize)>> {
    (0..=stones / 2)
        .rev()
        .map(move |fewer| match stones - fewer {
            more if more == fewer => vec![(fewer, more)],
            more => vec![(fewer, more), (more, fewer)],
        })
}
