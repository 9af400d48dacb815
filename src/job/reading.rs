//! From an input to a job.

use std::rc::Rc;

use super::any_command::Job;
use super::registry::JobReader;
use crate::error::Result;
use crate::progress::Progress;
use crate::settings::{
    Destination, ExpectTable, Input, Machine, Reader, ResultSettings, config_keys, players,
};

impl JobReader {
    /// Plays no game, and writes nothing. A JavaScript player is started, to see what it loads.
    pub fn read(&self, input: &Input, progress: &dyn Progress) -> Result<Job> {
        config_keys::refuse_unknown(input)?;
        config_keys::refuse_another_commands(input, progress)?;
        let mut reader = Reader::new(input, progress);
        let machine = Machine::read(&mut reader)?;
        let command = self.read_command(&mut reader)?;
        let destination = Destination::read(&mut reader)?;
        let expectations = ExpectTable::read(&reader)?;
        reader.warn_of_unread_flags();
        players::warn_of_missing_budgets(&reader);

        let mut players = reader.players();
        if input.is_stored {
            players.clear();
        }
        let mut job = Job {
            command,
            settings: ResultSettings::of(&reader),
            expectations,
            destination,
            machine,
            players,
            observations: self.observations.clone(),
            parts: Rc::default(),
            commands: self.registry,
            all_figures: self.registry.figures,
        };
        identify_players(&mut job, progress)?;
        players::warn_of_changed_files(&input.config, &job.settings, progress);
        Ok(job)
    }
}

/// Watches the files of the external players, and makes them part of a result's identity.
fn identify_players(job: &mut Job, progress: &dyn Progress) -> Result<()> {
    let stores_result = job.settings.command().folder.is_some() && job.command.stores_result();
    for player in &job.players {
        let Some(subject) = player.as_wanted(job.settings.rules(), |it| it.to_subject()) else {
            continue;
        };
        for file in player.source_files() {
            file.require_present()?;
            job.settings.add_player_file(file);
        }
        job.destination
            .inputs
            .extend(subject.external.named_paths());
        job.observations.enrol(&subject.external, progress)?;
        if stores_result {
            let loads = job
                .observations
                .identify(&subject, job.machine.move_timeout)?;
            let mut main_file = subject.external.main_file().clone();
            main_file.add_loads(&loads);
            job.settings.add_player_file(&main_file);
        }
    }
    job.destination
        .inputs
        .extend(job.observations.files.paths());
    Ok(())
}
