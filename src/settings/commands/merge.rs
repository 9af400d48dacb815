//! `merge`

use std::path::PathBuf;

use crate::error::{Result, require};
use crate::settings::command::Command;
use crate::settings::destination::{FORCE, OUT, SAME_PLAYERS};
use crate::settings::input::Arguments;
use crate::settings::machine::THREADS;
use crate::settings::presentation::{CONSOLE, CSV_DIALECT, RUN_FILES};
use crate::settings::reader::Reader;
use crate::settings::setting::{Form, Role, Setting};

pub const COMMAND: Command = Command {
    name: "merge",
    about: "Join the shards of a run or a sweep, or rebuild one folder's reports and log",
    examples: &[
        "shards/1 shards/2 shards/3 --out whole",
        "my-run --events jsonl --lang de",
    ],
    settings: &[
        &[&PARTS, &OUT, &FORCE, &SAME_PLAYERS, &CSV_DIALECT],
        RUN_FILES,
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

pub struct MergeTask {
    pub parts: Vec<PathBuf>,
    /// The flags that present the result, to be laid over its stored config.
    pub overrides: Arguments,
}

impl MergeTask {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let parts = reader.list(&PARTS, |path, _| Ok(PathBuf::from(path)))?;
        require!(
            !parts.is_empty(),
            "name the folders to merge, as in: kalah-lab merge shards/* --out whole"
        );
        Ok(Self {
            parts,
            overrides: reader.pass_on(Role::Presents),
        })
    }
}
