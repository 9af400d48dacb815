//! Starting a program in its folder.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use super::group::ProcessGroup;
use super::lookup::command_for;
use super::node::{self, Adapter, Clock};
use crate::error::{Error, Result};

/// How to start a program, whatever its parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Launch {
    pub executable: Executable,
    pub folder: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Executable {
    Node { module: PathBuf, clock: Clock },
    Direct(Vec<PathBuf>),
}

/// A program that has just been started, with all three of its streams piped.
pub struct Spawned {
    pub child: Child,
    pub group: ProcessGroup,
    pub adapter: Option<Adapter>,
}

/// Any `--option=` of an argument, and the path that the rest may be.
pub fn path_in_argument(argument: &str) -> (&str, &Path) {
    let value = argument.find('=').filter(|_| argument.starts_with('-'));
    let (option, path) = argument.split_at(value.map_or(0, |place| place + 1));
    (option, Path::new(path))
}

pub fn program_name(words: &[PathBuf]) -> String {
    words[0]
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

impl Launch {
    /// A command's words, with each path as the real one that it leads to from its folder.
    pub fn resolved_words(&self) -> Vec<PathBuf> {
        let Executable::Direct(words) = &self.executable else {
            return Vec::new();
        };
        let resolve = |word: &PathBuf| {
            let written = word.to_string_lossy();
            let (_, path) = path_in_argument(&written);
            dunce::canonicalize(self.folder.join(path)).unwrap_or_else(|_| word.clone())
        };
        words.iter().map(resolve).collect()
    }

    /// `None` for a program whose clock is out of our reach.
    pub fn clock(&self) -> Option<Clock> {
        match self.executable {
            Executable::Node { clock, .. } => Some(clock),
            Executable::Direct(_) => None,
        }
    }

    pub fn freezes_clock(&self) -> bool {
        self.clock() == Some(Clock::Frozen)
    }

    pub fn is_module(&self) -> bool {
        matches!(self.executable, Executable::Node { .. })
    }

    pub fn spawn(&self) -> Result<Spawned> {
        let mut adapter = None;
        let mut command;
        match &self.executable {
            Executable::Node { module, clock } => {
                command = adapter.insert(Adapter::write()?).command(module, *clock)?;
            }
            Executable::Direct(words) => {
                command = command_for(&words[0]);
                command.args(&words[1..]);
                if program_name(words) == "node" {
                    adapter.insert(Adapter::write()?).watch_files(&mut command);
                }
            }
        }
        // A shell would set both, and some programs trust the variable.
        command.current_dir(&self.folder).env("PWD", &self.folder);
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped());
        command.stderr(Stdio::piped());
        let started = ProcessGroup::spawn(&mut command, adapter.as_ref().map(Adapter::folder));
        let (child, group) = started.map_err(|cause| self.cannot_start(&command, &cause))?;
        Ok(Spawned {
            child,
            group,
            adapter,
        })
    }

    fn cannot_start(&self, command: &Command, cause: &io::Error) -> Error {
        let message = if self.is_module() && cause.kind() == io::ErrorKind::NotFound {
            node::not_found()
        } else {
            format!(
                "cannot start {} in {}: {cause}; check that it is installed and executable",
                command.get_program().display(),
                self.folder.display()
            )
        };
        Error::Failed(message)
    }
}
