//! Testing a claim about games: how often things are as it says, against a reference.

use super::claims::Claim;
use super::finding::{Example, Finding, MIN_GAMES, PARTS, Shares, Verdict};
use super::observations::{Observed, Sighting};
use super::solved_game::SolvedGame;
use crate::game::GradedGame;
use crate::stats::{Ratio, Worth};
use crate::study::analysis::values::PositionValues;

pub struct GameTrial {
    claim: Claim,
    cases: Ratio,
    share: Ratio,
    reference: Ratio,
    example: Option<Example>,
    exception: Option<Example>,
}

impl GameTrial {
    pub fn new(claim: Claim) -> Self {
        Self {
            claim,
            cases: Ratio::default(),
            share: Ratio::default(),
            reference: Ratio::default(),
            example: None,
            exception: None,
        }
    }

    pub fn add(&mut self, game: &SolvedGame, Observed(cases): Observed) {
        self.cases.add(cases.len() as u64, 1);
        if !cases.is_empty() {
            let as_claimed = cases.iter().filter(|case| case.is_as_claimed).count();
            self.share.add(as_claimed as u64, cases.len() as u64);
            let references = cases.iter().map(|case| case.reference).sum();
            self.reference.add(references, PARTS * cases.len() as u64);
        }
        for case in cases {
            let first = if case.is_as_claimed {
                &mut self.example
            } else {
                &mut self.exception
            };
            first.get_or_insert_with(|| example(game, &case));
        }
    }

    pub fn finish(mut self, values: &PositionValues, max_stones: u8, worth: Worth) -> Finding {
        for example in self.example.iter_mut().chain(&mut self.exception) {
            for line in &mut example.lines {
                *line = values.graded(line.game.clone(), max_stones);
            }
        }
        let shares = Shares {
            share: self.share.discounted(worth).rate(),
            reference_share: self.reference.discounted(worth).rate(),
        };
        let games = self.share.units;
        Finding {
            verdict: verdict(&shares, worth.of(games)),
            samples: worth.of(games),
            games,
            shares: (games > 0).then_some(shares),
            example: self.example,
            exception: self.exception,
            ..Finding::counted(self.claim, &self.cases, worth)
        }
    }
}

fn example(game: &SolvedGame, case: &Sighting) -> Example {
    Example {
        game: game.number,
        ply: case.index + 1,
        position: game.game.before(case.index),
        pit: case.pit,
        other_pit: None,
        lines: vec![GradedGame::ungraded(game.game.clone())],
    }
}

/// The interval of the difference is made from the two shares' own (Newcombe, 1998).
fn verdict(shares: &Shares, samples: u64) -> Verdict {
    let share = shares.share;
    let reference = shares.reference_share;
    let excess = share.value - reference.value;
    let least = excess - libm::hypot(share.value - share.low, reference.high - reference.value);
    let most = excess + libm::hypot(share.high - share.value, reference.value - reference.low);
    if samples < MIN_GAMES {
        Verdict::CannotBeTested
    } else if least > 0.0 {
        Verdict::Holds
    } else if most < 0.0 {
        Verdict::DoesNotHold
    } else {
        Verdict::CannotBeTested
    }
}
