//! Finding a result's folder, and publishing the result.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Invocation;
use crate::error::Result;
use crate::progress::Progress;
use crate::report::{Document, render};
use crate::store::{Folder, Reuse, Settings, Shard, file, json};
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
        let reuse = self.reuse()?;
        if let Some(out) = self.out()? {
            return self.open_folder(&out, settings, reuse);
        }
        let prefix = self.folder_prefix(name);
        let shard = settings
            .get("shard")
            .map(|shard| Shard::parse(&plain(shard)))
            .transpose()?;
        let suffix = shard.map_or(String::new(), Shard::folder_suffix);
        let root =
            Path::new(RUNS_FOLDER).join(format!("{prefix}{}{suffix}", settings.short_hash()));
        if reuse.resume && !root.exists() {
            if let Some(shorter) = longest_resumable(&prefix, settings) {
                let mut folder = self.open_folder(&shorter, settings, reuse)?;
                self.console.notice(&format!(
                    "extending {}, which will be renamed to {}",
                    shorter.display(),
                    root.display()
                ));
                folder.rename_when_finished(root);
                return Ok(folder);
            }
            self.console.notice(&format!("no folder in {RUNS_FOLDER} has these settings, so there is nothing to resume; starting afresh"));
        }
        self.open_folder(&root, settings, reuse)
    }

    pub fn open_folder(&self, root: &Path, settings: &Settings, reuse: Reuse) -> Result<Folder> {
        let folder = Folder::open(root, settings, reuse)?;
        self.has_folder.set(true);
        if folder.continues() {
            self.console.notice(&format!(
                "continuing the unfinished work in {}",
                root.display()
            ));
        }
        Ok(folder)
    }

    fn folder_prefix(&self, name: &str) -> String {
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
        words
            .join("-")
            .chars()
            .take(MAX_NAME_CHARS)
            .chain(['-'])
            .collect()
    }

    /// Finishes the folder, and only then prints.
    pub fn publish(
        &self,
        folder: Folder,
        settings: &Settings,
        publication: Publication,
    ) -> Result<()> {
        let Publication {
            json: document,
            page,
            terminal_page,
            mut files,
        } = publication;
        files.push((
            "summary.csv",
            json::figures_csv(&document, settings.dialect()?),
        ));
        files.push(("report.html", render::html(&page, settings).into_bytes()));
        let summary = json::text(&document);
        let root = folder.finish(&files, summary.as_bytes())?;
        if self.json {
            self.console
                .notice(&format!("results are in {}", root.display()));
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

/// More games change the hash, so an extension has to look for the result that it builds on.
fn longest_resumable(prefix: &str, settings: &Settings) -> Option<PathBuf> {
    let siblings = file::names_in(Path::new(RUNS_FOLDER))
        .into_iter()
        .filter(|name| name.starts_with(prefix));
    let paths = siblings.map(|name| Path::new(RUNS_FOLDER).join(name));
    let (_, longest) = paths
        .filter_map(|path| Some((Folder::resumable_games(&path, settings)?, path)))
        .max()?;
    Some(longest)
}
