//! Reading a snapshot: a player's moves on fixed positions.

use std::path::Path;

use super::columns::HOUSE_RULES_COLUMN;
use super::table::{CsvTable, Header};
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Pit, Pits, Position, Rules};
use crate::search::Draws;
use crate::text;

pub const SNAPSHOT_COLUMNS: [&str; 5] = ["position", "draws", "pit", "stones", "empty_capture"];
/// Only the snapshot of a player with scores has this column.
pub const TIES_COLUMN: &str = "equal_pits";
/// Only a snapshot of fewer than all positions has this one, so that lost rows show.
pub const SIZE_COLUMN: &str = "positions";
const MAX_MIB: u64 = 8;
/// Draws are kept in thousandths, so that the file stays small.
const DRAW_STEPS: u64 = 1000;

pub struct Snapshot {
    pub rules: Rules,
    pub moves: Vec<StoredMove>,
    /// `None` if it has all positions.
    pub size: Option<usize>,
    /// Whether somebody has added a title or a column.
    pub has_additions: bool,
}

pub struct StoredMove {
    pub line: u64,
    pub question: SnapshotQuestion,
    pub pit: Pit,
    /// Those that the player scored like its move.
    pub equal_pits: Option<Pits>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SnapshotQuestion {
    pub position: Position,
    /// One draw for each legal pit.
    pub thousandths: Vec<u64>,
}

impl SnapshotQuestion {
    pub fn new(position: Position, draws: &Draws) -> Self {
        let used = &draws.0[..position.legal_moves().len()];
        let rounded = |&word: &u32| (u64::from(word) * DRAW_STEPS) >> u32::BITS;
        Self {
            position,
            thousandths: used.iter().map(rounded).collect(),
        }
    }

    pub fn draws(&self) -> Draws {
        let mut draws = Draws::default();
        for (word, steps) in draws.0.iter_mut().zip(&self.thousandths) {
            *word = (steps << u32::BITS).div_ceil(DRAW_STEPS) as u32;
        }
        draws
    }
}

impl Snapshot {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let content = text::read(path, MAX_MIB)?;
        let unreadable = |cause| Error::reading(path, &cause);
        let has_columns = |header: &Header| header.places_of(SNAPSHOT_COLUMNS).is_some();
        let table = CsvTable::find(content.as_bytes(), has_columns).map_err(unreadable)?;
        let Some(mut table) = table else {
            return Err(bad_input!(
                "{name} is no snapshot, since it has no header {}; write one with kalah-lab \
                 snapshot, or name a player, as in js:{name}",
                SNAPSHOT_COLUMNS.join(",")
            ));
        };
        let mut common = None;
        let mut moves = Vec::new();
        while table.advance().map_err(unreadable)? {
            let line = table.line_number();
            let parsed = parse_row(&table).and_then(|row| Ok((row, parse_size(&table)?)));
            let ((rules, stored), size) = parsed.map_err(|it| it.at(format!("{name}:{line}")))?;
            require!(
                *common.get_or_insert((rules, size)) == (rules, size),
                "{name}:{line}: its rules or its size are not those of the rows above; take the \
                 snapshot again"
            );
            moves.push(stored);
        }
        let Some((rules, size)) = common else {
            return Err(bad_input!("{name} has no rows; take the snapshot again"));
        };
        let header = &table.header;
        let optional =
            [HOUSE_RULES_COLUMN, TIES_COLUMN, SIZE_COLUMN].map(|name| header.place_of(name));
        let ours = SNAPSHOT_COLUMNS.len() + optional.iter().flatten().count();
        let has_more_columns = header.named_columns().count() > ours;
        Ok(Self {
            rules,
            moves,
            size,
            has_additions: header.line_number > 1 || has_more_columns,
        })
    }

    pub fn knows_ties(&self) -> bool {
        self.moves.iter().any(|stored| stored.equal_pits.is_some())
    }

    /// Of its content, however it was saved.
    pub fn fingerprint(&self) -> String {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for StoredMove {
            question,
            pit,
            equal_pits,
            ..
        } in &self.moves
        {
            if let Some(pits) = equal_pits {
                hash.update(&[pits.bits() as u8]);
            }
            hash.update(&question.position.cells());
            hash.update(&[question.position.turn() as u8, pit.number()]);
            hash.update(question.draws().0.map(u32::to_le_bytes).as_flattened());
        }
        format!("{:016x}", hash.digest())
    }
}

/// `None` if the file lacks the column, or the row leaves it empty.
fn optional_field<'a>(table: &'a CsvTable<&[u8]>, name: &str) -> Option<&'a str> {
    let field = table.field(table.header.place_of(name)?)?;
    (!field.trim().is_empty()).then_some(field)
}

fn parse_size(table: &CsvTable<&[u8]>) -> Result<Option<usize>> {
    let size = optional_field(table, SIZE_COLUMN).map(|it| text::integer(it, 1..=u32::MAX.into()));
    size.transpose().map_err(|error| error.at(SIZE_COLUMN))
}

fn parse_pit(text: &str) -> Result<Pit> {
    let number = text::integer(text, 1..=6)?;
    Ok(Pit::new(number).expect("it is within the limit"))
}

fn parse_pits(list: &str) -> Result<Pits> {
    let pits: Result<Vec<Pit>> = list.split_whitespace().map(parse_pit).collect();
    Ok(Pits::of(pits.map_err(|error| error.at(TIES_COLUMN))?))
}

fn parse_row(table: &CsvTable<&[u8]>) -> Result<(Rules, StoredMove)> {
    let places = table.header.places_of(SNAPSHOT_COLUMNS);
    let fields = places
        .into_iter()
        .flatten()
        .filter_map(|place| table.field(place));
    let [position, draws, pit, stones, empty_capture] = Vec::from_iter(fields)[..] else {
        return Err(bad_input!("it lacks some of the columns; restore the row"));
    };
    let stones = text::integer(stones, 1..=6).map_err(|error| error.at("stones"))?;
    let empty_capture = text::switch(empty_capture).map_err(|error| error.at("empty_capture"))?;
    let house_rules = optional_field(table, HOUSE_RULES_COLUMN).unwrap_or_default();
    let rules = Rules::new(stones, empty_capture)?.with_named(house_rules)?;
    let position = position.parse::<Position>()?.unfinished_under(rules)?;

    let pit = parse_pit(pit).map_err(|error| error.at("pit"))?;
    position.play(pit, rules)?;

    let parse_draw = |draw| text::integer(draw, 0..=DRAW_STEPS - 1);
    let thousandths: Result<Vec<u64>> = draws.split_whitespace().map(parse_draw).collect();
    let thousandths = thousandths.map_err(|error| error.at("draws"))?;
    require!(
        thousandths.len() == position.legal_moves().len(),
        "it has {} draws for {} legal pits; restore the row",
        thousandths.len(),
        position.legal_moves().len()
    );
    let question = SnapshotQuestion {
        position,
        thousandths,
    };
    let stored = StoredMove {
        line: table.line_number(),
        question,
        pit,
        equal_pits: optional_field(table, TIES_COLUMN)
            .map(parse_pits)
            .transpose()?,
    };
    Ok((rules, stored))
}
