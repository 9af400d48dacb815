//! Two checkouts of one project, and whether one has its own version of the other's file.

use std::fs;
use std::path::Path;

use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

use crate::text::shown_path;

const PACKAGES: &str = "node_modules";
const MANIFEST: &str = "package.json";
/// They say which versions of its packages a tree needs.
const INSTALL_RECORDS: [&str; 4] = [MANIFEST, "package-lock.json", "yarn.lock", "pnpm-lock.yaml"];
/// How far below its tree the manifest of a workspace's package may be.
const WORKSPACE_DEPTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trees<'a> {
    pub own: &'a Path,
    pub other: &'a Path,
}

impl Trees<'_> {
    /// By what they hold, and not by how they are used.
    pub fn look_like_one_project(self) -> bool {
        let both = [self.own, self.other];
        if self.own == self.other || self.own.iter().any(|part| part == PACKAGES) {
            return false;
        }
        let [own, other] = both.map(manifest);
        let has_workspaces = [&own, &other].map(|it| !it["workspaces"].is_null());
        match has_workspaces {
            [true, true] => true,
            // A member of a workspace is meant to use the packages at its root.
            [false, true] => false,
            _ => {
                let has_same_name = !own["name"].is_null() && own["name"] == other["name"];
                has_same_name || both.iter().all(|tree| tree.join(".git").exists())
            }
        }
    }

    /// One tree may lie within the other.
    pub fn is_others(self, file: &Path) -> bool {
        let is_own = file.starts_with(self.own) && !self.other.starts_with(self.own);
        file.starts_with(self.other) && !is_own
    }

    /// The own tree's version of a file of the other, in words. Files that are `used` do not count.
    pub fn own_version(self, file: &Path, is_used: impl Fn(&Path) -> bool) -> Option<String> {
        let within = file.strip_prefix(self.other).ok()?;
        let copy = self.own.join(within);
        if copy.is_file() {
            return (!is_used(&copy)).then(|| format!("its own copy, {}", shown_path(&copy)));
        }
        let mut folders = file.ancestors().skip(1).take_while(|it| *it != self.other);
        let name_in = |folder: &Path| Some(manifest(folder)["name"].as_str()?.to_owned());
        let package = installed_package(within).or_else(|| folders.find_map(name_in))?;
        if self.has_package(&package) {
            return Some(format!("its own package {package}"));
        }
        let differs = |name: &&str| {
            fs::read(self.own.join(name)).ok() != fs::read(self.other.join(name)).ok()
        };
        let needs_another = within.starts_with(PACKAGES)
            && self.depends_on(&package)
            && INSTALL_RECORDS.iter().any(differs);
        needs_another.then(|| format!("the version of {package} that its own {MANIFEST} asks for"))
    }

    /// Its files may not be built yet, or may lie elsewhere than in the other tree.
    fn has_package(self, name: &str) -> bool {
        let is_searched = |entry: &DirEntry| {
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            let is_skipped =
                is_hidden || entry.file_name() == PACKAGES || entry.path() == self.other;
            entry.depth() == 0 || entry.file_type().is_dir() && !is_skipped
        };
        let folders = WalkDir::new(self.own)
            .max_depth(WORKSPACE_DEPTH)
            .into_iter();
        let mut folders = folders.filter_entry(is_searched).flatten();
        folders.any(|folder| manifest(folder.path())["name"] == name)
    }

    fn depends_on(self, package: &str) -> bool {
        let manifest = manifest(self.own);
        let lists = ["dependencies", "devDependencies", "optionalDependencies"];
        lists.iter().any(|list| !manifest[list][package].is_null())
    }
}

/// Null if the folder has none.
fn manifest(folder: &Path) -> Value {
    let bytes = fs::read(folder.join(MANIFEST)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// As `@game/ai` for `node_modules/@game/ai/index.js`. The last such folder counts.
fn installed_package(path: &Path) -> Option<String> {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let within = &parts[parts.iter().rposition(|part| part == PACKAGES)? + 1..];
    let length = if within.first()?.starts_with('@') {
        2
    } else {
        1
    };
    Some(within.get(..length)?.join("/"))
}
