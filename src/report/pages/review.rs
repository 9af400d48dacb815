//! The report of a review.

use std::cmp::Reverse;

use super::skipped_rows;
use crate::game::drawing::Mark;
use crate::report::chart::{Chart, Range, RangeChart};
use crate::report::document::{Board, Document, Section, Table};
use crate::settings::Lang::En;
use crate::settings::file_names::SUMMARY;
use crate::study::ListFile;
use crate::study::analysis::review::{Marks, Mistake, Review};

const SHOWN_PLAYERS: usize = 20;
const DEFINITIONS: &str = "A blunder lowers the result under perfect play: a win to a draw or a \
                           loss, or a draw to a loss. Brackets hold 95 % intervals.";

pub fn page(review: &Review, max_stones: Option<u8>) -> Document {
    let shown = most_active(&review.players);
    let is_shown = |marks: &&Marks| shown.contains(&&marks.group.player);
    let players_and_seats = review.players.iter().filter(is_shown).chain(&review.seats);
    let mut notes = vec![coverage(review, max_stones), DEFINITIONS.into()];
    if let Some(files) = &review.files {
        notes.push(numbering(files));
    }
    if shown.len() < review.players.len() {
        notes.push(format!(
            "Of {} players, the {SHOWN_PLAYERS} with the most moves are shown. {SUMMARY} has all.",
            En.count(review.players.len() as u64)
        ));
    }
    notes.extend(review.skipped_rows.as_ref().map(skipped_rows::note));
    Document {
        title: "Review against perfect play".into(),
        answer: answer(&review.overall),
        notes,
        sections: vec![
            by_phase(&review.phases),
            grades("By player and by seat", players_and_seats),
            grades(
                "By player, seat and phase",
                review.groups.iter().filter(is_shown),
            ),
            mistakes("The worst mistakes", &review.worst_mistakes),
            mistakes("The most repeated mistakes", &review.repeated_mistakes),
            skipped_rows::section(review.skipped_rows.as_ref()),
        ],
    }
}

fn most_active(players: &[Marks]) -> Vec<&Option<String>> {
    let mut players: Vec<&Marks> = players.iter().collect();
    players.sort_by_key(|marks| Reverse(marks.moves));
    players.truncate(SHOWN_PLAYERS);
    players.iter().map(|marks| &marks.group.player).collect()
}

fn answer(overall: &Marks) -> String {
    if overall.moves == 0 {
        return "No move was graded; try a larger --max-stones.".into();
    }
    let moves = En.counted(overall.moves, "graded move", "graded moves");
    let optimal = En.percent(overall.optimal_rate.value);
    let lost = En.number(overall.stones_lost_per_move.value, 2);
    let were = if overall.blunders == 1 { "was" } else { "were" };
    let blunders = En.counted(overall.blunders, "blunder", "blunders");
    format!(
        "Of {moves}, {optimal} were optimal; a move lost {lost} stones on average, \
         and there {were} {blunders}."
    )
}

fn coverage(review: &Review, max_stones: Option<u8>) -> String {
    let share = En.percent(review.coverage);
    let moves = En.count(review.chosen_moves);
    let games = En.counted(review.games, "game", "games");
    let limit = match max_stones {
        Some(stones) => format!(", those with at most {stones} stones in play"),
        None => String::new(),
    };
    format!("Coverage: {share} of the {moves} chosen moves in {games}{limit}.")
}

fn numbering(files: &[ListFile]) -> String {
    let range =
        |file: &ListFile| format!("{} to {} in {}", file.first_game, file.last_game, file.name);
    let ranges: Vec<String> = files.iter().map(range).collect();
    format!("The games are numbered {}.", ranges.join(", "))
}

fn by_phase(phases: &[Marks]) -> Section {
    let mut ranges = Vec::new();
    for marks in phases {
        ranges.push(Range {
            label: group_name(marks),
            text: En.number(marks.stones_lost_per_move.value, 2),
            estimate: marks.stones_lost_per_move,
            series: 0,
        });
    }
    let chart = RangeChart {
        x_label: "Stones lost per move".into(),
        rows: ranges,
        reference: Some(0.0),
    };
    grades("Stones lost by phase", phases)
        .chart(Chart::Ranges(chart))
        .remark("A phase is a third of the stones leaving play.")
}

fn group_name(marks: &Marks) -> String {
    let mut parts = Vec::new();
    if let Some(player) = &marks.group.player {
        parts.push(player.clone());
    }
    if let Some(seat) = marks.group.seat {
        parts.push(format!("as {seat}"));
    }
    if let Some(phase) = marks.group.phase {
        parts.push(phase.name().into());
    }
    parts.join(", ")
}

fn grades<'a>(title: &str, groups: impl IntoIterator<Item = &'a Marks>) -> Section {
    let mut table = Table::new(["", "Moves", "Optimal", "Stones lost per move", "Blunders"]);
    for marks in groups {
        table.add_row([
            group_name(marks),
            En.count(marks.moves),
            En.rate(marks.optimal_rate),
            En.mean(marks.stones_lost_per_move, 2),
            En.count(marks.blunders),
        ]);
    }
    Section::new(title, table)
}

fn mistakes(title: &str, mistakes: &[Mistake]) -> Section {
    Section::of_boards(title, mistakes.iter().map(mistake_board).collect())
}

fn mistake_board(mistake: &Mistake) -> Board {
    let Mistake {
        position,
        pit,
        best_pit,
        grade,
        ..
    } = *mistake;
    let mut place = format!("Game {}, move {}", mistake.game, mistake.ply);
    if mistake.times > 1 {
        place += &format!(", {} times in all", En.count(mistake.times));
    }
    let caption = format!(
        "{place}: {} plays pit {pit} (?) for a margin of {:+}, where pit {best_pit} (!) gets {:+}.",
        position.turn(),
        grade.margin,
        grade.best_margin
    );
    Board {
        caption,
        position,
        marks: vec![Mark::new(pit, '?'), Mark::new(best_pit, '!')],
    }
}
