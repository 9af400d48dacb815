//! The fingerprint of every file that a command's players use, as it was when first seen.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use super::fingerprint::fingerprint;
use crate::sync::lock;

/// Their files look regular, and are never the same twice.
const SYSTEM_FOLDERS: [&str; 2] = ["/proc", "/sys"];

#[derive(Default)]
pub struct Ledger(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    seen: BTreeMap<PathBuf, Sighting>,
    /// The players' own output, which may change.
    written: HashSet<PathBuf>,
    /// Those of them that were read, and then changed.
    rewritten: HashSet<PathBuf>,
    /// It stays here even if the change is undone.
    changed: Option<PathBuf>,
}

impl Entries {
    fn note_change(&mut self, path: &Path) {
        if self.written.contains(path) {
            self.rewritten.insert(path.into());
        } else {
            self.changed.get_or_insert(path.into());
        }
    }
}

struct Sighting {
    fingerprint: String,
    stamp: Option<Stamp>,
}

/// While a file's time and size stay the same, it is not hashed again until the end.
type Stamp = (SystemTime, u64);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Ledger {
    /// For a file that was hashed when it was named.
    pub fn expect(&self, path: &Path, fingerprint: &str) {
        let entries = &mut *lock(&self.0);
        let first = entries.seen.entry(path.into()).or_insert(Sighting {
            fingerprint: fingerprint.into(),
            stamp: None,
        });
        if first.fingerprint != fingerprint {
            entries.changed.get_or_insert(path.into());
        }
    }

    /// Notes a file or its change, and gives its first fingerprint. Only a regular file has one.
    pub fn look_at(&self, path: &Path) -> Option<String> {
        if SYSTEM_FOLDERS.iter().any(|it| path.starts_with(it)) {
            return None;
        }
        let entries = &mut *lock(&self.0);
        let stamp = stamp(path);
        let Some(first) = entries.seen.get_mut(path) else {
            let fingerprint = stamp.and_then(|_| fingerprint(path).ok())?;
            let sighting = Sighting { fingerprint, stamp };
            let sighting = entries.seen.entry(path.into()).or_insert(sighting);
            return Some(sighting.fingerprint.clone());
        };
        let first_fingerprint = first.fingerprint.clone();
        let may_have_changed = stamp.is_none() || stamp != first.stamp;
        if may_have_changed {
            first.stamp = stamp;
            if fingerprint(path).ok().as_ref() != Some(&first.fingerprint) {
                entries.note_change(path);
            }
        }
        Some(first_fingerprint)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        lock(&self.0).seen.keys().cloned().collect()
    }

    pub fn note_written(&self, path: &Path) {
        lock(&self.0).written.insert(path.into());
    }

    pub fn note_rewritten(&self, path: &Path) {
        lock(&self.0).rewritten.insert(path.into());
    }

    pub fn is_rewritten(&self, path: &Path) -> bool {
        lock(&self.0).rewritten.contains(path)
    }

    pub fn hash_all_again(&self) {
        let mut paths = Vec::new();
        for (path, sighting) in &mut lock(&self.0).seen {
            sighting.stamp = None;
            paths.push(path.clone());
        }
        for path in paths {
            self.look_at(&path);
        }
    }

    pub fn changed_file(&self) -> Option<PathBuf> {
        lock(&self.0).changed.clone()
    }
}
