//! Whether new work may go into a folder, and how it builds on what is there.

use std::path::Path;

use super::file::{self, CONFIG, LOCK, STAGED, STAGING, SUMMARY};
use super::summary::StoredSummary;
use super::{Settings, contents};
use crate::error::{Error, Result, bad_input};

/// What may happen to files that are already there.
#[derive(Clone, Copy, Default)]
pub struct Reuse {
    pub force: bool,
    pub resume: bool,
    /// Whether the folder is also the input, and so must stay whole even if it looks unfinished.
    pub in_place: bool,
}

pub struct Claim {
    /// Whether the work goes to the staging subfolder, to leave an older result whole meanwhile.
    pub staged: bool,
    /// Whether unfinished work goes on.
    pub continues: bool,
    /// Whether the finished result is the beginning of this one.
    pub extends_finished: bool,
}

impl Claim {
    pub fn new(root: &Path, wanted: &Settings, reuse: Reuse) -> Result<Self> {
        let staging = root.join(STAGING);
        let (outer, inner) = (Settings::of_folder(root)?, Settings::of_folder(&staging)?);
        // A replacement that failed before its first game is in nobody's way.
        let inner = inner.filter(|inner| {
            contents::holds_games(&staging) || obstacles(inner, wanted, reuse).is_empty()
        });
        protect_users_files(root, outer.as_ref(), wanted)?;
        let (finished, unfinished) = if root.join(SUMMARY).exists() {
            (outer.as_ref(), inner.as_ref())
        } else {
            (None, inner.as_ref().or(outer.as_ref()))
        };
        let staged = finished.is_some() || reuse.in_place || staging.exists();
        let afresh = Self {
            staged,
            continues: false,
            extends_finished: false,
        };

        let rebuilds = reuse.in_place
            && inner
                .as_ref()
                .is_none_or(|inner| inner.defining() == wanted.defining());
        if rebuilds || reuse.force && !reuse.resume {
            return Ok(afresh);
        }
        finished.map_or(Ok(()), |stored| {
            StoredSummary::require_unedited(root, stored)
        })?;
        // A finished result is played again or copied, so how it was shown is no obstacle.
        let finished_obstacles =
            finished.map(|stored| obstacles(&stored.defining(), &wanted.defining(), reuse));
        let unfinished_obstacles = unfinished.map(|stored| obstacles(stored, wanted, reuse));
        match unfinished_obstacles
            .as_ref()
            .or(finished_obstacles.as_ref())
        {
            Some(obstacles) if obstacles.is_empty() => {}
            Some(obstacles) => return Err(refusal(root, inner.is_some(), obstacles, reuse)),
            None if reuse.force => {}
            None => require_empty(root)?,
        }

        // Staged work with no more games is meant to replace the finished result, not to reuse it.
        let replaces = inner
            .as_ref()
            .zip(finished)
            .is_some_and(|(new, old)| new.games() == old.games());
        Ok(Self {
            continues: unfinished.is_some(),
            extends_finished: reuse.resume
                && !replaces
                && finished_obstacles.is_some_and(|obstacles| obstacles.is_empty()),
            ..afresh
        })
    }
}

/// Not even `--force` writes over a file that is no part of the result in the folder.
fn protect_users_files(root: &Path, stored: Option<&Settings>, wanted: &Settings) -> Result<()> {
    let ours = stored.map(contents::files).unwrap_or_default();
    let mut in_the_way = contents::files(wanted)
        .into_iter()
        .filter(|name| !ours.contains(name) && root.join(name).exists());
    in_the_way.next().map_or(Ok(()), |name| {
        Err(bad_input!(
            "{} belongs to no result in its folder, so it may be yours and would be lost; move it, or choose another --out",
            root.join(name).display()
        ))
    })
}

/// The settings that keep `wanted` from building on `stored`.
fn obstacles(stored: &Settings, wanted: &Settings, reuse: Reuse) -> Vec<String> {
    // More games would move a shard's boundaries, and change every step of a tuning.
    let extends = reuse.resume
        && stored.games().is_some()
        && stored.games_key() == wanted.games_key()
        && stored.games() < wanted.games()
        && stored.get("shard").is_none()
        && stored.command() != "tune";
    // Expectations leave no trace in unfinished files.
    let [stored, wanted] = [stored, wanted].map(|settings| {
        let settings = settings.without_expectations();
        if extends {
            settings.without(settings.games_key())
        } else {
            settings
        }
    });
    stored.differences(&wanted, ["there", "here"])
}

fn refusal(root: &Path, by_staged_work: bool, obstacles: &[String], reuse: Reuse) -> Error {
    let (folder, content, remedy) = if by_staged_work {
        (
            root.join(STAGING),
            "unfinished work that was to replace or extend the result,",
            "finish that with --resume, or delete this subfolder",
        )
    } else if reuse.resume {
        (
            root.into(),
            "a result",
            "resume with the same settings, or choose another --out",
        )
    } else {
        (
            root.into(),
            "a result",
            "choose another --out, or add --force to replace it",
        )
    };
    bad_input!(
        "{} holds {content} with other settings: {}; {remedy}",
        folder.display(),
        obstacles.join(", ")
    )
}

fn require_empty(root: &Path) -> Result<()> {
    let is_ours =
        |name: &str| [LOCK, STAGED].contains(&name) || file::temporary_for(name) == Some(CONFIG);
    file::names_in(root).into_iter().find(|name| !is_ours(name)).map_or(Ok(()), |name| {
        Err(bad_input!(
            "{} is not empty (it holds {name}); choose another --out, or add --force to write beside its files",
            root.display()
        ))
    })
}
