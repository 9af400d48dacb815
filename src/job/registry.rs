//! The list of commands, as the layers below them get it.

use std::rc::Rc;

use serde_json::Value;

use super::any_command::AnyCommand;
use crate::error::Result;
use crate::player::Observations;
use crate::progress::Silent;
use crate::settings::{Arguments, CommandList, CommandSpec, KeptGames, Reader, StoredConfig};
use crate::store::KnownCommands;

pub struct CommandEntry {
    pub spec: &'static CommandSpec,
    pub read: fn(&mut Reader, &JobReader) -> Result<Rc<dyn AnyCommand>>,
    /// The `Command::figures` of each of its modes.
    pub figures: &'static [fn() -> Value],
}

pub struct Registry {
    entries: &'static [CommandEntry],
    specs: CommandList,
    pub(super) figures: &'static [fn() -> Value],
}

/// Reads jobs. A command that is made of other jobs gets one too.
#[derive(Clone)]
pub struct JobReader {
    pub registry: &'static Registry,
    pub(super) observations: Observations,
}

impl Registry {
    /// It is made once, and lasts as long as the program.
    pub fn new(entries: &'static [CommandEntry]) -> Self {
        let specs = Vec::from_iter(entries.iter().map(|entry| entry.spec));
        let figures = Vec::from_iter(entries.iter().flat_map(|entry| entry.figures).copied());
        Self {
            entries,
            specs: CommandList(specs.leak()),
            figures: figures.leak(),
        }
    }

    pub fn reader(&'static self) -> JobReader {
        JobReader {
            registry: self,
            observations: Observations::default(),
        }
    }
}

impl JobReader {
    /// For a job within this one, which shares what is learnt of the players.
    pub fn for_part(&self) -> Self {
        Self {
            registry: self.registry,
            observations: self.observations.for_check(),
        }
    }

    pub(super) fn read_command(&self, reader: &mut Reader) -> Result<Rc<dyn AnyCommand>> {
        let mut entries = self.registry.entries.iter();
        let entry = entries.find(|entry| entry.spec.name == reader.input.command.name);
        (entry.expect("an input is of a listed command").read)(reader, self)
    }
}

impl KnownCommands for Registry {
    fn specs(&self) -> CommandList {
        self.specs
    }

    fn kept_games(&'static self, config: &StoredConfig) -> Result<Vec<KeptGames>> {
        let input = config.input(Arguments::new());
        let command = self
            .reader()
            .read_command(&mut Reader::new(&input, &Silent))?;
        Ok(command.kept_games())
    }
}
