//! The depths that several players reached.

use super::{Section, Table};
use crate::game::Phase;
use crate::settings::Lang::En;
use crate::stats::MeanDepths;

/// It is empty unless a player tells its depths.
pub fn mean_depths<'a>(players: impl IntoIterator<Item = (&'a String, &'a MeanDepths)>) -> Section {
    let mut table = Table::new(["Player", "Opening", "Middlegame", "Endgame"]);
    for (player, means) in players.into_iter().filter(|(_, it)| !it.is_empty()) {
        let mean = |phase| means.get(&phase).map(|&mean| En.number(mean, 1));
        let [opening, middlegame, endgame] = Phase::ALL.map(|it| mean(it).unwrap_or_default());
        table.add_row([player.clone(), opening, middlegame, endgame]);
    }
    Section::new("Mean depths reached", table)
        .remark("A phase is a third of the stones leaving play. Moves with no search are left out.")
}
