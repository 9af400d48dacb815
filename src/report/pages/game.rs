//! Single games and positions: `replay` and `hint`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::game::{BySeat, Game, Move, Seat, turns};
use crate::report::board;
use crate::report::document::{Document, Section, Table};
use crate::store::Grade;
use crate::study::hint::Hint;

fn effects(played: &Move) -> Vec<String> {
    let BySeat([south, north]) = played.swept;
    let effects = [
        played.extra_turn.then(|| "extra turn".into()),
        (played.captured > 0).then(|| format!("capture of {}", played.captured)),
        played
            .after
            .is_over()
            .then(|| format!("the game ends with the sweep: {south} to South, {north} to North")),
    ];
    effects.into_iter().flatten().collect()
}

fn verdict(grade: Grade) -> String {
    match grade.stones_lost() {
        0 => format!("optimal, margin {:+}", grade.margin),
        lost => format!(
            "{}loses {lost} stones, margin {:+} to {:+}",
            if grade.is_blunder() { "blunder: " } else { "" },
            grade.best_margin,
            grade.margin
        ),
    }
}

pub fn replay(
    number: u64,
    game: &Game,
    players: &BySeat<String>,
    grades: &BTreeMap<usize, Grade>,
) -> String {
    let mut blocks = vec![
        format!(
            "Game {number}: {} (South) against {} (North)\n{}",
            players[Seat::South],
            players[Seat::North],
            turns(game.moves())
        ),
        board::draw(game.start(), &[]),
    ];
    for (ply, played) in (1..).zip(game.moves()) {
        let action = format!(
            "{ply}. {} sows {} from pit {}{}",
            played.seat,
            played.sown,
            played.pit,
            if ply <= game.opening_plies() {
                " (opening)"
            } else {
                ""
            }
        );
        let grade = grades
            .get(&ply)
            .map_or(String::new(), |grade| format!(" [{}]", verdict(*grade)));
        blocks.push(format!(
            "{}{grade}\n{}",
            [vec![action], effects(played)].concat().join("; "),
            board::draw(played.after, &[])
        ));
    }
    let [south, north] = Seat::BOTH.map(|seat| game.position().store(seat));
    blocks.push(
        game.winner()
            .map_or(format!("A draw, {south} to {north}."), |winner| {
                format!(
                    "{winner} wins, {} to {}.",
                    south.max(north),
                    south.min(north)
                )
            }),
    );
    blocks.join("\n\n") + "\n"
}

pub fn replay_json(
    number: u64,
    game: &Game,
    players: &BySeat<String>,
    grades: &BTreeMap<usize, Grade>,
) -> Value {
    let event = |(ply, played): (usize, &Move)| {
        let grade = grades.get(&ply).map(|grade| json!({ "best_margin": grade.best_margin, "margin": grade.margin, "stones_lost": grade.stones_lost(), "blunder": grade.is_blunder() }));
        json!({
            "ply": ply, "seat": played.seat, "pit": played.pit, "opening": ply <= game.opening_plies(), "sown": played.sown,
            "landing_cell": played.landing_cell(), "extra_turn": played.extra_turn, "captured": played.captured,
            "game_over": played.after.is_over(), "south_swept": played.swept[Seat::South], "north_swept": played.swept[Seat::North],
            "position": played.after, "grade": grade,
        })
    };
    json!({
        "game": number, "south": players[Seat::South], "north": players[Seat::North],
        "south_score": game.position().store(Seat::South), "north_score": game.position().store(Seat::North),
        "winner": game.winner().map_or("draw", Seat::key), "start": game.start(), "moves": turns(game.moves()),
        "events": (1..).zip(game.moves()).map(event).collect::<Vec<_>>(),
    })
}

pub fn hint(hint: &Hint) -> Document {
    let mover = hint.position.turn();
    let row = |played: &Move| {
        let score = hint.scores[played.pit.index()]
            .map_or(String::new(), |score| format!("{:+}", score + 0.0));
        [
            format!(
                "{}{}",
                played.pit,
                if played.pit == hint.pit { " *" } else { "" }
            ),
            played.sown.to_string(),
            score,
            effects(played).join("; "),
        ]
    };
    let measure = if hint.value.is_some() {
        "Final margin"
    } else {
        "Score"
    };
    let mut section = Section::new(
        format!("{measure} of each pit, in stones for {mover}"),
        Table::new(["Pit", "Stones", measure, ""], hint.moves.iter().map(row)),
    );
    section.remark = match (hint.value, &hint.line, hint.depth) {
        (Some(value), Some(line), _) => {
            Some(format!("Best line, for a margin of {value:+}: {line}"))
        }
        (.., Some(depth)) => Some(format!(
            "The time budget reached depth {depth}, which is not reproducible."
        )),
        _ => None,
    };
    Document {
        title: "Hint".into(),
        answer: format!(
            "{} plays pit {} for {mover}: {}.",
            hint.player, hint.pit, hint.reason
        ),
        notes: vec![format!(
            "{}\n{}",
            hint.position,
            board::draw(hint.position, &[(hint.pit, '*')])
        )],
        sections: vec![section],
    }
}
