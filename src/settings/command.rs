//! What a command is, apart from its work: its help, its settings and its files.

use super::setting::{AnySetting, Group, Setting};
use super::values::Values;
use crate::error::Result;
use crate::text;

pub const RESUME_KEY: &str = "resume";

pub struct CommandSpec {
    pub name: &'static str,
    pub about: &'static str,
    pub purpose: Purpose,
    /// Each without the program's and the command's name.
    pub examples: &'static [&'static str],
    /// In the order of a stored config.
    pub settings: &'static [Group],
    /// `None` for a command that only prints.
    pub folder: Option<FolderLayout>,
}

/// Where `--help` lists a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Play,
    Analyse,
    Test,
    Tune,
    Other,
}

/// All the commands that there are. A stored result names one, and a config may have keys of any.
#[derive(Clone, Copy)]
pub struct CommandList(pub &'static [&'static CommandSpec]);

impl CommandList {
    pub fn iter(self) -> impl Iterator<Item = &'static CommandSpec> {
        self.0.iter().copied()
    }

    pub fn named(self, name: &str) -> Result<&'static CommandSpec> {
        let key = text::key(name);
        let found = self.iter().find(|command| command.name == key);
        found.ok_or_else(|| text::unknown("command", name, self.iter().map(|it| it.name)))
    }

    pub fn annexes(self) -> impl Iterator<Item = &'static CommandSpec> {
        self.iter().filter(|command| command.is_annex())
    }
}

/// What the folder of a command's result holds.
pub struct FolderLayout {
    /// Besides the files that every result has.
    pub files: fn(&Values) -> Vec<String>,
    /// Whether the result is about another result's games. It then lives in a subfolder of that
    /// one, named like the command, and goes when those games do.
    pub is_annex: bool,
    /// Whether the result passes or fails even without expectations.
    pub has_verdict: bool,
    /// The subfolders of the results that it is made of, if it is.
    pub parts: Option<fn(&Values) -> Vec<String>>,
}

impl FolderLayout {
    pub const fn new(files: fn(&Values) -> Vec<String>) -> Self {
        Self {
            files,
            is_annex: false,
            has_verdict: false,
            parts: None,
        }
    }

    pub const fn with_verdict(mut self) -> Self {
        self.has_verdict = true;
        self
    }

    pub const fn made_of(mut self, parts: fn(&Values) -> Vec<String>) -> Self {
        self.parts = Some(parts);
        self
    }

    pub const fn annex(mut self) -> Self {
        self.is_annex = true;
        self
    }
}

/// For [`FolderLayout::files`].
pub fn file_list(files: &[&str]) -> Vec<String> {
    files.iter().map(|&name| name.into()).collect()
}

impl CommandSpec {
    pub fn all_settings(&self) -> impl Iterator<Item = &'static dyn AnySetting> + use<> {
        self.settings.iter().copied().flatten().copied()
    }

    pub fn setting(&self, name: &str) -> Option<&'static dyn AnySetting> {
        self.all_settings()
            .find(|setting| setting.declaration().name == name)
    }

    pub fn takes<T>(&self, setting: &Setting<T>) -> bool {
        self.setting(setting.name()).is_some()
    }

    fn is_annex(&self) -> bool {
        self.folder.as_ref().is_some_and(|layout| layout.is_annex)
    }

    pub fn has_parts(&self) -> bool {
        self.folder.as_ref().is_some_and(|it| it.parts.is_some())
    }

    /// Whether failed work is kept, for `--resume`.
    pub fn can_resume(&self) -> bool {
        self.setting(RESUME_KEY).is_some()
    }

    /// The setting that the words before the flags give.
    pub fn operands(&self) -> Option<&'static dyn AnySetting> {
        self.all_settings()
            .find(|setting| setting.declaration().form.is_operand())
    }
}
