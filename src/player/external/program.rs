//! From the program that the user names to its files and its folder.

use std::path::{Path, PathBuf};

use super::command_line::Quoting;
use super::folder_sources::is_source;
use super::launch::{Executable, Launch};
use super::node::Clock;
use super::sources::{SourceFile, Surroundings};
use crate::error::{Result, bad_input, require};
use crate::text;

/// An argument with one of these is code wherever it stands. Stored identities depend on the list.
const CODE_ENDINGS: [&str; 8] = [
    ".js", ".mjs", ".cjs", ".ts", ".py", ".jar", ".java", ".wasm",
];

/// A program as the user wrote it.
#[derive(Clone, Debug, PartialEq)]
pub enum Program {
    Js(String),
    Command(Vec<String>),
}

pub struct Located {
    pub launch: Launch,
    pub files: Vec<SourceFile>,
    /// The index of its module, script or program. A command that names none has its folder.
    pub main_file: usize,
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

    /// `dir` is the folder to run it in, if the user names one.
    pub(super) fn locate(
        &self,
        dir: Option<&str>,
        clock: Clock,
        surroundings: &Surroundings,
    ) -> Result<Located> {
        let (mut executable, mut files) = match self {
            Self::Js(name) => {
                let file = find_module(name, dir, surroundings)?;
                let module = file.location.clone();
                (Executable::Node { module, clock }, vec![file])
            }
            Self::Command(words) => find_command(words, dir, surroundings)?,
        };
        let own_file = own_file(&executable, &files);
        if dir.is_some() || own_file.is_none() {
            let own_file = own_file.map(|index| &files[index]);
            files.push(SourceFile::find_folder(dir, own_file, surroundings)?);
        }
        let main_file = own_file.unwrap_or(files.len() - 1);
        files[main_file].make_room_for_loads();
        let folder = files[if dir.is_some() {
            files.len() - 1
        } else {
            main_file
        }]
        .real_folder();
        if let Executable::Direct(words) = &mut executable {
            keep_arguments_reachable(&mut words[1..], &folder);
        }
        Ok(Located {
            launch: Launch { executable, folder },
            files,
            main_file,
        })
    }
}

fn find_in_dir(
    name: &str,
    dir: Option<&str>,
    surroundings: &Surroundings,
) -> Result<Option<SourceFile>> {
    let Some(dir) = dir else {
        return Ok(None);
    };
    // With a slash, a stored name is the same on every system.
    let within =
        text::path_spelling(&format!("{dir}/{name}")).replace(std::path::MAIN_SEPARATOR, "/");
    if Path::new(name).is_absolute() || within == name {
        return Ok(None);
    }
    SourceFile::find(&within, surroundings)
}

fn find_module(name: &str, dir: Option<&str>, surroundings: &Surroundings) -> Result<SourceFile> {
    let outside = SourceFile::find(name, surroundings)?;
    let mut within = None;
    if outside.is_none() || !name.starts_with('.') {
        within = find_in_dir(name, dir, surroundings)?;
    }
    match (outside, within) {
        (Some(outside), Some(within))
            if !text::is_same_path(&outside.location, &within.location) =>
        {
            Err(bad_input!(
                "with that dir, {} could be {} or {}; write ./{name} for the first, or {} for the \
                 second",
                text::quoted(name),
                outside.path.display(),
                within.path.display(),
                within.name
            ))
        }
        (Some(file), _) | (None, Some(file)) => Ok(file),
        (None, None) => {
            let remedy = if name.contains('=') {
                "check the path, and write parameters after it as js:FILE:KEY=VALUE,KEY=VALUE"
            } else {
                "check the path"
            };
            let name = text::quoted(name);
            Err(bad_input!("there is no JavaScript file {name}; {remedy}"))
        }
    }
}

/// As in a shell that stands in `dir`, a file there comes first.
fn find_command(
    words: &[String],
    dir: Option<&str>,
    surroundings: &Surroundings,
) -> Result<(Executable, Vec<SourceFile>)> {
    require!(
        words.first().is_some_and(|program| !program.is_empty()),
        "the command is empty; write cmd:PROGRAM ARGUMENTS"
    );
    let mut resolved = Vec::new();
    let mut files = Vec::new();
    for word in words {
        let mut file = None;
        if may_name_code(word, &resolved, &files) {
            file = match find_in_dir(word, dir, surroundings)? {
                None => SourceFile::find(word, surroundings)?,
                within => within,
            };
        }
        resolved.push(file.as_ref().map_or(word.into(), |it| it.location.clone()));
        files.extend(file);
    }
    Ok((Executable::Direct(resolved), files))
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

/// A script comes before its interpreter, and a program of the user's own before its data.
fn own_file(executable: &Executable, files: &[SourceFile]) -> Option<usize> {
    let is_interpreter = |file: &SourceFile| match executable {
        Executable::Direct(words) => words[0] == file.location && is_installed(&file.real_folder()),
        Executable::Node { .. } => false,
    };
    let script = files.iter().position(|file| is_source(&file.location));
    script.or_else(|| files.iter().position(|file| !is_interpreter(file)))
}

fn is_installed(folder: &Path) -> bool {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let mut installed = std::env::split_paths(&search_path);
    installed.any(|it| it.is_absolute() && text::is_same_path(&it, folder))
}

/// An argument that is a path from our folder, and not from the program's, still leads there.
fn keep_arguments_reachable(arguments: &mut [PathBuf], folder: &Path) {
    for argument in arguments {
        let is_path = argument.is_file() || argument.components().count() > 1;
        if is_path
            && argument.exists()
            && !folder.join(&*argument).exists()
            && let Ok(absolute) = std::path::absolute(&*argument)
        {
            *argument = absolute;
        }
    }
}
