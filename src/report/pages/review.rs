//! The report of a review.

use crate::report::Lang::En;
use crate::report::document::{Board, Chart, Document, Range, Section, Table};
use crate::study::review::{Marks, Mistake, Review};

pub fn page(review: &Review, max_stones: Option<u8>) -> Document {
    let all = &review.overall;
    let findings = format!(
        "Of {}, {} were optimal; a move lost {} stones on average, and there {}.",
        En.counted(all.moves, "graded move", "graded moves"),
        En.percent(all.optimal_rate.value),
        En.number(all.stones_lost_per_move.value, 2),
        if all.blunders == 1 {
            "was 1 blunder".into()
        } else {
            format!("were {} blunders", En.count(all.blunders))
        }
    );
    let answer = if all.moves == 0 {
        "No move was graded; try a larger --max-stones.".into()
    } else {
        findings
    };
    let limit = max_stones.map_or(String::new(), |stones| {
        format!(", those with at most {stones} stones in play")
    });
    let notes = vec![
        format!("Coverage: {} of the {} chosen moves in {}{limit}.", En.percent(review.coverage), En.count(review.chosen_moves), En.counted(review.games, "game", "games")),
        "A blunder lowers the result under perfect play: a win to a draw or a loss, or a draw to a loss. Brackets hold 95 % intervals.".into(),
    ];
    let ranges = review.phases.iter().map(|marks| Range {
        label: name(marks),
        text: En.number(marks.stones_lost_per_move.value, 2),
        estimate: marks.stones_lost_per_move,
        series: 0,
    });
    let sections = vec![
        grades("Stones lost by phase", &review.phases)
            .chart(Chart::Ranges {
                x_label: "Stones lost per move".into(),
                rows: ranges.collect(),
                reference: Some(0.0),
            })
            .remark("A phase is a third of the stones leaving play."),
        grades(
            "By player and by seat",
            &[&review.players[..], &review.seats].concat(),
        ),
        grades("By player, seat and phase", &review.groups),
        mistakes("The worst mistakes", &review.worst_mistakes),
        mistakes("The most repeated mistakes", &review.repeated_mistakes),
    ];
    Document {
        title: "Review against perfect play".into(),
        answer,
        notes,
        sections,
    }
}

fn name(marks: &Marks) -> String {
    let parts = [
        marks.group.player.clone(),
        marks.group.seat.map(|seat| format!("as {seat}")),
        marks.group.phase.map(|phase| phase.name().into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn grades(title: &str, groups: &[Marks]) -> Section {
    let row = |marks: &Marks| {
        [
            name(marks),
            En.count(marks.moves),
            En.rate(marks.optimal_rate),
            En.mean(marks.stones_lost_per_move, 2),
            En.count(marks.blunders),
        ]
    };
    Section::new(
        title,
        Table::new(
            ["", "Moves", "Optimal", "Stones lost per move", "Blunders"],
            groups.iter().map(row),
        ),
    )
}

fn mistakes(title: &str, mistakes: &[Mistake]) -> Section {
    let board = |mistake: &Mistake| {
        let Mistake {
            game,
            ply,
            position,
            pit,
            best_pit,
            grade,
            times,
            ..
        } = *mistake;
        let often = if times > 1 {
            format!(", {} times in all", En.count(times))
        } else {
            String::new()
        };
        let caption = format!(
            "Game {game}, move {ply}{often}: {} plays pit {pit} (?) for a margin of {:+}, where pit {best_pit} (!) gets {:+}.",
            position.turn(),
            grade.margin,
            grade.best_margin
        );
        Board {
            caption,
            position,
            marks: vec![(pit, '?'), (best_pit, '!')],
        }
    };
    Section {
        title: title.into(),
        boards: mistakes.iter().map(board).collect(),
        ..Section::default()
    }
}
