//! Holding the files of two versions of a player against each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::description::External;
use super::file_watch::{FileWatch, Files, real_path};
use super::fingerprint::portable_name;
use crate::error::{Result, bad_input};
use crate::text::shown_path;

const PACKAGES: &str = "node_modules";
const MANIFEST: &str = "package.json";
/// They say which versions of its packages a tree needs.
const INSTALL_RECORDS: [&str; 4] = [MANIFEST, "package-lock.json", "yarn.lock", "pnpm-lock.yaml"];

/// A player with the files that it has used so far.
pub struct Version<'a> {
    name: String,
    external: &'a External,
    main_file: PathBuf,
    files: Files,
}

impl<'a> Version<'a> {
    pub fn new(name: String, external: &'a External, watch: &FileWatch) -> Self {
        Self {
            name,
            external,
            main_file: real_path(&external.main_file().location),
            files: watch.files_of(external),
        }
    }

    /// Refuses a module that takes a file from the other's tree, although it has its own. Node.js
    /// does that where a package is not installed, by looking in the folders above.
    pub fn require_own_files(&self, other: &Self) -> Result<()> {
        if !self.external.launch.is_module() {
            return Ok(());
        }
        for own_tree in self.own_trees(other) {
            let foreign = self.files.keys().filter(|file| !file.starts_with(own_tree));
            for file in foreign.filter(|file| **file != self.main_file) {
                let mut trees = file
                    .ancestors()
                    .filter(|it| other.main_file.starts_with(it));
                if let Some(instead) = trees.find_map(|it| self.own_version(file, it, own_tree)) {
                    return Err(bad_input!(
                        "{} loads {}, which belongs to {}, in place of {instead}. So the two \
                         would be compared with the same code; run npm ci in {}, or check the two \
                         versions out side by side",
                        self.name,
                        shown_path(file),
                        other.name,
                        shown_path(own_tree)
                    ));
                }
            }
        }
        Ok(())
    }

    /// The folders that hold files of this version, and not the other's own file.
    fn own_trees(&self, other: &Self) -> BTreeSet<&Path> {
        let is_own = |file: &&PathBuf| **file == self.main_file || !other.files.contains_key(*file);
        let folders = self
            .files
            .keys()
            .filter(is_own)
            .flat_map(|it| it.ancestors().skip(1));
        let is_package = |folder: &Path| folder.iter().any(|part| part == PACKAGES);
        folders
            .filter(|folder| !other.main_file.starts_with(folder) && !is_package(folder))
            .collect()
    }

    /// What `own_tree` has for a file of `other_tree`, in words.
    fn own_version(&self, file: &Path, other_tree: &Path, own_tree: &Path) -> Option<String> {
        let within = file.strip_prefix(other_tree).ok()?;
        let copy = own_tree.join(within);
        if copy.is_file() && !self.files.contains_key(&real_path(&copy)) {
            // Glue beside both trees may share a helper that a checkout happens to have too.
            let is_harmless =
                !self.main_file.starts_with(own_tree) && has_same_content(file, &copy);
            return (!is_harmless).then(|| format!("its own copy, {}", shown_path(&copy)));
        }
        let package = package_name(within).filter(|_| within.starts_with(PACKAGES))?;
        let differs = |name: &&str| !has_same_content(&own_tree.join(name), &other_tree.join(name));
        (depends_on(own_tree, &package) && INSTALL_RECORDS.iter().any(differs))
            .then(|| format!("the version of {package} that its own {MANIFEST} asks for"))
    }

    /// The names of the files in which the two differ. A file that was only moved is the same.
    pub fn differing_files(&self, other: &Self) -> Vec<String> {
        let mut differing = BTreeSet::new();
        for (one, another) in [(self, other), (other, self)] {
            let theirs = another.files_by_name();
            for (name, hash) in one.files_by_name() {
                let is_same = match theirs.get(&name) {
                    Some(their_hash) => hash == *their_hash,
                    None => theirs.values().any(|their_hash| *their_hash == hash),
                };
                if !is_same {
                    differing.insert(name);
                }
            }
            // Two scripts in one folder each count the other among their sources.
            let main_file = one.external.main_file();
            if main_file.is_single_file()
                && main_file.fingerprint != another.external.main_file().fingerprint
            {
                differing.insert(portable_name(&main_file.real_folder(), &one.main_file));
            }
        }
        differing.into_iter().collect()
    }

    fn files_by_name(&self) -> BTreeMap<String, &String> {
        let folder = self.external.main_file().real_folder();
        let named = |(file, hash): (&PathBuf, _)| (portable_name(&folder, file), hash);
        self.files.iter().map(named).collect()
    }
}

/// Two files that are both missing are the same too.
fn has_same_content(one: &Path, other: &Path) -> bool {
    fs::read(one).ok() == fs::read(other).ok()
}

/// As `@game/ai` for `node_modules/@game/ai/index.js`. The last such folder counts.
fn package_name(path: &Path) -> Option<String> {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let within = &parts[parts.iter().rposition(|part| part == PACKAGES)? + 1..];
    let length = if within.first()?.starts_with('@') {
        2
    } else {
        1
    };
    Some(within.get(..length)?.join("/"))
}

fn depends_on(tree: &Path, package: &str) -> bool {
    let manifest = fs::read(tree.join(MANIFEST)).unwrap_or_default();
    let manifest: Value = serde_json::from_slice(&manifest).unwrap_or_default();
    let lists = ["dependencies", "devDependencies", "optionalDependencies"];
    lists.iter().any(|list| !manifest[list][package].is_null())
}
