//! Reading `games.csv` back, replaying each game so that none is taken on trust.

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use csv::ByteRecord;

use super::games::Columns;
use crate::arena::Record;
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Position, Rules, Seat, parse_moves};
use crate::settings::KeptGames;
use crate::{interrupt, text};

const MAX_TITLE_LINES: u64 = 50;

/// Where each column is, if the file has it.
struct Layout {
    game: usize,
    moves: usize,
    scores: [usize; 2],
    winner: Option<usize>,
    length: Option<usize>,
    start: Option<usize>,
    opening_plies: usize,
    pair: Option<usize>,
    depths: [Option<usize>; 2],
    unrepeatable: Option<usize>,
}

impl Layout {
    fn new(header: &str, separator: u8) -> Result<Self> {
        let names: Vec<String> = header
            .split(char::from(separator))
            .map(|name| text::key(name.trim().trim_matches('"')))
            .collect();
        let find = |name: &str| names.iter().position(|found| *found == text::key(name));
        let need = |name: &str| {
            find(name).ok_or_else(|| bad_input!("the header has no column {name}; restore it"))
        };
        Ok(Self {
            game: need("game")?,
            moves: need("moves")?,
            scores: [need("south_score")?, need("north_score")?],
            winner: find("winner"),
            length: find("length"),
            start: find("start"),
            opening_plies: need("opening_plies")?,
            pair: find("pair"),
            depths: [find("south_depths"), find("north_depths")],
            unrepeatable: find("unrepeatable"),
        })
    }
}

pub struct GamesReader {
    path: PathBuf,
    rows: csv::Reader<Box<dyn Read + Send>>,
    layout: Layout,
    header_line: u64,
    row: ByteRecord,
    rules: Rules,
    record: Record,
    /// The number that the next game must have.
    next: u64,
    last: u64,
}

impl GamesReader {
    /// Reads games that must be the first of those `kept`, in order.
    pub fn open(path: &Path, kept: &KeptGames) -> Result<Self> {
        let rules = kept.setup.rules;
        let mut file = text::open(path)?;
        for header_line in 1..=MAX_TITLE_LINES {
            let (line, terminator) =
                read_line(&mut file).map_err(|cause| Error::reading(path, &cause))?;
            let header = String::from_utf8_lossy(&line);
            let is_header = |separator: &u8| {
                header
                    .split(char::from(*separator))
                    .any(|name| text::key(name.trim().trim_matches('"')) == "moves")
            };
            let Some(separator) = b",;\t|"
                .iter()
                .copied()
                .find(|separator| line.contains(separator) && is_header(separator))
            else {
                continue;
            };
            let layout = Layout::new(&header, separator)
                .map_err(|error| error.at(format!("{}:{header_line}", path.display())))?;
            let rest: Box<dyn Read + Send> = Box::new(file);
            let rows = csv::ReaderBuilder::new()
                .delimiter(separator)
                .terminator(csv::Terminator::Any(terminator))
                .has_headers(false)
                .flexible(true)
                .from_reader(rest);
            let (row, record) = (ByteRecord::new(), Record::new(rules));
            return Ok(Self {
                path: path.into(),
                rows,
                layout,
                header_line,
                row,
                rules,
                record,
                next: kept.range.start + 1,
                last: kept.range.end,
            });
        }
        Err(bad_input!(
            "{} has no header with the columns game and moves; restore it",
            path.display()
        ))
    }

    pub fn columns(&self) -> Columns {
        let layout = &self.layout;
        Columns {
            pair: layout.pair.is_some(),
            depths: layout.depths[0].is_some(),
            unrepeatable: layout.unrepeatable.is_some(),
        }
    }

    /// The number of the game that would come next.
    pub fn next_number(&self) -> u64 {
        self.next
    }

    /// The next game and its number.
    pub fn next(&mut self) -> Result<Option<(u64, &Record)>> {
        if !self.advance()? {
            return Ok(None);
        }
        self.replay()
            .map_err(|error| error.at(format!("{}: game {}", self.place(), self.next - 1)))?;
        Ok(Some((self.next - 1, &self.record)))
    }

    /// Passes over the games before this one without replaying them.
    pub fn skip_to(&mut self, number: u64) -> Result<()> {
        while self.next < number && self.advance()? {}
        Ok(())
    }

    /// For a reader at the end of its file.
    pub fn require_complete(&self) -> Result<()> {
        require!(
            self.next > self.last,
            "{} is unfinished: it ends before game {} of {}; finish its run with --resume",
            self.path.display(),
            self.next,
            self.last
        );
        Ok(())
    }

    fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.line())
    }

    /// The csv crate counts a record from the blank lines before it, so go by where it ended.
    fn line(&self) -> u64 {
        let (start, end) = (
            self.row.position().map_or(1, csv::Position::line),
            self.rows.position().line(),
        );
        self.header_line + start.max(end - 1)
    }

    fn advance(&mut self) -> Result<bool> {
        interrupt::check()?;
        loop {
            if !self
                .rows
                .read_byte_record(&mut self.row)
                .map_err(|error| Error::reading(&self.path, &error.into()))?
            {
                return Ok(false);
            }
            if self.row.iter().any(|field| !field.trim_ascii().is_empty()) {
                break;
            }
        }
        let number = whole_number(&self.row, self.layout.game, "game")
            .map_err(|error| error.at(self.place()))?;
        require!(
            self.next <= self.last,
            "{}: game {number} is beyond the run's last, {}; remove the row",
            self.place(),
            self.last
        );
        require!(
            number == self.next,
            "{}: game {number} stands where game {} belongs; restore the rows and their order",
            self.place(),
            self.next
        );
        self.next += 1;
        Ok(true)
    }

    fn replay(&mut self) -> Result<()> {
        let Self {
            row,
            layout,
            record,
            rules,
            ..
        } = self;
        let optional = |column: Option<usize>| column.map_or("", |column| field(row, column));
        require!(
            row.len() > layout.moves,
            "the row is cut short; restore it, or play the run again"
        );
        let start = match optional(layout.start) {
            "" => Position::start(*rules),
            position => position.parse()?,
        };
        start.require_unfinished()?;
        record.restart(start, *rules);
        record.game.extend(parse_moves(field(row, layout.moves))?)?;
        let (end, length) = (record.game.position(), record.game.moves().len() as u64);
        require!(
            end.is_over(),
            "its moves are cut short: the game is not over after {length} of them; restore the row, or play the run again"
        );

        let at_odds = |name: &str,
                       stated: &dyn std::fmt::Display,
                       played: &dyn std::fmt::Display| {
            Err(bad_input!(
                "its {name} is {stated}, but its moves give {played}; restore the row, or play the run again"
            ))
        };
        let stated_numbers = [
            (
                "south_score",
                Some(layout.scores[0]),
                end.store(Seat::South).into(),
            ),
            (
                "north_score",
                Some(layout.scores[1]),
                end.store(Seat::North).into(),
            ),
            ("length", layout.length, length),
        ];
        for (name, column, played) in stated_numbers {
            let stated = column.map_or(Ok(played), |column| whole_number(row, column, name))?;
            if stated != played {
                return at_odds(name, &stated, &played);
            }
        }
        let winner = record.game.winner().map_or("draw", Seat::key);
        if layout.winner.is_some() && !optional(layout.winner).eq_ignore_ascii_case(winner) {
            return at_odds("winner", &text::quoted(optional(layout.winner)), &winner);
        }

        let opening_plies = whole_number(row, layout.opening_plies, "opening_plies")?;
        require!(
            opening_plies <= length,
            "it has {opening_plies} opening plies but only {length} moves; restore the row"
        );
        record.game.set_opening_plies(opening_plies as usize);
        for seat in Seat::BOTH {
            for depth in optional(layout.depths[seat as usize]).split_whitespace() {
                record.depths[seat]
                    .push(text::integer(depth, 1..=30).map_err(|error| error.at("depths"))?);
            }
            record.unrepeatable[seat] = optional(layout.unrepeatable)
                .split_whitespace()
                .any(|name| name.eq_ignore_ascii_case(seat.key()));
        }
        Ok(())
    }
}

/// A line and its last byte. Naming that byte to the csv crate keeps its count right with CRLF.
fn read_line(file: &mut impl BufRead) -> std::io::Result<(Vec<u8>, u8)> {
    let mut line = Vec::new();
    while let Some(&byte) = file.fill_buf()?.first().filter(|_| line.len() < 1 << 16) {
        file.consume(1);
        if byte == b'\n' || byte == b'\r' && file.fill_buf()?.first() != Some(&b'\n') {
            return Ok((line, byte));
        }
        line.push(byte);
    }
    Ok((line, b'\n'))
}

fn field(row: &ByteRecord, column: usize) -> &str {
    row.get(column).map_or("", |field| {
        str::from_utf8(field).unwrap_or("\u{fffd}").trim()
    })
}

fn whole_number(row: &ByteRecord, column: usize, name: &str) -> Result<u64> {
    let text = field(row, column);
    text.parse()
        .or_else(|_| text::integer(text, 0..=u64::MAX))
        .map_err(|error| error.at(name))
}
