//! What `snapshot` says.

use super::taking::TakenSnapshot;
use crate::settings::Lang::En;
use crate::text::escaped;

pub fn text(taken: &TakenSnapshot) -> String {
    let TakenSnapshot { player, file, .. } = taken;
    let file = escaped(file);
    let positions = En.count(taken.positions as u64);
    let change = match taken.changed_moves {
        Some(0) => " They are the same as before.".into(),
        Some(moves) => format!(
            " Against the file before, {} changed.",
            En.count(moves as u64)
        ),
        None => " Commit it, and give it to diff as the baseline.".into(),
    };
    format!("The moves of {player} in {positions} positions are in {file}.{change}\n")
}
