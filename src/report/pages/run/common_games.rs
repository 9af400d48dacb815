//! The games that a run played most often.

use crate::report::board::Board;
use crate::report::document::{Section, Table};
use crate::report::pages::moves;
use crate::settings::Lang;
use crate::stats::common_games::CommonGame;

pub fn table(games: &[CommonGame], lang: Lang) -> Section {
    let mut table = Table::new(lang.say(
        [
            "First as game",
            "Games",
            "Share",
            "Length",
            "Result",
            "Moves",
        ],
        [
            "Zuerst als Partie",
            "Partien",
            "Anteil",
            "Länge",
            "Ergebnis",
            "Züge",
        ],
    ));
    for game in games {
        let start = game.start.map(|start| format!("{start} "));
        table.add_row([
            game.first_game.to_string(),
            lang.count(game.games),
            lang.percent(game.share.value),
            game.length.to_string(),
            format!(
                "{} {} {}",
                game.south_score,
                lang.say("to", "zu"),
                game.north_score
            ),
            start.unwrap_or_default() + &game.moves,
        ]);
    }
    Section::new(
        lang.say("The most common games", "Die häufigsten Partien"),
        table,
    )
}

pub fn board(games: &[CommonGame]) -> Section {
    let line =
        |it: &CommonGame| moves::ungraded_line(format!("Game {}", it.first_game), &it.game, 0);
    let board = games.first().map(|first| {
        let caption = "For grades, give a game's number to replay, with --out.".into();
        Board::new(caption, first.game.start(), []).with_lines(games.iter().map(line))
    });
    Section::of_boards("Those games on the board", board.into_iter().collect()).html_only()
}
