//! Whether external players have noise, as their games from one opening show.

use serde::{Deserialize, Serialize};

use super::{Contest, GameCounts, Ratio, merge_fields};
use crate::arena::{OpeningScout, Setup};
use crate::game::{BySeat, Position, Rules, Seat};
use crate::player::Player;

/// The openings of this many streams are watched, which keeps a tally small.
const WATCHED_STREAMS: u64 = 16;
/// Players have noise if this share of the replays end otherwise than their opening usually does.
const MIN_OTHER_RESULTS: f64 = 0.05;
/// A side that scores this much wins in spite of any noise, so there only the games can vary.
const LOPSIDED_SCORE: f64 = 0.9;

/// The games of one opening, with the player in one seat.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Replays {
    by_half_points: [u64; 3],
    length: Ratio,
}

merge_fields!(Replays: by_half_points, length);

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
                let mut scout = OpeningScout::new();
                let open = |stream| scout.open_position(setup, stream);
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

/// `None` if it depends on an external player.
pub fn declared_noise(players: [&Player; 2]) -> Option<bool> {
    let is_noisy = |player: &Player| !player.is_external() && !player.is_noiseless();
    if players.into_iter().any(is_noisy) {
        return Some(true);
    }
    (!players.into_iter().any(Player::is_external)).then_some(false)
}

/// Whether replaying an opening between these players is a new sample.
pub fn has_noise(players: [&Player; 2], contest: &Contest) -> bool {
    declared_noise(players).unwrap_or_else(|| shows_noise(contest))
}

/// Tie-breaks vary the moves about as much as a little noise does, so this goes by the results.
fn shows_noise(contest: &Contest) -> bool {
    if contest.external_choices.never_vary() {
        return false;
    }
    let as_one_opening = Seat::BOTH.map(|seat| Replays {
        by_half_points: contest.seats[seat].by_half_points,
        length: contest.length,
    });
    let mut groups: Vec<&Replays> = contest.replays.iter().flat_map(|it| &it.0).collect();
    if groups.is_empty() {
        groups.extend(&as_one_opening);
    }

    let mut replays = 0;
    let mut other_results = 0;
    let mut games_vary = false;
    for group in groups {
        let games: u64 = group.by_half_points.iter().sum();
        let usual = group.by_half_points.into_iter().max().unwrap_or(0);
        replays += games.saturating_sub(1);
        other_results += games - usual;
        games_vary |= group.length.varies();
    }
    let results_vary = other_results as f64 >= MIN_OTHER_RESULTS * replays.max(1) as f64;
    let score = contest.score.value();
    let is_lopsided = score.max(1.0 - score) >= LOPSIDED_SCORE;
    results_vary || is_lopsided && games_vary
}
