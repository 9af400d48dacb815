//! Climbing a noisy hill by duels: simultaneous perturbation (Spall, 1992), with the mean of the
//! later places as the answer (Polyak and Juditsky, 1992).
//!
//! Each coordinate runs from 0 to 1. A step is measured in standard errors of its round, so no
//! gain depends on how steep the hill is.

/// How far the two sides of a duel are from the centre, in the first round and in the last.
const REACH: [f64; 2] = [0.2, 0.1];
/// The first step, for each standard error.
const FIRST_STEP: f64 = 0.024;
/// After this many rounds, steps begin to shrink with the root of the rounds.
const BOLD_ROUNDS: f64 = 25.0;
/// The later share of the rounds whose centres make the answer.
const AVERAGED_SHARE: f64 = 0.5;
/// Keeps a round in which nearly all duels were level from making a full step.
const LEAST_SQUARES: f64 = 4.0;

/// One duel's direction: a bit for each coordinate, set where the first side is the higher.
pub type Signs = u64;

pub struct Spsa {
    /// The start, and the centre after each round.
    pub path: Vec<Vec<f64>>,
    /// For each coordinate. Where it has only a few values, the sides must not get the same.
    least_reach: Vec<f64>,
    rounds: usize,
}

impl Spsa {
    pub fn new(start: Vec<f64>, least_reach: Vec<f64>, rounds: usize) -> Self {
        Self {
            path: vec![start],
            least_reach,
            rounds,
        }
    }

    fn round(&self) -> f64 {
        (self.path.len() - 1) as f64
    }

    pub fn centre(&self) -> &[f64] {
        self.path.last().expect("there is a start")
    }

    pub fn sides(&self, signs: Signs) -> [Vec<f64>; 2] {
        let [first, last] = REACH;
        let reach = first + (last - first) * self.round() / self.rounds as f64;
        [1.0, -1.0].map(|side| {
            let coordinates = self.centre().iter().zip(&self.least_reach).enumerate();
            let moved = coordinates.map(|(index, (centre, least))| {
                centre + side * sign(signs, index) * reach.max(*least)
            });
            moved.map(|place| place.clamp(0.0, 1.0)).collect()
        })
    }

    /// Takes a round's duels, each with the first side's lead in half points.
    pub fn step(&mut self, duels: &[(Signs, i8)]) {
        let squares: f64 = duels.iter().map(|&(_, lead)| f64::from(lead).powi(2)).sum();
        let standard_error = squares.max(LEAST_SQUARES).sqrt();
        let step = FIRST_STEP / (1.0 + self.round() / BOLD_ROUNDS).sqrt();
        let mut centre = self.centre().to_vec();
        for (index, place) in centre.iter_mut().enumerate() {
            let leads = duels
                .iter()
                .map(|&(signs, lead)| sign(signs, index) * f64::from(lead));
            *place = (*place + step * leads.sum::<f64>() / standard_error).clamp(0.0, 1.0);
        }
        self.path.push(centre);
    }

    pub fn answer(&self) -> Vec<f64> {
        let averaged = (self.path.len() as f64 * AVERAGED_SHARE).ceil() as usize;
        let later = &self.path[self.path.len() - averaged..];
        let mean = |index: usize| {
            let sum: f64 = later.iter().map(|centre| centre[index]).sum();
            sum / averaged as f64
        };
        (0..self.centre().len()).map(mean).collect()
    }
}

fn sign(signs: Signs, index: usize) -> f64 {
    if signs >> index & 1 == 1 { 1.0 } else { -1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::elo::score_of;
    use crate::testing::Dice;

    const ROUNDS: usize = 200;
    const DUELS: usize = 50;

    /// From 20,000 games between made-up players, of whom `elo` gives the strength.
    fn climb(start: Vec<f64>, least_reach: f64, elo: impl Fn(&[f64]) -> f64) -> Vec<f64> {
        let mut dice = Dice::new(1);
        let reaches = vec![least_reach; start.len()];
        let mut spsa = Spsa::new(start, reaches, ROUNDS);
        for _ in 0..ROUNDS {
            let mut duel = |_| {
                let signs = (dice.unit() * f64::from(u32::MAX)) as Signs;
                let [first, second] = spsa.sides(signs);
                let score = score_of(elo(&first) - elo(&second));
                (
                    signs,
                    (dice.half_points(score) + dice.half_points(score)) as i8 - 2,
                )
            };
            let duels: Vec<_> = (0..DUELS).map(&mut duel).collect();
            spsa.step(&duels);
        }
        spsa.answer()
    }

    /// With its top of 0 at 0.7 in every coordinate.
    fn hill(place: &[f64], steepness: impl Fn(usize) -> f64) -> f64 {
        let loss = |(index, place): (usize, &f64)| steepness(index) * (place - 0.7).powi(2);
        -place.iter().enumerate().map(loss).sum::<f64>()
    }

    #[test]
    fn it_nears_the_top_of_gentle_and_of_steep_hills() {
        for (steepness, most_lost) in [(30.0, 15.0), (300.0, 5.0), (10_000.0, 5.0)] {
            let elo = |place: &[f64]| hill(place, |_| steepness);
            let found = elo(&climb(vec![0.2; 9], 0.0, elo));
            assert!(found > -most_lost, "{found} on {steepness}");
        }
    }

    #[test]
    fn it_follows_a_narrow_ridge_and_is_not_held_up_by_keys_that_do_nothing() {
        let elo = |place: &[f64]| {
            let off_the_ridge = place[0] - place[1];
            hill(place, |index| if index < 2 { 200.0 } else { 0.0 })
                - 2000.0 * off_the_ridge.powi(2)
        };
        let found = elo(&climb(vec![0.1; 12], 0.0, elo));
        assert!(found > -5.0, "{found}");
    }

    #[test]
    fn it_finds_an_end_and_the_best_of_a_few_values() {
        let fourth = |place: f64| (4.0 * place).round();
        let elo = |place: &[f64]| 100.0 * place[0] - 30.0 * (fourth(place[1]) - 3.0).powi(2);
        let found = climb(vec![0.0, 0.0], 0.125, elo);
        assert!(found[0] > 0.95 && fourth(found[1]) == 3.0, "{found:?}");
    }
}
