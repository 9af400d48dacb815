//! Is the candidate too slow? Both players are timed on the same positions, in turn.
//!
//! Two processes of one program can differ in speed, and so can two moments on one machine. So the
//! sampling unit is a round, with fresh processes and fresh positions.

use std::time::{Duration, Instant};

use crate::arena::{Arena, Setup};
use crate::error::Result;
use crate::game::Seat;
use crate::job::{Slowdown, sample};
use crate::player::{MoveChooser, Player, Question};
use crate::settings::file_names::TIMING;
use crate::stats::distribution::student_limit;
use crate::stats::sprt::Verdict;

const MIN_ROUNDS: usize = 5;
const MAX_ROUNDS: usize = 20;
/// How often the interval may miss the true ratio, at each look.
const MISS_CHANCE: f64 = 0.01;
/// An interval that ends within this factor of the limit is as sharp as a machine allows.
const MACHINE_NOISE: f64 = 1.2;

/// Lets a just-in-time compiler do its work first.
const WARM_UP: Stretch = Stretch {
    min_moves: 2,
    max_moves: 150,
    time: Duration::from_millis(100),
};
const TIMED: Stretch = Stretch {
    min_moves: 12,
    max_moves: 400,
    time: Duration::from_millis(200),
};

/// Moves go on until both players together have used the time.
struct Stretch {
    min_moves: usize,
    max_moves: usize,
    time: Duration,
}

/// `players` are the candidate and the baseline. Nothing else of ours runs meanwhile.
pub fn measure(
    players: [&Player; 2],
    limit: f64,
    setup: &Setup,
    arena: &Arena,
) -> Result<Slowdown> {
    let progress = &*arena.progress;
    progress.begin("rounds", 0, 0);
    progress.status("timing both players on the same positions");
    let wanted = WARM_UP.max_moves + TIMED.max_moves;
    let questions = sample::questions(&setup.without_openings(), 3 * wanted)?;
    let mut questions = questions.iter().cycle();
    let mut ratios = Vec::new();
    loop {
        let mut round = Round {
            players,
            setup,
            choosers: [arena.uncached_chooser(), arena.uncached_chooser()],
        };
        let ratio = round.play(&mut questions);
        ratios.push(ratio.map_err(|error| error.at("timing the players"))?);
        progress.advance(1);
        if ratios.len() < MIN_ROUNDS {
            continue;
        }
        let slowdown = of_rounds(&ratios, limit);
        if slowdown.verdict != Verdict::Undecided || ratios.len() >= MAX_ROUNDS {
            progress.status("");
            return Ok(slowdown);
        }
    }
}

struct Round<'a> {
    players: [&'a Player; 2],
    setup: &'a Setup,
    choosers: [MoveChooser; 2],
}

impl Round<'_> {
    fn play<'q>(&mut self, questions: &mut impl Iterator<Item = &'q Question>) -> Result<f64> {
        // The first answer in each seat includes the start of a process.
        for seat in Seat::BOTH {
            let first = questions.find(|question| question.position.turn() == seat);
            self.time(&WARM_UP, &mut first.into_iter())?;
        }
        self.time(&WARM_UP, questions)?;
        let [candidate, baseline] = self.time(&TIMED, questions)?;
        Ok(candidate.div_duration_f64(baseline))
    }

    fn time<'q>(
        &mut self,
        stretch: &Stretch,
        questions: &mut impl Iterator<Item = &'q Question>,
    ) -> Result<[Duration; 2]> {
        // Never zero, since one is divided by the other.
        let mut times = [Duration::from_nanos(1); 2];
        for (count, question) in (1..=stretch.max_moves).zip(questions) {
            let first = count % 2;
            for side in [first, 1 - first] {
                let started = Instant::now();
                let chooser = &mut self.choosers[side];
                chooser.choose(self.players[side], self.setup.rules, question)?;
                times[side] += started.elapsed();
            }
            if count >= stretch.min_moves && times[0] + times[1] >= stretch.time {
                break;
            }
        }
        Ok(times)
    }
}

fn of_rounds(ratios: &[f64], limit: f64) -> Slowdown {
    let rounds = ratios.len();
    let logs: Vec<f64> = ratios.iter().copied().map(libm::log).collect();
    let mean = logs.iter().sum::<f64>() / rounds as f64;
    let squares: f64 = logs.iter().map(|log| (log - mean).powi(2)).sum();
    let standard_error = (squares / (rounds * (rounds - 1)) as f64).sqrt();
    let half_width = student_limit(MISS_CHANCE, rounds as u64 - 1) * standard_error;
    let low = libm::exp(mean - half_width);
    let high = libm::exp(mean + half_width);

    let is_last_look = rounds >= MAX_ROUNDS;
    let verdict = if low > limit {
        Verdict::Fail
    } else if high <= limit || is_last_look && high <= MACHINE_NOISE * limit {
        Verdict::Pass
    } else {
        Verdict::Undecided
    };
    Slowdown {
        verdict,
        limit,
        ratio: libm::exp(mean),
        ratio_ci99: [low, high],
        rounds,
    }
}

/// What a report says of a time that did not pass, without a figure that would vary.
pub fn sentence(verdict: Option<Verdict>, candidate: &str, baseline: &str) -> Option<String> {
    match verdict? {
        Verdict::Pass => None,
        Verdict::Fail => Some(format!(
            "{candidate} is too slow: on the same positions it takes longer than max-slowdown \
             allows against {baseline}. {TIMING} has the figures."
        )),
        Verdict::Undecided => Some(format!(
            "The times of {candidate} and {baseline} are too uncertain to judge by \
             max-slowdown; repeat it on a quieter machine."
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slowdown_beyond_the_noise_fails() {
        let verdict = |ratios: &[f64], times: usize| {
            let ratios = ratios.repeat(times);
            of_rounds(&ratios, 1.5).verdict
        };
        assert_eq!(verdict(&[1.0, 1.1, 0.9, 1.05, 0.95], 1), Verdict::Pass);
        assert_eq!(verdict(&[3.0, 3.3, 2.7, 3.1, 2.9], 1), Verdict::Fail);
        // One round that the machine disturbed.
        assert_eq!(verdict(&[1.0, 1.1, 9.0, 1.0, 1.0], 1), Verdict::Undecided);
        let at_the_limit = [1.5, 1.6, 1.4, 1.55, 1.5];
        assert_eq!(verdict(&at_the_limit, 1), Verdict::Undecided);
        assert_eq!(verdict(&at_the_limit, 4), Verdict::Pass);
        assert_eq!(verdict(&[0.5, 4.0, 1.0, 3.0, 1.5], 4), Verdict::Undecided);
    }
}
