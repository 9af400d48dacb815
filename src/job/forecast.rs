//! Saying early how long the work will take, and which player is the slow one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::player::{MoveTime, MoveTimes};
use crate::progress::Progress;
use crate::text::{grouped, milliseconds, rough_duration};

/// Work that is still going after this long says how long it may take.
const FORECAST_AFTER: Duration = Duration::from_secs(3);
/// Work that is nearly done needs no forecast.
const MIN_SECONDS_LEFT: f64 = 3.0;
/// Steps of these kinds take about equally long.
const EVEN_UNITS: [&str; 2] = ["games", "moves"];
/// A player is the slow one if it takes this many times as long as the next.
const SLOW_RATIO: f64 = 1.5;

/// Passes all progress on, and adds its notice.
pub struct Forecast {
    listener: Arc<dyn Progress>,
    times: Arc<MoveTimes>,
    pace: Mutex<Pace>,
}

struct Pace {
    unit: String,
    /// Zero if it is not known.
    total: u64,
    /// See [`Progress::expect`].
    usual_total: Option<u64>,
    started: Instant,
    /// Those that were done earlier, and so say nothing about the rate.
    skipped: u64,
    timed: u64,
    has_spoken: bool,
}

impl Forecast {
    pub fn new(listener: Arc<dyn Progress>, times: Arc<MoveTimes>) -> Self {
        let pace = Mutex::new(Pace::new("", 0, 0));
        Self {
            listener,
            times,
            pace,
        }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Pace {
    fn new(unit: &str, done: u64, total: u64) -> Self {
        Self {
            unit: unit.into(),
            total,
            usual_total: None,
            started: Instant::now(),
            skipped: done,
            timed: 0,
            has_spoken: false,
        }
    }

    fn forecast(&self, elapsed: Duration) -> Option<String> {
        let is_due = elapsed >= FORECAST_AFTER && self.timed > 0 && !self.has_spoken;
        if !is_due || !EVEN_UNITS.iter().any(|unit| self.unit.starts_with(unit)) {
            return None;
        }
        let done = self.skipped + self.timed;
        let seconds_per_step = elapsed.as_secs_f64() / self.timed as f64;
        let seconds_until = |total: u64| total.saturating_sub(done) as f64 * seconds_per_step;
        let usual_total = self.usual_total.filter(|&usual| usual > done);
        let seconds = seconds_until(usual_total.unwrap_or(self.total));
        if seconds < MIN_SECONDS_LEFT {
            return None;
        }
        let time = rough_duration(seconds);
        let all = format!("{} {}", grouped(self.total), self.unit);
        let at_most = rough_duration(seconds_until(self.total));
        let outlook = match usual_total {
            Some(_) if self.total == 0 => format!("this takes roughly {time} more"),
            Some(_) => format!("expect up to {time} more; the limit of {all} would take {at_most}"),
            None if self.usual_total.is_none() => format!("the {all} take about {time} more"),
            None => format!("this is a close call, and the limit of {all} would take {time} more"),
        };
        Some(format!("at this rate, {outlook}"))
    }
}

fn slow_player(slowest_first: &[MoveTime]) -> Option<String> {
    let slowest = slowest_first.first()?;
    let name = &slowest.player;
    let time = milliseconds(slowest.mean_ms);
    Some(match slowest_first.get(1) {
        Some(next) if slowest.mean_ms >= SLOW_RATIO * next.mean_ms => format!(
            "{name} is the slow one, with {time} for a move where {} needs {}",
            next.player,
            milliseconds(next.mean_ms)
        ),
        _ => format!("a move of {name} takes {time}"),
    })
}

impl Progress for Forecast {
    fn begin(&self, unit: &str, done: u64, total: u64) {
        self.listener.begin(unit, done, total);
        let mut pace = self.pace();
        // Work of no known length may go through many short tasks, under one forecast.
        let is_within_longer_work = pace.usual_total.is_some() && pace.total == 0;
        if !is_within_longer_work {
            *pace = Pace::new(unit, done, total);
        }
    }

    fn expect(&self, usual_total: u64) {
        self.pace().usual_total = Some(usual_total);
    }

    fn advance(&self, steps: u64) {
        self.listener.advance(steps);
        let mut pace = self.pace();
        pace.timed += steps;
        let Some(mut notice) = pace.forecast(pace.started.elapsed()) else {
            return;
        };
        pace.has_spoken = true;
        if let Some(slow_player) = slow_player(&self.times.slowest_first()) {
            notice = format!("{notice}; {slow_player}");
        }
        self.listener.notice(&notice);
    }

    fn skip(&self, steps: u64) {
        self.listener.skip(steps);
        self.pace().skipped += steps;
    }

    fn status(&self, text: &str) {
        self.listener.status(text);
    }

    fn notice(&self, text: &str) {
        self.listener.notice(text);
    }

    fn warn(&self, text: &str) {
        self.listener.warn(text);
    }

    fn folder_opened(&self) {
        self.listener.folder_opened();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forecast_goes_by_the_rate_of_new_work() {
        let after = Duration::from_secs;
        let mut pace = Pace::new("games", 400, 1000);
        pace.timed = 40;
        assert_eq!(pace.forecast(after(1)), None);
        let fixed = pace.forecast(after(4)).unwrap();
        assert_eq!(fixed, "at this rate, the 1,000 games take about 56 s more");

        pace.usual_total = Some(640);
        let open = pace.forecast(after(4)).unwrap();
        assert!(open.contains("20 s more; the limit of 1,000 games would take 56 s"));

        pace.usual_total = Some(450);
        assert_eq!(pace.forecast(after(4)), None);
    }

    #[test]
    fn only_a_clearly_slower_player_is_the_slow_one() {
        let said = |fast_ms| {
            let times = MoveTimes::default();
            times.record(&"easy".parse().unwrap(), Duration::from_millis(fast_ms));
            times.record(&"hard".parse().unwrap(), Duration::from_millis(20));
            slow_player(&times.slowest_first()).unwrap()
        };
        assert!(said(2).starts_with("hard is the slow one, with 20 ms"));
        assert_eq!(said(19), "a move of hard takes 20 ms");
    }
}
