//! Which of a config's expectations apply to a job.

use serde_json::Value;

use super::check::Check;
use super::figures::{Catalogue, Figures, could_name};
use crate::error::Result;
use crate::progress::Progress;
use crate::settings::{EXPECTATIONS, ExpectTable, Expectation, Job, ResultSettings};
use crate::store::json;
use crate::study::Findings;
use crate::text::first_few;

const NAMED_SKIPS: usize = 3;

#[derive(Default)]
pub struct Selection {
    to_check: Vec<Expectation>,
    /// The table, if the result should keep it.
    to_store: Option<Value>,
}

impl Selection {
    /// Refuses a figure that no command has, and names those that it skips.
    pub fn new(job: &Job, all: &[Figures], progress: &dyn Progress) -> Result<Self> {
        let Some(table) = &job.expectations else {
            return Ok(Self::default());
        };
        let command = job.settings.command().name;
        // Commands share the names of some figures, such as `games`, and not their values.
        if let Some(other) = table.stored_command().filter(|other| other != command) {
            progress.notice(&format!(
                "the config's expectations are skipped, since they are those of a {other}"
            ));
            return Ok(Self::default());
        }
        let own = own_expectations(job, table, all, progress)?;
        if own.is_empty() {
            return Ok(Self::default());
        }
        if table.sample_is_changed {
            progress.notice(
                "the config's expectations are skipped, since flags change its games, seed or \
                 generator",
            );
            return Ok(Self::default());
        }
        let mut selection = Self {
            to_check: own,
            to_store: Some(table.to_json()),
        };
        if job.settings.shard().is_some() {
            progress.notice("the config's expectations are skipped in a shard; merge checks them");
            selection.to_check.clear();
        }
        Ok(selection)
    }

    pub fn store_in(&self, settings: &mut ResultSettings) {
        if let Some(table) = &self.to_store {
            settings.add(&EXPECTATIONS, table);
        }
    }

    pub fn check(&self, findings: &Findings) -> Vec<Check> {
        if self.to_check.is_empty() {
            return Vec::new();
        }
        let mut summary = json::into_document(None, findings.to_json());
        if let Some(list) = findings.long_list() {
            // An entry that no figure names only has to keep its place.
            let if_named = |(place, entry)| {
                let mut figures = self.to_check.iter().map(|it| &it.figure);
                let is_named = figures.any(|figure| could_name(figure, place, &entry));
                if is_named { entry } else { Value::Null }
            };
            summary[list.key] = (1..).zip(list.entries()).map(if_named).collect();
        }
        let check = |expectation| Check::new(expectation, &summary);
        self.to_check.iter().map(check).collect()
    }
}

fn own_expectations(
    job: &Job,
    table: &ExpectTable,
    all: &[Figures],
    progress: &dyn Progress,
) -> Result<Vec<Expectation>> {
    let catalogues: Vec<Catalogue> = all.iter().map(Catalogue::new).collect();
    let own_place = all.iter().position(|kind| (kind.applies_to)(&job.task));
    let own_catalogue = &catalogues[own_place.expect("every summary has its figures")];
    let is_group = |name: &str| catalogues.iter().any(|it| it.is_group(name));

    let mut own = Vec::new();
    let mut skipped = Vec::new();
    for expectation in table.parse(&is_group)? {
        let figure = &expectation.figure;
        let Err(unknown) = own_catalogue.require(figure) else {
            own.push(expectation);
            continue;
        };
        match catalogues.iter().position(|it| it.require(figure).is_ok()) {
            Some(owner) if !table.is_binding => {
                skipped.push(format!("{figure} (of {})", all[owner].of));
            }
            _ => return Err(table.blame(&expectation, unknown)),
        }
    }
    if !skipped.is_empty() {
        let named = first_few(&skipped, NAMED_SKIPS);
        progress.notice(&format!(
            "expected figures of another command are skipped: {named}"
        ));
    }
    Ok(own)
}
