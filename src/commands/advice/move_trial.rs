//! Testing a claim about moves: its advised moves against the others of the same position.

use std::cmp::Ordering;

use super::claims::{Case, Claim, Condition, Test};
use super::finding::{Example, Finding, MIN_GAMES, MoveFigures, PARTS, Split, Verdict};
use super::solved_game::{SolvedGame, SolvedPosition};
use crate::commands::exact_values::{PitMargins, PositionValues, best_of};
use crate::error::Result;
use crate::game::{Pit, Pits};
use crate::stats::{Estimate, Original, Ratio, Repeats, StoneMean, Worth};

const CONDITIONS: usize = Condition::ALL.len();

/// The cases of one game. All are in [`PARTS`].
#[derive(Clone, Copy, Default)]
struct Sums {
    cases: u64,
    gain: i64,
}

impl Sums {
    fn add(&mut self, gain: i64) {
        self.cases += PARTS;
        self.gain += gain;
    }

    fn add_to(self, gains: &mut Gains, original: Original) {
        if self.cases > 0 {
            gains.games.add(original);
            gains.mean.add(self.gain, self.cases);
        }
    }
}

#[derive(Clone, Default)]
struct Gains {
    games: Repeats,
    mean: StoneMean,
}

impl Gains {
    fn samples(&self) -> u64 {
        self.games.worth().of(self.games.games())
    }

    fn estimate(&self) -> Estimate {
        self.mean.estimate(self.games.worth())
    }

    fn side_of(&self, bar: f64, tests: usize) -> Option<Ordering> {
        let side = self.mean.side_of(bar, tests, self.games.worth());
        side.filter(|_| self.samples() >= MIN_GAMES)
    }
}

/// The clearest case so far for the claim, or against it.
#[derive(Default)]
struct Showcase {
    stones: i32,
    margins: PitMargins,
    example: Option<Example>,
}

impl Showcase {
    fn with_lines(self, values: &PositionValues) -> Result<Option<Example>> {
        let Some(mut example) = self.example else {
            return Ok(None);
        };
        for pit in [Some(example.pit), example.other_pit].into_iter().flatten() {
            let line = values.line_after(example.position, pit, &self.margins)?;
            example.lines.push(line);
        }
        Ok(Some(example))
    }
}

pub struct MoveTrial {
    claim: Claim,
    cases: Ratio,
    optimal: Ratio,
    others_optimal: Ratio,
    better: Ratio,
    gains: Gains,
    /// For each condition, where it is not met and where it is.
    by_condition: [[Gains; 2]; CONDITIONS],
    example: Showcase,
    exception: Showcase,
}

impl MoveTrial {
    pub fn new(claim: Claim) -> Self {
        Self {
            claim,
            cases: Ratio::default(),
            optimal: Ratio::default(),
            others_optimal: Ratio::default(),
            better: Ratio::default(),
            gains: Gains::default(),
            by_condition: Default::default(),
            example: Showcase::default(),
            exception: Showcase::default(),
        }
    }

    pub fn add(&mut self, game: &SolvedGame) {
        let mut sums = Sums::default();
        let mut by_condition = [[Sums::default(); 2]; CONDITIONS];
        let mut optimal = 0;
        let mut others_optimal = 0;
        let mut better = 0;
        for solved in &game.positions {
            let Some(case) = self.claim.case(solved.position, game.game.rules()) else {
                continue;
            };
            let margins = &solved.margins;
            let gain = mean_margin(case.advised, margins) - mean_margin(case.others, margins);
            sums.add(gain);
            for (sides, condition) in by_condition.iter_mut().zip(Condition::ALL) {
                sides[usize::from(condition.is_met_in(&case))].add(gain);
            }
            optimal += optimal_share(case.advised, margins);
            others_optimal += optimal_share(case.others, margins);
            better += u64::from(best_of(margins).without(case.advised).is_empty());
            self.consider(game.number, solved, &case);
        }

        self.cases.add(sums.cases / PARTS, 1);
        if sums.cases > 0 {
            self.optimal.add(optimal, sums.cases);
            self.others_optimal.add(others_optimal, sums.cases);
            self.better.add(better, sums.cases / PARTS);
        }
        sums.add_to(&mut self.gains, game.original);
        let all_gains = self.by_condition.as_flattened_mut();
        for (sums, gains) in by_condition.as_flattened().iter().zip(all_gains) {
            sums.add_to(gains, game.original);
        }
    }

    fn consider(&mut self, game: u64, solved: &SolvedPosition, case: &Case) {
        let (advised_margin, pit) = best_among(case.advised, &solved.margins);
        let (other_margin, other_pit) = best_among(case.others, &solved.margins);
        let (showcase, better_pit) = if advised_margin > other_margin {
            (&mut self.example, pit)
        } else {
            (&mut self.exception, other_pit)
        };
        let stones = (advised_margin - other_margin).abs();
        if stones > showcase.stones && best_of(&solved.margins).contains(better_pit) {
            showcase.stones = stones;
            showcase.margins = solved.margins;
            showcase.example = Some(Example {
                game,
                ply: solved.index + 1,
                position: solved.position,
                pit,
                other_pit: Some(other_pit),
                lines: Vec::new(),
            });
        }
    }

    /// `worth` is that of all games.
    pub fn finish(self, values: &PositionValues, worth: Worth) -> Result<Finding> {
        let test = self.claim.test();
        let only_when = match test {
            Test::GainsOver(bar) => self.split(bar),
            Test::Hedged => self.split(0.0),
            _ => None,
        };
        let mut bar = None;
        let verdict = match test {
            Test::GainsOver(stones) => {
                bar = Some(stones);
                self.verdict_on_gain(stones, only_when.is_some())
            }
            Test::IsSometimesBest if self.example.example.is_some() => Verdict::Holds,
            Test::IsSometimesBest => Verdict::CannotBeTested,
            _ => Verdict::NotJudged,
        };
        let games = self.gains.games.games();
        Ok(Finding {
            verdict,
            bar,
            games,
            samples: self.gains.samples(),
            moves: (games > 0).then(|| self.figures()),
            only_when,
            example: self.example.with_lines(values)?,
            exception: self.exception.with_lines(values)?,
            ..Finding::counted(self.claim, &self.cases, worth)
        })
    }

    fn verdict_on_gain(&self, bar: f64, is_split: bool) -> Verdict {
        match self.gains.side_of(bar, 1) {
            _ if is_split => Verdict::HoldsOnlyWhen,
            Some(Ordering::Greater) => Verdict::Holds,
            Some(_) => Verdict::DoesNotHold,
            None => Verdict::CannotBeTested,
        }
    }

    fn figures(&self) -> MoveFigures {
        let worth = self.gains.games.worth();
        let is_shown = |gains: &Gains| self.claim == Claim::LoneStone && gains.samples() > 0;
        let by_lateness = self.by_condition[Condition::Late as usize].each_ref();
        let [early_gain, late_gain] = by_lateness.map(|it| is_shown(it).then(|| it.estimate()));
        MoveFigures {
            optimal_rate: self.optimal.discounted(worth).rate(),
            others_optimal_rate: self.others_optimal.discounted(worth).rate(),
            gain: self.gains.estimate(),
            better_rate: self.better.discounted(worth).rate(),
            late_gain,
            early_gain,
        }
    }

    /// Of the conditions on which the gain turns, the one that sets the most stones apart.
    fn split(&self, bar: f64) -> Option<Split> {
        let side = |gains: &Gains| gains.side_of(bar, 2 * CONDITIONS);
        let mut splits = Vec::new();
        for (condition, [unmet, met]) in Condition::ALL.into_iter().zip(&self.by_condition) {
            let (is_met, holding, failing) = match (side(met), side(unmet)) {
                (Some(Ordering::Greater), Some(Ordering::Less)) => (true, met, unmet),
                (Some(Ordering::Less), Some(Ordering::Greater)) => (false, unmet, met),
                _ => continue,
            };
            splits.push(Split {
                condition,
                is_met,
                gain: holding.estimate(),
                gain_otherwise: failing.estimate(),
            });
        }
        let gap = |split: &Split| split.gain.low - split.gain_otherwise.high;
        splits.into_iter().max_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

/// In [`PARTS`].
fn mean_margin(pits: Pits, margins: &PitMargins) -> i64 {
    let sum: i32 = pits.filter_map(|pit| margins[pit.index()]).sum();
    i64::from(sum) * (PARTS / pits.len() as u64) as i64
}

/// In [`PARTS`].
fn optimal_share(pits: Pits, margins: &PitMargins) -> u64 {
    pits.and(best_of(margins)).len() as u64 * PARTS / pits.len() as u64
}

fn best_among(pits: Pits, margins: &PitMargins) -> (i32, Pit) {
    let with_margins = pits.filter_map(|pit| Some((margins[pit.index()]?, pit)));
    with_margins.max().expect("a case has moves of both kinds")
}
