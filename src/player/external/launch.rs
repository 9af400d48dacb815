//! From the program that the user names to a started process.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempPath;

use super::command_line::Quoting;
use super::group::ProcessGroup;
use super::sources::{SourceFile, Surroundings};
use crate::error::{Error, Result, bad_input, require};
use crate::text;

const ADAPTER: &str = include_str!("adapter.mjs");
const CODE_ENDINGS: [&str; 8] = [
    ".js", ".mjs", ".cjs", ".ts", ".py", ".jar", ".java", ".wasm",
];

/// A program as the user wrote it.
#[derive(Clone, Debug, PartialEq)]
pub enum Program {
    Js(String),
    Command(Vec<String>),
}

impl Program {
    pub fn parse_command(line: &str) -> Result<Self> {
        let Some(words) = Quoting::NATIVE.split(line) else {
            return Err(bad_input!(
                "the command {} has an open quote; close it",
                text::quoted(line)
            ));
        };
        Ok(Self::Command(words))
    }

    /// How to start it, and the files that it is made of.
    pub(super) fn locate(
        &self,
        freeze_clock: bool,
        surroundings: &Surroundings,
    ) -> Result<(Launch, Vec<SourceFile>)> {
        match self {
            Self::Js(name) => locate_module(name, freeze_clock, surroundings),
            Self::Command(words) => locate_command(words, surroundings),
        }
    }
}

fn locate_module(
    name: &str,
    freeze_clock: bool,
    surroundings: &Surroundings,
) -> Result<(Launch, Vec<SourceFile>)> {
    let Some(file) = SourceFile::find(name, surroundings)? else {
        let remedy = if name.contains('=') {
            "to give it parameters, name the player in a config's [players] table"
        } else {
            "check the path"
        };
        let name = text::quoted(name);
        return Err(bad_input!("there is no JavaScript file {name}; {remedy}"));
    };
    let is_frozen = freeze_clock || surroundings.freeze_clock;
    let launch = Launch::Node {
        module: file.location.clone(),
        clock: if is_frozen {
            Clock::Frozen
        } else {
            Clock::Running
        },
    };
    Ok((launch, vec![file]))
}

fn locate_command(
    words: &[String],
    surroundings: &Surroundings,
) -> Result<(Launch, Vec<SourceFile>)> {
    require!(
        words.first().is_some_and(|program| !program.is_empty()),
        "the command is empty; write cmd:PROGRAM ARGUMENTS"
    );
    let mut resolved = Vec::new();
    let mut files = Vec::new();
    for word in words {
        if may_name_code(word, &resolved, &files)
            && let Some(file) = SourceFile::find(word, surroundings)?
        {
            resolved.push(file.location.clone());
            files.push(file);
        } else {
            resolved.push(word.into());
        }
    }
    Ok((Launch::Direct(resolved), files))
}

/// Whether to look for a file by the next word of a command. Only its code identifies a program,
/// since other files may be logs that it writes.
fn may_name_code(word: &str, earlier_words: &[PathBuf], earlier_files: &[SourceFile]) -> bool {
    // As in a shell, a bare program name is looked up on the PATH alone.
    if earlier_words.is_empty() && !word.contains(std::path::is_separator) {
        return false;
    }
    if CODE_ENDINGS.iter().any(|ending| word.ends_with(ending)) {
        return true;
    }
    // The first file after the program is taken for its script, whatever it is called.
    let program_is_a_file = earlier_words
        .first()
        .is_some_and(|program| program.is_absolute());
    let has_script = earlier_files.len() > usize::from(program_is_a_file);
    !has_script && !word.ends_with(".log")
}

/// The time as a `js:` player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Running,
    Frozen,
    /// Far too fast, to see whether the player goes by it.
    Racing,
}

/// How to start a program. Players that differ only in their parameters share a process.
#[derive(Clone, Debug, PartialEq)]
pub enum Launch {
    Node { module: PathBuf, clock: Clock },
    Direct(Vec<PathBuf>),
}

/// A program that has just been started, with all three of its streams piped.
pub struct Spawned {
    pub child: Child,
    pub group: ProcessGroup,
    /// The file that Node.js runs. It is removed when this is dropped.
    pub adapter: Option<TempPath>,
}

impl Launch {
    /// `None` for a program whose clock is out of our reach.
    pub fn clock(&self) -> Option<Clock> {
        match self {
            Self::Node { clock, .. } => Some(*clock),
            Self::Direct(_) => None,
        }
    }

    pub fn freezes_clock(&self) -> bool {
        self.clock() == Some(Clock::Frozen)
    }

    pub fn spawn(&self) -> Result<Spawned> {
        let mut adapter = None;
        let mut command;
        match self {
            Self::Node { module, clock } => {
                let clock = match clock {
                    Clock::Running => "running",
                    Clock::Frozen => "frozen",
                    Clock::Racing => "racing",
                };
                command = Command::new("node");
                command.arg(adapter.insert(write_adapter()?));
                command.arg(clock).arg(module);
            }
            Self::Direct(words) => {
                command = Command::new(&words[0]);
                command.args(&words[1..]);
            }
        }
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped());
        command.stderr(Stdio::piped());
        let group = ProcessGroup::around(&mut command, adapter.as_deref());
        let child = command
            .spawn()
            .map_err(|cause| self.cannot_start(&command, &cause))?;
        Ok(Spawned {
            child,
            group,
            adapter,
        })
    }

    fn cannot_start(&self, command: &Command, cause: &io::Error) -> Error {
        let is_node = matches!(self, Self::Node { .. });
        let message = if is_node && cause.kind() == io::ErrorKind::NotFound {
            "`node` was not found on the PATH; install Node.js 18 or later".into()
        } else {
            format!(
                "cannot start {}: {cause}; check that it is installed and executable",
                command.get_program().display()
            )
        };
        Error::Failed(message)
    }
}

/// Node.js would hand the flags for a script in an argument on to the module's workers and forks.
fn write_adapter() -> Result<TempPath> {
    let write = || -> io::Result<TempPath> {
        let mut file = tempfile::Builder::new()
            .prefix("kalah-lab-")
            .suffix(".mjs")
            .tempfile()?;
        file.write_all(ADAPTER.as_bytes())?;
        Ok(file.into_temp_path())
    };
    write().map_err(|cause| {
        Error::Failed(format!(
            "cannot write a temporary file for Node.js: {cause}; set TMPDIR to a writable folder"
        ))
    })
}
