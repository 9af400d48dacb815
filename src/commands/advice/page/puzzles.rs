//! The sections with puzzles, and their solutions.

use super::words;
use crate::commands::advice::puzzles::{MAX_DEPTH, Puzzle};
use crate::game::turns;
use crate::report::{Board, Section, Table, moves};
use crate::settings::Lang;

pub fn sections(puzzles: &[Puzzle], lang: Lang) -> Vec<Section> {
    let numbered: Vec<(usize, &Puzzle)> = (1..).zip(puzzles).collect();
    let mut sections = Vec::new();
    for of_theme in numbered.chunk_by(|(_, a), (_, b)| a.theme == b.theme) {
        let theme = words::theme(of_theme[0].1.theme, lang);
        let title = format!("{}: {theme}", lang.say("Puzzles", "Aufgaben"));
        let boards = of_theme
            .iter()
            .map(|&(number, puzzle)| board(number, puzzle, lang));
        sections.push(Section::of_boards(title, boards.collect()).files_only());
    }
    sections.push(solutions(&numbered, lang));
    sections
}

fn board(number: usize, puzzle: &Puzzle, lang: Lang) -> Board {
    let seat = lang.seat(puzzle.position.turn());
    let depth = match puzzle.depth {
        Some(depth) => depth.to_string(),
        None => format!("{} {MAX_DEPTH}", lang.say("over", "über")),
    };
    let caption = lang.say(
        format!("Puzzle {number}, depth {depth}: {seat} has exactly one best move."),
        format!("Aufgabe {number}, Tiefe {depth}: {seat} hat genau einen besten Zug."),
    );
    let name = lang.say("The solution", "Die Lösung");
    let solution = moves::line(name.into(), &puzzle.line, 0, lang);
    Board::new(caption, puzzle.position, []).with_lines([solution])
}

fn solutions(numbered: &[(usize, &Puzzle)], lang: Lang) -> Section {
    let mut table = Table::new(lang.say(
        ["Puzzle", "Pit", "Margin", "Next best", "Line"],
        ["Aufgabe", "Grube", "Endabstand", "Zweitbester", "Variante"],
    ));
    for (number, puzzle) in numbered {
        table.add_row([
            number.to_string(),
            puzzle.pit.to_string(),
            moves::signed(puzzle.margin),
            moves::signed(puzzle.next_best_margin),
            turns(puzzle.line.game.moves()),
        ]);
    }
    Section::new(lang.say("Solutions", "Lösungen"), table)
        .remark(lang.say(
            "A puzzle's depth is how deep Medium must search to find the solution.",
            "Die Tiefe einer Aufgabe ist die kleinste, bei der die Suche von Mittel die Lösung \
             vorzieht.",
        ))
        .files_only()
        .foldable()
}
