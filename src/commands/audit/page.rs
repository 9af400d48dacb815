//! The report of an audit.

use super::auditing::Audit;
use super::settings::AuditCommand;
use crate::commands::level_audit::page::{
    GAMES_PER_PERSON, OPENING_MOVES, narrowness, spaced, win_rate,
};
use crate::commands::level_audit::{LevelAudit, Rote};
use crate::game::Seat;
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::player::Player;
use crate::report::notes::standard_notes;
use crate::report::rates::percents;
use crate::report::{
    Board, Chart, Content, CurveChart, CurvePoint, Document, Section, Series, Table, moves,
};
use crate::settings::Lang::En;
use crate::settings::USUAL_MATCH_PLIES;
use crate::stats::Estimate;

pub fn content(command: &AuditCommand, audit: &Audit, context: &PageContext) -> Content {
    let level = &audit.level;
    let mut notes = vec![format!(
        "These are the best lines found, with at most {} pits and a search of width {}. Surer \
         ones may exist, and a larger --width may find them.",
        level.max_pits,
        En.count(level.width as u64)
    )];
    if command.player.is_external() {
        let note = "Each game meets your AI as it is just after loading, and always with the same \
                    Math.random during loading. If it picks a style then, or changes from game to \
                    game, these figures are of only one style.";
        notes.push(note.into());
    }
    notes.extend(standard_notes(&command.setup, audit.reproducible, En));
    let page = Document {
        title: format!("Audit of {}", level.player),
        answer: answer(level),
        notes,
        sections: vec![
            rote(level, command.effort.games),
            examples(level),
            growth(level, &command.player),
            variety(level),
            seats(level),
            shape(level),
        ],
        lang: En,
    };
    checked(page, context)
        .with_markdown()
        .with_figure(figure(level))
}

fn answer(level: &LevelAudit) -> String {
    let player = &level.player;
    let (seat, rote) = level.surest_rote();
    let by_rote = if rote.pits.is_empty() {
        format!("The search found no rote line that beats {player}.")
    } else {
        format!(
            "The best line found wins {} of its games against {player}: as {seat}, play {}.",
            En.rate(rote.win_rate),
            spaced(&rote.pits)
        )
    };
    format!(
        "{by_rote}{} A person of fixed habits meets {} different games in {GAMES_PER_PERSON}. In \
         self-play, South scores {}.",
        narrowness(level),
        En.number(level.variety.distinct_games.value, 1),
        En.percent(level.seats.south_score.value)
    )
}

fn figure(level: &LevelAudit) -> String {
    let (_, rote) = level.surest_rote();
    let by_rote = match rote.pits.is_empty() {
        true => "No rote line found".into(),
        false => format!(
            "The best line found wins {}",
            En.percent(rote.win_rate.value)
        ),
    };
    format!(
        "{by_rote} at width {}; {} different games in {GAMES_PER_PERSON}",
        En.count(level.width as u64),
        En.number(level.variety.distinct_games.value, 1)
    )
}

fn rote(level: &LevelAudit, games: u64) -> Section {
    let mut table = Table::new(["The person", "The best line found", "Wins"]);
    for (seat, rote) in level.rote.both() {
        table.add_row([En.seat(seat).into(), spaced(&rote.pits), win_rate(rote)]);
    }
    Section::new("Rote", table).remark(format!(
        "The person plays these pits in order, without looking at the board. The line has won \
         once their store holds more than half of all stones, or the game ends in their favour. \
         Each rate is from {} fresh games.",
        En.count(games)
    ))
}

fn examples(level: &LevelAudit) -> Section {
    let board = |(seat, rote): (Seat, &Rote)| {
        let example = rote.example.as_ref()?;
        let caption = format!("{seat} plays {}.", spaced(&rote.pits));
        let line = moves::ungraded_line("The game".into(), &example.game, 0);
        Some(Board::new(caption, example.game.start(), []).with_lines([line]))
    };
    let boards = level.rote.both().into_iter().filter_map(board).collect();
    Section::of_boards("A game that each line won", boards).html_only()
}

fn growth(level: &LevelAudit, player: &Player) -> Section {
    let mut table = Table::new(["The person", "Pits", "Line", "Wins"]);
    let mut series = Vec::new();
    for (seat, rote) in level.rote.both() {
        for line in &rote.by_length {
            table.add_row([
                En.seat(seat).into(),
                line.length.to_string(),
                spaced(&line.pits),
                En.percent(line.win_rate),
            ]);
        }
        let point = |max_pits: usize| {
            let surest = rote.by_length.iter().rfind(|line| line.length <= max_pits);
            CurvePoint {
                x: max_pits as f64,
                y: percents(Estimate::exact(surest.map_or(0.0, |line| line.win_rate))),
            }
        };
        series.push(Series {
            name: format!("As {seat}"),
            points: (1..=level.max_pits).map(point).collect(),
        });
    }
    let chart = CurveChart {
        x_label: "Pits to remember, at most".into(),
        y_label: "Games that the best line found wins (%)".into(),
        series,
        levels: Vec::new(),
        chosen: None,
    };
    let source = if player.is_external() {
        "These rates are rough: they come from the few games that chose among the lines."
    } else {
        "These rates are computed from the probabilities of the player's moves."
    };
    Section::new("The best line found of each length", table)
        .chart(Chart::Curves(chart))
        .remark(source)
}

fn variety(level: &LevelAudit) -> Section {
    let variety = &level.variety;
    let mut table = Table::new([format!("In {GAMES_PER_PERSON} games"), "Mean".into()]);
    table.add_row(["Different games".into(), En.mean(variety.distinct_games, 1)]);
    table.add_row([
        format!("Different first {OPENING_MOVES} moves"),
        En.mean(variety.distinct_openings, 1),
    ]);
    Section::new("Variety", table).remark(format!(
        "Each of {} made-up people sits South, and always answers a position in the same way.",
        En.count(variety.people)
    ))
}

fn seats(level: &LevelAudit) -> Section {
    let seats = &level.seats;
    let mut table = Table::new(["Self-play", "South scores", "North scores"]);
    table.add_row([
        "From the start".into(),
        En.rate(seats.south_score),
        En.rate(seats.north_score),
    ]);
    table.add_row([
        format!("After {USUAL_MATCH_PLIES} random moves"),
        En.rate(seats.south_score_after_openings),
        En.rate(seats.north_score_after_openings),
    ]);
    Section::new("Seats", table).remark(match seats.perfect_margin {
        Some(0) => "With perfect play, the game is a draw.".into(),
        Some(margin @ 1..) => format!("With perfect play, South wins by {margin}."),
        Some(margin) => format!("With perfect play, North wins by {}.", -margin),
        None => "The start has too many stones to solve here.".into(),
    })
}

fn shape(level: &LevelAudit) -> Section {
    let shape = &level.shape;
    let mut table = Table::new(["Self-play from the start", ""]);
    for (name, figure) in [
        ("Moves in a game", En.mean(shape.mean_length, 1)),
        (
            "Moves after a store holds more than half",
            En.mean(shape.moves_after_settled, 1),
        ),
        ("Lead changes in a game", En.mean(shape.lead_changes, 1)),
        (
            "Games won from an eighth of the stones behind",
            En.rate(shape.comebacks),
        ),
        ("Forced moves", En.rate(shape.forced_moves)),
    ] {
        table.add_row([name.into(), figure]);
    }
    Section::new("Shape", table)
}
