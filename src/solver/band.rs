//! Winnings that are worked out for one mover's row at a time, and stored for one waiting row at a
//! time. Turning them round in squares keeps both sides in long runs of memory.

use wide::u8x16;

/// The bytes of a vector, and so the side of a square.
const SIDE: usize = 16;

/// The winnings for each of a few rows of the mover against each waiting row.
#[derive(Default)]
pub struct Band {
    /// A run of vectors for each mover's row. Both ways, zeros fill it up to whole squares.
    vectors: Vec<[u8; SIDE]>,
    movers: usize,
    waiting: usize,
}

impl Band {
    /// The entries of this many fill a cache line.
    pub const MOST_MOVERS: usize = 64;

    /// Begins again at zero, and gives each mover's winnings. There must be a waiting row.
    pub fn reset(&mut self, movers: usize, waiting: usize) -> impl Iterator<Item = &mut [u8]> {
        self.movers = movers;
        self.waiting = waiting;
        let run = waiting.div_ceil(SIDE);
        self.vectors.clear();
        (self.vectors).resize(movers.next_multiple_of(SIDE) * run, [0; SIDE]);
        let runs = self.vectors.chunks_mut(run);
        runs.map(move |vectors| &mut vectors.as_flattened_mut()[..waiting])
    }

    /// Raises the entries to these winnings. Those of successive waiting rows begin `stride` apart.
    pub fn raise(&self, entries: &mut [u8], stride: usize) {
        let run = self.waiting.div_ceil(SIDE);
        let mut lines = entries.chunks_mut(stride).take(self.waiting);
        for place in 0..run {
            let mut columns = [[[0; SIDE]; Self::MOST_MOVERS / SIDE]; SIDE];
            for (part, runs) in self.vectors.chunks(SIDE * run).enumerate() {
                let square = std::array::from_fn(|mover| runs[mover * run + place].into());
                for (column, winnings) in columns.iter_mut().zip(transposed(square)) {
                    column[part] = winnings.to_array();
                }
            }
            for (column, line) in columns.iter().zip(&mut lines) {
                for (entry, &winnings) in line[..self.movers].iter_mut().zip(column.as_flattened())
                {
                    *entry = winnings.max(*entry);
                }
            }
        }
    }
}

/// Each round of interleaving moves one bit of a byte's row number into its column number.
#[inline(always)]
fn transposed(mut square: [u8x16; SIDE]) -> [u8x16; SIDE] {
    for _ in 0..SIDE.ilog2() {
        let before = square;
        for row in 0..SIDE / 2 {
            let [upper, lower] = [before[row], before[row + SIDE / 2]];
            square[2 * row] = u8x16::interleave_low(upper, lower);
            square[2 * row + 1] = u8x16::interleave_high(upper, lower);
        }
    }
    square
}
