//! How the board's cells are numbered: South's pits and store, then North's.

/// The pits in a row.
pub const PITS: usize = 6;
/// A side's store, counted from its pit 1.
pub const STORE: usize = PITS;
pub const CELLS_PER_SIDE: usize = PITS + 1;
pub const CELLS: usize = 2 * CELLS_PER_SIDE;
/// The cells that a sowing goes round: all but the other side's store.
pub const LAP: usize = CELLS - 1;
