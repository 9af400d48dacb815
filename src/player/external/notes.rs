//! What a result has to remember of its players, beyond their identity.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::sync::lock;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerNotes {
    pub doubts: BTreeSet<Doubt>,
    /// What was loaded too late to be part of the identity: for each player's own file, the
    /// fingerprints by their paths from there.
    pub later_files: BTreeMap<String, BTreeMap<String, String>>,
    /// A file that changed during the work, so that its games may be of two versions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed_file: Option<String>,
    /// Tells work with time budgets from that of the releases that spent them on the real clock.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub budgets_count_positions: bool,
}

/// A reason why a result cannot be called reproducible.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Doubt {
    /// Its name, without any parameters.
    pub player: String,
    pub cause: DoubtCause,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DoubtCause {
    /// The user said that it is the player of the stored work.
    NotChecked,
    /// The stored work has nothing to check it against.
    NotCheckable,
    DoesNotRepeat,
    /// It carries state from game to game, and may not be restarted.
    KeepsState,
    RewritesFile,
    OnDevice,
    /// A built-in player of an older release.
    RealClock,
}

type Store = Box<dyn Fn(&PlayerNotes) -> Result<()> + Send>;

/// Notes that all workers add to. Each change is stored at once, so that it survives a kill.
#[derive(Default)]
pub struct Notebook(Mutex<(PlayerNotes, Option<Store>)>);

impl Notebook {
    pub fn notes(&self) -> PlayerNotes {
        lock(&self.0).0.clone()
    }

    pub fn change(&self, change: impl FnOnce(&mut PlayerNotes)) -> Result<()> {
        let (notes, store) = &mut *lock(&self.0);
        let before = notes.clone();
        change(notes);
        match store {
            Some(store) if *notes != before => store(notes),
            _ => Ok(()),
        }
    }

    pub fn doubt(&self, player: &str, cause: DoubtCause) -> Result<()> {
        let player = player.into();
        self.change(|notes| {
            notes.doubts.insert(Doubt { player, cause });
        })
    }

    /// Takes over the notes of work that this result builds on.
    pub fn adopt(&self, earlier: PlayerNotes) -> Result<()> {
        self.change(|notes| {
            notes.doubts.extend(earlier.doubts);
            for (main_file, files) in earlier.later_files {
                notes
                    .later_files
                    .entry(main_file)
                    .or_default()
                    .extend(files);
            }
        })
    }

    pub fn store_with(&self, store: Store) -> Result<()> {
        let (notes, kept_store) = &mut *lock(&self.0);
        kept_store.insert(store)(notes)
    }
}
