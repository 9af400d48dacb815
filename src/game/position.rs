//! A whole position: pits, stores and the side to move.

use std::hint::select_unpredictable as select;

use super::layout::{CELLS, CELLS_PER_SIDE, PITS, STORE};
use super::{BySeat, HouseRule, Pit, Pits, Row, Rows, Rules, Seat};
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
    is_over: bool,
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
    /// The position afterwards, swept if an empty row has ended the game.
    pub after: Position,
    /// Counted from the mover's pit 1.
    landing: u8,
    /// What the end of the game added to each store.
    pub(crate) swept: BySeat<u8>,
}

impl Move {
    /// Whether it stopped the game at a majority, with the stones still in their pits.
    pub(crate) fn stops_at_majority(&self) -> bool {
        self.after.is_over() && self.after.rows != Rows::default()
    }

    /// The mover's margin, given that of whoever would move next.
    pub(crate) fn for_mover(&self, margin: i32) -> i32 {
        if self.after.turn == self.seat {
            margin
        } else {
            -margin
        }
    }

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
            is_over: false,
        }
    }

    /// The same board, which is over or not as these rules say. One that was read from text is over
    /// if a row is empty, and some house rules see that otherwise.
    #[inline]
    #[must_use]
    pub fn under(self, rules: Rules) -> Self {
        Self {
            is_over: self.rows.is_over(rules) || self.stops_at_majority(rules),
            ..self
        }
    }

    #[inline(always)]
    fn stops_at_majority(&self, rules: Rules) -> bool {
        rules.has(HouseRule::StopAtMajority) && self.is_settled()
    }

    /// Whether a store holds more than half of all stones.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.lead(Seat::South).abs() > i32::from(self.rows.stones())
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
            is_over: rows.is_over(Rules::default()),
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

    /// Whether the game has ended, which under the standard rules is when a row is empty.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_over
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
        !self.is_settled() && self.legal_moves().len() > 1
    }

    /// [`Self::under`] for a position in which somebody is to move.
    pub(crate) fn unfinished_under(self, rules: Rules) -> Result<Self> {
        require!(
            !self.rows.is_over(rules),
            "the game is over in {self}, since a row is empty; \
             give a position in which the game goes on"
        );
        require!(
            !self.stops_at_majority(rules),
            "the game has stopped in {self}, since a store holds more than half of all stones; \
             give another position, or leave out stop-at-majority"
        );
        Ok(self.under(rules))
    }

    /// Plays a move.
    ///
    /// # Errors
    /// If the pit is empty or the game is over.
    #[inline]
    pub fn play(&self, pit: Pit, rules: Rules) -> Result<Move> {
        let position = self.under(rules);
        if position.legal_moves().contains(pit) {
            Ok(position.play_legal(pit, rules))
        } else {
            Err(position.illegal(pit))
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
        let mut after = Self {
            rows: step.next(),
            stores: self.stores + (u16::from(step.gain) << (8 * seat as u8)),
            // A look-up, since the compiler would make a branch even of a select.
            turn: Seat::BOTH[seat as usize ^ usize::from(!step.ends_in_store())],
            is_over: false,
        };
        let mut swept = [0; 2];
        if after.rows.is_over(rules) {
            swept = step.rows.swept(rules);
            if seat == Seat::North {
                swept.reverse();
            }
            after = Self {
                rows: Rows::default(),
                stores: after.stores + u16::from_le_bytes(swept),
                turn: seat.other(),
                is_over: true,
            };
        } else if after.stops_at_majority(rules) {
            // The turn stays that of a game that goes on, since exact values are of such a game.
            after.is_over = true;
        }
        Move {
            seat,
            pit,
            sown: self.rows.own.get(pit),
            captured: step.captured,
            extra_turn: step.ends_in_store() & !after.is_over,
            after,
            landing: step.landing,
            swept: BySeat(swept),
        }
    }
}
