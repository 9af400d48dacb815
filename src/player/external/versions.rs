//! Holding the files of two versions of a player against each other.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::description::External;
use super::file_watch::{FileWatch, Files, real_path};
use super::fingerprint::portable_name;
use super::trees::Trees;
use crate::error::{Result, bad_input, require};
use crate::text::shown_path;

/// A player with the files that it has used so far.
pub struct Version<'a> {
    name: String,
    external: &'a External,
    main_file: PathBuf,
    files: Files,
    /// Those that we know it to use: a command may never load its folder's sources.
    used: BTreeSet<PathBuf>,
}

impl<'a> Version<'a> {
    pub fn new(name: String, external: &'a External, watch: &FileWatch) -> Self {
        let files = watch.files_of(external);
        let mut used = watch.reported_by(external);
        let arguments = external.launch.resolved_words().into_iter().skip(1);
        used.extend(arguments.filter(|it| it.is_absolute() && it.is_file()));
        if external.launch.is_module() {
            used.extend(files.keys().cloned());
        }
        Self {
            name,
            external,
            main_file: real_path(&external.main_file().location),
            files,
            used,
        }
    }

    /// Refuses a player whose checkout lies in another, if it takes a file from there in place of
    /// its own. Node.js does that where a package is not installed.
    pub fn require_own_files(&self) -> Result<()> {
        let mut nested = Vec::new();
        for own in self.main_file.ancestors().skip(1) {
            nested.extend(own.ancestors().map(|other| Trees { own, other }));
        }
        nested.retain(|trees| trees.look_like_one_project());
        nested
            .into_iter()
            .try_for_each(|it| self.require_from_own(it))
    }

    /// The same for the tree of the version that it is compared with, wherever that is.
    pub fn require_apart_from(&self, other: &Self) -> Result<()> {
        self.require_other_arguments(other)?;
        let others_folder = other.external.main_file().real_folder();
        let own_files = self.used.difference(&other.used).chain([&self.main_file]);
        let own_folders: BTreeSet<&Path> =
            own_files.flat_map(|it| it.ancestors().skip(1)).collect();
        let own_folder = self.external.main_file().real_folder();
        for own in own_folders {
            for other in others_folder.ancestors().filter(|other| *other != own) {
                let trees = Trees { own, other };
                let place = own_folder.strip_prefix(own);
                let is_mirrored = place.is_ok() && place == others_folder.strip_prefix(other);
                let holds_both = place.is_ok() && others_folder.starts_with(own);
                if is_mirrored || !holds_both && trees.look_like_one_project() {
                    self.require_from_own(trees)?;
                }
            }
        }
        Ok(())
    }

    fn require_from_own(&self, trees: Trees) -> Result<()> {
        let is_used = |file: &Path| self.used.contains(&real_path(file));
        let foreign = self
            .used
            .iter()
            .filter(|it| trees.is_others(it) && **it != self.main_file);
        for file in foreign {
            if let Some(instead) = trees.own_version(file, is_used) {
                return Err(bad_input!(
                    "{} uses {}, which belongs to another version, in place of {instead}; if that \
                     is a package, run npm ci in {}, and else correct its path or the player's dir",
                    self.name,
                    shown_path(file),
                    shown_path(trees.own)
                ));
            }
        }
        Ok(())
    }

    /// `src/w.json` and `w.json` are one file to a script in `src`, and two to the user.
    fn require_other_arguments(&self, other: &Self) -> Result<()> {
        let [ours, theirs] = [self, other].map(|it| &it.external.launch);
        let is_one_command =
            ours.folder == theirs.folder && ours.resolved_words() == theirs.resolved_words();
        require!(
            ours.is_module() || ours.executable == theirs.executable || !is_one_command,
            "the arguments of {} and {} lead to the same files, since both run in {}; write the \
             paths from there, or set dir",
            self.name,
            other.name,
            shown_path(&ours.folder)
        );
        Ok(())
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
