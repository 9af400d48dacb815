//! The report of a search for the strongest values.

use serde_json::Value;

use super::settings::{MaximiseCommand, PATH};
use super::trial::OtherOpponent;
use super::{KnownOpenings, Maximised, TUNED, TunedKey};
use crate::commands::export::with_players;
use crate::commands::tune::audits;
use crate::commands::{browser_cost, habits};
use crate::error::Result;
use crate::job::PageContext;
use crate::report::notes::standard_notes;
use crate::report::{
    Chart, Content, CurveChart, CurvePoint, Document, Range, RangeChart, ReferenceLine, Section,
    Series, Table, evidence,
};
use crate::settings::Lang::En;
use crate::settings::USUAL_MATCH_PLIES;
use crate::stats::Estimate;
use crate::text::plain;

/// Of the score.
const NOTABLE_LOSS: f64 = 0.05;

pub fn content(
    command: &MaximiseCommand,
    found: &Maximised,
    context: &PageContext,
) -> Result<Content> {
    let players = [(TUNED.to_owned(), &found.players[0])];
    let content = with_players(page(command, found), &players, context)?;
    Ok(content.with_file(PATH, context.table("/path", &[])))
}

fn page(command: &MaximiseCommand, found: &Maximised) -> Document {
    let mut notes = Vec::from_iter(spec(found));
    notes.extend(found.known_openings.as_ref().map(on_other_openings));
    notes.extend(cautions(found));
    notes.extend(evidence::discount(&found.evidence, &command.setup));
    notes.extend(standard_notes(&command.setup, found.reproducible, En));
    let mut sections = vec![
        keys(&found.keys),
        opponents(command, found),
        habits::section(
            ["after".into(), "before".into()]
                .into_iter()
                .zip(&found.habits),
        ),
        audits::section(&found.audits),
        browser_cost::section(&found.costs),
    ];
    sections.extend(found.keys.iter().map(|key| path(found, key).html_only()));
    Document {
        title: "The strongest values".into(),
        answer: answer(command, found),
        notes,
        sections,
        lang: En,
    }
}

/// `None` for a player that only the result's config can name.
fn spec(found: &Maximised) -> Option<String> {
    let can_be_pasted = found.player != TUNED;
    let label = if found.success {
        "The player is"
    } else {
        "The best that was tried is"
    };
    can_be_pasted.then(|| format!("{label} {}", found.player))
}

fn answer(command: &MaximiseCommand, found: &Maximised) -> String {
    let player = &command.player;
    let games = match &found.known_openings {
        None => "fresh games".into(),
        Some(known) => format!(
            "further games on the {} that they were tuned on",
            En.counted(known.count, "opening", "openings")
        ),
    };
    let figures = format!(
        "against {player}, the values found score {} in {} {games}, which in Elo is {}. The search \
         took {} games.",
        En.percent(found.score.value),
        En.count(found.games),
        En.elo(found.elo),
        En.count(found.search_games)
    );
    if found
        .known_openings
        .as_ref()
        .is_some_and(|it| it.same_games)
    {
        format!(
            "UNDECIDED: {figures} Without noise, that only replays what the search has seen. Tune \
             with --opening-plies {USUAL_MATCH_PLIES}."
        )
    } else if found.undecided {
        format!("UNDECIDED: {figures} That is too little evidence.")
    } else if found.success {
        format!("STRONGER: {figures}")
    } else if found.elo.range().high < 0.0 {
        format!("WEAKER: {figures} Keep {player}, or try ranges around its own values.")
    } else {
        format!("NO GAIN SHOWN: {figures} Keep {player}, or try more --games or other keys.")
    }
}

fn on_other_openings(known: &KnownOpenings) -> String {
    let elo = known.elo_elsewhere;
    let verdict = if elo.range().low > 0.0 {
        "there is a gain"
    } else {
        "no gain shows"
    };
    format!(
        "After {USUAL_MATCH_PLIES} random plies, which it was not tuned on, {verdict}: {} Elo.",
        En.elo(elo)
    )
}

fn cautions(found: &Maximised) -> Vec<String> {
    let mut cautions = Vec::new();
    if found.score_from_start.high < 0.5 {
        cautions.push("From the start position, it is weaker than before.".into());
    }
    for opponent in found.opponents.iter().filter(|opponent| opponent.worse) {
        let name = &opponent.player;
        cautions.push(format!("Against {name}, it is weaker than before."));
    }
    let is_in_doubt = |it: &&OtherOpponent| !it.worse && it.change.low < -NOTABLE_LOSS;
    let in_doubt = found.opponents.iter().filter(is_in_doubt);
    let in_doubt: Vec<&str> = in_doubt.map(|it| it.player.as_str()).collect();
    if found.success && !in_doubt.is_empty() {
        cautions.push(format!(
            "The games are too few to rule out a loss against {}. Give more --games, or run a \
             ladder.",
            in_doubt.join(", ")
        ));
    }
    let at_ends = found.keys.iter().filter(|key| key.at_end);
    let at_ends: Vec<&str> = at_ends.map(|key| key.key.as_str()).collect();
    if found.success && !at_ends.is_empty() {
        cautions.push(format!(
            "These keys ended at an end of their range, so a wider range may gain more: {}.",
            at_ends.join(", ")
        ));
    }
    cautions
}

fn keys(keys: &[TunedKey]) -> Section {
    let mut table = Table::new(["Key", "Before", "After", "Worth in Elo"]);
    let mut rows = Vec::new();
    for key in keys {
        let worth = En.elo(key.elo);
        let before = match &key.start {
            Value::Null => "not set".into(),
            start => plain(start),
        };
        table.add_row([key.key.clone(), before, plain(&key.value), worth]);
        rows.push(Range {
            label: key.key.clone(),
            text: En.number(key.elo.range().value, 0),
            estimate: key.elo.range(),
            series: 0,
        });
    }
    let chart = RangeChart {
        x_label: "Elo lost without the change".into(),
        rows,
        reference: Some(0.0),
    };
    Section::new("What each key is worth", table)
        .chart(Chart::Ranges(chart))
        .remark(
            "Each row shows the Elo lost if that one key is reset. The keys interact, so the \
             rows do not sum to the total.",
        )
}

fn opponents(command: &MaximiseCommand, found: &Maximised) -> Section {
    let mut table = Table::new(["Opponent", "Before", "After", "Change in points"]);
    for opponent in &found.opponents {
        let mut label = opponent.player.clone();
        if opponent.from_start {
            label += ", from the start position";
        }
        let change = En.mean(opponent.change.map(|change| 100.0 * change), 1);
        table.add_row([
            label,
            En.rate(opponent.before),
            En.rate(opponent.after),
            change,
        ]);
    }
    table.add_row([
        format!("{} as it was, from the start position", command.player),
        String::new(),
        En.rate(found.score_from_start),
        String::new(),
    ]);
    Section::new("Scores against others, over both seats", table).remark(format!(
        "Each score is from {} games. The values were chosen against {}, so the gain against \
         others may be smaller.",
        En.count(found.opponents[0].games),
        command.player
    ))
}

fn path(found: &Maximised, key: &TunedKey) -> Section {
    let mut table = Table::new(["Games", "Value"]);
    let mut points = Vec::new();
    for point in &found.path {
        let value = &point.values[&key.key];
        table.add_row([En.count(point.games), plain(value)]);
        points.extend(value.as_f64().map(|value| CurvePoint {
            x: point.games as f64,
            y: Estimate::exact(value),
        }));
    }
    let section = Section::new(format!("The path of {}", key.key), table);
    let Some(chosen) = key.value.as_f64() else {
        return section;
    };
    section.chart(Chart::Curves(CurveChart {
        x_label: "Games".into(),
        y_label: key.key.clone(),
        series: vec![Series {
            name: String::new(),
            points,
        }],
        levels: vec![ReferenceLine::new("chosen", chosen)],
        chosen: None,
    }))
}
