//! What players do with their chances.

use crate::report::document::{Section, Table};
use crate::settings::Lang::En;
use crate::stats::Estimate;
use crate::stats::habits::Habits;

/// Each row has its label.
pub fn section<'a>(rows: impl IntoIterator<Item = (String, &'a Habits)>) -> Section {
    let mut table = Table::new([
        "",
        "Extra turns taken",
        "Captures taken",
        "Captures allowed",
    ]);
    let share = |share: Option<Estimate>| share.map(|it| En.rate(it)).unwrap_or_default();
    for (label, habits) in rows {
        table.add_row([
            label,
            share(habits.extra_turns_taken),
            share(habits.captures_taken),
            share(habits.captures_allowed),
        ]);
    }
    Section::new("Habits", table).remark(
        "The first two are shares of the moves with such a chance. The last is the share of turns \
         that left the opponent a capture.",
    )
}

pub fn of_players(habits: &[Habits]) -> Section {
    section(habits.iter().map(|habits| (habits.player.clone(), habits)))
}
