//! One position: `hint`.

use super::position::PositionValue;
use crate::commands::move_advice::Hint;
use crate::game::drawing::Mark;
use crate::game::{HouseRule, Pit, Rules, turns};
use crate::report::moves::effects;
use crate::report::{Board, Document, Section, Table};
use crate::settings::Lang::En;

const PLAYED_OUT: &str =
    "Margins are those of a game that goes on after a majority, which has the same winner.";

pub fn position_value(solved: &PositionValue, rules: Rules) -> String {
    let mover = solved.position.turn();
    let value = solved.value;
    let mut text = format!("With perfect play, the final margin for {mover} is {value:+}.\n");
    if rules.has(HouseRule::StopAtMajority) {
        text += &format!("{PLAYED_OUT}\n");
    }
    text
}

pub fn page(hint: &Hint, rules: Rules) -> Document {
    let is_played_out = hint.value.is_some() && rules.has(HouseRule::StopAtMajority);
    let mover = hint.position.turn();
    let board = Board::new(String::new(), hint.position, [Mark::new(hint.pit, '*')]);
    let position = Section::of_boards(hint.position.to_string(), vec![board]);
    Document {
        title: "Hint".into(),
        answer: format!(
            "{} plays pit {} for {mover}: {}.",
            hint.player, hint.pit, hint.reason
        ),
        notes: Vec::from_iter(is_played_out.then(|| PLAYED_OUT.into())),
        sections: vec![position, pit_scores(hint)],
        lang: En,
    }
}

fn pit_scores(hint: &Hint) -> Section {
    let measure = if hint.value.is_some() {
        "Final margin"
    } else {
        "Score"
    };
    let has_scores = hint.scores.iter().any(Option::is_some);
    let has_odds = hint.probability.iter().any(Option::is_some);
    let mut table = Table::new([
        "Pit",
        "Stones",
        if has_scores { measure } else { "" },
        if has_odds { "Chosen" } else { "" },
        "",
    ]);
    for played in &hint.moves {
        let mut pit = played.pit.to_string();
        if played.pit == hint.pit {
            pit += " *";
        }
        let score = score_text(hint.scores[played.pit.index()]);
        table.add_row([
            pit,
            played.sown.to_string(),
            score,
            probability_text(hint, played.pit),
            effects(played, En).join("; "),
        ]);
    }
    let mover = hint.position.turn();
    let mut section = Section::new(
        format!("{measure} of each pit, in stones for {mover}"),
        table,
    );
    section.remark = hint_remark(hint);
    section
}

/// An estimate is shown as the count that it is.
fn probability_text(hint: &Hint, pit: Pit) -> String {
    match (hint.probability[pit.index()], hint.samples) {
        (None, _) => String::new(),
        (Some(share), None) => En.percent(share),
        (Some(share), Some(samples)) => format!("{:.0} of {samples}", share * samples as f64),
    }
}

pub fn score_text(score: Option<f64>) -> String {
    // Adding zero turns -0 into 0.
    score
        .map(|it| format!("{:+}", it + 0.0))
        .unwrap_or_default()
}

fn hint_remark(hint: &Hint) -> Option<String> {
    if let (Some(value), Some(line)) = (hint.value, &hint.line) {
        let line = turns(line.game.moves());
        return Some(format!("Best line, for a margin of {value:+}: {line}"));
    }
    let depth = hint.depth?;
    Some(format!("Its search reached depth {depth}."))
}
