//! One level between the ends, while its fine value is being corrected.

/// A value of the fine key, and the Elo that it costs against the key's strong end.
#[derive(Clone, Copy)]
pub struct ChartedValue {
    pub value: f64,
    pub elo_lost: f64,
}

pub struct Draft {
    pub coarse: usize,
    /// At least two points, each losing more than the one before.
    curve: Vec<ChartedValue>,
    /// The Elo to give up.
    handicap: f64,
    /// The sum of the handicaps that the rounds called for, each times its weight.
    weighted_handicaps: f64,
    total_weight: f64,
}

impl Draft {
    pub fn new(coarse: usize, curve: Vec<ChartedValue>, handicap: f64) -> Self {
        Self {
            coarse,
            curve,
            handicap,
            weighted_handicaps: 0.0,
            total_weight: 0.0,
        }
    }

    /// Where the curve loses as much as the handicap.
    pub fn fine_value(&self) -> i64 {
        let [before, after] = self.segment_at_handicap();
        let share = (self.handicap - before.elo_lost) / (after.elo_lost - before.elo_lost);
        let value = before.value + (after.value - before.value) * share.clamp(0.0, 1.0);
        value.round() as i64
    }

    /// The last segment, if the curve never loses that much.
    fn segment_at_handicap(&self) -> [ChartedValue; 2] {
        let mut segments = self.curve.array_windows();
        let reaching = segments.find(|[_, after]| after.elo_lost >= self.handicap);
        let last = self.curve.last_chunk().expect("a curve has two points");
        *reaching.unwrap_or(last)
    }

    /// Takes in a round where the level was `excess_elo` too strong. The handicap becomes the
    /// weighted mean of what all rounds called for.
    pub fn correct(&mut self, excess_elo: f64, weight: f64) {
        let called_for = self.handicap + excess_elo;
        self.weighted_handicaps += weight * called_for;
        self.total_weight += weight;
        let mean = self.weighted_handicaps / self.total_weight;
        let most_charted = self.curve[self.curve.len() - 1].elo_lost;
        self.handicap = mean.clamp(0.0, most_charted);
    }
}
