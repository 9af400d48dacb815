//! Finding a result's folder, and publishing the result.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Invocation;
use crate::error::Result;
use crate::progress::Progress;
use crate::report::{Document, render};
use crate::store::{Folder, Reuse, Settings, Shard, json};
use crate::text::plain;

pub const RUNS_FOLDER: &str = "reports/runs";
const MAX_NAME_CHARS: usize = 48;

/// A result in all its forms.
pub struct Publication {
    pub json: Value,
    pub page: Document,
    /// For the terminal, if it differs.
    pub terminal_page: Option<Document>,
    pub files: Vec<(&'static str, Vec<u8>)>,
}

impl Publication {
    pub fn new(settings: &Settings, result: &impl serde::Serialize, page: Document) -> Self {
        Self {
            json: json::document(Some(settings), result),
            page,
            terminal_page: None,
            files: Vec::new(),
        }
    }
}

impl Invocation {
    pub fn out(&self) -> Result<Option<PathBuf>> {
        self.config.get("out", |text| {
            if text.trim().is_empty() {
                Err(crate::error::bad_input!("it is empty; name a folder"))
            } else {
                Ok(text.into())
            }
        })
    }

    pub fn reuse(&self) -> Result<Reuse> {
        Ok(Reuse {
            force: self.config.switch("force")?,
            resume: self.config.switch("resume")?,
            in_place: false,
        })
    }

    /// Opens `--out`, or else a folder named after the config or `name`, and the settings' hash.
    pub fn folder(&self, name: &str, settings: &Settings) -> Result<Folder> {
        let (root, reuse) = (self.out()?, self.reuse()?);
        let root = root.map_or_else(|| self.default_folder(name, settings, reuse), Ok)?;
        self.open_folder(&root, settings, reuse)
    }

    pub fn open_folder(&self, root: &Path, settings: &Settings, reuse: Reuse) -> Result<Folder> {
        let folder = Folder::open(root, settings, reuse)?;
        self.has_folder.set(true);
        if folder.continues() {
            self.console.notice(&format!("continuing the unfinished work in {}", root.display()));
        }
        Ok(folder)
    }

    fn default_folder(&self, name: &str, settings: &Settings, reuse: Reuse) -> Result<PathBuf> {
        let stem = self
            .config
            .path()
            .and_then(Path::file_stem)
            .map(|stem| stem.to_string_lossy())
            .filter(|stem| stem != "config" && stem != "players");
        let name = stem.as_deref().unwrap_or(name).to_lowercase();
        let words: Vec<&str> = name
            .split(|symbol: char| !symbol.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let prefix: String = words.join("-").chars().take(MAX_NAME_CHARS).chain(['-']).collect();
        let shard = settings.get("shard").map(|shard| Shard::parse(&plain(shard))).transpose()?;
        let root = Path::new(RUNS_FOLDER).join(format!(
            "{prefix}{}{}",
            settings.short_hash(),
            shard.map_or(String::new(), Shard::folder_suffix)
        ));
        if reuse.resume && !root.exists() {
            // More games change the hash, so look for the run that this one extends.
            let siblings = std::fs::read_dir(RUNS_FOLDER)
                .into_iter()
                .flatten()
                .flatten()
                .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
            let shorter = siblings
                .filter_map(|entry| {
                    Some((Folder::resumable_games(&entry.path(), settings)?, entry.path()))
                })
                .max();
            match shorter {
                Some((_, shorter)) => Folder::rename(&shorter, &root)?,
                None => self.console.notice(&format!("no folder in {RUNS_FOLDER} has these settings, so there is nothing to resume; starting afresh")),
            }
        }
        Ok(root)
    }

    /// Finishes the folder, and only then prints.
    pub fn publish(
        &self,
        folder: Folder,
        settings: &Settings,
        publication: Publication,
    ) -> Result<()> {
        let Publication { json: document, page, terminal_page, mut files } = publication;
        files.push(("summary.csv", json::figures_csv(&document, settings.dialect()?)));
        files.push(("report.html", render::html(&page, settings).into_bytes()));
        let (root, summary) = (folder.root().to_owned(), json::text(&document));
        folder.finish(&files, summary.as_bytes())?;
        if self.json {
            self.console.notice(&format!("results are in {}", root.display()));
            return self.console.print(&summary);
        }
        self.console.print(&format!(
            "{}\nResults are in {}; report.html has the charts.\n",
            render::terminal(&terminal_page.unwrap_or(page)),
            root.display()
        ))
    }

    /// For a command that has no folder.
    pub fn show(
        &self,
        result: &impl serde::Serialize,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        self.console.print(&if self.json {
            json::text(&json::document(None, result))
        } else {
            text()
        })
    }
}
