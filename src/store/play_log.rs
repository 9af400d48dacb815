//! The table of games that `play` adds to. Its owner may have moved, added or removed columns.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::rule_columns::{EMPTY_CAPTURE, HOUSE_RULES};
use crate::error::{Error, Result, bad_input, require};
use crate::game::{BySeat, Game, Rules, Seat, turns};
use crate::import::{CsvTable, Header};
use crate::text;

const COLUMNS: [&str; 11] = [
    "south",
    "north",
    "south_score",
    "north_score",
    "winner",
    "seed",
    "hints",
    "undos",
    "empty_capture",
    "start",
    "moves",
];
const NEEDED_COLUMNS: [&str; 3] = ["south", "north", "moves"];

pub struct PlayLog {
    path: PathBuf,
    header: Header,
    is_empty: bool,
}

pub struct LoggedPlay<'a> {
    pub players: BySeat<&'a str>,
    pub game: &'a Game,
    pub seed: u64,
    pub hints: u64,
    pub undos: u64,
}

impl PlayLog {
    /// Refuses, before any game is played, a file that could not take it.
    pub fn open(path: &Path, rules: Rules, max_mib: u64) -> Result<Self> {
        let name = path.display();
        let mut content = String::new();
        if path.exists() {
            content = text::read(path, max_mib)?;
            let bytes = fs::read(path).map_err(|cause| Error::reading(path, &cause))?;
            require!(
                str::from_utf8(&bytes).is_ok(),
                "{name} is not UTF-8, so games cannot be added to it; save it as CSV in UTF-8"
            );
        }
        require!(
            content.matches('"').count().is_multiple_of(2),
            "{name} has a quote that is never closed, which would swallow new rows; close it"
        );
        let is_empty = content.trim().is_empty();
        if is_empty {
            content = columns(rules).join(",");
        }
        let is_header = |header: &Header| header.places_of(NEEDED_COLUMNS).is_some();
        let Ok(Some(mut table)) = CsvTable::find(content.as_bytes(), is_header) else {
            return Err(bad_input!(
                "{name} is no CSV table with the columns {}; name another --log",
                NEEDED_COLUMNS.join(", ")
            ));
        };
        require!(
            can_hold(&mut table, rules),
            "{name} is a log of games under other rules; name another --log"
        );
        let log = Self {
            path: path.into(),
            header: table.header,
            is_empty,
        };
        log.append(b"")?;
        Ok(log)
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn add(&self, play: &LoggedPlay) -> Result<()> {
        let earlier = fs::read(&self.path).unwrap_or_default();
        let line_end: &[u8] = if earlier.contains(&b'\r') {
            b"\r\n"
        } else {
            b"\n"
        };
        let mut start = Vec::new();
        if earlier.last().is_some_and(|last| !b"\r\n".contains(last)) {
            start.extend(line_end);
        }
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.header.separator)
            .terminator(match line_end {
                b"\n" => csv::Terminator::Any(b'\n'),
                _ => csv::Terminator::CRLF,
            })
            .from_writer(start);
        let mut rows = vec![self.fields(play)];
        // Another game may have begun the file meanwhile.
        if self.is_empty && !earlier.contains(&b',') {
            let columns = columns(play.game.rules()).into_iter();
            rows.insert(0, columns.map(String::from).collect());
        }
        for row in rows {
            writer
                .write_record(row)
                .expect("writing to memory cannot fail");
        }
        let bytes = writer.into_inner().expect("writing to memory cannot fail");
        let moves = format!("This game is not logged: {}", turns(play.game.moves()));
        self.append(&bytes)
            .map_err(|error| error.followed_by(Some(moves)))
    }

    /// In the order of the file's own header.
    fn fields(&self, play: &LoggedPlay) -> Vec<String> {
        let game = play.game;
        let end = game.position();
        let ours: [String; COLUMNS.len()] = [
            text::with_formula_guard(play.players[Seat::South]),
            text::with_formula_guard(play.players[Seat::North]),
            end.store(Seat::South).to_string(),
            end.store(Seat::North).to_string(),
            game.winner().map_or("draw", Seat::key).into(),
            play.seed.to_string(),
            play.hints.to_string(),
            play.undos.to_string(),
            u8::from(game.rules().empty_capture()).to_string(),
            game.start().to_string(),
            turns(game.moves()),
        ];
        let mut fields = vec![String::new(); self.header.keys.len()];
        let ours = ours.into_iter().chain(game.rules().further_house_rules());
        for (column, field) in columns(game.rules()).into_iter().zip(ours) {
            if let Some(place) = self.header.place_of(column) {
                fields[place] = field;
            }
        }
        fields
    }

    fn append(&self, bytes: &[u8]) -> Result<()> {
        append_or_nothing(&self.path, bytes).map_err(|cause| {
            let name = self.path.display();
            Error::Failed(format!("cannot write {name}: {cause}; name another --log"))
        })
    }
}

/// Several people may share a log, so it is locked until a failed write has been taken back.
fn append_or_nothing(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    // Windows would let a file that is open only for appending be neither locked nor cut.
    let mut options = File::options();
    let mut file = options
        .create(true)
        .truncate(false)
        .write(true)
        .open(path)?;
    // A file system without locks still takes the game.
    let _ = file.lock();
    let length = file.seek(SeekFrom::End(0))?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    if written.is_err() {
        file.set_len(length)?;
    }
    written
}

fn columns(rules: Rules) -> Vec<&'static str> {
    let house_rules = rules.further_house_rules().map(|_| HOUSE_RULES);
    COLUMNS.into_iter().chain(house_rules).collect()
}

/// A row can have its own start, but one set of house rules serves a whole file.
fn can_hold(table: &mut CsvTable<&[u8]>, rules: Rules) -> bool {
    let [start, capture, house_rules] =
        ["start", EMPTY_CAPTURE, HOUSE_RULES].map(|it| table.header.place_of(it));
    let lacks_column = start.is_none() && rules.stones() != Rules::default().stones()
        || capture.is_none() && rules.empty_capture()
        || house_rules.is_none() && rules.further_house_rules().is_some();
    while !lacks_column && table.advance().unwrap_or(false) {
        let field = |place: Option<usize>| place.and_then(|it| table.field(it)).unwrap_or_default();
        let logged = Rules::new(
            rules.stones(),
            text::switch(field(capture)).unwrap_or(false),
        );
        if logged.and_then(|it| it.with_named(field(house_rules))) != Ok(rules) {
            return false;
        }
    }
    !lacks_column
}
