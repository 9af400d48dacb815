//! How games unfold: whether the lead changes hands, and when they are settled.

use serde::{Deserialize, Serialize};

use super::{Estimate, LENGTH_CAP, Ratio, merge_fields};
use crate::game::{Game, Position, Seat};

/// A winner has come back if they were behind by all stones over this: six in the usual game.
const COMEBACK_DIVISOR: i32 = 8;

#[derive(Default, Serialize)]
pub struct Shape {
    pub mean_length: Estimate,
    /// In a game, as is the last.
    pub lead_changes: Estimate,
    /// A share of the games.
    pub comebacks: Estimate,
    /// A share of the moves.
    pub forced_moves: Estimate,
    pub moves_after_settled: Estimate,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ShapeTally {
    length: Ratio,
    lead_changes: Ratio,
    comebacks: Ratio,
    forced_moves: Ratio,
    moves_after_settled: Ratio,
}

merge_fields!(ShapeTally: length, lead_changes, comebacks, forced_moves, moves_after_settled);

impl ShapeTally {
    pub fn add(&mut self, game: &Game) {
        let length = game.moves().len();
        let positions = || (0..length).map(|index| game.before(index));
        let forced = positions().filter(|it| it.legal_moves().len() == 1);
        let settled = positions().filter(Position::is_settled);

        self.length.add(length as u64, 1);
        self.lead_changes.add(lead_changes(game), 1);
        self.comebacks.add(is_comeback(game).into(), 1);
        self.forced_moves.add(forced.count() as u64, length as u64);
        self.moves_after_settled.add(settled.count() as u64, 1);
    }

    pub fn shape(&self) -> Shape {
        let in_a_game = |moves: &Ratio| moves.estimate(0.0..=LENGTH_CAP);
        Shape {
            mean_length: in_a_game(&self.length),
            lead_changes: in_a_game(&self.lead_changes),
            comebacks: self.comebacks.rate(),
            forced_moves: self.forced_moves.rate(),
            moves_after_settled: in_a_game(&self.moves_after_settled),
        }
    }
}

/// The seat's lead in the stores whenever a turn ends.
fn leads(game: &Game, seat: Seat) -> impl Iterator<Item = i32> {
    let turn_ends = game.moves().iter().filter(|played| !played.extra_turn);
    turn_ends.map(move |played| played.after.lead(seat))
}

/// Level stores leave the lead where it was.
fn lead_changes(game: &Game) -> u64 {
    let mut leaders: Vec<i32> = leads(game, Seat::South).map(i32::signum).collect();
    leaders.retain(|&leader| leader != 0);
    leaders.dedup();
    leaders.len().saturating_sub(1) as u64
}

fn is_comeback(game: &Game) -> bool {
    let all_stones = 2 * i32::from(game.rules().half_of_stones());
    let is_far_behind = |lead: i32| -lead * COMEBACK_DIVISOR >= all_stones;
    game.winner()
        .is_some_and(|winner| leads(game, winner).any(is_far_behind))
}
