//! What a side does with its chances, which tells a human mistake from a random one.

use serde::{Deserialize, Serialize};

use super::{Estimate, Ratio, Worth, merge_fields};
use crate::game::{Game, Seat};

/// Each counts choices among several moves, with the game as the sampling unit.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HabitTally {
    extra_turns_taken: Ratio,
    captures_taken: Ratio,
    captures_allowed: Ratio,
}

merge_fields!(HabitTally: extra_turns_taken, captures_taken, captures_allowed);

/// A share is `None` if its chance never came.
#[derive(Clone, Serialize)]
pub struct Habits {
    pub player: String,
    /// Of the choices with an extra turn to be had.
    pub extra_turns_taken: Option<Estimate>,
    /// Of the choices with a capture to be had.
    pub captures_taken: Option<Estimate>,
    /// Of the choices that ended the turn, those that left the opponent a capture.
    pub captures_allowed: Option<Estimate>,
}

#[derive(Clone, Copy, Default)]
struct Chances {
    had: u64,
    taken: u64,
}

impl Chances {
    fn note(&mut self, is_had: bool, is_taken: bool) {
        self.had += u64::from(is_had);
        self.taken += u64::from(is_taken);
    }
}

impl HabitTally {
    /// Counts the moves that these seats chose.
    pub fn add(&mut self, game: &Game, seats: &[Seat]) {
        let mut extra_turns = Chances::default();
        let mut captures = Chances::default();
        let mut threats = Chances::default();
        for (position, played) in game.choices_of(seats) {
            let step_of = |pit| position.rows().play(pit, game.rules());
            let mut steps = position.legal_moves().map(step_of);
            let has_extra_turn = (position.legal_moves())
                .any(|pit| position.play_legal(pit, game.rules()).extra_turn);
            let has_capture = steps.any(|step| step.captured > 0);
            let passes_turn = !played.extra_turn && !played.after.is_over();
            extra_turns.note(has_extra_turn, played.extra_turn);
            captures.note(has_capture, played.captured > 0);
            threats.note(passes_turn, step_of(played.pit).threat(game.rules()) > 0);
        }
        self.extra_turns_taken
            .add(extra_turns.taken, extra_turns.had);
        self.captures_taken.add(captures.taken, captures.had);
        self.captures_allowed.add(threats.taken, threats.had);
    }

    pub fn habits(&self, player: String, worth: Worth) -> Habits {
        let share = |ratio: &Ratio| (ratio.y > 0).then(|| ratio.discounted(worth).rate());
        Habits {
            player,
            extra_turns_taken: share(&self.extra_turns_taken),
            captures_taken: share(&self.captures_taken),
            captures_allowed: share(&self.captures_allowed),
        }
    }
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            player: String::new(),
            extra_turns_taken: Some(Estimate::default()),
            captures_taken: Some(Estimate::default()),
            captures_allowed: Some(Estimate::default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rules, parse_moves};

    #[test]
    fn each_habit_is_a_share_of_its_chances() {
        // South takes the extra turn of pit 6, and twice passes up the capture of pit 1. North has
        // neither to take, but leaves that capture open.
        let start = "1,0,0,0,3,1,9/0,1,0,2,6,2,9/s".parse().unwrap();
        let mut game = Game::new(start, Rules::default());
        game.extend(parse_moves("6+5 2").unwrap()).unwrap();
        let shares = |seat| {
            let mut tally = HabitTally::default();
            tally.add(&game, &[seat]);
            let habits = tally.habits(String::new(), Worth::FULL);
            [
                habits.extra_turns_taken,
                habits.captures_taken,
                habits.captures_allowed,
            ]
            .map(|share| share.map(|share| share.value))
        };
        assert_eq!(shares(Seat::South), [Some(1.0), Some(0.0), Some(0.0)]);
        assert_eq!(shares(Seat::North), [None, None, Some(1.0)]);
    }
}
