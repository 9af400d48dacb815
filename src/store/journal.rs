//! `tallies.jsonl`: the tally of each stage of a study that keeps no games.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::file::{self, Appender, TALLIES};
use super::{FORMAT, Folder};
use crate::error::{Error, Result, bad_input, require};

#[derive(Serialize, Deserialize)]
struct Line {
    format: u64,
    stage: u64,
    units: u64,
    tally: Value,
    /// Sums cannot be replayed as games can, so a hash guards them.
    check: String,
}

impl Line {
    fn expected_check(&self) -> String {
        format!(
            "{:016x}",
            xxh3_64(json!([self.stage, self.units, self.tally]).to_string().as_bytes())
        )
    }
}

/// Lines are appended as work goes on, and for each stage the one with the most units counts.
pub struct Journal {
    path: PathBuf,
    file: Appender,
    stages: BTreeMap<u64, (u64, String)>,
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
            if self.stages.get(&line.stage).is_none_or(|(units, _)| *units < line.units) {
                self.stages.insert(line.stage, (line.units, format!("{}\n", json!(line))));
            }
        }
        Ok(())
    }

    /// How many units of a stage are done, and their tally.
    pub fn recall<T: DeserializeOwned + Default>(&self, stage: u64) -> Result<(u64, T)> {
        let Some((units, text)) = self.stages.get(&stage) else { return Ok((0, T::default())) };
        let tally =
            serde_json::from_str::<Line>(text).and_then(|line| serde_json::from_value(line.tally));
        tally.map(|tally| (*units, tally)).map_err(|error| {
            bad_input!(
                "{}: stage {stage} belongs to another study ({error}); start afresh with --force",
                self.path.display()
            )
        })
    }

    pub fn record(&mut self, stage: u64, units: u64, tally: &impl Serialize) -> Result<()> {
        let mut line =
            Line { format: FORMAT, stage, units, tally: json!(tally), check: String::new() };
        line.check = line.expected_check();
        let text = format!("{}\n", json!(line));
        self.file.append(text.as_bytes())?;
        self.stages.insert(stage, (units, text));
        Ok(())
    }

    /// Leaves one line for each stage, so that the file shows no trace of interruptions.
    pub fn finish(self) -> Result<()> {
        drop(self.file);
        file::write_whole(
            &self.path,
            self.stages.into_values().map(|(_, text)| text).collect::<String>().as_bytes(),
        )
    }
}
