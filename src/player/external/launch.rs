//! From the program that the user names to a started process.

use std::io;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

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
        let Some(words) = shlex::split(line) else {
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
        return Err(bad_input!(
            "there is no JavaScript file {}; check the path",
            text::quoted(name)
        ));
    };
    let launch = Launch::Node {
        module: file.location.clone(),
        freeze_clock: freeze_clock || surroundings.freeze_clock,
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

/// How to start a program. Players that differ only in their parameters share a process.
#[derive(Clone, Debug, PartialEq)]
pub enum Launch {
    Node { module: PathBuf, freeze_clock: bool },
    Direct(Vec<PathBuf>),
}

impl Launch {
    pub fn freezes_clock(&self) -> bool {
        match self {
            Self::Node { freeze_clock, .. } => *freeze_clock,
            Self::Direct(_) => false,
        }
    }

    /// Starts the program with all three of its streams piped.
    pub fn spawn(&self) -> Result<Child> {
        let mut command = self.command();
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped());
        command.stderr(Stdio::piped());
        // In its own group, Ctrl-C does not look like a crash, and one signal ends its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
            .spawn()
            .map_err(|cause| self.cannot_start(&command, &cause))
    }

    fn command(&self) -> Command {
        match self {
            Self::Node {
                module,
                freeze_clock,
            } => {
                let clock = if *freeze_clock { "frozen" } else { "running" };
                let mut command = Command::new("node");
                command.args(["--input-type=module", "--eval", ADAPTER, "--", clock]);
                command.arg(module);
                command
            }
            Self::Direct(words) => {
                let mut command = Command::new(&words[0]);
                command.args(&words[1..]);
                command
            }
        }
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
