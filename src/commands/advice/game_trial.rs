//! Testing a claim about games: how often things are as it says.

use super::claims::{Claim, Test};
use super::finding::{Example, Finding, MIN_GAMES, PARTS, Shares, Verdict};
use super::observations::{Observed, Sighting};
use super::solved_game::SolvedGame;
use crate::commands::exact_values::PositionValues;
use crate::game::GradedGame;
use crate::stats::{Estimate, Ratio, Repeats, Worth};

pub struct GameTrial {
    claim: Claim,
    cases: Ratio,
    share: Ratio,
    reference: Ratio,
    /// Among the games with a case.
    repeats: Repeats,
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
            repeats: Repeats::default(),
            example: None,
            exception: None,
        }
    }

    pub fn add(&mut self, game: &SolvedGame, Observed(cases): Observed) {
        self.cases.add(cases.len() as u64, 1);
        if !cases.is_empty() {
            let as_claimed = cases.iter().filter(|case| case.is_as_claimed).count();
            self.share.add(as_claimed as u64, cases.len() as u64);
            let references = cases.iter().filter_map(|case| case.by_chance).sum();
            self.repeats.add(game.original);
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

    /// `worth` is that of all games.
    pub fn finish(mut self, values: &PositionValues, max_stones: u8, worth: Worth) -> Finding {
        for example in self.example.iter_mut().chain(&mut self.exception) {
            for line in &mut example.lines {
                *line = values.graded(line.game.clone(), max_stones);
            }
        }
        let own_worth = self.repeats.worth();
        let test = self.claim.test();
        let by_chance = self.reference.discounted(own_worth).rate();
        let shares = Shares {
            share: self.share.discounted(own_worth).rate(),
            reference_share: (test == Test::BeatsChance).then_some(by_chance),
        };
        let games = self.share.units;
        let samples = own_worth.of(games);
        let verdict = match test {
            Test::Unquantified => Verdict::NotJudged,
            Test::HasNoException if self.exception.is_some() => Verdict::DoesNotHold,
            _ if samples < MIN_GAMES => Verdict::CannotBeTested,
            Test::HasNoException => Verdict::Holds,
            _ => against_chance(shares.share, by_chance),
        };
        Finding {
            verdict,
            samples,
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
fn against_chance(share: Estimate, reference: Estimate) -> Verdict {
    let excess = share.value - reference.value;
    let least = excess - libm::hypot(share.value - share.low, reference.high - reference.value);
    let most = excess + libm::hypot(share.high - share.value, reference.value - reference.low);
    if least > 0.0 {
        Verdict::Holds
    } else if most < 0.0 {
        Verdict::DoesNotHold
    } else {
        Verdict::CannotBeTested
    }
}
