//! The rows of a table of games in CSV.

use super::columns::{Column, Places, Renamings};
use super::list;
use super::row::{Row, VisitRow};
use super::table::{CsvTable, Header};
use crate::error::{Result, require};

/// `None` unless a line names several columns, of which one holds games.
pub fn find<'a>(content: &'a str, renamings: &Renamings) -> Option<CsvTable<&'a [u8]>> {
    let is_header = |header: &Header| {
        let has_columns = header.named_columns().count() > 1 || !renamings.is_empty();
        has_columns
            && renamings.has_game(&header.keys)
            && !is_comment(header)
            && !is_title_of_a_list(header, content)
    };
    CsvTable::find(content.as_bytes(), is_header).expect("text in memory can be read")
}

/// A `#` may also head the rows' numbers, or begin or end a column's name.
fn is_comment(header: &Header) -> bool {
    let has_mark_inside = |key: &String| key.trim_matches('#').contains('#');
    let names = header.keys.join(",");
    let before_mark = names.split_once('#').map(|(before, _)| before);
    let follows_no_name = before_mark.is_some_and(|before| !list::is_title(before));
    header.keys.iter().any(has_mark_inside) || follows_no_name && header.keys[0] != "#"
}

fn is_title_of_a_list(header: &Header, content: &str) -> bool {
    let mut below = list::entries(content).skip_while(|&(line, _)| line <= header.line_number);
    let is_plain_game = |entry: &str| entry.starts_with(|it: char| it.is_ascii_digit());
    let separator = char::from(header.separator);
    header.place_of("moves").is_none()
        && below.all(|(_, entry)| is_plain_game(entry) && !entry.contains(separator))
        && header.keys.len() > 1
}

pub fn visit_rows(mut table: CsvTable<&[u8]>, places: &Places, visit: VisitRow) -> Result<()> {
    let unnamed = table
        .header
        .keys
        .iter()
        .rev()
        .take_while(|key| key.is_empty());
    let columns = table.header.keys.len() - unnamed.count();
    while table.advance().expect("text in memory can be read") {
        visit(table.line_number(), row(&table, places, columns))?;
    }
    Ok(())
}

fn row<'a>(table: &'a CsvTable<&[u8]>, places: &Places, columns: usize) -> Result<Row<'a>> {
    let separator = char::from(table.header.separator);
    require!(
        table.filled_columns() <= columns,
        "it has {} fields, and the header has {columns}; put quotes around any that holds {:?}",
        table.filled_columns(),
        separator
    );
    let of_a_game = [Column::Moves, Column::Move, Column::Start];
    let place_of_game = of_a_game.into_iter().find_map(|column| places.of(column));
    require!(
        place_of_game < Some(table.fields().len()),
        "it ends before its moves; restore the row, with {separator:?} between its fields"
    );
    // Such a field would swallow the rows below it.
    let has_open_quote = |field: &[u8]| {
        let rest = field
            .splitn(2, |&byte| byte == b'\n')
            .nth(1)
            .unwrap_or_default();
        let separators = rest.iter().filter(|&&byte| byte == table.header.separator);
        columns > 1 && separators.count() + 1 >= columns
    };
    require!(
        !table.fields().iter().any(has_open_quote),
        "a field that begins with a quote runs on over whole rows, up to here; close that quote"
    );
    let field = |place| table.field(place).unwrap_or_default();
    Ok(Row::from_fn(|column| places.of(column).map(field)))
}
