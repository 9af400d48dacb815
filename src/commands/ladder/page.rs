//! The report of a ladder.

use crate::arena::Setup;
use crate::commands::round_robin::sections::{
    BY_SEAT_TITLE, CROSS_TABLE_TITLE, by_seat, cross_table, discounted_pairings, misfits, ratings,
    steps,
};
use crate::commands::round_robin::{CROSS_TABLE, Ladder, LadderStep};
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::report::depths::mean_depths;
use crate::report::notes::standard_notes;
use crate::report::{Content, Document, evidence};
use crate::settings::Lang::En;
use crate::stats::elo::Elo;

pub fn content(setup: &Setup, ladder: &Ladder, context: &PageContext) -> Content {
    let cross_table = context.table("/cross_table", &[]);
    checked(page(setup, ladder), context)
        .with_markdown()
        .with_file(CROSS_TABLE, cross_table)
}

fn page(setup: &Setup, ladder: &Ladder) -> Document {
    let mut notes = standard_notes(setup, ladder.reproducible, En);
    let answer = if ladder.is_undecided() {
        let cause = evidence::discount(&ladder.cross_table[0].evidence, setup);
        let games = En.count(ladder.games);
        format!(
            "UNDECIDED: {games} games cannot rank these players. {}",
            cause.unwrap_or_default()
        )
    } else {
        notes.extend(discounted_pairings(setup, ladder));
        answer(ladder)
    };
    Document {
        title: "Ladder".into(),
        answer,
        notes,
        sections: vec![
            ratings(ladder),
            steps(&ladder.steps),
            cross_table(CROSS_TABLE_TITLE, ladder),
            misfits(ladder),
            by_seat(BY_SEAT_TITLE, ladder),
            mean_depths(
                ladder
                    .ratings
                    .iter()
                    .map(|it| (&it.player, &it.mean_depths)),
            ),
        ],
        lang: En,
    }
}

fn answer(ladder: &Ladder) -> String {
    let games = En.count(ladder.games);
    let weakest = &ladder.steps[0].from;
    let strongest = &ladder.steps[ladder.steps.len() - 1].to;
    let sizes = step_sizes(&ladder.steps);
    format!("In {games} games, {weakest} is the weakest and {strongest} the strongest; {sizes}.")
}

fn step_sizes(steps: &[LadderStep]) -> String {
    if let [only] = steps {
        return format!("the step in Elo is {}", En.elo(only.elo));
    }
    let mut sizes: Vec<Elo> = steps.iter().map(|step| step.elo).collect();
    sizes.sort_by(|a, b| a.range().value.total_cmp(&b.range().value));
    let smallest = without_interval(sizes[0]);
    let largest = without_interval(sizes[sizes.len() - 1]);
    format!("the steps range from {smallest} to {largest} Elo")
}

fn without_interval(elo: Elo) -> String {
    match elo {
        Elo::Estimate(estimate) => En.number(estimate.value, 0),
        bound => En.elo(bound),
    }
}
