//! The settings that shape a result's files and output without changing the result.

use super::input::Input;
use super::reader::Reader;
use super::setting::{Form, Group, Heading, Role, Setting};
use super::storable::Choice;
use super::values::Values;
use crate::error::Result;
use crate::progress::Silent;

pub const EVENT_LOG_AND_LANG: Group = &[&EVENTS, &GZIP, &LANG];
pub const CONSOLE: Group = &[&JSON, &QUIET];

pub const CSV_DIALECT: Setting<Dialect> = Setting::choice(
    "csv-dialect",
    Form::Value("NAME"),
    "CSV for most programs, or for German Excel",
)
.default_to(Dialect::default)
.under(Heading::Output)
.role(Role::Presents);

const EVENTS: Setting<EventFormat> =
    Setting::choice("events", Form::Value("FORMAT"), "The log of every move")
        .default_to(|| EventFormat::Csv)
        .under(Heading::Output)
        .role(Role::Presents);

const GZIP: Setting<bool> = Setting::switch("gzip", "Compress that log")
    .under(Heading::Output)
    .role(Role::Presents);

pub const LANG: Setting<Lang> = Setting::choice(
    "lang",
    Form::Value("LANG"),
    "The language of the text and the reports",
)
.default_to(|| Lang::En)
.under(Heading::Output)
.role(Role::Presents);

/// For the commands that got it after the first release.
pub const REPORT_LANG: Setting<Lang> = LANG.unstored_at_default();

const JSON: Setting<bool> = Setting::switch("json", "Print the result as one JSON document")
    .under(Heading::Common)
    .role(Role::Computes);

const QUIET: Setting<bool> = Setting::switch("quiet", "Show no progress and no notices")
    .under(Heading::Output)
    .role(Role::Computes);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Standard,
    /// Semicolons, decimal commas and a byte-order mark.
    ExcelGerman,
}

impl Choice for Dialect {
    const KIND: &str = "CSV dialect";
    const ALL: &[Self] = &[Self::Standard, Self::ExcelGerman];

    fn word(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::ExcelGerman => "excel-de",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    En,
    De,
}

impl Choice for Lang {
    const KIND: &str = "language";
    const ALL: &[Self] = &[Self::En, Self::De];

    fn word(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::De => "de",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventFormat {
    Csv,
    JsonLines,
    Parquet,
    None,
}

impl Choice for EventFormat {
    const KIND: &str = "event format";
    const ALL: &[Self] = &[Self::Csv, Self::JsonLines, Self::Parquet, Self::None];

    fn word(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::JsonLines => "jsonl",
            Self::Parquet => "parquet",
            Self::None => "none",
        }
    }
}

/// How the log of every move is written.
#[derive(Clone, Copy)]
pub struct EventStyle {
    pub format: EventFormat,
    pub gzip: bool,
    pub dialect: Dialect,
    pub has_depths: bool,
}

impl EventStyle {
    pub fn read(reader: &mut Reader, has_depths: bool) -> Result<Self> {
        let format = reader.get(&EVENTS)?;
        if format == EventFormat::Parquet && reader.get(&GZIP)? {
            reader.warn_of_flags(&[&GZIP], "for Parquet, which is always compressed");
        }
        Ok(Self {
            format,
            gzip: reader.get(&GZIP)?,
            dialect: reader.get(&CSV_DIALECT)?,
            has_depths,
        })
    }

    /// That of a result with these settings.
    pub fn stored_file_name(values: &Values) -> Option<String> {
        let style = Self {
            format: values.get(&EVENTS)?,
            gzip: values.get(&GZIP).unwrap_or_default(),
            dialect: Dialect::default(),
            has_depths: false,
        };
        style.file_name()
    }

    /// `None` if there is no log.
    pub fn file_name(self) -> Option<String> {
        let is_gzip_file = self.gzip && self.format != EventFormat::Parquet;
        let compression = if is_gzip_file { ".gz" } else { "" };
        let name = format!("events.{}{compression}", self.format.word());
        (self.format != EventFormat::None).then_some(name)
    }
}

/// What the terminal gets. It is needed before the job, whose reading may already have notices.
#[derive(Clone, Copy)]
pub struct ConsoleStyle {
    pub json: bool,
    pub quiet: bool,
}

impl ConsoleStyle {
    pub fn read(input: &Input) -> Result<Self> {
        let mut reader = Reader::new(input, &Silent);
        Ok(Self {
            json: reader.get(&JSON)?,
            quiet: reader.get(&QUIET)?,
        })
    }
}
