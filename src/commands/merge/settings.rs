//! The settings of `merge`.

use std::path::PathBuf;

use crate::error::{Result, require};
use crate::job::{JobReader, Registry};
use crate::settings::destination::SAME_PLAYERS;
use crate::settings::machine::THREADS;
use crate::settings::presentation::{CONSOLE, CSV_DIALECT, EVENT_LOG_AND_LANG};
use crate::settings::setting::Role;
use crate::settings::{Arguments, CommandSpec, FORCE, Form, OUT, Purpose, Reader, Setting};

pub const SPEC: CommandSpec = CommandSpec {
    name: "merge",
    about: "Join shards, or make a folder's reports again",
    purpose: Purpose::Other,
    examples: &[
        "shards/1 shards/2 shards/3 --out whole",
        "my-run --events jsonl --lang de",
    ],
    settings: &[
        &[&PARTS, &OUT, &FORCE, &SAME_PLAYERS, &CSV_DIALECT],
        EVENT_LOG_AND_LANG,
        CONSOLE,
        &[&THREADS],
    ],
    // The folder is that of the stored command.
    folder: None,
};

const PARTS: Setting<String> = Setting::text(
    "parts",
    Form::Operands("DIR"),
    "All shards in any order; or one folder, which without --out is rebuilt in place",
)
.not_in_configs();

pub struct MergeCommand {
    pub parts: Vec<PathBuf>,
    /// The flags that present the result, to be laid over its stored config.
    pub overrides: Arguments,
    pub registry: &'static Registry,
}

impl MergeCommand {
    pub fn read(reader: &mut Reader, jobs: &JobReader) -> Result<Self> {
        let parts = reader.list(&PARTS, |path, _| Ok(PathBuf::from(path)))?;
        require!(
            !parts.is_empty(),
            "name the folders to merge, as in: kalah-lab merge shards/* --out whole"
        );
        Ok(Self {
            parts,
            overrides: reader.pass_on(Role::Presents),
            registry: jobs.registry,
        })
    }
}
