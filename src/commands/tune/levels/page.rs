//! The report on a set of levels.

use super::{EVENNESS, Levels, level_names};
use crate::commands::export::with_players;
use crate::commands::round_robin::{CROSS_TABLE, sections};
use crate::commands::tune::audits;
use crate::commands::tune::settings::LevelsCommand;
use crate::commands::{browser_cost, habits};
use crate::error::Result;
use crate::job::PageContext;
use crate::player::Player;
use crate::report::notes::standard_notes;
use crate::report::{Content, Document};
use crate::settings::Lang::En;

pub fn content(design: &LevelsCommand, result: &Levels, context: &PageContext) -> Result<Content> {
    let players: Vec<(String, &Player)> = level_names().zip(&result.players).collect();
    let content = with_players(levels(design, result), &players, context)?;
    Ok(content.with_file(CROSS_TABLE, context.table("/ladder/cross_table", &[])))
}

fn levels(design: &LevelsCommand, levels: &Levels) -> Document {
    let mut notes = standard_notes(&design.setup, levels.reproducible, En);
    notes.push(format!(
        "The ratings come from {} fresh games.",
        En.count(levels.ladder.games)
    ));
    notes.extend(sections::discounted_pairings(&design.setup, &levels.ladder));
    let from_start = &levels.from_start;
    Document {
        title: "Design of even levels".into(),
        answer: levels_answer(design, levels),
        notes,
        sections: vec![
            sections::ratings(&levels.ladder),
            sections::steps(&levels.steps),
            sections::cross_table(sections::CROSS_TABLE_TITLE, &levels.ladder),
            sections::misfits(&levels.ladder),
            sections::cross_table("Cross table from the start position", from_start),
            habits::of_players(&levels.habits),
            audits::section(&levels.audits),
            browser_cost::section(&levels.costs),
            sections::by_seat(sections::BY_SEAT_TITLE, &levels.ladder).html_only(),
            sections::by_seat("Scores by seat from the start position", from_start).html_only(),
        ],
        lang: En,
    }
}

fn levels_answer(design: &LevelsCommand, levels: &Levels) -> String {
    let verdict = if levels.success {
        "EVEN"
    } else if levels.undecided {
        "UNDECIDED"
    } else {
        "NOT EVEN"
    };
    let count = design.levels;
    let [first, last] = &design.ends;
    let mean_step = En.number(levels.mean_step, 0);
    let worst = En.percent(levels.worst_deviation);
    let allowed = 100.0 * EVENNESS;
    format!(
        "{verdict}: {count} levels from {first} to {last} are {mean_step} Elo apart on average, \
         and no step differs from that by more than {worst}. The limit is {allowed:.0} %."
    )
}
