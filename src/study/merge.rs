//! Finding the job that stored folders are the result of, or the shards of.

use std::path::{Path, PathBuf};

use crate::error::{Result, bad_input, require};
use crate::progress::{Progress, Silent};
use crate::settings::commands::merge::MergeTask;
use crate::settings::file_names::CONFIG;
use crate::settings::{
    Arguments, Destination, Difference, EXPECTATIONS, ExpectTable, Job, RUNS_FOLDER, Reuse, Shard,
};
use crate::store::StoredResult;
use crate::text::{first_few, is_same_path, shell_word};

const NAMED_GAPS: usize = 10;

/// Gives that job, with the merge's flags and folder, and the parts in order.
pub fn open(
    task: &MergeTask,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<(Job, Vec<StoredResult>)> {
    let mut parts = Vec::new();
    for path in &task.parts {
        let part = StoredResult::open(path)?;
        part.warn_if_unverified(progress);
        parts.push(part);
    }
    let out = destination.out.as_deref();
    let is_a_part = |out: &Path| parts.iter().any(|part| is_same_path(&part.path, out));
    let in_place = match (&parts[..], out) {
        ([_], Some(out)) => is_a_part(out),
        // One shard alone is more likely what is left of `shards/*` than all that was meant.
        ([only], None) => shard_of(only).count == 1,
        _ => false,
    };
    if !in_place {
        arrange(&mut parts, destination.reuse.trusts_players)?;
    }

    let first = &parts[0];
    require_rebuildable(first)?;
    let overrides = task.overrides.clone();
    let mut job = if in_place {
        first.config.job(overrides, progress)?
    } else {
        first.config.unsharded_job(overrides, progress)?
    };
    job.expectations = expectations(&parts)?;
    if !in_place {
        job.destination.inputs = task.parts.clone();
    }
    job.destination.out = Some(match out {
        Some(out) => out.into(),
        None if in_place => first.path.clone(),
        None => beside(first),
    });
    job.destination.reuse = Reuse {
        resume: false,
        in_place,
        ..destination.reuse
    };
    Ok((job, parts))
}

/// Some shards may have been played with none.
fn expectations(parts: &[StoredResult]) -> Result<Option<ExpectTable>> {
    let table = |part: &StoredResult| part.settings().value(&EXPECTATIONS).cloned();
    let mut with_tables = parts.iter().filter(|part| table(part).is_some());
    let Some(first) = with_tables.next() else {
        return Ok(None);
    };
    if let Some(other) = with_tables.find(|part| table(part) != table(first)) {
        return Err(bad_input!(
            "{} has other expectations than {}; give their {CONFIG} the same [expect], or remove \
             it from one",
            other.path.display(),
            first.path.display()
        ));
    }
    Ok(first.config.job(Arguments::new(), &Silent)?.expectations)
}

pub fn shard_of(part: &StoredResult) -> Shard {
    part.settings().shard().unwrap_or(Shard::WHOLE)
}

fn require_rebuildable(part: &StoredResult) -> Result<()> {
    let command = part.settings().command();
    require!(
        command.can_be_rebuilt(),
        "{} holds a {}, which merge cannot rebuild; repeat that command, with --resume if it \
         has it",
        part.path.display(),
        command.name
    );
    Ok(())
}

/// The folder that the unsharded run would have had, if the shards have their default names.
fn beside(first: &StoredResult) -> PathBuf {
    let name = first.path.file_name().unwrap_or_default().to_string_lossy();
    match name.strip_suffix(&shard_of(first).folder_suffix()) {
        Some(unsharded) => first.path.with_file_name(unsharded),
        None => Path::new(RUNS_FOLDER).join(format!("merged-{}", first.settings().short_hash())),
    }
}

/// Puts the shards in order, and refuses other settings, overlaps and gaps.
fn arrange(parts: &mut [StoredResult], trusts_players: bool) -> Result<()> {
    parts.sort_by_key(shard_of);
    for [earlier, later] in parts.array_windows() {
        require_same_split(earlier, later, trusts_players)?;
    }
    let count = shard_of(&parts[0]).count;
    let missing: Vec<String> = (1..=count)
        .map(|index| Shard { index, count })
        .filter(|wanted| parts.binary_search_by_key(wanted, shard_of).is_err())
        .map(|shard| shard.to_string())
        .collect();
    let named = first_few(&missing, NAMED_GAPS);
    let mut remedy = String::from("name its folder too, once it is played");
    if let [only] = parts {
        let folder = shell_word(&only.path.to_string_lossy());
        remedy += &format!("; or to rebuild this shard alone, add --out {folder}");
    }
    require!(
        missing.is_empty(),
        "there is a gap: shard {named} is missing; {remedy}"
    );
    Ok(())
}

fn require_same_split(
    first: &StoredResult,
    second: &StoredResult,
    trusts_players: bool,
) -> Result<()> {
    let both = format!("{} and {}", first.path.display(), second.path.display());
    let of_first = first
        .settings()
        .comparable_with(second.settings(), trusts_players);
    let of_second = second.settings().comparable_with(&of_first, false);
    let differences = of_first
        .unsharded_definition()
        .differences(&of_second.unsharded_definition());
    require!(
        differences.is_empty(),
        "{both} have different settings: {}; merge only the shards of one run",
        Difference::list(&differences, ["in the first", "in the second"])
    );
    let [first_shard, second_shard] = [first, second].map(shard_of);
    require!(
        first_shard.count == second_shard.count,
        "{both} are the shards {first_shard} and {second_shard}, so they overlap or leave a gap; \
         merge shards of one split"
    );
    require!(
        first_shard != second_shard,
        "{both} overlap: both are shard {first_shard}; give each shard once"
    );
    Ok(())
}
