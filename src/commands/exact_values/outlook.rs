//! Saying early how long the solving will take.

use std::time::{Duration, Instant};

use super::wanted::Unsolved;
use crate::progress::Progress;
use crate::text::{grouped, rough_duration};

/// Each further stone in play multiplies a position's time by about this.
const GROWTH_PER_STONE: f64 = 1.55;
const FORECAST_AFTER: Duration = Duration::from_secs(3);
/// Work that is nearly done needs no forecast.
const MIN_SECONDS_LEFT: f64 = 3.0;

pub struct Outlook {
    started: Instant,
    positions: u64,
    most_stones: u8,
    all_effort: f64,
    effort_done: f64,
    /// When the next forecast is due: soon after the start, and again if the last has run out.
    due: Duration,
}

impl Outlook {
    pub fn new(unsolved: &[Unsolved]) -> Self {
        Self {
            started: Instant::now(),
            positions: unsolved.len() as u64,
            most_stones: unsolved.last().map_or(0, |last| last.rows.stones()),
            all_effort: effort(unsolved),
            effort_done: 0.0,
            due: FORECAST_AFTER,
        }
    }

    pub fn note(&mut self, done: &[Unsolved], progress: &dyn Progress) {
        let Some(latest) = done.last() else {
            return;
        };
        progress.status(&format!("{} stones in play", latest.rows.stones()));
        self.effort_done += effort(done);
        if let Some(forecast) = self.forecast(self.started.elapsed()) {
            progress.notice(&forecast);
        }
    }

    fn forecast(&mut self, elapsed: Duration) -> Option<String> {
        let seconds_left = elapsed.as_secs_f64() * (self.all_effort / self.effort_done - 1.0);
        (elapsed >= self.due && seconds_left >= MIN_SECONDS_LEFT).then(|| {
            self.due = elapsed + Duration::from_secs_f64(seconds_left);
            format!(
                "solving {} positions with up to {} stones in play takes roughly {} more; a \
                 --max-stones that is two lower halves that, and what is solved is kept",
                grouped(self.positions),
                self.most_stones,
                rough_duration(seconds_left)
            )
        })
    }
}

fn effort(positions: &[Unsolved]) -> f64 {
    let of_one = |it: &Unsolved| libm::pow(GROWTH_PER_STONE, it.rows.stones().into());
    positions.iter().map(of_one).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Rules};

    #[test]
    fn larger_positions_weigh_more_in_the_forecast() {
        let start = |stones| Unsolved {
            rows: Position::start(Rules::new(stones, false).unwrap()).rows(),
            played: None,
        };
        let all = [start(2), start(2), start(3)];
        let mut outlook = Outlook::new(&all);
        outlook.effort_done = effort(&all[..2]);
        assert_eq!(outlook.forecast(Duration::from_secs(1)), None);
        let forecast = outlook.forecast(Duration::from_secs(3)).unwrap();
        let expected = rough_duration(1.5 * libm::pow(GROWTH_PER_STONE, 12.0));
        assert!(forecast.contains(&format!("up to 36 stones in play takes roughly {expected}")));
        assert_eq!(outlook.forecast(Duration::from_secs(60)), None);
        assert!(outlook.forecast(Duration::from_secs(600)).is_some());
    }
}
