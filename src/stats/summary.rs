//! A run's tally as the figures that are reported. Field names are the keys of `summary.json`.

use hdrhistogram::Histogram;
use serde::Serialize;

use super::tally::{FirstTurn, Outcomes, SideTally};
use super::{Bin, Counts, Distinct, Estimate, Merge, MoveTally, Ratio, Tally};
use crate::game::{BySeat, MAX_STONES, Position, Seat};

const ALL_STONES: f64 = MAX_STONES as f64;
/// Caps the interval of a mean length when there are too few games to say more.
pub const LENGTH_CAP: f64 = 1000.0;

#[derive(Serialize)]
pub struct Summary {
    pub games: u64,
    pub distinct_games: u64,
    pub distinct_games_exact: bool,
    pub reproducible: bool,
    pub moves: u64,
    /// Without the openings' moves: the denominator of the rates.
    pub chosen_moves: u64,
    pub outcomes: Results,
    pub margins: Margins,
    pub extra_turns: ExtraTurns,
    pub captures: Captures,
    pub length: Length,
    pub sweep: Sweep,
    pub seats: Seats<Side>,
    pub first_turns: Vec<FirstTurnResults>,
    pub by_move: Vec<MoveNumber>,
}

#[derive(Serialize)]
pub struct Seats<T> {
    pub south: T,
    pub north: T,
}

impl<T> Seats<T> {
    pub fn from_fn(mut make: impl FnMut(Seat) -> T) -> Self {
        Self {
            south: make(Seat::South),
            north: make(Seat::North),
        }
    }

    pub fn both(&self) -> [(Seat, &T); 2] {
        [(Seat::South, &self.south), (Seat::North, &self.north)]
    }
}

#[derive(Serialize)]
pub struct Results {
    pub south_wins: u64,
    pub north_wins: u64,
    pub draws: u64,
    pub south_win_rate: Estimate,
    pub north_win_rate: Estimate,
    pub draw_rate: Estimate,
    pub south_score: Estimate,
}

#[derive(Serialize)]
pub struct Margins {
    pub mean: Estimate,
    pub histogram: Vec<Bin>,
}

#[derive(Serialize)]
pub struct ExtraTurns {
    pub count: u64,
    pub rate: Estimate,
    pub chains: Chains,
}

#[derive(Serialize)]
pub struct Chains {
    pub count: u64,
    pub mean: Estimate,
    pub max: i64,
    pub histogram: Vec<Bin>,
}

#[derive(Serialize)]
pub struct Captures {
    pub count: u64,
    pub stones: u64,
    pub rate: Estimate,
    pub mean: Estimate,
    pub histogram: Vec<Bin>,
}

#[derive(Serialize)]
pub struct Length {
    pub mean: Estimate,
    pub deviation: f64,
    pub min: u64,
    pub p5: u64,
    pub p25: u64,
    pub p50: u64,
    pub p75: u64,
    pub p90: u64,
    pub p95: u64,
    pub p99: u64,
    pub max: u64,
    pub histogram: Vec<Bin>,
}

#[derive(Serialize)]
pub struct Sweep {
    pub south_ran_out: u64,
    pub north_ran_out: u64,
    pub both_ran_out: u64,
    pub stones: u64,
    pub mean: Estimate,
    pub changed_leader: u64,
    pub changed_leader_rate: Estimate,
}

#[derive(Serialize)]
pub struct Side {
    pub player: String,
    pub score: Estimate,
    pub chosen_moves: u64,
    pub extra_turns: ExtraTurns,
    pub captures: Captures,
    pub mean_swept: Estimate,
    pub depths: Vec<Bin>,
    pub unrepeatable_games: u64,
}

#[derive(Serialize)]
pub struct FirstTurnResults {
    pub first_turn: String,
    pub start: Option<Position>,
    pub games: u64,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Serialize)]
pub struct MoveNumber {
    pub ply: usize,
    pub moves: u64,
    pub extra_turn_rate: Estimate,
    pub capture_rate: Estimate,
}

impl Summary {
    pub fn new(tally: &Tally, distinct: &Distinct, players: &BySeat<String>) -> Self {
        let games = tally.outcomes.games();
        let (mut both, outcomes) = (
            tally.sides[Seat::South].clone(),
            Results::new(&tally.outcomes),
        );
        both.merge(&tally.sides[Seat::North]);
        let margins: Vec<Bin> = tally
            .margins
            .bins()
            .map(|bin| Bin {
                value: bin.value - i64::from(MAX_STONES),
                ..bin
            })
            .collect();
        let (margin, margin_deviation) = mean_and_deviation(&margins);
        let score = BySeat([
            outcomes.south_score,
            outcomes.south_score.map(|score| 1.0 - score),
        ]);
        let [south_ran_out, north_ran_out, both_ran_out] = tally.ran_out;
        let mut first_turns: Vec<_> = tally
            .first_turns
            .iter()
            .map(|(turn, outcomes)| FirstTurnResults::new(*turn, outcomes))
            .collect();
        first_turns.sort_by(|a, b| (a.start, &a.first_turn).cmp(&(b.start, &b.first_turn)));
        Self {
            games,
            distinct_games: distinct.count().min(games),
            distinct_games_exact: distinct.is_exact(),
            reproducible: both.unrepeatable_games == 0 && both.depths.bins().next().is_none(),
            moves: tally
                .lengths
                .bins()
                .map(|bin| bin.value as u64 * bin.count)
                .sum(),
            chosen_moves: tally.behaviour.captures.y,
            outcomes,
            margins: Margins {
                mean: Estimate::student(
                    margin,
                    margin_deviation / (games.max(1) as f64).sqrt(),
                    games,
                    -ALL_STONES..=ALL_STONES,
                ),
                histogram: margins,
            },
            extra_turns: ExtraTurns::new(&tally.behaviour, &tally.chains, &both.chain_lengths),
            captures: Captures::new(&tally.behaviour, &both.capture_sizes),
            length: Length::new(tally.lengths.bins().collect()),
            sweep: Sweep {
                south_ran_out,
                north_ran_out,
                both_ran_out,
                stones: tally.swept.x,
                mean: tally.swept.estimate(0.0..=ALL_STONES),
                changed_leader: tally.changed_leader,
                changed_leader_rate: Estimate::share(tally.changed_leader, games),
            },
            seats: Seats::from_fn(|seat| {
                Side::new(&players[seat], score[seat], &tally.sides[seat])
            }),
            first_turns,
            by_move: (1..)
                .zip(&tally.by_move)
                .filter_map(|(ply, &kinds)| MoveNumber::new(ply, kinds))
                .collect(),
        }
    }
}

impl Results {
    fn new(outcomes: &Outcomes) -> Self {
        let [north_wins, draws, south_wins] = outcomes.by_half_points;
        let [north_win_rate, draw_rate, south_win_rate] = outcomes
            .by_half_points
            .map(|count| Estimate::share(count, outcomes.games()));
        Self {
            south_wins,
            north_wins,
            draws,
            south_win_rate,
            north_win_rate,
            draw_rate,
            south_score: outcomes.score(),
        }
    }
}

impl ExtraTurns {
    fn new(behaviour: &MoveTally, chains: &Ratio, lengths: &Counts) -> Self {
        let histogram = positive_bins(lengths);
        let max = histogram.last().map_or(0, |bin| bin.value);
        let chains = Chains {
            count: chains.y,
            mean: chains.estimate(0.0..=ALL_STONES),
            max,
            histogram,
        };
        Self {
            count: behaviour.extra_turns.x,
            rate: behaviour.extra_turns.rate(),
            chains,
        }
    }
}

impl Captures {
    fn new(behaviour: &MoveTally, sizes: &Counts) -> Self {
        let (count, stones) = (behaviour.captures.x, behaviour.capture_size.x);
        Self {
            count,
            stones,
            rate: behaviour.captures.rate(),
            mean: behaviour.mean_capture(),
            histogram: positive_bins(sizes),
        }
    }
}

impl Length {
    fn new(histogram: Vec<Bin>) -> Self {
        // Four significant digits hold every length exactly.
        let mut lengths =
            Histogram::<u64>::new(4).expect("four digits are within hdrhistogram's range");
        for bin in &histogram {
            lengths
                .record_n(bin.value as u64, bin.count)
                .expect("the histogram resizes itself");
        }
        let [p5, p25, p50, p75, p90, p95, p99] = [0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.99]
            .map(|quantile| lengths.value_at_quantile(quantile));
        let ((mean, deviation), games) = (mean_and_deviation(&histogram), lengths.len());
        let mean = Estimate::student(
            mean,
            deviation / (games.max(1) as f64).sqrt(),
            games,
            0.0..=LENGTH_CAP,
        );
        Self {
            mean,
            deviation,
            min: lengths.min(),
            p5,
            p25,
            p50,
            p75,
            p90,
            p95,
            p99,
            max: lengths.max(),
            histogram,
        }
    }
}

impl Side {
    fn new(player: &str, score: Estimate, tally: &SideTally) -> Self {
        Self {
            player: player.into(),
            score,
            chosen_moves: tally.behaviour.captures.y,
            extra_turns: ExtraTurns::new(&tally.behaviour, &tally.chains, &tally.chain_lengths),
            captures: Captures::new(&tally.behaviour, &tally.capture_sizes),
            mean_swept: tally.swept.estimate(0.0..=ALL_STONES),
            depths: tally.depths.bins().collect(),
            unrepeatable_games: tally.unrepeatable_games,
        }
    }
}

impl FirstTurnResults {
    fn new((start, pits): FirstTurn, outcomes: &Outcomes) -> Self {
        let pits: Vec<String> = format!("{pits:o}").chars().map(String::from).collect();
        Self {
            first_turn: pits.join("+"),
            start,
            games: outcomes.games(),
            results: Results::new(outcomes),
        }
    }
}

impl MoveNumber {
    fn new(ply: usize, [plain, extra_turns, captures]: [u64; 3]) -> Option<Self> {
        let moves = plain + extra_turns + captures;
        (moves > 0).then(|| Self {
            ply,
            moves,
            extra_turn_rate: Estimate::share(extra_turns, moves),
            capture_rate: Estimate::share(captures, moves),
        })
    }
}

fn positive_bins(counts: &Counts) -> Vec<Bin> {
    counts.bins().filter(|bin| bin.value > 0).collect()
}

/// The deviation is the sample's, with n - 1.
fn mean_and_deviation(bins: &[Bin]) -> (f64, f64) {
    let total = bins.iter().map(|bin| bin.count).sum::<u64>() as f64;
    let mean = bins
        .iter()
        .map(|bin| bin.value * bin.count as i64)
        .sum::<i64>() as f64
        / total.max(1.0);
    let squares = bins.iter().fold(0.0, |sum, bin| {
        sum + (bin.value as f64 - mean).powi(2) * bin.count as f64
    });
    (mean, (squares / (total - 1.0).max(1.0)).sqrt())
}
