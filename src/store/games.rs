//! Writing `games.csv`.

use std::path::Path;

use super::file::Appender;
use super::short_field::ShortField;
use crate::arena::Record;
use crate::error::Result;
use crate::game::{BySeat, Seat, write_turns};
use crate::player::Player;
use crate::settings::Dialect;
use crate::stats::GameCounts;

/// By South's half points.
const WINNERS: [ShortField; 3] = [
    ShortField::new(b"north"),
    ShortField::new(b"draw"),
    ShortField::new(b"south"),
];

/// The columns that only some runs have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Columns {
    pub pair: bool,
    pub depths: bool,
    pub unrepeatable: bool,
}

impl Columns {
    pub fn for_players(players: [&Player; 2]) -> Self {
        Self {
            pair: false,
            depths: players.into_iter().any(Player::is_timed),
            unrepeatable: players.into_iter().any(Player::is_external),
        }
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        let always = "game,south,north,south_score,north_score,winner,length,extra_turns,captures,start,opening_plies,moves".split(',');
        let optional = [
            (self.pair, "pair"),
            (self.depths, "south_depths"),
            (self.depths, "north_depths"),
            (self.unrepeatable, "unrepeatable"),
        ];
        always.chain(
            optional
                .into_iter()
                .filter_map(|(present, name)| present.then_some(name)),
        )
    }
}

/// Formats rows on the workers. The players' names are the only free text, and are escaped once.
pub struct RowWriter {
    columns: Columns,
    dialect: Dialect,
    /// For odd and for even games, which differ when pairs swap the seats.
    players: [Vec<u8>; 2],
}

impl RowWriter {
    pub fn new(
        BySeat([south, north]): &BySeat<String>,
        columns: Columns,
        dialect: Dialect,
    ) -> Self {
        let seatings = [
            [south, north],
            if columns.pair {
                [north, south]
            } else {
                [south, north]
            },
        ];
        let players = seatings.map(|names| {
            dialect
                .rows([names.map(|name| name.as_str().into()).to_vec()])
                .trim_ascii_end()
                .to_vec()
        });
        Self {
            columns,
            dialect,
            players,
        }
    }

    /// Opens the file for more rows, after any that an interrupted run left.
    pub fn open(&self, path: &Path) -> Result<Appender> {
        let mut file = Appender::open_after_last_line(path)?;
        if file.length() == 0 {
            file.append(&self.dialect.header(self.columns.names()))?;
        }
        Ok(file)
    }

    pub fn write(&self, number: u64, record: &Record, facts: &GameCounts, out: &mut Vec<u8>) {
        let (game, conduct, separator) =
            (&record.game, facts.both_seats(), self.dialect.separator());
        let mut row = Row { out, separator };
        row.number(number)
            .text(&self.players[usize::from(number.is_multiple_of(2))]);
        row.count(game.position().store(Seat::South))
            .count(game.position().store(Seat::North));
        row.word(WINNERS[usize::from(facts.half_points[Seat::South])]);
        row.count(game.moves().len())
            .count(conduct.extra_turns)
            .count(conduct.captures);
        if !game.has_usual_start() {
            row.out.extend(format!("\"{}\"", game.start()).bytes());
        }
        row.text(b"").count(game.opening_plies());
        write_turns(game.moves(), row.out);
        row.text(b"");
        if self.columns.pair {
            row.number(number.div_ceil(2));
        }
        for depths in record.depths.0.iter().filter(|_| self.columns.depths) {
            row.text(
                depths
                    .iter()
                    .map(u8::to_string)
                    .collect::<Vec<_>>()
                    .join(" ")
                    .as_bytes(),
            );
        }
        if self.columns.unrepeatable {
            let seats: Vec<&str> = Seat::BOTH
                .into_iter()
                .filter(|&seat| record.unrepeatable[seat])
                .map(Seat::key)
                .collect();
            row.text(seats.join(" ").as_bytes());
        }
        out.pop();
        out.push(b'\n');
    }
}

/// Each field is followed by the separator.
struct Row<'a> {
    out: &'a mut Vec<u8>,
    separator: u8,
}

impl Row<'_> {
    #[inline]
    fn text(&mut self, text: &[u8]) -> &mut Self {
        self.out.extend_from_slice(text);
        self.out.push(self.separator);
        self
    }

    #[inline(always)]
    fn word(&mut self, word: ShortField) -> &mut Self {
        let end = self.out.len() + word.length();
        self.out.extend_from_slice(&word.0);
        self.out[end] = self.separator;
        self.out.truncate(end + 1);
        self
    }

    #[inline(always)]
    fn count(&mut self, count: impl Into<usize>) -> &mut Self {
        self.word(ShortField::number(count.into()))
    }

    #[inline]
    fn number(&mut self, number: u64) -> &mut Self {
        self.text(itoa::Buffer::new().format(number).as_bytes())
    }
}
