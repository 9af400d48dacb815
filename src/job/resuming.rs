//! The settings that `--resume` takes over from the work that it goes on with.

use std::path::Path;

use super::registry::Registry;
use crate::error::Result;
use crate::progress::{Progress, Silent};
use crate::settings::{
    Agreement, Destination, EXPECTATIONS, FINGERPRINTS, Input, RUNS_FOLDER, Reader, StoredConfig,
};
use crate::store::{config_to_resume, file};
use crate::text::plain;

/// The input, and under it whatever the stored work has and it does not give again.
pub fn with_stored_settings(
    mut input: Input,
    registry: &'static Registry,
    progress: &dyn Progress,
) -> Result<Input> {
    if !input.command.can_resume() {
        return Ok(input);
    }
    let destination = Destination::read(&mut Reader::new(&input, &Silent))?;
    let stored = match &destination.out {
        _ if !destination.reuse.resume => None,
        Some(out) => config_to_resume(out, input.commands),
        // Its name says all that defines a default folder, so only its forms can be left to take.
        None if input.command.takes(&EXPECTATIONS) => in_default_folder(&input, registry)?,
        None => None,
    };
    if let Some(stored) = stored.filter(|it| it.settings.command().name == input.command.name) {
        input.config.inherit(stored.into_config());
        announce(&input, progress);
    }
    Ok(input)
}

/// That of the longest work that this input could go on with.
fn in_default_folder(input: &Input, registry: &'static Registry) -> Result<Option<StoredConfig>> {
    let job = registry.reader().read(input, &Silent)?;
    let fits = |stored: &StoredConfig| {
        let stored = &stored.settings;
        let wanted = job
            .settings
            .comparable_with(stored, job.destination.reuse.trusts_players);
        let obstacles = stored.obstacles_to_extending(&wanted, Agreement::Definition);
        // Only the work itself finds those out.
        obstacles.iter().all(|it| it.key == FINGERPRINTS.name())
    };
    let runs = Path::new(RUNS_FOLDER);
    let mut names = file::names_in(runs);
    names.retain(|name| name.starts_with(&job.destination.name));
    names.sort();
    let configs = names
        .iter()
        .filter_map(|name| config_to_resume(&runs.join(name), input.commands));
    let games = |stored: &StoredConfig| stored.settings.size().map(|(_, games)| games);
    Ok(configs.filter(fits).max_by_key(games))
}

/// Names the settings that have another value than they would without the stored work.
fn announce(input: &Input, progress: &dyn Progress) {
    let mut kept = Vec::new();
    for (key, entry) in input.config.entries() {
        let Some(setting) = input.command.setting(key) else {
            continue;
        };
        let default = setting
            .default_text()
            .and_then(|it| setting.stored_form(&it));
        let value = setting.stored_form(&plain(&entry.value.to_json()));
        let is_default = default.is_some() && default == value;
        let is_kept = input.config.is_inherited(entry) && !input.arguments.contains_key(key);
        let is_chosen = setting.declaration().form.is_flag() || key == EXPECTATIONS.name();
        if is_kept && is_chosen && !is_default {
            kept.push(key);
        }
    }
    if !kept.is_empty() {
        progress.notice(&format!("keeping the stored {}", kept.join(", ")));
    }
}
