//! Were all shards played by the same external players? Their samples tell, without the programs.

use super::sampling::MOVES_PER_VARIANT;
use super::stored_moves::has_unrepeatable_games;
use crate::error::{Result, bad_input};
use crate::progress::Progress;
use crate::settings::SAME_PLAYERS;
use crate::store::{Answer, StoredResult, read_answers};

/// The sample that the parts agree on. It is empty if they have none.
pub fn common_answers(
    parts: &[StoredResult],
    is_trusted: bool,
    progress: &dyn Progress,
) -> Result<Vec<Answer>> {
    let mut first: Option<(&StoredResult, Vec<Answer>)> = None;
    let mut doubt = None;
    for part in parts.iter().filter(|part| part.settings().keeps_answers()) {
        let answers = read_answers(&part.path)?;
        if answers.len() < MOVES_PER_VARIANT {
            let shard = part.path.display();
            doubt = Some(format!("{shard} keeps too few of their moves"));
        }
        if answers.is_empty() {
            continue;
        }
        let Some((first_part, first_answers)) = &first else {
            first = Some((part, answers));
            continue;
        };
        let mut both = first_answers.iter().zip(&answers);
        let Some((one, other)) = both.find(|(one, other)| contradicts(one, other)) else {
            continue;
        };
        if is_trusted || is_unrepeatable(parts)? {
            doubt = Some(format!("{} does not repeat itself", one.player));
            break;
        }
        return Err(bad_input!(
            "{} and {} were played by different versions of player {}: in {}, it plays pit {} for \
             the first and pit {} for the second. Play the older shards again with --force. If it \
             was not edited, and only does not repeat itself, add --{}",
            first_part.path.display(),
            part.path.display(),
            one.player,
            one.position,
            one.pit,
            other.pit,
            SAME_PLAYERS.name()
        ));
    }
    if let Some(cause) = doubt.filter(|_| parts.len() > 1 && !is_trusted) {
        progress.warn(&format!(
            "we cannot check that the same external players played all shards, since {cause}"
        ));
    }
    Ok(first.map(|(_, answers)| answers).unwrap_or_default())
}

fn contradicts(one: &Answer, other: &Answer) -> bool {
    let is_same_question =
        one.player == other.player && one.position == other.position && one.draws == other.draws;
    is_same_question && one.pit != other.pit
}

fn is_unrepeatable(parts: &[StoredResult]) -> Result<bool> {
    for part in parts {
        if has_unrepeatable_games(part)? {
            return Ok(true);
        }
    }
    Ok(false)
}
