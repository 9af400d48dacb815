//! Single games and positions: `replay` and `hint`.

use crate::game::drawing;
use crate::game::drawing::Mark;
use crate::game::{BySeat, Game, Move, Seat, turns};
use crate::report::document::{Document, Section, Table};
use crate::store::Grade;
use crate::study::analysis::hint::{Hint, PositionValue};
use crate::study::analysis::replay::Replay;

pub fn replay(replay: &Replay) -> String {
    let Replay {
        number,
        game,
        players,
        grades,
    } = replay;
    let BySeat([south, north]) = players;
    let heading = format!("Game {number}: {south} (South) against {north} (North)");
    let mut blocks = vec![
        format!("{heading}\n{}", turns(game.moves())),
        drawing::draw(game.start(), &[]),
    ];
    for (ply, played) in (1..).zip(game.moves()) {
        let mut line = format!(
            "{ply}. {} sows {} from pit {}",
            played.seat, played.sown, played.pit
        );
        if ply <= game.opening_plies() {
            line += " (opening)";
        }
        for effect in effects(played) {
            line += &format!("; {effect}");
        }
        if let Some(&grade) = grades.get(&ply) {
            line += &format!(" [{}]", grade_text(grade));
        }
        blocks.push(format!("{line}\n{}", drawing::draw(played.after, &[])));
    }
    blocks.push(result_sentence(game));
    blocks.join("\n\n") + "\n"
}

pub fn effects(played: &Move) -> Vec<String> {
    let mut effects = Vec::new();
    if played.extra_turn {
        effects.push("extra turn".into());
    }
    if played.captured > 0 {
        effects.push(format!("capture of {}", played.captured));
    }
    if played.after.is_over() {
        let BySeat([south, north]) = played.swept;
        effects.push(format!(
            "the game ends with the sweep: {south} to South, {north} to North"
        ));
    }
    effects
}

fn grade_text(grade: Grade) -> String {
    let margin = grade.margin;
    let lost = grade.stones_lost();
    if lost == 0 {
        return format!("optimal, margin {margin:+}");
    }
    let best = grade.best_margin;
    let prefix = if grade.is_blunder() { "blunder: " } else { "" };
    format!("{prefix}loses {lost} stones, margin {best:+} to {margin:+}")
}

fn result_sentence(game: &Game) -> String {
    let south = game.position().store(Seat::South);
    let north = game.position().store(Seat::North);
    match game.winner() {
        _ if !game.position().is_over() => format!("Unfinished, at {south} to {north}."),
        Some(Seat::South) => format!("South wins, {south} to {north}."),
        Some(Seat::North) => format!("North wins, {north} to {south}."),
        None => format!("A draw, {south} to {north}."),
    }
}

pub fn position_value(solved: &PositionValue) -> String {
    let mover = solved.position.turn();
    let value = solved.value;
    format!("With perfect play, the final margin for {mover} is {value:+}.\n")
}

pub fn hint(hint: &Hint) -> Document {
    let mover = hint.position.turn();
    let drawing = drawing::draw(hint.position, &[Mark::new(hint.pit, '*')]);
    Document {
        title: "Hint".into(),
        answer: format!(
            "{} plays pit {} for {mover}: {}.",
            hint.player, hint.pit, hint.reason
        ),
        notes: vec![format!("{}\n{drawing}", hint.position)],
        sections: vec![pit_scores(hint)],
    }
}

fn pit_scores(hint: &Hint) -> Section {
    let measure = if hint.value.is_some() {
        "Final margin"
    } else {
        "Score"
    };
    let has_scores = hint.scores.iter().any(Option::is_some);
    let mut table = Table::new(["Pit", "Stones", if has_scores { measure } else { "" }, ""]);
    for played in &hint.moves {
        let mut pit = played.pit.to_string();
        if played.pit == hint.pit {
            pit += " *";
        }
        let score = match hint.scores[played.pit.index()] {
            // Adding zero turns -0 into 0.
            Some(score) => format!("{:+}", score + 0.0),
            None => String::new(),
        };
        table.add_row([
            pit,
            played.sown.to_string(),
            score,
            effects(played).join("; "),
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

fn hint_remark(hint: &Hint) -> Option<String> {
    if let (Some(value), Some(line)) = (hint.value, &hint.line) {
        return Some(format!("Best line, for a margin of {value:+}: {line}"));
    }
    let depth = hint.depth?;
    Some(format!(
        "The time budget reached depth {depth}, which is not reproducible."
    ))
}
