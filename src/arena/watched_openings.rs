//! Keeping the replays of the first openings apart, so that noise shows in them.

use super::opening_trial::OpeningTrial;
use super::setup::Setup;
use crate::game::{BySeat, Position, Rules, Seat};
use crate::player::Player;
use crate::stats::{Contest, GameCounts, declared_noise};

/// The openings of this many streams are watched, which keeps a tally small.
const WATCHED_STREAMS: u64 = 16;

/// The openings whose replays a contest keeps apart.
pub struct WatchedOpenings {
    openings: Vec<Position>,
    /// The side that is external, if the other varies the games by its ties.
    lone_external: Option<usize>,
    rules: Rules,
}

impl WatchedOpenings {
    /// There are none unless only the games can tell. From the start position, they all do.
    pub fn new(setup: &Setup, players: [&Player; 2]) -> Self {
        let mut openings = Vec::new();
        let mut lone_external = None;
        if declared_noise(players).is_none() {
            let built_in = players.iter().position(|player| !player.is_external());
            lone_external = built_in.map(|side| 1 - side);
            if setup.has_openings() {
                let mut trial = OpeningTrial::new();
                let open = |stream| trial.open_position(setup, stream);
                openings.extend((1..=WATCHED_STREAMS).filter_map(open));
            }
        }
        Self {
            openings,
            lone_external,
            rules: setup.rules,
        }
    }

    /// Each game of one stream comes with the player's seat.
    pub fn note(&self, games: &[(Seat, GameCounts)], contest: &mut Contest) {
        for (seat, counts) in games {
            let place = self.openings.iter().position(|&it| it == counts.opening);
            if let Some(side) = self.lone_external
                && (place.is_some() || self.openings.is_empty())
            {
                let seat = [*seat, seat.other()][side];
                contest.external_choices.add(counts, seat, self.rules);
            }
            let Some(place) = place else {
                continue;
            };
            if contest.replays.len() <= place {
                contest.replays.resize_with(place + 1, BySeat::default);
            }
            let replays = &mut contest.replays[place][*seat];
            replays.by_half_points[usize::from(counts.half_points[*seat])] += 1;
            replays.length.add(counts.length, 1);
        }
    }
}
