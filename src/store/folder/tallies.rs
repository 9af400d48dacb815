//! `tallies.jsonl`: the tally of each stage of a command that keeps no games.

use std::collections::BTreeMap;
use std::io::BufRead;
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
use crate::text;

/// A stage's place in its command, and what it played. A tally counts only where both match, so a
/// command that takes another course on resuming plays again and never takes a stranger's games.
#[derive(Clone, Serialize, Deserialize)]
pub struct StageName {
    pub stage: u64,
    pub subject: String,
}

#[derive(Serialize, Deserialize)]
struct TallyLine {
    format: u64,
    #[serde(flatten)]
    name: StageName,
    units: u64,
    tally: Value,
    /// Sums cannot be replayed as games can, so a hash guards them.
    check: String,
}

impl TallyLine {
    fn new(name: &StageName, units: u64, tally: &impl Serialize) -> Self {
        let mut line = Self {
            format: FORMAT,
            name: name.clone(),
            units,
            tally: json!(tally),
            check: String::new(),
        };
        line.check = line.expected_check();
        line
    }

    /// Gives nothing for a damaged line.
    fn parse(text: &str) -> Option<Self> {
        let line: Self = serde_json::from_str(text).ok()?;
        (line.check == line.expected_check()).then_some(line)
    }

    fn text(&self) -> String {
        format!("{}\n", json!(self))
    }

    fn expected_check(&self) -> String {
        let guarded = json!([self.name.stage, self.name.subject, self.units, self.tally]);
        let hash = xxh3_64(guarded.to_string().as_bytes());
        format!("{hash:016x}")
    }
}

/// A line as text, which takes far less memory than its parsed tally.
struct KeptLine {
    subject: String,
    units: u64,
    text: Box<str>,
}

impl KeptLine {
    fn tally<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        let line: TallyLine = serde_json::from_str(&self.text)?;
        serde_json::from_value(line.tally)
    }
}

/// Lines are appended as work goes on, and for each stage the one with the most units counts.
pub struct TallyFile {
    path: PathBuf,
    file: Appender,
    /// A stage has a line for each subject, which is nearly always one.
    stages: BTreeMap<u64, Vec<KeptLine>>,
}

impl TallyFile {
    pub fn open(folder: &Folder) -> Result<Self> {
        Self::open_at(folder.path(TALLIES))
    }

    /// For work that has no folder.
    pub fn open_at(path: PathBuf) -> Result<Self> {
        let mut tallies = Self {
            file: Appender::open_after_last_line(&path)?,
            path: path.clone(),
            stages: BTreeMap::new(),
        };
        tallies.read(&path)?;
        Ok(tallies)
    }

    /// Takes over what another folder has counted.
    pub fn import(&mut self, folder: &Path) -> Result<()> {
        self.read(&folder.join(TALLIES))
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let file = text::open(path)?;
        for (number, text) in (1..).zip(file.lines()) {
            let text = text.map_err(|cause| Error::reading(path, &cause))?;
            if text.trim().is_empty() {
                continue;
            }
            let Some(line) = TallyLine::parse(&text) else {
                return Err(bad_input!(
                    "{}:{number}: the line is damaged; delete it, and --resume plays its games \
                     again",
                    path.display()
                ));
            };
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

    /// Remembers a line, unless one with as many units is known.
    fn keep(&mut self, line: &TallyLine) {
        // A sweep may have 100,000 stages, so neither the text nor the list has room to spare.
        let kept = || KeptLine {
            subject: line.name.subject.clone(),
            units: line.units,
            text: line.text().as_str().into(),
        };
        let lines = self.stages.entry(line.name.stage).or_default();
        match lines.binary_search_by(|known| known.subject.cmp(&line.name.subject)) {
            Ok(place) if lines[place].units >= line.units => {}
            Ok(place) => lines[place] = kept(),
            Err(place) => {
                lines.reserve_exact(1);
                lines.insert(place, kept());
            }
        }
    }

    pub fn has(&self, name: &StageName) -> bool {
        let mut lines = self.stages.get(&name.stage).into_iter().flatten();
        lines.any(|line| line.subject == name.subject)
    }

    /// How many units of a stage are done, and their tally. Its other subjects are forgotten.
    pub fn recall<T: DeserializeOwned + Default>(&mut self, name: &StageName) -> Result<(u64, T)> {
        let lines = self.stages.entry(name.stage).or_default();
        lines.retain(|line| line.subject == name.subject);
        let Some(kept) = lines.first() else {
            return Ok((0, T::default()));
        };
        let tally = kept.tally().map_err(|error| {
            bad_input!(
                "{}: the line of stage {} was written by another version or command ({error}); \
                 start afresh with --force and without --resume",
                self.path.display(),
                name.stage
            )
        })?;
        Ok((kept.units, tally))
    }

    pub fn record(&mut self, name: &StageName, units: u64, tally: &impl Serialize) -> Result<()> {
        let line = TallyLine::new(name, units, tally);
        self.file.append(line.text().as_bytes())?;
        self.keep(&line);
        Ok(())
    }

    /// Leaves one line for each stage, so that the file shows no trace of interruptions.
    pub fn finish(self) -> Result<()> {
        drop(self.file);
        let mut lines = self.stages.into_values().flatten();
        file::write_whole_with(&self.path, |file| {
            lines.try_for_each(|line| file.write_all(line.text.as_bytes()))
        })
    }
}
