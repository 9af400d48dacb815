//! One row for each move, as CSV or JSON Lines.

use super::short_field::ShortField;
use crate::game::{Game, Move, Seat};
use crate::settings::{EventFormat, EventStyle};

pub const COLUMNS: [&str; 26] = [
    "game",
    "ply",
    "seat",
    "pit",
    "opening",
    "sown",
    "landing_cell",
    "extra_turn",
    "captured",
    "game_over",
    "south_swept",
    "north_swept",
    "s1",
    "s2",
    "s3",
    "s4",
    "s5",
    "s6",
    "south_store",
    "n1",
    "n2",
    "n3",
    "n4",
    "n5",
    "n6",
    "north_store",
];

/// Appends the rows of one game.
pub fn write(style: EventStyle, number: u64, game: &Game, out: &mut Vec<u8>) {
    match style.format {
        EventFormat::Csv => write_rows::<false>(style.dialect.separator(), number, game, out),
        EventFormat::JsonLines => write_rows::<true>(b',', number, game, out),
        EventFormat::None => {}
    }
}

static BOOLEANS: [ShortField; 2] = [ShortField::new(b"false"), ShortField::new(b"true")];
static SEATS: [[ShortField; 2]; 2] = [
    [ShortField::new(b"south"), ShortField::new(b"north")],
    [ShortField::new(b"\"south\""), ShortField::new(b"\"north\"")],
];

/// More than the longest row.
const ROW_BYTES: usize = 512;

/// Logs are mostly this code's time, so it avoids `fmt` and any branch on a value.
struct Row<'a, const JSON: bool> {
    bytes: &'a mut [u8; ROW_BYTES + 32],
    length: usize,
    column: usize,
    separator: u8,
}

impl<const JSON: bool> Row<'_, JSON> {
    #[inline(always)]
    fn raw(&mut self, text: &[u8], length: usize) {
        self.bytes[self.length % ROW_BYTES..][..text.len()].copy_from_slice(text);
        self.length += length;
    }

    #[inline(always)]
    fn field(&mut self, text: &[u8], length: usize) {
        if JSON {
            let name = COLUMNS[self.column].as_bytes();
            self.raw(if self.column == 0 { b"{\"" } else { b",\"" }, 2);
            self.raw(name, name.len());
            self.raw(b"\":", 2);
        } else if self.column > 0 {
            self.raw(&[self.separator], 1);
        }
        self.raw(text, length);
        self.column += 1;
    }

    #[inline(always)]
    fn word(&mut self, word: ShortField) {
        self.field(&word.0, word.length());
    }

    #[inline(always)]
    fn number(&mut self, number: u8) {
        self.word(ShortField::number(number.into()));
    }

    #[inline(always)]
    fn describe(&mut self, played: &Move, opening: bool) {
        self.word(SEATS[usize::from(JSON)][played.seat as usize]);
        self.number(played.pit.number());
        self.word(BOOLEANS[usize::from(opening)]);
        self.number(played.sown);
        self.number(played.landing_cell());
        self.word(BOOLEANS[usize::from(played.extra_turn)]);
        self.number(played.captured);
        self.word(BOOLEANS[usize::from(played.after.is_over())]);
        self.number(played.swept[Seat::South]);
        self.number(played.swept[Seat::North]);
        for stones in played.after.cells() {
            self.number(stones);
        }
        if JSON {
            self.raw(b"}\n", 2)
        } else {
            self.raw(b"\n", 1)
        }
    }
}

fn write_rows<const JSON: bool>(separator: u8, number: u64, game: &Game, out: &mut Vec<u8>) {
    let (mut number_text, mut bytes) = ([0; 20], [0; ROW_BYTES + 32]);
    let mut digits = itoa::Buffer::new();
    let number_length = digits.format(number).len();
    number_text[..number_length].copy_from_slice(digits.format(number).as_bytes());
    for (ply, played) in (1usize..).zip(game.moves()) {
        let mut row = Row::<JSON> {
            bytes: &mut bytes,
            length: 0,
            column: 0,
            separator,
        };
        row.field(&number_text, number_length);
        row.word(ShortField::number(ply));
        row.describe(played, ply <= game.opening_plies());
        out.extend_from_slice(&row.bytes[..row.length]);
    }
}
