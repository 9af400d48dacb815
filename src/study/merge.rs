//! Checking that folders are the shards of one result.

use crate::error::{Result, require};
use crate::store::{Shard, StoredRun};

const NAMED_GAPS: usize = 10;

/// Puts the shards in order, and refuses other settings, overlaps and gaps.
pub fn arrange(parts: &mut [StoredRun]) -> Result<()> {
    let shard = |part: &StoredRun| part.shard.unwrap_or(Shard::WHOLE);
    parts.sort_by_key(shard);
    let (first, settings) = (&parts[0], |part: &StoredRun| {
        part.settings.defining().without("shard")
    });
    for [earlier, part] in parts.array_windows() {
        let (one, other) = (earlier.path.display(), part.path.display());
        let differences =
            settings(earlier).differences(&settings(part), ["in the first", "in the second"]);
        require!(
            differences.is_empty(),
            "{one} and {other} have different settings: {}; merge only the shards of one run",
            differences.join(", ")
        );
        require!(
            shard(earlier).count == shard(part).count,
            "{one} is shard {} and {other} is shard {}, so they overlap or leave a gap; merge shards of one split",
            shard(earlier),
            shard(part)
        );
        require!(
            shard(earlier) != shard(part),
            "{one} and {other} overlap: both are shard {}; give each shard once",
            shard(part)
        );
    }
    let all = (1..=shard(first).count).map(|index| Shard {
        index,
        ..shard(first)
    });
    let missing: Vec<String> = all
        .filter(|wanted| parts.binary_search_by_key(wanted, shard).is_err())
        .map(|shard| shard.to_string())
        .collect();
    let more = if missing.len() > NAMED_GAPS {
        format!(" and {} more", missing.len() - NAMED_GAPS)
    } else {
        String::new()
    };
    require!(
        missing.is_empty(),
        "there is a gap: shard {}{more} is missing; play it with --shard, and name its folder too",
        missing[..missing.len().min(NAMED_GAPS)].join(", ")
    );
    Ok(())
}
