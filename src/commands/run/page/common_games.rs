//! The games that a run played most often.

use crate::game::GradedGame;
use crate::report::{Board, Section, Table, moves};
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

pub fn board(games: &[CommonGame], lang: Lang) -> Section {
    let name = |game: &CommonGame| format!("{} {}", lang.say("Game", "Partie"), game.first_game);
    let ungraded = |it: &CommonGame| GradedGame::ungraded(it.game.clone());
    let line = |it: &CommonGame| moves::line(name(it), &ungraded(it), 0, lang);
    let caption = lang.say(
        "For grades, give a game's number to replay, with --out.",
        "Bewertungen zeigt replay mit der Nummer einer Partie und --out.",
    );
    let board = games.first().map(|first| {
        Board::new(caption.into(), first.game.start(), []).with_lines(games.iter().map(line))
    });
    let title = lang.say("Those games on the board", "Diese Partien auf dem Brett");
    Section::of_boards(title, board.into_iter().collect()).html_only()
}
