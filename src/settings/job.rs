//! A job: everything that one command was asked to do, read and checked.

use serde_json::{Map, Value};

use super::commands::Task;
use super::commands::gate::flags_as_keys;
use super::commands::hint::HintRequest;
use super::config_keys;
use super::destination::Destination;
use super::expectations::{EXPECTATIONS, ExpectTable};
use super::input::Input;
use super::machine::Machine;
use super::players;
use super::reader::Reader;
use super::result_settings::ResultSettings;
use crate::error::Result;
use crate::player::{Observations, Player};
use crate::progress::Progress;

pub struct Job {
    pub task: Task,
    /// The job's identity, its files, and whether it extends another.
    pub settings: ResultSettings,
    pub expectations: Option<ExpectTable>,
    pub destination: Destination,
    pub machine: Machine,
    /// Those that its settings name. None are listed for a stored result, where nobody plays.
    pub players: Vec<Player>,
    /// What is known of its external players so far.
    pub observations: Observations,
    /// The job of each check, if this is a gate.
    pub checks: Vec<Job>,
}

impl Job {
    /// Plays no game, and writes nothing. A JavaScript player is started, to see what it loads.
    pub fn read(input: &Input, progress: &dyn Progress) -> Result<Self> {
        Self::read_with(input, Observations::default(), progress)
    }

    fn read_with(
        input: &Input,
        observations: Observations,
        progress: &dyn Progress,
    ) -> Result<Self> {
        config_keys::refuse_unknown(&input.config)?;
        config_keys::refuse_another_commands(input, progress)?;
        let mut reader = Reader::new(input, progress);
        let machine = Machine::read(&mut reader)?;
        let task = Task::read(&mut reader)?;
        let mut checks = Vec::new();
        if let Task::Gate(gate) = &task {
            for check in &gate.checks {
                let job = Self::read_with(&check.input, observations.for_check(), progress);
                let mut job = job.map_err(|error| {
                    let hint = flags_as_keys(&error.to_string());
                    error.at(format!("check {}", check.name)).followed_by(hint)
                })?;
                reader.inputs.extend(job.destination.inputs.clone());
                // A gate must not pass on what it never checked.
                if let Some(table) = &mut job.expectations {
                    table.is_binding = true;
                }
                checks.push(job);
            }
            gate.record(&mut reader, checks.iter().map(Self::as_table).collect());
        }
        let destination = Destination::read(&mut reader)?;
        let expectations = ExpectTable::read(&reader)?;
        reader.warn_of_unread_flags();

        let players = reader.players();
        let mut job = Self {
            task,
            settings: reader.into_settings(),
            expectations,
            destination,
            machine,
            players: Vec::new(),
            observations,
            checks,
        };
        if !input.is_stored {
            job.identify(&players, progress)?;
            job.players = players;
            job.destination
                .inputs
                .extend(job.observations.files.paths());
        }
        players::warn_of_changed_files(&input.config, &job.settings, progress);
        Ok(job)
    }

    /// Watches the files of its external players, and makes them part of a result's identity.
    fn identify(&mut self, players: &[Player], progress: &dyn Progress) -> Result<()> {
        for file in self.checks.iter().flat_map(|it| it.settings.player_files()) {
            self.settings.add_player_file(&file);
        }
        let is_one_hint = matches!(self.task, Task::Hint(HintRequest::One(_)));
        let stores_result = self.settings.command().folder.is_some() && !is_one_hint;
        for player in players {
            let Some(subject) = player.as_wanted(self.settings.rules(), |it| it.to_subject())
            else {
                continue;
            };
            for file in player.source_files() {
                file.require_present()?;
                self.settings.add_player_file(file);
            }
            self.observations.enrol(&subject.external, progress)?;
            if stores_result {
                let loads = self
                    .observations
                    .identify(&subject, self.machine.move_timeout)?;
                let mut main_file = subject.external.main_file().clone();
                main_file.add_loads(&loads);
                self.settings.add_player_file(&main_file);
            }
        }
        Ok(())
    }

    /// As a check in the stored config of a gate.
    fn as_table(&self) -> Map<String, Value> {
        let mut table = self.settings.to_table();
        if let Some(expectations) = &self.expectations {
            table.insert(EXPECTATIONS.name().into(), expectations.to_json());
        }
        table
    }
}
