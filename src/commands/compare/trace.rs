//! The log-likelihood ratio as a match goes on.

use serde::Serialize;

/// A trace of this length drops every other point, and goes on at half the rate.
const MAX_POINTS: usize = 400;
/// The trace keeps six decimals.
const SCALE: f64 = 1e6;
/// The places that the gauge's mark can move by.
const GAUGE_WIDTH: usize = 12;

#[derive(Clone, Copy, Serialize)]
pub struct TracePoint {
    pub games: u64,
    pub llr: f64,
}

pub struct Trace {
    pub points: Vec<TracePoint>,
    games_per_point: u64,
}

impl Trace {
    pub fn new() -> Self {
        Self {
            points: Vec::new(),
            games_per_point: 2,
        }
    }

    pub fn is_due(&self, games: u64) -> bool {
        games.is_multiple_of(self.games_per_point)
    }

    /// To be called after each pair.
    pub fn follow(&mut self, games: u64, llr: f64, is_last: bool) {
        if self.is_due(games) || is_last {
            let llr = (llr * SCALE).round() / SCALE;
            self.points.push(TracePoint { games, llr });
        }
        if self.points.len() >= MAX_POINTS && !is_last {
            self.games_per_point *= 2;
            let games_per_point = self.games_per_point;
            self.points
                .retain(|point| point.games.is_multiple_of(games_per_point));
        }
    }
}

/// The ratio between its bounds, as `LLR +0.98: -2.94 [--------o----] +2.94`.
pub fn gauge(llr: f64, [failing, passing]: [f64; 2]) -> String {
    let share = ((llr - failing) / (passing - failing)).clamp(0.0, 1.0);
    let place = (share * GAUGE_WIDTH as f64).round() as usize;
    let left = "-".repeat(place);
    let right = "-".repeat(GAUGE_WIDTH - place);
    format!("LLR {llr:+.2}: {failing:.2} [{left}o{right}] {passing:+.2}")
}
