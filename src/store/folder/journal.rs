//! `tallies.jsonl`: the tally of each stage of a study that keeps no games.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::open::Folder;
use crate::error::{Error, Result, bad_input, require};
use crate::settings::FORMAT;
use crate::settings::file_names::TALLIES;
use crate::store::file::{self, Appender};

/// A stage's place in its study, and what it played. A tally counts only where both match, so a
/// study that takes another course on resuming plays again and never takes a stranger's games.
#[derive(Clone, Serialize, Deserialize)]
pub struct StageName {
    pub stage: u64,
    pub subject: String,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u64,
    #[serde(flatten)]
    name: StageName,
    units: u64,
    tally: Value,
    /// Sums cannot be replayed as games can, so a hash guards them.
    check: String,
}

impl Line {
    fn text(&self) -> String {
        format!("{}\n", json!(self))
    }

    fn expected_check(&self) -> String {
        format!(
            "{:016x}",
            xxh3_64(
                json!([self.name.stage, self.name.subject, self.units, self.tally])
                    .to_string()
                    .as_bytes()
            )
        )
    }
}

/// Lines are appended as work goes on, and for each stage the one with the most units counts.
pub struct Journal {
    path: PathBuf,
    file: Appender,
    /// By stage and subject: the units, and the line.
    stages: BTreeMap<u64, BTreeMap<String, (u64, String)>>,
}

impl Journal {
    pub fn open(folder: &Folder) -> Result<Self> {
        let path = folder.path(TALLIES);
        let mut journal = Self {
            file: Appender::open_after_last_line(&path)?,
            path: path.clone(),
            stages: BTreeMap::new(),
        };
        journal.read(&path)?;
        folder
            .finished_part()
            .filter(|part| part.join(TALLIES).exists())
            .map_or(Ok(()), |part| journal.import(part))?;
        Ok(journal)
    }

    /// Takes over what another folder has counted.
    pub fn import(&mut self, folder: &Path) -> Result<()> {
        self.read(&folder.join(TALLIES))
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        for (number, text) in (1..).zip(std::io::BufRead::lines(crate::text::open(path)?)) {
            let text = text.map_err(|cause| Error::reading(path, &cause))?;
            if text.trim().is_empty() {
                continue;
            }
            let line = serde_json::from_str::<Line>(&text)
                .ok()
                .filter(|line| line.check == line.expected_check());
            let line = line.ok_or_else(|| bad_input!("{}:{number}: the line is damaged; delete it, and --resume plays its games again", path.display()))?;
            require!(
                line.format <= FORMAT,
                "{} has the newer format {}; upgrade kalah-lab",
                path.display(),
                line.format
            );
            self.keep(&line);
        }
        Ok(())
    }

    fn keep(&mut self, line: &Line) {
        let subjects = self.stages.entry(line.name.stage).or_default();
        if subjects
            .get(&line.name.subject)
            .is_none_or(|(units, _)| *units < line.units)
        {
            subjects.insert(line.name.subject.clone(), (line.units, line.text()));
        }
    }

    /// How many units of a stage are done, and their tally.
    pub fn recall<T: DeserializeOwned + Default>(&mut self, name: &StageName) -> Result<(u64, T)> {
        let (stage, subjects) = (name.stage, self.stages.entry(name.stage).or_default());
        subjects.retain(|subject, _| *subject == name.subject);
        let Some((units, text)) = subjects.get(&name.subject) else {
            return Ok((0, T::default()));
        };
        let tally =
            serde_json::from_str::<Line>(text).and_then(|line| serde_json::from_value(line.tally));
        tally.map(|tally| (*units, tally)).map_err(|error| {
            bad_input!(
                "{}: stage {stage} belongs to another study ({error}); start afresh with --force",
                self.path.display()
            )
        })
    }

    pub fn record(&mut self, name: &StageName, units: u64, tally: &impl Serialize) -> Result<()> {
        let mut line = Line {
            format: FORMAT,
            name: name.clone(),
            units,
            tally: json!(tally),
            check: String::new(),
        };
        line.check = line.expected_check();
        self.file.append(line.text().as_bytes())?;
        self.keep(&line);
        Ok(())
    }

    /// Leaves one line for each stage, so that the file shows no trace of interruptions.
    pub fn finish(self) -> Result<()> {
        drop(self.file);
        let lines = self.stages.into_values().flat_map(BTreeMap::into_values);
        file::write_whole(
            &self.path,
            lines.map(|(_, text)| text).collect::<String>().as_bytes(),
        )
    }
}
