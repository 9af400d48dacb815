//! A whole position: pits, stores and the side to move.

use std::hint::select_unpredictable as select;

use super::layout::{CELLS, CELLS_PER_SIDE, PITS, STORE};
use super::{BySeat, Pit, Pits, Row, Rows, Rules, Seat};
use crate::error::{Result, bad_input, require};

/// Six in every pit.
pub const MAX_STONES: u8 = 72;

/// The board and the side to move.
///
/// It is written as South's pits and store, North's pits and store, and `s` or `n`:
///
/// ```
/// use kalah_lab::{Pit, Position, Rules};
///
/// let start: Position = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s".parse()?;
/// let opening = start.play(Pit::new(3).unwrap(), Rules::default())?;
/// assert!(opening.extra_turn);
/// assert_eq!(opening.after.to_string(), "4,4,0,5,5,5,1/4,4,4,4,4,4,0/s");
/// # Ok::<(), kalah_lab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    rows: Rows,
    /// South's store in the low byte and North's above it, so that a position fits in registers.
    stores: u16,
    turn: Seat,
}

/// A move that was played, and what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Who moved.
    pub seat: Seat,
    /// The pit that was emptied.
    pub pit: Pit,
    /// How many stones it held.
    pub sown: u8,
    /// The size of the capture, the landing stone included, or 0.
    pub captured: u8,
    /// Whether the last stone fell into the mover's store and the game goes on.
    pub extra_turn: bool,
    /// The position afterwards, swept if the game is over.
    pub after: Position,
    /// Counted from the mover's pit 1.
    landing: u8,
    pub(crate) swept: BySeat<u8>,
}

impl Move {
    /// Where the last stone fell, as an index into [`Position::cells`].
    #[inline]
    pub fn landing_cell(&self) -> u8 {
        (self.landing + self.seat.first_cell()) % CELLS as u8
    }
}

impl Position {
    /// The position that a game under these rules begins with.
    pub fn start(rules: Rules) -> Self {
        let row = Row::from_pits([rules.stones(); PITS]);
        Self {
            rows: Rows {
                own: row,
                other: row,
            },
            stores: 0,
            turn: Seat::South,
        }
    }

    pub(crate) fn from_cells(cells: [u8; CELLS], turn: Seat) -> Self {
        let row = |seat: Seat| {
            Row::from_pits(std::array::from_fn(|pit| {
                cells[usize::from(seat.first_cell()) + pit]
            }))
        };
        let rows = Rows {
            own: row(turn),
            other: row(turn.other()),
        };
        Self {
            rows,
            stores: u16::from_le_bytes([cells[STORE], cells[CELLS_PER_SIDE + STORE]]),
            turn,
        }
    }

    /// South's pits 1-6 and store, then North's.
    #[inline]
    pub fn cells(&self) -> [u8; CELLS] {
        let mut cells = [0; CELLS];
        let halves = cells.chunks_exact_mut(CELLS_PER_SIDE);
        for (seat, half) in Seat::BOTH.into_iter().zip(halves) {
            let row = select(seat == self.turn, self.rows.own, self.rows.other);
            half[..PITS].copy_from_slice(&row.pits());
            half[STORE] = self.store(seat);
        }
        cells
    }

    /// The same, but with the mover's pits and store first.
    pub(crate) fn cells_from_mover(&self) -> [u8; CELLS] {
        let mut cells = self.cells();
        cells.rotate_left(self.turn.first_cell().into());
        cells
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// The stones in a seat's store.
    #[inline]
    pub fn store(&self, seat: Seat) -> u8 {
        (self.stores >> (8 * seat as u8)) as u8
    }

    /// A seat's store less the other's.
    #[inline]
    pub fn lead(&self, seat: Seat) -> i32 {
        i32::from(self.store(seat)) - i32::from(self.store(seat.other()))
    }

    /// Whether a row is empty.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.rows.is_over()
    }

    /// The pits that the mover may play.
    #[inline]
    pub fn legal_moves(&self) -> Pits {
        if self.is_over() {
            Pits::from_bits(0)
        } else {
            self.rows.own.occupied()
        }
    }

    #[inline]
    pub(crate) fn rows(&self) -> Rows {
        self.rows
    }

    /// Whether there are several moves, and either side could still win or draw.
    pub(crate) fn is_real_choice(&self) -> bool {
        let is_open = self.lead(Seat::South).abs() <= i32::from(self.rows.stones());
        is_open && self.legal_moves().len() > 1
    }

    pub(crate) fn require_unfinished(&self) -> Result<()> {
        require!(
            !self.is_over(),
            "the game is over in {self}, since a row is empty; \
             give a position with stones in both rows"
        );
        Ok(())
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the pit is empty or the game is over.
    #[inline]
    pub fn play(&self, pit: Pit, rules: Rules) -> Result<Move> {
        if self.legal_moves().contains(pit) {
            Ok(self.play_legal(pit, rules))
        } else {
            Err(self.illegal(pit))
        }
    }

    #[cold]
    fn illegal(&self, pit: Pit) -> crate::Error {
        if self.is_over() {
            return bad_input!("the game is already over; end the list before this move");
        }
        bad_input!(
            "{}'s pit {pit} is empty in {self}; the legal pits are {}",
            self.turn,
            self.legal_moves().joined(", ")
        )
    }

    /// [`Self::play`] for a pit known to be legal. Any other gives a meaningless move.
    #[inline(always)]
    pub(crate) fn play_legal(&self, pit: Pit, rules: Rules) -> Move {
        debug_assert!(self.legal_moves().contains(pit));
        let seat = self.turn;
        let step = self.rows.play(pit, rules);
        let mut stores = self.stores + (u16::from(step.gain) << (8 * seat as u8));
        let mut rows = step.next();
        let mut extra_turn = step.ends_in_store();
        let mut swept = [0; 2];
        if rows.is_over() {
            swept = [step.rows.own.stones(), step.rows.other.stones()];
            if seat == Seat::North {
                swept.reverse();
            }
            stores += u16::from_le_bytes(swept);
            rows = Rows::default();
            extra_turn = false;
        }
        Move {
            seat,
            pit,
            sown: self.rows.own.get(pit),
            captured: step.captured,
            extra_turn,
            after: Self {
                rows,
                stores,
                turn: select(extra_turn, seat, seat.other()),
            },
            landing: step.landing,
            swept: BySeat(swept),
        }
    }
}
