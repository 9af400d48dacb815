//! Reading a snapshot: a player's moves on fixed positions.

use std::path::Path;

use super::table::{CsvTable, Header};
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Pit, Position, Rules};
use crate::search::Draws;
use crate::text;

pub const SNAPSHOT_COLUMNS: [&str; 5] = ["position", "draws", "pit", "stones", "empty_capture"];
const MAX_MIB: u64 = 8;
/// Draws are kept in thousandths, so that the file stays small.
const DRAW_STEPS: u64 = 1000;

pub struct Snapshot {
    pub rules: Rules,
    pub moves: Vec<StoredMove>,
    /// Whether somebody has added a title or a column.
    pub has_additions: bool,
}

pub struct StoredMove {
    pub line: u64,
    pub question: SnapshotQuestion,
    pub pit: Pit,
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
        let mut common_rules = None;
        let mut moves = Vec::new();
        while table.advance().map_err(unreadable)? {
            let line = table.line_number();
            let (rules, stored) =
                parse_row(&table).map_err(|error| error.at(format!("{name}:{line}")))?;
            require!(
                *common_rules.get_or_insert(rules) == rules,
                "{name}:{line}: its rules are not those of the rows above; take the snapshot again"
            );
            moves.push(stored);
        }
        let Some(rules) = common_rules else {
            return Err(bad_input!("{name} has no rows; take the snapshot again"));
        };
        let header = &table.header;
        let has_more_columns = header.named_columns().count() > SNAPSHOT_COLUMNS.len();
        Ok(Self {
            rules,
            moves,
            has_additions: header.line_number > 1 || has_more_columns,
        })
    }

    /// Of its content, however it was saved.
    pub fn fingerprint(&self) -> String {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for StoredMove { question, pit, .. } in &self.moves {
            hash.update(&question.position.cells());
            hash.update(&[question.position.turn() as u8, pit.number()]);
            hash.update(question.draws().0.map(u32::to_le_bytes).as_flattened());
        }
        format!("{:016x}", hash.digest())
    }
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
    let position: Position = position.parse()?;
    position.require_unfinished()?;
    let stones = text::integer(stones, 1..=6).map_err(|error| error.at("stones"))?;
    let empty_capture = text::switch(empty_capture).map_err(|error| error.at("empty_capture"))?;
    let rules = Rules::new(stones, empty_capture)?;

    let number = text::integer(pit, 1..=6).map_err(|error| error.at("pit"))?;
    let pit = Pit::new(number).expect("it is within the limit");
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
    };
    Ok((rules, stored))
}
