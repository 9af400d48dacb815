//! A review's stones lost by kind of mistake, and where the asked players differ.

use std::cmp::Reverse;

use super::grades::lost_per_move;
use crate::commands::review::kinds::{AskedMarks, KindMarks};
use crate::commands::review::summary::{Difference, Review};
use crate::game::MistakeKind;
use crate::report::moves::kind_name;
use crate::report::{Chart, Range, RangeChart, Section, Table};
use crate::settings::Lang;
use crate::stats::Estimate;

/// `None` if nobody was asked.
pub fn difference_sentence(review: &Review, lang: Lang) -> Option<String> {
    review.asked.first()?;
    let Some(largest) = &review.largest_difference else {
        let none = lang.say(
            "On the same positions, no kind of mistake sets the asked players apart beyond chance.",
            "In denselben Stellungen weichen die befragten Spieler bei keiner Fehlerart über den \
             Zufall hinaus ab.",
        );
        return Some(none.into());
    };
    let Difference { asked, .. } = largest;
    let player = player_name(&largest.player, lang);
    let kind = kind_name(largest.kind, lang);
    let (loser, stones) = if largest.difference.value > 0.0 {
        (&player, largest.difference)
    } else {
        (asked, largest.difference.map(|stones| -stones))
    };
    let stones = lang.mean(stones, 2);
    Some(lang.say(
        format!(
            "On the same positions, {player} and {asked} differ most in one kind of mistake: \
             {kind}. There {loser} loses {stones} stones more per move."
        ),
        format!(
            "In denselben Stellungen unterscheiden sich {player} und {asked} am stärksten in einer \
             Fehlerart: {kind}. Dort verliert {loser} je Zug {stones} Steine mehr."
        ),
    ))
}

fn player_name(player: &Option<String>, lang: Lang) -> String {
    let everybody = lang.say("the whole field", "das ganze Feld");
    player.as_deref().unwrap_or(everybody).into()
}

pub fn sections(review: &Review, shown: &[Option<String>], lang: Lang) -> Vec<Section> {
    let mut sections = Vec::new();
    if let Some(marks) = in_focus(review) {
        sections.push(differences(review, marks, lang));
        sections.push(asked_players(&review.asked, lang));
    }
    sections.push(by_kind(&review.kinds, lang));
    if shown.len() > 1 {
        sections.push(by_player(review, shown, lang));
    }
    sections
}

fn in_focus(review: &Review) -> Option<&AskedMarks> {
    let largest = review.largest_difference.as_ref();
    review.asked.iter().find(|marks| {
        largest.is_none_or(|it| it.player == marks.in_place_of && it.asked == marks.asked)
    })
}

fn differences(review: &Review, asked: &AskedMarks, lang: Lang) -> Section {
    let mut by_player = review.kinds_by_player.iter();
    let own = by_player.find(|it| it.player == asked.in_place_of);
    let own = own.map_or(&review.kinds, |it| &it.kinds);
    let mut rows: Vec<_> = own.iter().zip(&asked.kinds).collect();
    rows.sort_by(|(_, a), (_, b)| {
        b.difference
            .value
            .abs()
            .total_cmp(&a.difference.value.abs())
    });

    let player = player_name(&asked.in_place_of, lang);
    let difference = lang.say("Difference", "Unterschied");
    let own_header = format!("{player}, {}", lang.say("as played", "wie gespielt"));
    let asked_header = format!("{}, {}", asked.asked, lang.say("asked", "befragt"));
    let mut table = Table::new([kind_header(lang), &own_header, &asked_header, difference]);
    let mut ranges = Vec::new();
    for (own, other) in rows {
        table.add_row([
            kind_name(own.kind, lang).into(),
            lang.number(own.stones_lost_per_move.value, 2),
            lang.number(other.marks.stones_lost_per_move.value, 2),
            lang.mean(other.difference, 2),
        ]);
        ranges.push(range(own.kind, other.difference, lang));
    }
    let title = lang.say(
        format!("Stones lost per move in the positions of {player}"),
        format!("Verlorene Steine je Zug in den Stellungen von {player}"),
    );
    Section::new(title, table)
        .chart(chart(difference, ranges))
        .remark(lang.say(
            "A sound but shallower search also loses more, above all in bad finishes. To rule that \
         out, ask a player of the same depth, such as medium:depth=4.",
            "Schon eine flachere Suche verliert mehr, vor allem durch schlechte Abschlüsse. Um das \
         auszuschließen, befrage einen Spieler gleicher Tiefe, etwa medium:depth=4.",
        ))
}

fn asked_players(all: &[AskedMarks], lang: Lang) -> Section {
    let mut table = Table::new([
        lang.say("Asked", "Befragt"),
        lang.say("In place of", "Anstelle von"),
        "Optimal",
        lost_per_move(lang),
        lang.say("Stones saved per move", "Gesparte Steine je Zug"),
    ]);
    for marks in all {
        table.add_row([
            marks.asked.clone(),
            player_name(&marks.in_place_of, lang),
            lang.rate(marks.optimal_rate),
            lang.mean(marks.stones_lost_per_move, 2),
            lang.mean(marks.difference, 2),
        ]);
    }
    Section::new(
        lang.say("The asked players", "Die befragten Spieler"),
        table,
    )
}

fn by_kind(kinds: &[KindMarks], lang: Lang) -> Section {
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|marks| Reverse(marks.stones_lost));
    let mut table = Table::new([
        kind_header(lang),
        lang.say("Mistakes", "Fehler"),
        lang.say("Share of the stones", "Anteil der Steine"),
        lost_per_move(lang),
    ]);
    let mut ranges = Vec::new();
    for marks in kinds {
        table.add_row([
            kind_name(marks.kind, lang).into(),
            lang.count(marks.mistakes),
            lang.percent(marks.share),
            lang.mean(marks.stones_lost_per_move, 2),
        ]);
        ranges.push(range(marks.kind, marks.stones_lost_per_move, lang));
    }
    let title = lang.say(
        "Stones lost by kind of mistake",
        "Verlorene Steine nach Fehlerart",
    );
    Section::new(title, table).chart(chart(lost_per_move(lang), ranges))
}

fn by_player(review: &Review, shown: &[Option<String>], lang: Lang) -> Section {
    let mut header = vec![""];
    header.extend(MistakeKind::ALL.map(|kind| kind_name(kind, lang)));
    let mut table = Table::new(header);
    for marks in review
        .kinds_by_player
        .iter()
        .filter(|it| shown.contains(&it.player))
    {
        let mut row = vec![player_name(&marks.player, lang)];
        let lost = marks
            .kinds
            .iter()
            .map(|kind| kind.stones_lost_per_move.value);
        row.extend(lost.map(|stones| lang.number(stones, 2)));
        table.add_row(row);
    }
    let title = lang.say(
        "Stones lost per move, by player and kind",
        "Verlorene Steine je Zug, nach Spieler und Fehlerart",
    );
    Section::new(title, table).remark(lang.say(
        "Each player meets other positions. To compare two on the same ones, use --ask.",
        "Jeder Spieler trifft auf andere Stellungen. Mit --ask lassen sich zwei in denselben \
         vergleichen.",
    ))
}

fn kind_header(lang: Lang) -> &'static str {
    lang.say("Kind", "Fehlerart")
}

fn range(kind: MistakeKind, stones: Estimate, lang: Lang) -> Range {
    Range {
        label: kind_name(kind, lang).into(),
        text: lang.number(stones.value, 2),
        estimate: stones,
        series: 0,
    }
}

fn chart(x_label: &str, rows: Vec<Range>) -> Chart {
    Chart::Ranges(RangeChart {
        x_label: x_label.into(),
        rows,
        reference: Some(0.0),
    })
}
