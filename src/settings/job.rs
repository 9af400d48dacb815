//! A job: everything that one command was asked to do, read and checked.

use serde_json::{Map, Value};

use super::commands::Task;
use super::config_keys;
use super::destination::Destination;
use super::expectations::{EXPECTATIONS, ExpectTable};
use super::input::Input;
use super::machine::Machine;
use super::players;
use super::reader::Reader;
use super::result_settings::ResultSettings;
use crate::error::Result;
use crate::progress::Progress;

pub struct Job {
    pub task: Task,
    /// The job's identity, its files, and whether it extends another.
    pub settings: ResultSettings,
    pub expectations: Option<ExpectTable>,
    pub destination: Destination,
    pub machine: Machine,
    /// The job of each check, if this is a gate.
    pub checks: Vec<Job>,
}

impl Job {
    /// Does no work, and writes nothing.
    pub fn read(input: &Input, progress: &dyn Progress) -> Result<Self> {
        config_keys::refuse_unknown(&input.config)?;
        if let Some(doubt) = config_keys::doubt(input) {
            progress.warn(&doubt);
        }
        let mut reader = Reader::new(input, progress);
        let machine = Machine::read(&mut reader)?;
        let task = Task::read(&mut reader)?;
        let mut checks = Vec::new();
        if let Task::Gate(gate) = &task {
            for check in &gate.checks {
                let job = Self::read(&check.input, progress);
                let mut job = job.map_err(|error| error.at(format!("check {}", check.name)))?;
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

        let settings = reader.into_settings();
        players::warn_of_changed_files(&input.config, &settings, progress);
        Ok(Self {
            task,
            settings,
            expectations,
            destination,
            machine,
            checks,
        })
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
