//! Looking at a stream's opening before anybody plays it.

use super::setup::Setup;
use super::slot::GameSlot;
use crate::game::Position;

/// With fewer real choices, a game hardly depends on who plays it.
const MIN_REAL_CHOICES: usize = 4;
/// Enough moves to meet that many.
const TRIAL_PLIES: usize = 12;

pub struct OpeningTrial(GameSlot);

impl OpeningTrial {
    pub fn new() -> Self {
        Self(GameSlot::new())
    }

    /// Where the players take over on this stream, unless that leaves them hardly a choice.
    /// Random moves find that out, so that it is the same whoever plays.
    pub fn open_position(&mut self, setup: &Setup, stream: u64) -> Option<Position> {
        let Self(slot) = self;
        slot.open(setup, stream);
        let opening = slot.record.game.position();
        if !setup.has_openings() {
            return Some(opening);
        }
        slot.play_randomly(TRIAL_PLIES);
        let real_choices = slot.record.game.real_choices().count();
        (real_choices >= MIN_REAL_CHOICES).then_some(opening)
    }
}
