//! Why new work may not go into a folder, and what the user can do about it.

use std::path::{Path, PathBuf};

use super::record;
use super::staging::STAGING;
use super::withdrawn::current_path;
use crate::error::{Error, bad_input};
use crate::settings::{Difference, Reuse};
use crate::text::shell_word;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// The result needs the name of a file that belongs to no result.
    UsersFile(String),
    /// The folder holds this, and no result.
    NotEmpty(String),
    /// What was changed in the config.
    Edited(Place, String),
    /// This file of the result is no longer as it was written.
    EditedFile(String),
    /// The new result would lack this file, since these flags were not given again.
    ForgottenFile {
        name: String,
        flags: String,
    },
    /// The result has expectations, and the new one would have none.
    ForgottenExpectations,
    OtherSettings(Place, Vec<Difference>),
}

/// Where in the folder a result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Root,
    Staging,
}

impl Place {
    pub fn path(self, root: &Path) -> PathBuf {
        match self {
            Self::Root => root.into(),
            Self::Staging => root.join(STAGING),
        }
    }
}

impl Refusal {
    pub fn into_error(self, root: &Path, reuse: Reuse) -> Error {
        match self {
            Self::UsersFile(name) => bad_input!(
                "{} belongs to no result in its folder, so it may be yours and would be lost; \
                 move it, or choose another --out",
                root.join(name).display()
            ),
            Self::NotEmpty(name) => bad_input!(
                "{} is not empty (it holds {name}); choose another --out, or add --force to \
                 write beside its files",
                root.display()
            ),
            Self::Edited(place, edit) => record::edited(&place.path(root), &edit),
            Self::ForgottenExpectations => bad_input!(
                "the result in {} has expectations, which this command would drop; add --config \
                 {} to keep them, or add --force to do without them",
                root.display(),
                shell_word(&root.to_string_lossy())
            ),
            Self::EditedFile(name) => bad_input!(
                "{} was changed after we wrote it, and that edit would be lost; copy the file \
                 elsewhere to keep it, and add --force to replace it",
                current_path(root, &name).display()
            ),
            Self::ForgottenFile { name, flags } => bad_input!(
                "{} would be lost, since this command does not ask for it; add {flags} to make it \
                 again, or add --force to do without it",
                root.join(name).display()
            ),
            Self::OtherSettings(place, differences) => {
                let content = match place {
                    Place::Root => "a result",
                    Place::Staging => "unfinished work that was to replace or extend the result,",
                };
                let is_edited = differences.iter().all(Difference::is_in_a_players_file);
                let may_be_harmless = differences.iter().all(Difference::is_in_a_loaded_file);
                let remedy = match place {
                    Place::Staging => "finish that with --resume, or delete this subfolder",
                    Place::Root if may_be_harmless => {
                        "the player was edited, so choose another --out, or replace that work \
                         with --force and without --resume; if no move can have changed, add \
                         --same-players"
                    }
                    Place::Root if is_edited => {
                        "the player was edited, so choose another --out, or replace that work \
                         with --force and without --resume"
                    }
                    Place::Root if reuse.resume => {
                        "leave those settings out to keep the stored ones, or begin a new result \
                         with another --out"
                    }
                    Place::Root => "choose another --out, or add --force to replace it",
                };
                bad_input!(
                    "{} holds {content} with other settings: {}; {remedy}",
                    place.path(root).display(),
                    Difference::list(&differences, ["there", "here"])
                )
            }
        }
    }
}
