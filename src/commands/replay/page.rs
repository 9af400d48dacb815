//! One game: as text, as a page to step through, and as boards for an article.

use super::finding::Replay;
use super::settings::board_file;
use crate::game::drawing::{self, Mark};
use crate::game::{BySeat, Game, Seat, turns};
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::report::notes::with_rules;
use crate::report::{Board, Content, Document, Section, Table, moves, render};
use crate::settings::Lang;
use crate::settings::file_names::GRADES;
use crate::text::escaped;

pub fn content(replay: &Replay, lang: Lang, context: &PageContext) -> Content {
    let mut content = checked(page(replay, lang), context)
        .with_markdown()
        .with_file(GRADES, context.table("/events", &[]));
    content.text = text(replay, lang);
    let game = &replay.graded.game;
    for index in 0..=game.moves().len() {
        let next_move = game.moves().get(index).map(|it| Mark::new(it.pit, '*'));
        let drawing = render::board_file(game.before(index), next_move.as_slice(), lang);
        content = content.with_file(board_file(index), drawing);
    }
    content
}

fn heading(replay: &Replay, lang: Lang) -> String {
    let number = replay.number;
    let BySeat([south, north]) = &replay.players;
    lang.say(
        format!("Game {number}: {south} (South) against {north} (North)"),
        format!("Partie {number}: {south} (Süd) gegen {north} (Nord)"),
    )
}

fn text(replay: &Replay, lang: Lang) -> String {
    let game = &replay.graded.game;
    let draw = |position| drawing::draw_with(&lang.board_labels(), position, &[]);
    let mut blocks = vec![
        format!(
            "{}\n{}",
            escaped(&heading(replay, lang)),
            turns(game.moves())
        ),
        draw(game.start()),
    ];
    for (index, played) in game.moves().iter().enumerate() {
        let description = moves::describe(&replay.graded, index, lang);
        blocks.push(format!(
            "{}. {description}\n{}",
            index + 1,
            draw(played.after)
        ));
    }
    blocks.push(with_rules(
        &result_sentence(game, lang),
        &[game.rules()],
        lang,
    ));
    blocks.join("\n\n") + "\n"
}

fn page(replay: &Replay, lang: Lang) -> Document {
    let game = &replay.graded.game;
    let whole_game = moves::line(heading(replay, lang), &replay.graded, 0, lang);
    let mut table = Table::new(lang.say(["Move", "What happens"], ["Zug", "Was geschieht"]));
    for (ply, step) in (1..).zip(&whole_game.steps) {
        table.add_row([ply.to_string(), step.text.clone()]);
    }
    let notes = vec![coverage(replay, lang)];
    let board = Board::new(turns(game.moves()), game.start(), []).with_lines([whole_game]);
    Document {
        title: heading(replay, lang),
        answer: result_sentence(game, lang),
        notes,
        sections: vec![
            Section::of_boards(lang.say("The board", "Das Brett"), vec![board]),
            Section::new(lang.say("The moves", "Die Züge"), table),
        ],
        lang,
    }
}

fn coverage(replay: &Replay, lang: Lang) -> String {
    let graded = replay.graded.grades.len();
    let chosen = replay.graded.game.chosen().count();
    let mut note = lang.say(
        format!("Coverage: {graded} of the {chosen} chosen moves are graded."),
        format!("Abdeckung: {graded} der {chosen} gewählten Züge sind bewertet."),
    );
    if graded < chosen {
        note += lang.say(
            " A larger --max-stones grades more.",
            " Ein größeres --max-stones bewertet mehr.",
        );
    }
    note
}

fn result_sentence(game: &Game, lang: Lang) -> String {
    let store = |seat| game.position().store(seat);
    let first = game.winner().filter(|_| game.position().is_over());
    let first_seat = first.unwrap_or(Seat::South);
    let to = lang.say("to", "zu");
    let score = format!("{} {to} {}", store(first_seat), store(first_seat.other()));
    match first {
        Some(winner) => format!(
            "{} {}, {score}.",
            lang.seat(winner),
            lang.say("wins", "gewinnt")
        ),
        None if game.position().is_over() => {
            format!("{}, {score}.", lang.say("A draw", "Unentschieden"))
        }
        None => format!(
            "{} {score}.",
            lang.say("Unfinished, at", "Nicht beendet, beim Stand von")
        ),
    }
}
