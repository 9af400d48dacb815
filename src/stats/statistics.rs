//! The statistics that `diff` compares between two runs.

use super::GameCounts;
use crate::game::{Game, MAX_STONES, Seat};

/// The key of each statistic, its name, and whether it is a fraction.
pub const STATISTICS: [(&str, &str, bool); 9] = [
    ("outcomes.south_win_rate", "South wins", true),
    ("outcomes.draw_rate", "Draws", true),
    ("margins.mean", "South's margin, stones", false),
    ("length.mean", "Moves per game", false),
    ("extra_turns.rate", "Extra-turn rate", true),
    ("captures.rate", "Capture rate", true),
    ("captures.mean", "Mean capture, stones", false),
    ("sweep.mean", "Stones swept", false),
    (
        "sweep.changed_leader_rate",
        "Sweep changes the leader",
        true,
    ),
];
pub(super) const MARGIN: usize = 2;

/// A game's numerator and denominator for each statistic.
pub type Observation = [[u64; 2]; STATISTICS.len()];

pub fn observe(game: &Game, counts: &GameCounts) -> Observation {
    let moves = counts.both_seats();
    let half_points = counts.half_points[Seat::South];
    let raised_margin = game.position().lead(Seat::South) + i32::from(MAX_STONES);
    [
        [(half_points == 2).into(), 1],
        [(half_points == 1).into(), 1],
        [raised_margin as u64, 1],
        [counts.length, 1],
        [moves.extra_turns.into(), moves.moves.into()],
        [moves.captures.into(), moves.moves.into()],
        [moves.captured_stones.into(), moves.captures.into()],
        [game.swept().0.map(u64::from).iter().sum(), 1],
        [game.sweep_changed_leader().into(), 1],
    ]
}
