//! From the program that the user names to its files and its folder.

use std::path::{Path, PathBuf};

use super::folder_sources::{FolderSources, is_source};
use super::launch::{Executable, Launch, path_in_argument, program_name};
use super::node::Clock;
use super::sources::{SourceFile, Surroundings};
use crate::error::{Result, bad_input, require};
use crate::text::{self, Quoting};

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

/// A player's `dir`, which another config may have given than the one that names its program.
pub struct Dir<'a> {
    pub name: &'a str,
    pub surroundings: Surroundings,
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

    pub(super) fn locate(
        &self,
        dir: Option<&Dir>,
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
        let own_file = match &executable {
            Executable::Node { .. } => Some(0),
            Executable::Direct(words) => own_file(words, &files),
        };
        let own = own_file.map(|index| &files[index]);
        let named_folder = match (dir, own) {
            (Some(dir), _) => Some(SourceFile::find_folder(
                Some(dir.name),
                own,
                &dir.surroundings,
            )?),
            (None, None) => Some(SourceFile::find_folder(None, None, surroundings)?),
            (None, Some(_)) => None,
        };
        let folder = named_folder
            .as_ref()
            .or(own)
            .expect("it has one or the other")
            .real_folder();
        if let (Some(dir), Some(own)) = (dir, own) {
            require_meant(own, dir, &folder)?;
        }
        if let Executable::Direct(words) = &mut executable {
            for argument in &mut words[1..] {
                keep_reachable(argument, &folder);
            }
        }
        let main_file = own_file.unwrap_or(files.len());
        files.extend(named_folder);
        files[main_file].make_room_for_loads();
        Ok(Located {
            launch: Launch { executable, folder },
            files,
            main_file,
        })
    }
}

fn find_in_dir(name: &str, dir: Option<&Dir>) -> Result<Option<SourceFile>> {
    let Some(dir) = dir else {
        return Ok(None);
    };
    let within = text::path_spelling(&format!("{}/{name}", dir.name));
    if Path::new(name).is_absolute() || within == name {
        return Ok(None);
    }
    SourceFile::find(&within, &dir.surroundings)
}

/// A `dir` with such code of its own is probably another version, which lacks this file.
fn require_meant(own: &SourceFile, dir: &Dir, folder: &Path) -> Result<()> {
    let is_explicit = own.name.starts_with('.') || Path::new(&own.name).is_absolute();
    if is_explicit || own.real_folder().starts_with(folder) || !own.location.exists() {
        return Ok(());
    }
    let is_alike = |file: &PathBuf| file.extension() == own.location.extension();
    require!(
        !FolderSources::find(folder).files.iter().any(is_alike),
        "{} has code of its own, but no {}; correct that name, or write ./{1} for the file \
         outside it",
        text::quoted(dir.name),
        own.name
    );
    Ok(())
}

fn find_module(name: &str, dir: Option<&Dir>, surroundings: &Surroundings) -> Result<SourceFile> {
    let outside = SourceFile::find(name, surroundings)?;
    let mut within = None;
    if outside.is_none() || !name.starts_with('.') {
        within = find_in_dir(name, dir)?;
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
    dir: Option<&Dir>,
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
            file = match find_in_dir(word, dir)? {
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
fn own_file(words: &[PathBuf], files: &[SourceFile]) -> Option<usize> {
    let index_of = |word: &PathBuf| files.iter().position(|file| file.location == *word);
    let module_flag = words.iter().position(|word| word == Path::new("-m"));
    let before_module = &words[..module_flag.unwrap_or(words.len())];
    let mut scripts = before_module.iter().filter(|word| is_source(word));
    if let Some(script) = scripts.find_map(index_of) {
        return Some(script);
    }
    let runs_python_module = module_flag.is_some() && program_name(words).starts_with("py");
    if runs_python_module {
        return None;
    }
    let own_program = index_of(&words[0]).filter(|&index| !is_installed(&files[index]));
    own_program.or_else(|| index_of(words.get(1)?))
}

fn is_installed(program: &SourceFile) -> bool {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let mut installed = std::env::split_paths(&search_path).filter(|it| it.is_absolute());
    installed.any(|it| text::is_same_path(&it, &program.real_folder()))
}

/// An argument that is a path from our folder, and not from the program's, still leads there.
fn keep_reachable(argument: &mut PathBuf, folder: &Path) {
    let written = argument.to_string_lossy();
    let (option, path) = path_in_argument(&written);
    let looks_like_path = path.extension().is_some() || path.components().count() > 1;
    if looks_like_path
        && path.exists()
        && !folder.join(path).exists()
        && let Ok(absolute) = std::path::absolute(path)
    {
        *argument = format!("{option}{}", absolute.display()).into();
    }
}
