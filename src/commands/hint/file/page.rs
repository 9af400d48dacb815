//! The hints for a file of positions.

use serde_json::json;

use super::{Hints, NumberedHint};
use crate::commands::game_source::skipped_rows;
use crate::commands::hint::page::score_text;
use crate::commands::hint::settings::{HINTS, HintFileCommand};
use crate::game::drawing::Mark;
use crate::game::{Pit, turns};
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::report::notes::irreproducible;
use crate::report::{Board, Content, Document, Section, Table, moves};
use crate::settings::Lang::En;
use crate::store::rule_columns::position_rule_columns;

const SHOWN_BOARDS: usize = 24;

pub fn content(command: &HintFileCommand, hints: &Hints, context: &PageContext) -> Content {
    let mut columns = Vec::from(["row", "position", "pit", "reason"].map(String::from));
    columns.extend(Pit::ALL.map(|pit| format!("score_{pit}")));
    columns.extend(["value", "line"].map(String::from));
    let rule_columns = position_rule_columns(command.setup.rules);
    columns.extend(rule_columns.iter().map(|(name, _)| name.to_string()));
    columns.extend(Pit::ALL.map(|pit| format!("probability_{pit}")));
    let rows = hints.hints.iter().map(|NumberedHint { row, hint }| {
        let mut fields = vec![
            json!(row),
            json!(hint.position),
            json!(hint.pit),
            json!(hint.reason),
        ];
        fields.extend(hint.scores.map(|score| json!(score)));
        fields.extend([json!(hint.value), json!(hint.line)]);
        fields.extend(rule_columns.iter().map(|(_, value)| value.clone()));
        fields.extend(hint.probability.map(|share| json!(share)));
        fields
    });
    checked(page(command, hints), context)
        .with_markdown()
        .with_file(HINTS, context.dialect.table(columns, rows))
}

fn page(command: &HintFileCommand, hints: &Hints) -> Document {
    let count = hints.hints.len() as u64;
    let mut notes = vec![format!(
        "Coverage: {} of the {} in {}{}.",
        En.percent(hints.coverage),
        En.counted(hints.positions, "position", "positions"),
        command.file.name,
        En.stones_limit(command.max_stones)
    )];
    notes.extend(
        hints
            .skipped_rows
            .as_ref()
            .map(|it| skipped_rows::note(it, En)),
    );
    notes.extend(hints.reproducible.map(|_| irreproducible(En)));
    let boards = hints.hints.iter().take(SHOWN_BOARDS);
    let boards = boards.map(|hint| board(hint, command)).collect();
    Document {
        title: "Hints".into(),
        answer: format!(
            "{} chose a move in {}.",
            hints.player,
            En.counted(count, "position", "positions")
        ),
        notes,
        sections: vec![
            scores(hints),
            Section::of_boards("The first positions", boards).html_only(),
            skipped_rows::section(hints.skipped_rows.as_ref(), En),
        ],
        lang: En,
    }
}

fn scores(hints: &Hints) -> Section {
    let mut header = Vec::from(["Row", "Position", "Pit", "Reason"].map(String::from));
    header.extend(Pit::ALL.map(|pit| pit.to_string()));
    let mut table = Table::new(header);
    for NumberedHint { row, hint } in &hints.hints {
        let mut cells = vec![
            row.to_string(),
            hint.position.to_string(),
            hint.pit.to_string(),
            hint.reason.into(),
        ];
        cells.extend(hint.scores.map(score_text));
        table.add_row(cells);
    }
    Section::new(
        "The choice, and each pit's score in stones for the mover",
        table,
    )
}

fn board(NumberedHint { row, hint }: &NumberedHint, command: &HintFileCommand) -> Board {
    let mut caption = format!("Row {row}: pit {}, {}.", hint.pit, hint.reason);
    let line = match &hint.line {
        Some(line) => {
            caption += &format!(" Best line: {}", turns(line.game.moves()));
            moves::line("The best line".into(), line, 0, En)
        }
        None => moves::single_move(
            "The move".into(),
            hint.position,
            hint.pit,
            command.setup.rules,
        ),
    };
    Board::new(caption, hint.position, [Mark::new(hint.pit, '*')]).with_lines([line])
}
