//! The words of `play`.

use super::event::Event;
use super::record::{Record, Records};
use crate::commands::move_advice::Hint;
use crate::game::drawing::{self, Mark};
use crate::game::{Game, Move, Seat};
use crate::report::moves::effects;
use crate::settings::Lang::En;
use crate::text::quoted;

const KEYS: &str = "Type a pit from 1 to 6, h for a hint, u to undo your last move, or q to quit.";

pub fn narrate(event: &Event) -> String {
    match *event {
        Event::Begins { command, seed } => format!(
            "\nYou are {}, against {}, with the seed {seed}.\n{KEYS}\n",
            command.seat, command.level
        ),
        Event::Shows(position) => format!("\n{}\n\n", drawing::draw(position, &[])),
        Event::Asks(seat) => format!("Your move as {seat}: "),
        Event::Moves { player, played } => explain(player, played),
        Event::Advises(hint) => advice(hint),
        Event::TakesBack(Some(pit)) => format!("Your move from pit {pit} is taken back.\n"),
        Event::TakesBack(None) => "You have made no move to undo.\n".into(),
        Event::NotUnderstood(word) => format!("{} is no move. {KEYS}\n", quoted(word)),
        Event::PitIsEmpty(pit) => format!("Your pit {pit} is empty. Choose another.\n"),
        Event::Ends { game, seat } => {
            let board = drawing::draw(game.position(), &[]);
            format!("\n{board}\n\n{}\n", result(game, seat))
        }
        Event::ShowsRecords(records) => records_text(records),
        Event::OffersAnother => "Another game? Type y or n: ".into(),
    }
}

fn explain(player: &str, played: &Move) -> String {
    let mut line = format!(
        "{} ({player}) sows {} from pit {}",
        played.seat, played.sown, played.pit
    );
    for effect in effects(played, En) {
        line += &format!("; {effect}");
    }
    line + ".\n"
}

fn advice(hint: &Hint) -> String {
    let board = drawing::draw(hint.position, &[Mark::new(hint.pit, '*')]);
    format!("\n{board}\n\nHint: pit {}, {}.\n", hint.pit, hint.reason)
}

fn result(game: &Game, seat: Seat) -> String {
    let [own, other] = [seat, seat.other()].map(|seat| game.position().store(seat));
    let outcome = match game.winner() {
        Some(winner) if winner == seat => "You win",
        Some(_) => "You lose",
        None => "A draw",
    };
    format!("{outcome}, {own} to {other}.")
}

pub fn records_text(records: &Records) -> String {
    let mut text = format!("Your record: {}\n", line(records.record));
    if records.record_at_level != records.record {
        text += &format!(
            "Against {}: {}\n",
            records.level,
            line(records.record_at_level)
        );
    }
    text
}

fn line(record: Record) -> String {
    format!(
        "{}, {}, {}; streak {}; best lead {}.",
        En.counted(record.wins, "win", "wins"),
        En.counted(record.losses, "loss", "losses"),
        En.counted(record.draws, "draw", "draws"),
        record.streak,
        record.best_lead
    )
}
