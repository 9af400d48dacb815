//! The settings that say where a result goes, and what may happen to files that are there.

use std::path::{Path, PathBuf};

use super::command::RESUME_KEY;
use super::expectations::EXPECTATIONS;
use super::presentation::CSV_DIALECT;
use super::reader::Reader;
use super::setting::{Form, Group, Heading, Role, Setting};
use crate::error::{Result, require};
use crate::text;

/// Where results go by default.
pub const RUNS_FOLDER: &str = "reports/runs";
const MAX_NAME_CHARS: usize = 48;
/// Configs that we write, whose names say nothing about a result.
const GENERIC_CONFIG_NAMES: [&str; 2] = ["config", "players"];

pub const FOLDER: Group = &[&OUT, &FORCE, &CSV_DIALECT, &EXPECTATIONS];
pub const RESUMABLE: Group = &[&RESUME, &SAME_PLAYERS];

pub const OUT: Setting<PathBuf> =
    Setting::new("out", Form::Value("DIR"), "The result's folder", |text| {
        require!(!text.trim().is_empty(), "it is empty; name a folder");
        Ok(text::without_detours(text))
    })
    .default_described("reports/runs/NAME-HASH")
    .under(Heading::Common)
    .role(Role::Computes);

pub const FORCE: Setting<bool> = Setting::switch(
    "force",
    "Replace a result that has other settings or edited files, or write beside other files",
)
.under(Heading::Output)
.role(Role::Computes);

pub const RESUME: Setting<bool> = Setting::switch(
    RESUME_KEY,
    "Continue a stored result with its settings, or extend it to more --games",
)
.under(Heading::Common)
.role(Role::Computes);

pub const SAME_PLAYERS: Setting<bool> = Setting::switch(
    "same-players",
    "Take the external players for those of the stored work; the result says so",
)
.under(Heading::Players)
.role(Role::Computes);

#[derive(Clone)]
pub struct Destination {
    pub out: Option<PathBuf>,
    /// The name of a default folder, before its hash.
    pub name: String,
    pub reuse: Reuse,
    /// The files and folders that the job reads, and so must not write over.
    pub inputs: Vec<PathBuf>,
}

/// What may happen to files that are already there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reuse {
    pub force: bool,
    pub resume: bool,
    /// Whether the folder is also the input, and so must stay whole even if it looks unfinished.
    pub in_place: bool,
    /// Whether the external players are taken to be those of the work that is there.
    pub trusts_players: bool,
    /// Whether it is about the games of the folder above, and so may be made again for more of
    /// them.
    pub is_annex: bool,
}

impl Destination {
    /// Call this after the settings that name inputs have been read.
    pub fn read(reader: &mut Reader) -> Result<Self> {
        // The folder takes it from the stored settings.
        reader.get(&CSV_DIALECT)?;
        let reuse = Reuse {
            force: reader.get(&FORCE)?,
            resume: reader.get(&RESUME)?,
            trusts_players: reader.get(&SAME_PLAYERS)?,
            ..Reuse::default()
        };
        Ok(Self {
            out: reader.optional(&OUT)?,
            name: default_name(reader),
            reuse,
            inputs: reader.inputs.clone(),
        })
    }
}

/// After the config if there is one, and with nothing but words and hyphens.
fn default_name(reader: &Reader) -> String {
    let stem = reader.config().path().and_then(Path::file_stem);
    let name = match stem.map(|stem| stem.to_string_lossy()) {
        Some(stem) if !GENERIC_CONFIG_NAMES.contains(&&*stem) => stem.to_lowercase(),
        _ => reader.folder_name.to_lowercase(),
    };
    let words: Vec<&str> = name
        .split(|symbol: char| !symbol.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").chars().take(MAX_NAME_CHARS).collect()
}
