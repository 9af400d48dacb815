//! The settings that decide how a result is computed, and never what it is.

use std::path::PathBuf;
use std::time::Duration;

use super::reader::Reader;
use super::setting::{Form, Group, Heading, Role, Setting};
use crate::arena::Arena;
use crate::error::Result;
use crate::player::Resources;
use crate::search::Cache;
use crate::solver::{MAX_DATABASE_STONES, MIN_TABLE_MEGABYTES, SolverConfig};
use crate::text;

const MAX_MEGABYTES: u64 = 1 << 20;
const DATABASE_DIR_VARIABLE: &str = "KALAH_LAB_DATABASE_DIR";

pub const COMPUTING: Group = &[&THREADS, &CACHE_MB, &MOVE_TIMEOUT];
pub const SOLVER: Group = &[&DATABASE_STONES, &DATABASE_DIR, &TABLE_MB, &INSIST];

pub const THREADS: Setting<usize> =
    Setting::new("threads", Form::Value("N"), "Worker threads", |text| {
        text::integer(text, 1..=Arena::MAX_THREADS)
    })
    .default_to(Arena::all_cores)
    .default_described("all cores")
    .under(Heading::Computing)
    .role(Role::Computes);

const CACHE_MB: Setting<u64> = Setting::new(
    "cache-mb",
    Form::Value("N"),
    "Cache of searched positions; 0 turns it off",
    |text| text::integer(text, 0..=MAX_MEGABYTES),
)
.default_to(|| Cache::DEFAULT_MEGABYTES)
.under(Heading::Computing)
.role(Role::Computes);

pub const MOVE_TIMEOUT: Setting<Duration> = Setting::new(
    "move-timeout",
    Form::Value("SECONDS"),
    "How long an external player may take for a move",
    text::duration,
)
.default_to(|| Resources::DEFAULT_MOVE_TIMEOUT)
.under(Heading::Players)
.role(Role::Computes);

const DATABASE_STONES: Setting<u8> = Setting::new(
    "database-stones",
    Form::Value("N"),
    "Stones in play that the endgame database covers",
    |text| text::integer(text, 0..=MAX_DATABASE_STONES),
)
.default_described("as the work needs")
.under(Heading::PerfectPlay)
.role(Role::Computes);

const DATABASE_DIR: Setting<PathBuf> = Setting::new(
    "database-dir",
    Form::Value("DIR"),
    "Where it is kept",
    |text| Ok(PathBuf::from(text)),
)
.default_described("$KALAH_LAB_DATABASE_DIR, or the user's cache folder")
.under(Heading::PerfectPlay)
.role(Role::Computes);

const TABLE_MB: Setting<u64> = Setting::new(
    "table-mb",
    Form::Value("N"),
    "The solver's transposition table",
    |text| text::integer(text, MIN_TABLE_MEGABYTES..=MAX_MEGABYTES),
)
.default_described("as the work needs")
.under(Heading::PerfectPlay)
.role(Role::Computes);

const INSIST: Setting<bool> = Setting::switch(
    "insist",
    "Solve even with more stones in play than the limit, which can take days",
)
.under(Heading::PerfectPlay)
.role(Role::Computes);

#[derive(Clone)]
pub struct Machine {
    pub threads: usize,
    pub cache_megabytes: u64,
    pub move_timeout: Duration,
    pub solver: SolverConfig,
    pub insist: bool,
}

impl Machine {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            threads: reader.get(&THREADS)?,
            cache_megabytes: reader.get(&CACHE_MB)?,
            move_timeout: reader.get(&MOVE_TIMEOUT)?,
            solver: SolverConfig {
                database_stones: reader.optional(&DATABASE_STONES)?,
                folder: reader
                    .optional(&DATABASE_DIR)?
                    .or_else(usual_database_folder),
                table_megabytes: reader.optional(&TABLE_MB)?,
            },
            insist: reader.get(&INSIST)?,
        })
    }
}

fn usual_database_folder() -> Option<PathBuf> {
    match std::env::var_os(DATABASE_DIR_VARIABLE) {
        Some(folder) if !folder.is_empty() => Some(folder.into()),
        _ => Some(cache_folder()?.join("kalah-lab")),
    }
}

fn cache_folder() -> Option<PathBuf> {
    // Without a home, glibc would load a module to look the user up, and crash a static binary.
    let is_static = cfg!(all(target_os = "linux", target_feature = "crt-static"));
    if is_static && std::env::var_os("HOME").is_none_or(|home| home.is_empty()) {
        let named = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        return named.filter(|folder| folder.is_absolute());
    }
    dirs::cache_dir()
}
