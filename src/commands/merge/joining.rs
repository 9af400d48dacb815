//! Finding the job that stored folders are the result of, or the shards of.

use std::path::{Path, PathBuf};

use super::settings::MergeCommand;
use crate::error::{Result, bad_input, require};
use crate::job::{Job, Registry, cannot_rebuild};
use crate::progress::{Progress, Silent};
use crate::settings::file_names::CONFIG;
use crate::settings::{
    Arguments, Destination, Difference, EXPECTATIONS, ExpectTable, RUNS_FOLDER, Reuse, Shard,
};
use crate::store::StoredResult;
use crate::text::{first_few, is_same_path, shell_word};

const NAMED_GAPS: usize = 10;

/// Gives that job, with the merge's flags and folder, and with the parts in order.
pub fn open(
    command: &MergeCommand,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<Job> {
    let mut parts = Vec::new();
    for path in &command.parts {
        let part = StoredResult::open(path, command.registry)?;
        part.warn_if_unverified(progress);
        parts.push(part);
    }
    let out = destination.out.as_deref();
    let is_a_part = |out: &Path| parts.iter().any(|part| is_same_path(&part.path, out));
    let in_place = match (&parts[..], out) {
        ([_], Some(out)) => is_a_part(out),
        // One shard alone is more likely what is left of `shards/*` than all that was meant.
        ([only], None) => only.shard().count == 1,
        _ => false,
    };
    if !in_place {
        arrange(&mut parts, destination.reuse.trusts_players)?;
    }

    let first = &parts[0];
    // Reading such a job would start the players of its parts.
    if first.settings().command().has_parts() {
        return Err(cannot_rebuild(first));
    }
    let overrides = command.overrides.clone();
    let input = if in_place {
        first.config.input(overrides)
    } else {
        first.config.unsharded_input(overrides)
    };
    let mut job = command.registry.reader().read(&input, progress)?;
    job.expectations = expectations(&parts, command.registry)?;
    if !in_place {
        job.destination.inputs = command.parts.clone();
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
    job.parts = parts.into();
    Ok(job)
}

/// Some shards may have been played with none.
fn expectations(
    parts: &[StoredResult],
    registry: &'static Registry,
) -> Result<Option<ExpectTable>> {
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
    let input = first.config.input(Arguments::new());
    Ok(registry.reader().read(&input, &Silent)?.expectations)
}

/// The folder that the unsharded run would have had, if the shards have their default names.
fn beside(first: &StoredResult) -> PathBuf {
    let name = first.path.file_name().unwrap_or_default().to_string_lossy();
    match name.strip_suffix(&first.shard().folder_suffix()) {
        Some(unsharded) => first.path.with_file_name(unsharded),
        None => Path::new(RUNS_FOLDER).join(format!("merged-{}", first.settings().short_hash())),
    }
}

/// Puts the shards in order, and refuses other settings, overlaps and gaps.
fn arrange(parts: &mut [StoredResult], trusts_players: bool) -> Result<()> {
    parts.sort_by_key(StoredResult::shard);
    for [earlier, later] in parts.array_windows() {
        require_same_split(earlier, later, trusts_players)?;
    }
    let count = parts[0].shard().count;
    let missing: Vec<String> = (1..=count)
        .map(|index| Shard { index, count })
        .filter(|wanted| {
            parts
                .binary_search_by_key(wanted, StoredResult::shard)
                .is_err()
        })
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
    let [first_shard, second_shard] = [first, second].map(StoredResult::shard);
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
