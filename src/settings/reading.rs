//! How the user's files of games are written.

use std::path::Path;

use encoding_rs::Encoding;
use serde_json::Value;

use super::reader::Reader;
use super::rules::{is_rule_given, read_rules, read_rules_over};
use super::setting::{Form, Group, Heading, Role, Setting};
use super::storable::{Choice, Storable};
use crate::error::{Result, require};
use crate::game::{RuleKey, Rules};
use crate::import::{Content, Notation, Reading, Renamings, Spelling, stated_rules};
use crate::text;

pub const GAME_FILES: Group = &[&NOTATION, &COLUMNS, &ENCODING, &SKIP_BAD_ROWS];

pub const NOTATION: Setting<Notation> =
    Setting::choice("notation", Form::Value("NAME"), "How moves are written")
        .default_described("pits")
        .under(Heading::Files);

const COLUMNS: Setting<Renamings> = Setting::new(
    "columns",
    Form::Value("NAMES"),
    "A table's own names for its columns, as in south=user,north=level or move=choice",
    str::parse,
)
.under(Heading::Files);

const ENCODING: Setting<&'static Encoding> = Setting::new(
    "encoding",
    Form::Value("NAME"),
    "That of a file with no byte-order mark, such as windows-1252",
    text::encoding_named,
)
.default_described("UTF-8")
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
    &ENCODING.role(Role::Computes),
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

impl Storable for &'static Encoding {
    fn to_stored(&self) -> Value {
        self.name().to_lowercase().into()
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
        named_rules: RuleKey::ALL
            .into_iter()
            .filter(|&key| is_rule_given(reader, key))
            .collect(),
        renamings: reader.optional(&COLUMNS)?.unwrap_or_default(),
        encoding: reader.optional(&ENCODING)?,
        skips_bad_rows: reader.get(&SKIP_BAD_ROWS)?,
    })
}

/// For a command whose rules are those that these files state, unless the user gives others.
pub fn read_reading_of(reader: &mut Reader, files: &[&Path], content: Content) -> Result<Reading> {
    let asked_for = read_rules(reader)?;
    let mut reading = read_reading(reader, asked_for)?;
    let with_rules = |file: &&Path| {
        (
            text::shown_path(file),
            stated_rules(file, &reading, content),
        )
    };
    let all_stated = Vec::from_iter(files.iter().map(with_rules));
    let first_silent = all_stated.iter().find(|(_, it)| *it == Rules::default());
    let first_stating = all_stated.iter().find(|(_, it)| *it != Rules::default());
    let stated = first_stating.map(|(_, rules)| *rules).unwrap_or_default();
    reading.spelling.rules = read_rules_over(reader, stated)?;

    if let (Some((silent, _)), Some((stating, _))) = (first_silent, first_stating) {
        let mut assumed = reading.spelling.rules.keys_that_differ(asked_for);
        require!(
            assumed.next().is_none(),
            "{stating} has rules that {silent} does not state; if both were played by them, add \
             {}, and otherwise read each file by itself",
            reading.spelling.rules.flags_from(asked_for).join(" ")
        );
    }
    Ok(reading)
}
