//! One row for each move, as CSV or JSON Lines.
//!
//! A run that logs events spends most of its time here, so this avoids `fmt` and any branch on a
//! value.

use std::fmt::Display;

use super::rule_columns::rule_columns;
use super::short_field::ShortField;
use crate::game::{Move, Rules, Seat};
use crate::player::Record;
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

/// Only a run whose players may tell their depths has this column.
pub const DEPTH: &str = "depth";

pub fn columns(style: EventStyle, rules: Rules) -> Vec<&'static str> {
    let of_rules = rule_columns(rules).into_iter().map(|(name, _)| name);
    let depth = style.has_depths.then_some(DEPTH);
    COLUMNS.into_iter().chain(of_rules).chain(depth).collect()
}

/// Appends the rows of one game.
pub fn write(style: EventStyle, number: u64, record: &Record, out: &mut Vec<u8>) {
    match style.format {
        EventFormat::Csv => write_rows::<false>(style, number, record, out),
        EventFormat::JsonLines => write_rows::<true>(style, number, record, out),
        EventFormat::Parquet | EventFormat::None => {}
    }
}

static BOOLEANS: [ShortField; 2] = [ShortField::new(b"false"), ShortField::new(b"true")];
static CSV_SEATS: [ShortField; 2] = [ShortField::new(b"south"), ShortField::new(b"north")];
static JSON_SEATS: [ShortField; 2] = [ShortField::new(b"\"south\""), ShortField::new(b"\"north\"")];

/// More than the longest row.
const ROW_BYTES: usize = 1024;
/// More than the longest text that is copied at once.
const SPARE_BYTES: usize = 160;
const BUFFER_BYTES: usize = ROW_BYTES + SPARE_BYTES;
const MAX_U64_DIGITS: usize = 20;

fn write_rows<const JSON: bool>(
    style: EventStyle,
    number: u64,
    record: &Record,
    out: &mut Vec<u8>,
) {
    let game = &record.game;
    let separator = style.dialect.separator();
    let mut depths = style.has_depths.then(|| record.depth_of_each_move());
    let game_number = PaddedNumber::new(number);
    let rule_fields = rule_fields::<JSON>(separator, game.rules());
    let before_depth = match style.has_depths {
        true => optional_field::<JSON>(separator, DEPTH, ""),
        false => String::new(),
    };
    let mut buffer = [0; BUFFER_BYTES];
    for (ply, played) in (1usize..).zip(game.moves()) {
        let mut row = EventRow::<JSON>::new(&mut buffer, separator);
        row.field(&game_number.digits, game_number.length);
        row.short_field(ShortField::number(ply));
        row.move_fields(played, ply <= game.opening_plies());
        if !rule_fields.is_empty() {
            row.push(rule_fields.as_bytes());
        }
        if let Some(depth) = depths.as_mut().and_then(Iterator::next) {
            row.push(before_depth.as_bytes());
            let depth = ShortField::number(depth.into());
            row.push_padded(depth.padded(), depth.length());
        }
        row.end();
        out.extend_from_slice(row.bytes());
    }
}

fn rule_fields<const JSON: bool>(separator: u8, rules: Rules) -> String {
    let field = |(name, value)| match JSON {
        true => optional_field::<JSON>(separator, name, value),
        false => optional_field::<JSON>(separator, name, crate::text::plain(&value)),
    };
    rule_columns(rules).into_iter().map(field).collect()
}

/// For the columns that only some runs have.
fn optional_field<const JSON: bool>(separator: u8, name: &str, value: impl Display) -> String {
    match JSON {
        true => format!(",\"{name}\":{value}"),
        false => format!("{}{value}", char::from(separator)),
    }
}

/// A number's digits in an array, since a copy of a fixed size needs no call to `memcpy`.
struct PaddedNumber {
    digits: [u8; MAX_U64_DIGITS],
    length: usize,
}

impl PaddedNumber {
    #[inline(always)]
    fn new(number: u64) -> Self {
        let mut formatter = itoa::Buffer::new();
        let text = formatter.format(number).as_bytes();
        let mut digits = [0; MAX_U64_DIGITS];
        digits[..text.len()].copy_from_slice(text);
        Self {
            digits,
            length: text.len(),
        }
    }
}

/// A row in the making. With the format a constant and every method inlined, the compiler knows
/// each field's column, and so its name.
struct EventRow<'a, const JSON: bool> {
    buffer: &'a mut [u8; BUFFER_BYTES],
    length: usize,
    column: usize,
    separator: u8,
}

impl<'a, const JSON: bool> EventRow<'a, JSON> {
    #[inline(always)]
    fn new(buffer: &'a mut [u8; BUFFER_BYTES], separator: u8) -> Self {
        Self {
            buffer,
            length: 0,
            column: 0,
            separator,
        }
    }

    /// The columns from `seat` on.
    #[inline(always)]
    fn move_fields(&mut self, played: &Move, is_opening: bool) {
        self.seat(played.seat);
        self.number(played.pit.number());
        self.boolean(is_opening);
        self.number(played.sown);
        self.number(played.landing_cell());
        self.boolean(played.extra_turn);
        self.number(played.captured);
        self.boolean(played.after.is_over());
        self.number(played.swept[Seat::South]);
        self.number(played.swept[Seat::North]);
        for stones in played.after.cells() {
            self.number(stones);
        }
    }

    #[inline(always)]
    fn end(&mut self) {
        self.push(if JSON { b"}\n" } else { b"\n" });
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    #[inline(always)]
    fn seat(&mut self, seat: Seat) {
        let names = if JSON { &JSON_SEATS } else { &CSV_SEATS };
        self.short_field(names[seat as usize]);
    }

    #[inline(always)]
    fn boolean(&mut self, value: bool) {
        self.short_field(BOOLEANS[usize::from(value)]);
    }

    #[inline(always)]
    fn number(&mut self, number: u8) {
        self.short_field(ShortField::number(number.into()));
    }

    #[inline(always)]
    fn short_field(&mut self, field: ShortField) {
        self.field(field.padded(), field.length());
    }

    /// The next column, whose text is the first `length` bytes of `padded`.
    #[inline(always)]
    fn field(&mut self, padded: &[u8], length: usize) {
        if JSON {
            self.push(if self.column == 0 { b"{\"" } else { b",\"" });
            self.push(COLUMNS[self.column].as_bytes());
            self.push(b"\":");
        } else if self.column > 0 {
            self.push(&[self.separator]);
        }
        self.push_padded(padded, length);
        self.column += 1;
    }

    #[inline(always)]
    fn push(&mut self, text: &[u8]) {
        self.push_padded(text, text.len());
    }

    /// Copies the padding too, which the next text overwrites.
    #[inline(always)]
    fn push_padded(&mut self, padded: &[u8], length: usize) {
        // The remainder changes nothing, but it lets the compiler drop the bounds checks.
        let start = self.length % ROW_BYTES;
        self.buffer[start..][..padded.len()].copy_from_slice(padded);
        self.length += length;
    }
}
