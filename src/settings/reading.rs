//! How the user's files of games are written.

use serde_json::Value;

use super::reader::Reader;
use super::setting::{Form, Group, Heading, Role, Setting};
use super::storable::{Choice, Storable};
use crate::error::Result;
use crate::game::Rules;
use crate::import::{Notation, Reading, Renamings, Spelling};

pub const GAME_FILES: Group = &[&NOTATION, &COLUMNS, &SKIP_BAD_ROWS];

pub const NOTATION: Setting<Notation> =
    Setting::choice("notation", Form::Value("NAME"), "How moves are written")
        .default_described("pits")
        .under(Heading::Files);

const COLUMNS: Setting<Renamings> = Setting::new(
    "columns",
    Form::Value("NAMES"),
    "A table's own names for moves, south, north and start, as in south=user,north=level",
    str::parse,
)
.under(Heading::Files);

const SKIP_BAD_ROWS: Setting<bool> = Setting::switch(
    "skip-bad-rows",
    "Leave out rows that are no legal game, and list them",
)
.under(Heading::Files)
.unstored_at_default();

/// A result stores the openings themselves, and so nothing of how they were written.
pub const OPENINGS_FILE: Group = &[
    &NOTATION.role(Role::Computes),
    &COLUMNS.role(Role::Computes),
    &SKIP_BAD_ROWS.role(Role::Computes),
];

impl Choice for Notation {
    const KIND: &str = "notation";
    const ALL: &[Self] = &Notation::ALL;

    fn word(self) -> &'static str {
        self.name()
    }
}

impl Storable for Renamings {
    fn to_stored(&self) -> Value {
        self.to_string().into()
    }
}

pub fn read_spelling(reader: &mut Reader, rules: Rules) -> Result<Spelling> {
    Ok(Spelling {
        notation: reader.optional(&NOTATION)?,
        rules,
    })
}

pub fn read_reading(reader: &mut Reader, rules: Rules) -> Result<Reading> {
    Ok(Reading {
        spelling: read_spelling(reader, rules)?,
        renamings: reader.optional(&COLUMNS)?.unwrap_or_default(),
        skips_bad_rows: reader.get(&SKIP_BAD_ROWS)?,
    })
}
