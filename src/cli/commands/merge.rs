//! `merge`

use std::path::{Path, PathBuf};

use super::run::Presentation;
use super::{compare, sweep};
use crate::cli::flags;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, bad_input, require};
use crate::store::{Folder, Journal, Reuse, Settings, Shard, StoredRun};
use crate::study::compare::MatchLog;
use crate::study::run::{Run, RunLog};
use crate::study::{StageRunner, merge};

pub const SPEC: Spec = Spec {
    name: "merge",
    about: "Join the shards of a run or a sweep, or rebuild one folder's reports and log",
    examples: &[
        "shards/1 shards/2 shards/3 --out whole",
        "my-run --events jsonl --lang de",
    ],
    operands: Operands::Other(
        "DIR",
        "All shards in any order; or one folder, which without --out is rebuilt in place",
        usize::MAX,
    ),
    own_flags: &[],
    groups: &[&[flags::FOLDER, flags::EVENTS, flags::CONSOLE]],
    run,
};

struct Merge<'a> {
    parts: &'a [StoredRun],
    /// The first part's config, with this call's flags over it.
    invocation: Invocation,
    settings: Settings,
    out: PathBuf,
    reuse: Reuse,
}

fn run(invocation: &Invocation) -> Result<Exit> {
    let mut parts: Vec<StoredRun> = invocation
        .operands
        .iter()
        .map(|path| StoredRun::open(Path::new(path)))
        .collect::<Result<_>>()?;
    require!(
        !parts.is_empty(),
        "name the folders to merge, as in: kalah-lab merge shards/* --out whole"
    );
    let out = invocation.out()?;
    let is_a_part = |out: &PathBuf| {
        parts
            .iter()
            .any(|part| out.exists() && part.path.canonicalize().ok() == out.canonicalize().ok())
    };
    let in_place = parts.len() == 1 && out.as_ref().is_none_or(is_a_part);
    require!(
        in_place || !out.as_ref().is_some_and(is_a_part),
        "--out is one of the shards; choose another folder"
    );
    if !in_place {
        merge::arrange(&mut parts)?;
    }

    let first = &parts[0];
    let mut merge = Merge {
        parts: &parts,
        invocation: invocation.over(&first.config),
        settings: if in_place {
            first.settings.clone()
        } else {
            first.settings.without("shard")
        },
        out: out.unwrap_or_else(|| {
            if in_place {
                first.path.clone()
            } else {
                beside(first)
            }
        }),
        reuse: Reuse {
            in_place,
            resume: false,
            ..invocation.reuse()?
        },
    };
    if !in_place {
        merge.invocation.config.remove("shard");
    } else if let Some(shard) = first.shard.filter(|shard| shard.count > 1) {
        invocation.console.warn(&format!(
            "{} is only shard {shard}, and is rebuilt as that; name all shards to join them",
            first.path.display()
        ));
    }
    merge
        .settings
        .set("csv-dialect", merge.invocation.dialect()?.name());
    match first.settings.command() {
        "run" => merge.runs(),
        "compare" => merge.comparison(),
        "sweep" => merge.sweeps(),
        other => Err(bad_input!(
            "{} holds a {other}, which merge cannot rebuild; repeat that command, with --resume if it has it",
            first.path.display()
        )),
    }
}

/// The folder that the unsharded run would have had, if the shards have their default names.
fn beside(first: &StoredRun) -> PathBuf {
    let name = first.path.file_name().unwrap_or_default().to_string_lossy();
    let unsharded = name.strip_suffix(&first.shard.unwrap_or(Shard::WHOLE).folder_suffix());
    unsharded.map_or_else(
        || {
            Path::new(crate::cli::output::RUNS_FOLDER)
                .join(format!("merged-{}", first.settings.short_hash()))
        },
        |name| first.path.with_file_name(name),
    )
}

impl Merge<'_> {
    /// Opens the folder for `fill`, and leaves any earlier result as it was if that fails.
    fn fill<T>(&self, fill: impl FnOnce(&Folder) -> Result<T>) -> Result<(Folder, T)> {
        self.invocation
            .open_folder(&self.out, &self.settings, self.reuse)?
            .attempt(fill)
    }

    fn runs(&mut self) -> Result<Exit> {
        let presentation = Presentation::read(&self.invocation.config, &mut self.settings)?;
        let (first, last) = (&self.parts[0], &self.parts[self.parts.len() - 1]);
        let games = first.game_range()?.start..last.game_range()?.end;
        let run = Run {
            setup: first.setup.clone(),
            names: first.players(1),
            games,
            columns: first.games()?.columns(),
            style: presentation.style,
        };
        let (folder, summary) = self.fill(|folder| {
            let mut log = RunLog::open(&run, folder, &*self.invocation.console)?;
            for part in self.parts {
                let mut games = part.games()?;
                log.import(&mut games)?;
                games.require_complete()?;
            }
            log.finish()
        })?;
        presentation.publish(
            &self.invocation,
            folder,
            &self.settings,
            &run.setup,
            &summary,
        )
    }

    fn comparison(&self) -> Result<Exit> {
        let (stored, mut games) = (&self.parts[0], self.parts[0].games()?);
        let rules = compare::read_match(
            &self.invocation,
            stored.setup.clone(),
            stored.players(1).0,
            games.columns(),
        )?;
        let (folder, result) = self.fill(|folder| {
            let mut log = MatchLog::open(&rules, folder, &*self.invocation.console)?;
            log.import(&mut games)?;
            require!(
                log.is_done(),
                "the match in {} is unfinished; finish it with --resume",
                stored.path.display()
            );
            Ok(log.finish())
        })?;
        // The verdict was the match's to give. This command has only rebuilt its report.
        compare::publish(&self.invocation, folder, &self.settings, &rules, &result)
            .map(|_| Exit::Done)
    }

    fn sweeps(&self) -> Result<Exit> {
        let (sweep, _) = sweep::read_sweep(&self.invocation)?;
        let (folder, journal) = self.fill(|folder| {
            let mut journal = Journal::open(folder)?;
            for part in self.parts {
                journal.import(&part.path)?;
                for cell in part
                    .shard
                    .unwrap_or(Shard::WHOLE)
                    .part_of(sweep.cells.len() as u64, "cells")?
                {
                    require!(
                        sweep.is_played(&mut journal, cell)?,
                        "{} is unfinished at cell {}; finish it with --resume",
                        part.path.display(),
                        cell + 1
                    );
                }
            }
            Ok(journal)
        })?;
        sweep::play(
            &self.invocation,
            &sweep,
            StageRunner::new(&self.invocation.machine.arena(0, None)?, journal),
            folder,
            &self.settings,
        )
    }
}
