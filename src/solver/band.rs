//! Hauls that are worked out for one mover's row at a time, and stored for one waiting row at a
//! time. Turning them round in squares keeps both sides in long runs of memory.

use wide::u8x16;

/// The bytes of a vector, and so the side of a square.
const SIDE: usize = 16;

/// A haul for each of a few rows of the mover against each waiting row.
#[derive(Default)]
pub struct Band {
    /// A run for each mover's row. Both ways, zeros fill it up to whole squares.
    hauls: Vec<u8>,
    movers: usize,
    waiting: usize,
}

impl Band {
    /// The entries of this many fill a cache line.
    pub const MOST_MOVERS: usize = 64;

    /// Begins again at zero, and gives each mover's hauls.
    pub fn reset(&mut self, movers: usize, waiting: usize) -> impl Iterator<Item = &mut [u8]> {
        self.movers = movers;
        self.waiting = waiting;
        let run = self.run();
        self.hauls.clear();
        self.hauls.resize(movers.next_multiple_of(SIDE) * run, 0);
        (self.hauls.chunks_mut(run)).map(move |hauls| &mut hauls[..waiting])
    }

    fn run(&self) -> usize {
        self.waiting.next_multiple_of(SIDE)
    }

    /// Raises the entries to these hauls. Those of successive waiting rows begin `stride` apart.
    pub fn raise(&self, entries: &mut [u8], stride: usize) {
        let run = self.run();
        let mut lines = entries.chunks_mut(stride).take(self.waiting);
        for first_waiting in (0..run).step_by(SIDE) {
            let mut columns = [[[0; SIDE]; Self::MOST_MOVERS / SIDE]; SIDE];
            for (part, runs) in self.hauls.chunks(SIDE * run).enumerate() {
                let square = std::array::from_fn(|mover| {
                    let hauls = &runs[mover * run + first_waiting..][..SIDE];
                    u8x16::from_array(hauls.try_into().unwrap())
                });
                for (column, hauls) in columns.iter_mut().zip(transposed(square)) {
                    column[part] = hauls.to_array();
                }
            }
            for (column, line) in columns.iter().zip(&mut lines) {
                for (entry, &haul) in line[..self.movers].iter_mut().zip(column.as_flattened()) {
                    *entry = haul.max(*entry);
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
