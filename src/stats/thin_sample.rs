//! A wider interval for a score whose units nearly all ended alike.
//!
//! Similar players split most of their pairs. The few others decide the score, and a small match
//! may not have met any yet, so its own spread says too little.

/// From this sum of squared deviations on, the usual interval covers as it should. Fifty pairs
/// that are won or lost outright, among any number of level ones, reach it.
const ENOUGH_SQUARES: f64 = 12.5;

/// Scores between 0 and 1.
pub struct ScoreSpread {
    pub units: f64,
    pub mean: f64,
    /// The sum of the squared deviations from the mean.
    pub squares: f64,
}

impl ScoreSpread {
    pub fn is_thin(&self) -> bool {
        self.squares < ENOUGH_SQUARES
    }

    /// Wilson's interval (JASA 22, 1927), with the observed spread in place of a share's.
    pub fn wilson(&self, z: f64) -> [f64; 2] {
        let z_squared = z * z;
        let centre = (self.units * self.mean + z_squared / 2.0) / (self.units + z_squared);
        let half_width = z * (self.squares + z_squared / 4.0).sqrt() / (self.units + z_squared);
        [
            (centre - half_width).clamp(0.0, self.mean),
            (centre + half_width).clamp(self.mean, 1.0),
        ]
    }
}
