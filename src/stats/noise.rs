//! Whether players have noise. Of an external one, only its games can tell.

use super::contest::Contest;
use super::replays::Replays;
use crate::game::Seat;
use crate::player::Player;

/// Players have noise if this share of the replays end otherwise than their opening usually does.
const MIN_OTHER_RESULTS: f64 = 0.05;

/// A side that scores this much wins in spite of any noise, so there only the games can vary.
const LOPSIDED_SCORE: f64 = 0.9;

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
