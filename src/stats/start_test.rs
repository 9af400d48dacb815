//! The test of one seat from the start position, where a candidate and a baseline each meet the
//! same opponent on the same streams.
//!
//! It weighs evidence by betting: a gambler stakes a share of their
//! wealth on each stream, at odds that are fair if the hypothesis holds. By Ville's inequality they
//! then ever multiply it by 1/p with a chance of at most p, however often we look.

use super::elo::{Pentanomial, elo_of, score_of};
use super::outcomes::{Outcomes, WIN};
use super::sprt::{Claim, ErrorRates, Verdict};
use super::{Estimate, Worth};

/// The shares of the wealth that are staked. The gambler splits it evenly among them.
const STAKES: [f64; 6] = [0.03, 0.06, 0.125, 0.25, 0.5, 0.9];
/// Each seat may fail an equal player this share as often as the match may.
const SHARE_OF_FALSE_FAILURES: f64 = 0.1;
/// A seat passes once it rules out a loss of this many margins.
const MARGINS_TO_RULE_OUT: f64 = 3.0;
/// The same where the match saw nothing of the change, so that the seat is its only test.
const MARGINS_IF_HIDDEN: f64 = 2.0;
/// Such a seat may pass that loss this share as often as the match may pass one margin.
const SHARE_OF_HIDDEN_FALSE_PASSES: f64 = 0.2;
/// Beyond this score, a few games are many Elo. A margin is then worth what it is worth here.
const LOPSIDED_SCORE: f64 = 0.9;
/// The usual streams of a seat, for each pair of the match.
const STREAMS_PER_PAIR: f64 = 0.75;
/// However short the match, fewer streams of players that differ could hide a gross loss.
const MIN_DIFFERING_STREAMS: u64 = 150;
/// A baseline that scores less has too little to lose.
const LEAST_TELLING_SCORE: f64 = 0.05;

/// Both players' games on each stream.
#[derive(Clone, Default)]
pub struct PairedGames {
    pub candidate: Outcomes,
    pub baseline: Outcomes,
    /// Streams on which their games have different moves.
    pub differing: u64,
    /// Streams by the candidate's half points less the baseline's, from -2 to 2.
    by_change: [u64; 5],
}

impl PairedGames {
    /// Takes each player's half points.
    pub fn add(&mut self, candidate: u8, baseline: u8, moves_differ: bool) {
        self.candidate.add(candidate);
        self.baseline.add(baseline);
        self.differing += u64::from(moves_differ);
        self.by_change[usize::from(WIN + candidate - baseline)] += 1;
    }

    pub fn streams(&self) -> u64 {
        self.candidate.games()
    }

    /// The candidate's, then the baseline's.
    pub fn scores(&self) -> [Estimate; 2] {
        let score = |side: &Outcomes| side.score.discounted(Worth::FULL).score();
        [score(&self.candidate), score(&self.baseline)]
    }

    /// The candidate's score less the baseline's.
    pub fn change(&self) -> Estimate {
        let as_pairs = Pentanomial::new(self.by_change).score();
        as_pairs.map(|score| 2.0 * score - 1.0)
    }

    fn swapped(&self) -> Self {
        let mut by_change = self.by_change;
        by_change.reverse();
        Self {
            candidate: self.baseline.clone(),
            baseline: self.candidate.clone(),
            differing: self.differing,
            by_change,
        }
    }

    /// The score that the baseline would lose with this much Elo.
    fn score_lost_with(&self, elo: f64) -> f64 {
        let score = self.baseline.score.value();
        let score = score.clamp(1.0 - LOPSIDED_SCORE, LOPSIDED_SCORE);
        score - score_of(elo_of(score) - elo)
    }

    /// The gambler's wealth if each stream pays `gain` for each unit staked, by its change.
    fn wealth(&self, gain: impl Fn(f64) -> f64) -> f64 {
        let mut sum = 0.0;
        for stake in STAKES {
            let mut log_wealth = 0.0;
            for (change, streams) in [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(self.by_change) {
                log_wealth += streams as f64 * libm::log1p(stake * gain(change));
            }
            sum += libm::exp(log_wealth);
        }
        sum / STAKES.len() as f64
    }

    fn has_lost_more_than(&self, elo: f64) -> bool {
        let loss = self.baseline.score.value() - self.candidate.score.value();
        loss > self.score_lost_with(elo)
    }

    fn evidence_of_loss(&self) -> f64 {
        self.wealth(|change| -change)
    }

    fn evidence_against_loss_of(&self, elo: f64) -> f64 {
        let loss = self.score_lost_with(elo);
        self.wealth(|change| (change + loss) / (1.0 - loss))
    }
}

#[derive(Clone, Copy)]
pub struct StartTest {
    pub claim: Claim,
    pub margin: f64,
    pub rates: ErrorRates,
    pub match_pairs: u64,
    pub differing_match_pairs: u64,
}

impl StartTest {
    /// The players under test make half the moves of these games, so both seats together then
    /// cost less than the match.
    pub fn usual_streams(&self) -> u64 {
        (STREAMS_PER_PAIR * self.match_pairs as f64).ceil() as u64
    }

    /// To be called after each stream, until it is not undecided.
    pub fn judge(&self, games: &PairedGames) -> Verdict {
        let verdict = self.judge_loss(games);
        if self.claim != Claim::Same {
            return verdict;
        }
        Verdict::of_all([verdict, self.judge_loss(&games.swapped())])
    }

    fn judge_loss(&self, games: &PairedGames) -> Verdict {
        let looks_lost = games.has_lost_more_than(self.margin);
        let false_failure = SHARE_OF_FALSE_FAILURES * self.rates.false_failure;
        if looks_lost && games.evidence_of_loss() * false_failure >= 1.0 {
            return Verdict::Fail;
        }
        let rules_out = |margins: f64, false_pass: f64| {
            games.evidence_against_loss_of(margins * self.margin) * false_pass >= 1.0
        };
        let passes = if self.is_hidden_from_match(games) {
            let false_pass = SHARE_OF_HIDDEN_FALSE_PASSES * self.rates.false_pass;
            rules_out(MARGINS_IF_HIDDEN, false_pass)
        } else {
            let last_usual = match games.differing {
                0 => self.usual_streams(),
                _ => self.usual_streams().max(MIN_DIFFERING_STREAMS),
            };
            let is_unremarkable = games.streams() == last_usual && !looks_lost;
            is_unremarkable || rules_out(MARGINS_TO_RULE_OUT, self.rates.false_pass)
        };
        if passes {
            Verdict::Pass
        } else {
            Verdict::Undecided
        }
    }

    /// Whether a pass would rest on an opponent that both players nearly always lose to.
    pub fn is_blind(&self, games: &PairedGames) -> bool {
        let is_hopeless = |side: &Outcomes| side.score.value() < LEAST_TELLING_SCORE;
        let both_lose = is_hopeless(&games.baseline) && is_hopeless(&games.candidate);
        both_lose && self.is_hidden_from_match(games)
    }

    /// Whether the players part here more often than in the match, which then cannot speak for
    /// these games. An ordinary change does the opposite, since a pair has twice their moves.
    fn is_hidden_from_match(&self, games: &PairedGames) -> bool {
        let in_match = self.differing_match_pairs as f64 / self.match_pairs as f64;
        games.differing > 0 && Estimate::share(games.differing, games.streams()).low > in_match
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::sprt::Sprt;
    use crate::testing::Dice;

    const MATCHES: u32 = 1000;
    const MARGIN: f64 = 20.0;
    /// Medium's, as North against the usual opponent.
    const BASELINE_SCORE: f64 = 0.76;

    /// A made-up candidate. Where its games differ from the baseline's, they are independent.
    struct Candidate {
        differing_in_match: f64,
        match_elo: f64,
        /// As South and as North.
        differing_from_start: [f64; 2],
        start_elo: [f64; 2],
    }

    impl Candidate {
        fn changed_everywhere(match_elo: f64, north_elo: f64) -> Self {
            Self {
                differing_in_match: 1.0,
                match_elo,
                differing_from_start: [1.0; 2],
                start_elo: [match_elo, north_elo],
            }
        }

        fn with_another_first_reply(north_elo: f64) -> Self {
            Self {
                differing_in_match: 0.0,
                match_elo: 0.0,
                differing_from_start: [0.0, 1.0],
                start_elo: [0.0, north_elo],
            }
        }

        fn play_match(&self, dice: &mut Dice) -> (Verdict, StartTest) {
            let mut sprt = Sprt::new(Claim::NotWeaker, MARGIN, ErrorRates::USUAL);
            let mut pairs = Pentanomial::default();
            let mut test = StartTest {
                claim: Claim::NotWeaker,
                margin: MARGIN,
                rates: ErrorRates::USUAL,
                match_pairs: 0,
                differing_match_pairs: 0,
            };
            loop {
                let mut half_points = WIN;
                if dice.unit() < self.differing_in_match {
                    let score = score_of(self.match_elo);
                    let tilt = 0.8 * (dice.unit() - 0.5);
                    half_points = dice.half_points(score + tilt) + dice.half_points(score - tilt);
                    test.differing_match_pairs += 1;
                }
                pairs.counts[usize::from(half_points)] += 1;
                test.match_pairs += 1;
                let verdict = sprt.update(pairs);
                if verdict != Verdict::Undecided {
                    return (verdict, test);
                }
            }
        }

        fn play_seat(&self, seat: usize, test: StartTest, dice: &mut Dice) -> (Verdict, u64) {
            let score = score_of(elo_of(BASELINE_SCORE) + self.start_elo[seat]);
            let mut games = PairedGames::default();
            loop {
                let baseline = dice.half_points(BASELINE_SCORE);
                if dice.unit() < self.differing_from_start[seat] {
                    games.add(dice.half_points(score), baseline, true);
                } else {
                    games.add(baseline, baseline, false);
                }
                let verdict = test.judge(&games);
                if verdict != Verdict::Undecided {
                    return (verdict, games.streams());
                }
            }
        }

        /// How often the whole verdict fails it, and its moves over those of the match alone.
        fn simulate(&self) -> (f64, f64) {
            let mut dice = Dice::new(1);
            let mut failures = 0;
            let mut pairs = 0;
            let mut streams = 0;
            for _ in 0..MATCHES {
                let (mut verdict, test) = self.play_match(&mut dice);
                pairs += test.match_pairs;
                if verdict == Verdict::Pass {
                    for seat in 0..2 {
                        let (of_seat, played) = self.play_seat(seat, test, &mut dice);
                        verdict = Verdict::of_all([verdict, of_seat]);
                        streams += played;
                    }
                }
                failures += u32::from(verdict == Verdict::Fail);
            }
            // A stream of one seat has half as many moves of the two as a pair.
            let cost = 1.0 + streams as f64 / 2.0 / pairs as f64;
            let failure_rate = f64::from(failures) / f64::from(MATCHES);
            println!("{failure_rate:.3} fail, at {cost:.2} times the cost");
            (failure_rate, cost)
        }
    }

    #[test]
    #[ignore = "simulates thousands of comparisons"]
    fn an_equal_player_seldom_fails_and_costs_less_than_twice_the_match() {
        let (failure_rate, cost) = Candidate::changed_everywhere(0.0, 0.0).simulate();
        assert!((0.03..=0.06).contains(&failure_rate));
        assert!(cost < 2.0);
    }

    #[test]
    #[ignore = "simulates thousands of comparisons"]
    fn a_player_that_is_a_margin_weaker_fails() {
        let (failure_rate, _) = Candidate::changed_everywhere(-MARGIN, -MARGIN).simulate();
        assert!(failure_rate >= 0.935);
    }

    #[test]
    #[ignore = "simulates thousands of comparisons"]
    fn a_first_reply_fails_by_what_it_loses() {
        let failure_rate = |elo| Candidate::with_another_first_reply(elo).simulate().0;
        assert!(failure_rate(0.0) <= 0.01);
        assert!(failure_rate(-2.0 * MARGIN) >= 0.98);
        assert!(failure_rate(-4.0 * MARGIN) >= 0.995);
    }

    #[test]
    #[ignore = "simulates thousands of comparisons"]
    fn among_other_changes_a_loss_of_three_margins_in_one_seat_is_found() {
        let failure_rate = |elo| Candidate::changed_everywhere(0.0, elo).simulate().0;
        assert!(failure_rate(-2.0 * MARGIN) >= 0.4);
        assert!(failure_rate(-3.0 * MARGIN) >= 0.8);
        assert!(failure_rate(-4.0 * MARGIN) >= 0.9);
    }

    #[test]
    fn a_gain_fails_only_the_claim_of_the_same_strength() {
        let mut games = PairedGames::default();
        for stream in 0..60 {
            games.add(WIN, if stream % 2 == 0 { WIN } else { 0 }, true);
        }
        let verdict = |claim| {
            let test = StartTest {
                claim,
                margin: MARGIN,
                rates: ErrorRates::USUAL,
                match_pairs: 50,
                differing_match_pairs: 0,
            };
            test.judge(&games)
        };
        assert_eq!(verdict(Claim::NotWeaker), Verdict::Pass);
        assert_eq!(verdict(Claim::Same), Verdict::Fail);
    }
}
