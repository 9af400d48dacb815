//! Files with one game a line, and the lines above the games of any file.

use super::line::Spelling;
use super::notation::Notation;
use super::row::{Row, VisitRow};
use super::table::SEPARATORS;
use crate::error::{Result, require};
use crate::game::Game;
use crate::text;

/// A title may hold some digits that happen to be legal moves, but hardly after a colon.
const MIN_MOVES_IN_A_TITLE: usize = 6;
const MIN_MOVES_AFTER_A_NAME: usize = 2;
/// Fewer lines may count up by chance.
const MIN_COUNTED_LINES: u64 = 3;
const AS_A_TABLE: &str = "make it a table, with a header such as";

/// Each line's number and text, less comments, blank rows, and a spreadsheet's quotes and padding.
pub fn entries(content: &str) -> impl Iterator<Item = (u64, &str)> + Clone {
    let entries = content.lines().map(|line| {
        let before_comment = line.split('#').next().unwrap_or_default();
        before_comment.trim_matches(is_padding)
    });
    (1..).zip(entries).filter(|(_, entry)| !entry.is_empty())
}

fn is_padding(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"')
}

/// From the line with this number on.
pub fn visit_rows(content: &str, first_line: u64, visit: VisitRow) -> Result<()> {
    for (line, entry) in entries(content).skip_while(|&(line, _)| line < first_line) {
        visit(line, Ok(Row::of_moves(entry)))?;
    }
    Ok(())
}

/// A title has a word before any digit, and that word is no moves in letters.
pub fn is_title(entry: &str) -> bool {
    let before_digits = entry.chars().take_while(|symbol| !symbol.is_ascii_digit());
    let letters: Vec<char> = before_digits.filter(|it| it.is_alphabetic()).collect();
    let is_move = |letter: &char| Notation::Letters.is_move(letter.encode_utf8(&mut [0; 4]));
    letters.len() >= 2 && !(letters.iter().all(is_move) && is_game_in_letters(entry))
}

/// Single letters are moves even where they are illegal, but a word such as "Feb" is not.
fn is_game_in_letters(entry: &str) -> bool {
    let in_letters = Spelling {
        notation: Some(Notation::Letters),
        ..Spelling::default()
    };
    let mut words = entry.split(|symbol: char| !symbol.is_alphabetic());
    words.all(|word| word.len() <= 1) || play(entry, in_letters).is_ok()
}

fn play(line: &str, spelling: Spelling) -> Result<Game> {
    spelling.play(spelling.split(line)?)
}

/// Refuses a line that is about to be skipped, if it holds a game.
pub fn require_no_game(title: &str, spelling: Spelling) -> Result<()> {
    let holds_game = |text: &str, min_moves| {
        let game = play(text, spelling);
        game.is_ok_and(|game| {
            game.moves().len() >= min_moves || !game.has_usual_start() || text.contains('+')
        })
    };
    let after_name = title.split_once(':').map_or("", |(_, rest)| rest);
    let from_numbers = title.trim_start_matches(|it: char| !"0123456789{<".contains(it));
    require!(
        !holds_game(after_name, MIN_MOVES_AFTER_A_NAME)
            && !holds_game(from_numbers, MIN_MOVES_IN_A_TITLE),
        "{} stands where a title would, but holds a game; begin a title with #, and for games \
         with names {AS_A_TABLE} south,moves",
        text::quoted(title)
    );
    Ok(())
}

/// What the first number of each line is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstNumbers {
    Moves,
    /// They may number the lines, or be the first moves of a sorted list.
    Counting,
    /// They rise, and are set apart from the moves.
    Column,
}

impl FirstNumbers {
    pub fn of<'a>(entries: impl Iterator<Item = &'a str>) -> Self {
        let mut numbers = Vec::new();
        let mut are_set_apart = true;
        let mut has_several_moves = false;
        for entry in entries {
            let rest = entry.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            let number = entry[..entry.len() - rest.len()].parse::<u64>().ok();
            if number <= numbers.last().copied() || rest.is_empty() {
                return Self::Moves;
            }
            numbers.extend(number);
            let moves = column_after(rest);
            are_set_apart &= moves.is_some();
            has_several_moves |= moves.is_some_and(|moves| moves.len() > 1);
        }
        let is_column = are_set_apart && has_several_moves;
        let lines = numbers.len() as u64;
        let counts_lines = numbers.last().is_some_and(|&last| last <= lines);
        if is_column && lines > 1 {
            Self::Column
        } else if counts_lines && (is_column || lines >= MIN_COUNTED_LINES) {
            Self::Counting
        } else {
            Self::Moves
        }
    }

    pub fn remedy() -> String {
        format!("if those number the games, {AS_A_TABLE} game,moves")
    }
}

/// The text after a separator, if that is its only one.
fn column_after(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '"']);
    let separator = text.chars().next().filter(|it| SEPARATORS.contains(it))?;
    let column = text[1..].trim();
    (!column.contains([separator, '/'])).then_some(column)
}
