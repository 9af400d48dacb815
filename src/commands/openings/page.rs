//! The report on the first turns.

use std::cmp::Reverse;

use super::exploring::{Line, Openings};
use super::settings::{OpeningsCommand, TREE};
use crate::commands::game_source::skipped_rows;
use crate::game::{BySeat, turns};
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::report::notes::{irreproducible, repeats};
use crate::report::rates::{EVEN_SCORE_PERCENT, percents};
use crate::report::{Board, Chart, Content, Document, Range, RangeChart, Section, Table, moves};
use crate::settings::Lang;
use crate::store::json;
use crate::text::first_few;

/// Of the lines beyond the first turn, the report has this many.
const LONGER_LINES: usize = 60;
const NAMED_LINES: usize = 4;

pub fn content(command: &OpeningsCommand, openings: &Openings, context: &PageContext) -> Content {
    let mut columns = Vec::from(["moves", "value", "games"].map(String::from));
    columns.extend(json::columns_with_interval("south_score"));
    columns.extend(["turns", "share", "practice_games"].map(String::from));
    columns.extend(json::columns_with_interval("practice_score"));
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    checked(page(command, openings), context)
        .with_markdown()
        .with_file(TREE, context.table("/lines", &columns))
}

fn page(command: &OpeningsCommand, openings: &Openings) -> Document {
    let lang = command.lang;
    let lines = openings.lines.iter();
    let mut first_turns: Vec<&Line> = lines.clone().filter(|line| line.turns == 1).collect();
    let mut longer: Vec<&Line> = lines.filter(|line| line.turns > 1).collect();
    first_turns.sort_by_key(|line| Reverse(line.value));
    longer.sort_by_key(|line| Reverse((line.games, is_of_perfect_game(line, openings))));
    let has_more = longer.len() > LONGER_LINES;
    longer.truncate(LONGER_LINES);

    let title = lang.say("The first turn", "Die erste Zugfolge");
    let first_turns_section = table(title, &first_turns, lang).chart(chart(&first_turns, lang));
    let title = lang.say(
        "Longer lines, the most played first",
        "Längere Varianten, die häufigsten zuerst",
    );
    let mut longer_section = table(title, &longer, lang);
    if has_more {
        let remark = lang.say(
            format!("{TREE} has every line."),
            format!("{TREE} hat alle Varianten."),
        );
        longer_section = longer_section.remark(remark);
    }
    Document {
        title: lang.say("Openings", "Eröffnungen").into(),
        answer: format!(
            "{} {}",
            in_theory(openings, lang),
            in_practice(command, openings)
        ),
        notes: notes(command, openings),
        sections: vec![
            first_turns_section,
            board(openings, [first_turns, longer].concat(), lang),
            longer_section,
            skipped_rows::section(openings.skipped_rows.as_ref(), lang),
        ],
        lang,
    }
}

fn is_of_perfect_game(line: &Line, openings: &Openings) -> bool {
    let perfect_game = openings.perfect_game.as_ref();
    perfect_game.is_some_and(|it| turns(it.game.moves()).starts_with(&line.moves))
}

fn practice_score(openings: &Openings, moves: &str, lang: Lang) -> Option<String> {
    let line = openings.lines.iter().find(|line| line.moves == moves)?;
    Some(lang.rate(line.practice_score?))
}

fn in_theory(openings: &Openings, lang: Lang) -> String {
    let Some(value) = openings.value.map(moves::signed) else {
        let unknown = lang.say(
            "With this --max-stones, the best first turn in theory is not known.",
            "Mit diesem --max-stones bleibt offen, welche erste Zugfolge die beste ist.",
        );
        return unknown.into();
    };
    let best = first_few(&openings.best_in_theory, NAMED_LINES);
    lang.say(
        format!("In theory the best first turn is {best}, for a margin of {value}."),
        format!("In der Theorie ist {best} die beste erste Zugfolge, mit dem Endabstand {value}."),
    )
}

fn in_practice(command: &OpeningsCommand, openings: &Openings) -> String {
    let lang = command.lang;
    let BySeat([south, north]) = &command.sample.players;
    let Some((best, rivals)) = openings.best_in_practice.split_first() else {
        let unknown = lang.say(
            "Neither player shows noise, so their games cannot tell the best in practice; give \
             --player some.",
            "Keiner der Spieler zeigt Zufall, daher lassen ihre Partien die Praxis offen; gib \
             --player etwas noise.",
        );
        return unknown.into();
    };
    let score = practice_score(openings, best, lang).unwrap_or_default();
    let mut text = lang.say(
        format!("For {south} against {north}, {best} scores most, with {score}"),
        format!("Für {south} gegen {north} punktet {best} am besten, mit {score}"),
    );
    if let Some(theory) = openings.best_in_theory.first()
        && !openings.best_in_theory.contains(best)
        && let Some(score) = practice_score(openings, theory, lang)
    {
        text += &lang.say(
            format!(", and {theory} {score}"),
            format!(", und {theory} mit {score}"),
        );
    }
    text += ".";
    if !rivals.is_empty() {
        let rivals = first_few(rivals, NAMED_LINES);
        text += &lang.say(
            format!(" Within chance of the best: {rivals}."),
            format!(" Nicht sicher schlechter: {rivals}."),
        );
    }
    text
}

fn notes(command: &OpeningsCommand, openings: &Openings) -> Vec<String> {
    let lang = command.lang;
    let share = lang.percent(openings.coverage);
    let lines = lang.count(openings.lines.len() as u64);
    let limit = lang.stones_limit(command.max_stones);
    let games = lang.games(openings.games);
    let each = lang.count(command.sample.games);
    let mut notes = vec![
        lang.say(
            format!("Coverage: {share} of the {lines} lines have a value{limit}."),
            format!("Abdeckung: {share} der {lines} Varianten haben einen Wert{limit}."),
        ),
        lang.say(
            format!(
                "A value is South's final margin with perfect play. \"Played\" and \"Score\" are \
                 from {games} from the start. \"In practice\" is South's score in {each} further \
                 games that begin with the line. {}",
                lang.brackets()
            ),
            format!(
                "Ein Wert ist der Endabstand für Süd bei perfektem Spiel. „Gespielt“ und \
                 „Punktquote“ stammen aus {games} ab der Grundstellung. „In der Praxis“ ist die \
                 Punktquote von Süd in {each} weiteren Partien, die mit der Variante beginnen. {}",
                lang.brackets()
            ),
        ),
    ];
    if openings.other_starts > 0 {
        let count = lang.count(openings.other_starts);
        notes.push(lang.say(
            format!("Games from another position, which were left out: {count}."),
            format!("Weggelassene Partien aus einer anderen Stellung: {count}."),
        ));
    }
    if openings.unchosen_games > 0 {
        let count = lang.count(openings.unchosen_games);
        notes.push(lang.say(
            format!("Games whose first moves were given or random, and not chosen: {count}."),
            format!("Partien, deren erste Züge vorgegeben oder zufällig waren: {count}."),
        ));
    }
    notes.extend(repeats(openings.repeated_games, lang));
    notes.extend((!openings.reproducible).then(|| irreproducible(lang)));
    notes.extend(
        openings
            .skipped_rows
            .as_ref()
            .map(|it| skipped_rows::note(it, lang)),
    );
    notes
}

fn value_text(line: &Line) -> String {
    line.value.map(moves::signed).unwrap_or_default()
}

fn table(title: &str, lines: &[&Line], lang: Lang) -> Section {
    let mut table = Table::new(lang.say(
        ["Line", "Value", "Played", "Score", "In practice"],
        [
            "Variante",
            "Wert",
            "Gespielt",
            "Punktquote",
            "In der Praxis",
        ],
    ));
    for line in lines {
        table.add_row([
            line.moves.clone(),
            value_text(line),
            format!("{} ({})", lang.count(line.games), lang.percent(line.share)),
            line.south_score.map(|it| lang.rate(it)).unwrap_or_default(),
            line.practice_score
                .map(|it| lang.rate(it))
                .unwrap_or_default(),
        ]);
    }
    Section::new(title, table)
}

fn name_with_value(line: &Line, lang: Lang) -> String {
    match line.value.map(moves::signed) {
        Some(value) => format!("{} ({} {value})", line.moves, lang.say("value", "Wert")),
        None => line.moves.clone(),
    }
}

fn chart(lines: &[&Line], lang: Lang) -> Chart {
    let range = |line: &&Line| {
        let score = line.practice_score?;
        Some(Range {
            label: name_with_value(line, lang),
            text: lang.percent(score.value),
            estimate: percents(score),
            series: 0,
        })
    };
    let x_label = lang.say(
        "South's score in practice (%)",
        "Punktquote von Süd in der Praxis (%)",
    );
    Chart::Ranges(RangeChart {
        x_label: x_label.into(),
        rows: lines.iter().filter_map(range).collect(),
        reference: Some(EVEN_SCORE_PERCENT),
    })
}

fn board(openings: &Openings, shown: Vec<&Line>, lang: Lang) -> Section {
    let mut lines = Vec::new();
    let mut caption = lang
        .say("Choose a line.", "Wähle eine Variante.")
        .to_owned();
    if let Some(game) = &openings.perfect_game {
        let name = lang.say("A perfect game", "Eine perfekte Partie");
        caption += &format!(" {name}: {}", turns(game.game.moves()));
        lines.push(moves::line(name.into(), game, 0, lang));
    }
    for line in shown {
        lines.push(moves::line(
            name_with_value(line, lang),
            &line.graded,
            0,
            lang,
        ));
    }
    let board = Board::new(caption, lines[0].start, []).with_lines(lines);
    let title = lang.say("The lines on the board", "Die Varianten auf dem Brett");
    Section::of_boards(title, vec![board]).html_only()
}
