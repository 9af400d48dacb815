//! Moves, their grades and lines of them, in words.

use super::board::{Line, LineStep};
use crate::game::{BySeat, Game, Grade, GradedGame, MistakeKind, Move, Pit, Position, Rules, Seat};
use crate::settings::Lang;

/// A margin with its sign, unless it is zero.
pub fn signed(margin: i32) -> String {
    if margin == 0 {
        "0".into()
    } else {
        format!("{margin:+}")
    }
}

pub fn effects(played: &Move, lang: Lang) -> Vec<String> {
    let mut effects = Vec::new();
    if played.extra_turn {
        effects.push(lang.say("extra turn", "Zusatzzug").into());
    }
    if played.captured > 0 {
        let capture = lang.say("capture of", "Fang von");
        effects.push(format!("{capture} {}", played.captured));
    }
    if played.stops_at_majority() {
        effects.push(
            lang.say(
                "the game stops at a majority",
                "die Partie endet bei der Mehrheit",
            )
            .into(),
        );
    } else if played.after.is_over() && played.swept == BySeat([0; 2]) {
        effects.push(lang.say("the game ends", "die Partie endet").into());
    } else if played.after.is_over() {
        let BySeat([south, north]) = played.swept;
        effects.push(lang.say(
            format!("the game ends with the sweep: {south} to South, {north} to North"),
            format!(
                "die Partie endet mit dem Schluss-Sweep: {south} in den Speicher von Süd, {north} \
                 in den von Nord"
            ),
        ));
    }
    effects
}

/// The move with this index, with any grade.
pub fn describe(graded: &GradedGame, index: usize, lang: Lang) -> String {
    let game = &graded.game;
    let played = &game.moves()[index];
    let Move { pit, sown, .. } = *played;
    let seat = lang.seat(played.seat);
    let mut text = lang.say(
        format!("{seat} sows {sown} from pit {pit}"),
        format!("{seat} sät {sown} aus Grube {pit}"),
    );
    if index < game.opening_plies() {
        text += lang.say(" (opening)", " (Eröffnung)");
    }
    for effect in effects(played, lang) {
        text += &format!("; {effect}");
    }
    if let Some(&grade) = graded.grades.get(&index) {
        let kind = grade.kind(game.before(index), pit, game.rules());
        text += &format!(" [{}]", grade_text(grade, seat, kind, lang));
    }
    text
}

fn grade_text(grade: Grade, seat: &str, kind: Option<MistakeKind>, lang: Lang) -> String {
    let margin = signed(grade.margin);
    let lost = grade.stones_lost();
    if lost == 0 {
        return lang.say(
            format!("optimal, margin {margin} for {seat}"),
            format!("optimal, Endabstand {margin} für {seat}"),
        );
    }
    let best = signed(grade.best_margin);
    let mut text = lang.say(
        format!("loses {lost} stones, margin {best} to {margin} for {seat}"),
        format!("verliert {lost} Steine, Endabstand {margin} statt {best} für {seat}"),
    );
    if grade.is_blunder() {
        text = format!("{}: {text}", lang.say("blunder", "grober Fehler"));
    }
    if let Some(kind) = kind {
        let pits = grade.best_pits.joined(lang.say(" or ", " oder "));
        let better = lang.say("better is pit", "besser ist Grube");
        text += &format!("; {}, {better} {pits}", kind_name(kind, lang));
    }
    text
}

pub fn kind_name(kind: MistakeKind, lang: Lang) -> &'static str {
    match kind {
        MistakeKind::MissedCapture => lang.say("missed capture", "verpasster Fang"),
        MistakeKind::AllowedCapture => lang.say("allowed capture", "zugelassener Fang"),
        MistakeKind::MissedExtraTurn => lang.say("missed extra turn", "verpasster Zusatzzug"),
        MistakeKind::ExtraTurnOrder => lang.say(
            "extra turns in the wrong order",
            "Zusatzzüge in falscher Reihenfolge",
        ),
        MistakeKind::BadFinish => lang.say("bad finish", "schlechter Abschluss"),
        MistakeKind::QuietError => lang.say("quiet error", "stiller Fehler"),
    }
}

/// Without any grade, its graph has the stores in place of the value.
pub fn line(name: String, graded: &GradedGame, shown_at: usize, lang: Lang) -> Line {
    let game = &graded.game;
    let has_grades = !graded.grades.is_empty();
    let value_after = |moves: usize| {
        if has_grades {
            return graded.value_after(moves);
        }
        Some(game.before(moves).lead(Seat::South))
    };
    let measure = if has_grades {
        lang.say(
            "South's final margin with perfect play",
            "Endabstand für Süd bei perfektem Spiel",
        )
    } else {
        lang.say(
            "South's lead in the stores",
            "Vorsprung von Süd im Speicher",
        )
    };
    let step = |(index, &played)| LineStep {
        played,
        text: describe(graded, index, lang),
        value: value_after(index + 1),
    };
    Line {
        name,
        measure,
        start: game.start(),
        start_value: value_after(0),
        steps: game.moves().iter().enumerate().map(step).collect(),
        shown_at,
    }
}

pub fn ungraded_line(name: String, game: &Game, shown_at: usize) -> Line {
    line(
        name,
        &GradedGame::ungraded(game.clone()),
        shown_at,
        Lang::En,
    )
}

pub fn single_move(name: String, position: Position, pit: Pit, rules: Rules) -> Line {
    let mut game = Game::new(position, rules);
    game.push(position.play_legal(pit, rules));
    ungraded_line(name, &game, 0)
}

pub fn place(game: u64, ply: usize, lang: Lang) -> String {
    lang.say(
        format!("Game {game}, move {ply}"),
        format!("Partie {game}, Zug {ply}"),
    )
}
