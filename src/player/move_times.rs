//! How long each player takes for its moves.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

use super::Player;

/// A sweep can have far more players than this. The later ones share one histogram.
const MAX_PLAYERS: usize = 256;
const OTHER_PLAYERS: &str = "all other players";
const SIGNIFICANT_DIGITS: u8 = 2;
const NANOSECONDS_PER_MILLISECOND: f64 = 1e6;

/// Shared by all workers. No move and no result depends on it.
#[derive(Default)]
pub struct MoveTimes(Mutex<Vec<PlayerHistogram>>);

struct PlayerHistogram {
    /// `None` for those beyond the limit.
    player: Option<Player>,
    nanoseconds: Histogram<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MoveTime {
    pub player: String,
    pub moves: u64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub worst_ms: f64,
    pub mean_ms: f64,
}

impl MoveTimes {
    fn histograms(&self) -> MutexGuard<'_, Vec<PlayerHistogram>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn record(&self, player: &Player, time: Duration) {
        self.record_all(player, [time]);
    }

    pub fn record_all(&self, player: &Player, times: impl IntoIterator<Item = Duration>) {
        let mut histograms = self.histograms();
        let is_its =
            |known: &PlayerHistogram| known.player.iter().any(|it| it.is_spelt_like(player));
        let known_place = histograms.iter().rposition(is_its);
        let place = known_place.unwrap_or(histograms.len().min(MAX_PLAYERS));
        if place == histograms.len() {
            histograms.push(PlayerHistogram {
                player: (place < MAX_PLAYERS).then(|| player.clone()),
                nanoseconds: Histogram::new(SIGNIFICANT_DIGITS).expect("the digits are valid"),
            });
        }
        for time in times {
            let recorded = histograms[place].nanoseconds.record(time.as_nanos() as u64);
            recorded.expect("the histogram grows as needed");
        }
    }

    /// The slowest on average comes first.
    pub fn slowest_first(&self) -> Vec<MoveTime> {
        let histograms = self.histograms();
        let mut times: Vec<MoveTime> = histograms.iter().map(PlayerHistogram::summary).collect();
        times.sort_by(|a, b| b.mean_ms.total_cmp(&a.mean_ms));
        times
    }
}

impl PlayerHistogram {
    fn summary(&self) -> MoveTime {
        let nanoseconds = &self.nanoseconds;
        let quantile_ms =
            |quantile| nanoseconds.value_at_quantile(quantile) as f64 / NANOSECONDS_PER_MILLISECOND;
        let name = self.player.as_ref().map(Player::to_string);
        MoveTime {
            player: name.unwrap_or(OTHER_PLAYERS.into()),
            moves: nanoseconds.len(),
            median_ms: quantile_ms(0.5),
            p99_ms: quantile_ms(0.99),
            worst_ms: quantile_ms(1.0),
            mean_ms: nanoseconds.mean().round() / NANOSECONDS_PER_MILLISECOND,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_player_has_its_own_percentiles_up_to_a_limit() {
        let times = MoveTimes::default();
        let player = |noise: usize| format!("easy:noise={noise}").parse::<Player>().unwrap();
        for milliseconds in 1..=200 {
            times.record(&player(0), Duration::from_millis(milliseconds));
        }
        for noise in 1..MAX_PLAYERS + 10 {
            times.record(&player(noise), Duration::from_millis(1));
        }
        let all = times.slowest_first();
        let slowest = &all[0];
        assert_eq!((&slowest.player[..], slowest.moves), ("easy:noise=0", 200));
        let found = [slowest.median_ms, slowest.p99_ms, slowest.worst_ms];
        for (found, true_ms) in found.into_iter().zip([100.0, 198.0, 200.0]) {
            assert!((found / true_ms - 1.0).abs() < 0.01, "{found}");
        }
        let last = &all[MAX_PLAYERS];
        assert_eq!((&last.player[..], last.moves), (OTHER_PLAYERS, 10));
    }
}
