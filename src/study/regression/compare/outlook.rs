//! Telling the user how a match is going, and how long it may take.

use std::time::{Duration, Instant};

use super::judge::Judge;
use crate::progress::Progress;
use crate::settings::commands::compare::CompareTask;
use crate::stats::elo::score_of;
use crate::stats::sprt::LLR_BOUND;
use crate::text::{grouped, rough_duration};

/// A match that is still going after this long says how long it may take.
const FORECAST_AFTER: Duration = Duration::from_secs(3);
/// The variance of a pair's score in a usual match.
const USUAL_VARIANCE: f64 = 0.06;
/// The dashes on each side of the gauge's mark when the ratio is 0.
const GAUGE_HALF_WIDTH: usize = 6;

pub struct Outlook<'a> {
    task: &'a CompareTask,
    progress: &'a dyn Progress,
    started: Instant,
    pairs_at_start: u64,
    pairs_shown: u64,
    has_forecast: bool,
}

impl<'a> Outlook<'a> {
    pub fn begin(task: &'a CompareTask, pairs_done: u64, progress: &'a dyn Progress) -> Self {
        progress.begin("games", 2 * pairs_done, 2 * task.max_pairs);
        Self {
            task,
            progress,
            started: Instant::now(),
            pairs_at_start: pairs_done,
            pairs_shown: pairs_done,
            has_forecast: false,
        }
    }

    pub fn update(&mut self, judge: &Judge) {
        self.progress
            .advance(2 * (judge.pairs() - self.pairs_shown));
        self.pairs_shown = judge.pairs();
        self.progress.status(&gauge(judge.llr()));
        if !self.has_forecast && !judge.is_done() {
            self.forecast_if_due();
        }
    }

    fn forecast_if_due(&mut self) {
        let elapsed = self.started.elapsed();
        let pairs_played = self.pairs_shown - self.pairs_at_start;
        if elapsed >= FORECAST_AFTER && pairs_played > 0 {
            let seconds_per_pair = elapsed.as_secs_f64() / pairs_played as f64;
            self.progress.notice(&forecast(self.task, seconds_per_pair));
            self.has_forecast = true;
        }
    }
}

/// The log-likelihood ratio between its bounds, as `LLR +0.98: -2.94 [--------o----] +2.94`.
fn gauge(llr: f64) -> String {
    let half_width = GAUGE_HALF_WIDTH as f64;
    let share_of_bound = (llr / LLR_BOUND).clamp(-1.0, 1.0);
    let place = (share_of_bound * half_width + half_width).round() as usize;
    let left = "-".repeat(place);
    let right = "-".repeat(2 * GAUGE_HALF_WIDTH - place);
    let lower_bound = -LLR_BOUND;
    format!("LLR {llr:+.2}: {lower_bound:.2} [{left}o{right}] {LLR_BOUND:+.2}")
}

fn forecast(task: &CompareTask, seconds_per_pair: f64) -> String {
    let max_pairs = task.max_pairs as f64;
    let at_most = format!(
        "{} games would take about {}",
        grouped(2 * task.max_pairs),
        rough_duration(seconds_per_pair * max_pairs)
    );
    if task.fixed {
        return format!("at this rate, all {at_most}");
    }
    // Wald's expected length midway between the hypotheses.
    let gap = score_of(task.margin) - 0.5;
    let close_call_pairs = (USUAL_VARIANCE * (LLR_BOUND / gap).powi(2)).min(max_pairs);
    format!(
        "at this rate, a close call takes about {}, and the limit of {at_most}",
        rough_duration(seconds_per_pair * close_call_pairs)
    )
}
