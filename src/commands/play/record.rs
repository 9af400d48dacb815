//! Somebody's record, from their games in the order of play.

use std::cmp::Ordering;

use serde::Serialize;

use crate::game::{BySeat, Game, Seat};
use crate::text;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The wins in a row, up to the last game.
    pub streak: u64,
    /// The most stones that a game was won by.
    pub best_lead: u32,
}

#[derive(Clone, Serialize)]
pub struct Records {
    pub name: String,
    pub level: String,
    pub record: Record,
    pub record_at_level: Record,
}

impl Record {
    fn add(&mut self, lead: i32) {
        match lead.cmp(&0) {
            Ordering::Greater => self.wins += 1,
            Ordering::Less => self.losses += 1,
            Ordering::Equal => self.draws += 1,
        }
        self.streak = if lead > 0 { self.streak + 1 } else { 0 };
        self.best_lead = self.best_lead.max(lead.max(0).unsigned_abs());
    }
}

impl Records {
    pub fn new(name: String, level: String) -> Self {
        Self {
            name,
            level,
            record: Record::default(),
            record_at_level: Record::default(),
        }
    }

    /// Other people's games and unfinished ones change nothing.
    pub fn add(&mut self, game: &Game, players: BySeat<&str>) {
        let has_seat = |name: &str, seat: Seat| text::key(players[seat]) == text::key(name);
        let seat = Seat::BOTH
            .into_iter()
            .find(|&seat| has_seat(&self.name, seat));
        let Some(seat) = seat.filter(|_| game.position().is_over()) else {
            return;
        };
        let lead = game.position().lead(seat);
        self.record.add(lead);
        if has_seat(&self.level, seat.other()) {
            self.record_at_level.add(lead);
        }
    }
}
