//! A review's grades by phase, player and seat.

use crate::commands::review::marks::Marks;
use crate::commands::review::summary::Review;
use crate::report::{Chart, Range, RangeChart, Section, Table};
use crate::settings::Lang;

pub fn sections(review: &Review, shown: &[Option<String>], lang: Lang) -> [Section; 3] {
    let is_shown = |marks: &&Marks| shown.contains(&marks.group.player);
    let players_and_seats = review.players.iter().filter(is_shown).chain(&review.seats);
    let by_player = lang.say("By player and by seat", "Nach Spieler und nach Seite");
    let by_all = lang.say("By player, seat and phase", "Nach Spieler, Seite und Phase");
    [
        by_phase(&review.phases, lang),
        grades(by_player, players_and_seats, lang),
        grades(by_all, review.groups.iter().filter(is_shown), lang),
    ]
}

pub fn lost_per_move(lang: Lang) -> &'static str {
    lang.say("Stones lost per move", "Verlorene Steine je Zug")
}

fn by_phase(phases: &[Marks], lang: Lang) -> Section {
    let mut ranges = Vec::new();
    for marks in phases {
        ranges.push(Range {
            label: group_name(marks, lang),
            text: lang.number(marks.stones_lost_per_move.value, 2),
            estimate: marks.stones_lost_per_move,
            series: 0,
        });
    }
    let chart = RangeChart {
        x_label: lost_per_move(lang).into(),
        rows: ranges,
        reference: Some(0.0),
    };
    let title = lang.say("Stones lost by phase", "Verlorene Steine nach Phase");
    grades(title, phases, lang)
        .chart(Chart::Ranges(chart))
        .remark(lang.say(
            "A phase is a third of the stones leaving play.",
            "In jeder Phase kommt ein Drittel der Steine in die Speicher.",
        ))
}

fn group_name(marks: &Marks, lang: Lang) -> String {
    let mut parts = Vec::new();
    if let Some(player) = &marks.group.player {
        parts.push(player.clone());
    }
    if let Some(seat) = marks.group.seat {
        parts.push(format!("{} {}", lang.say("as", "als"), lang.seat(seat)));
    }
    if let Some(phase) = marks.group.phase {
        parts.push(lang.phase(phase).into());
    }
    parts.join(", ")
}

fn grades<'a>(title: &str, groups: impl IntoIterator<Item = &'a Marks>, lang: Lang) -> Section {
    let mut table = Table::new([
        "",
        lang.say("Moves", "Züge"),
        "Optimal",
        lost_per_move(lang),
        lang.say("Blunders", "Grobe Fehler"),
    ]);
    for marks in groups {
        table.add_row([
            group_name(marks, lang),
            lang.count(marks.moves),
            lang.rate(marks.optimal_rate),
            lang.mean(marks.stones_lost_per_move, 2),
            lang.count(marks.blunders),
        ]);
    }
    Section::new(title, table)
}
