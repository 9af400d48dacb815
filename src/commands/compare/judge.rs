//! Deciding when a match ends, and with what verdict.

use super::comparison::{Comparison, Contestant};
use super::settings::CompareCommand;
use super::trace::{Trace, gauge};
use super::worse_pairs::{Shortlist, WorsePair};
use crate::arena::{OpeningCensus, WatchedOpenings};
use crate::commands::choices::MANY_CHOICES;
use crate::game::Seat;
use crate::job::journal::{LoggedGame, Referee, seated_pair};
use crate::stats::elo::{HALF_POINTS_PER_PAIR, Pentanomial};
use crate::stats::sprt::{Claim, Sprt, Verdict};
use crate::stats::{Contest, Evidence, has_noise};

const LISTED_LOSSES: usize = 5;
const LISTED_PAIRS: usize = 6;
/// Fewer pairs do not show that the players are identical, however many choices they hold.
const MIN_IDENTICAL_PAIRS: u64 = 10;
/// Once its pairs are worth less than this, a test has little to gain from more of them.
const LEAST_USEFUL_WORTH: f64 = 0.5;

pub struct Judge<'a> {
    command: &'a CompareCommand,
    contest: Contest,
    census: OpeningCensus<'a>,
    watched: WatchedOpenings,
    /// In the first game of each pair, until they are many.
    real_choices: u64,
    sprt: Sprt,
    /// The same test with every pair counted in full. A hopeless match ends when that decides.
    undiscounted: Sprt,
    verdict: Verdict,
    has_given_up: bool,
    lost_games: Vec<u64>,
    worse_pairs: Shortlist,
    trace: Trace,
}

impl<'a> Judge<'a> {
    pub fn new(command: &'a CompareCommand) -> Self {
        let sprt = Sprt::new(command.claim, command.margin, command.rates);
        Self {
            command,
            contest: Contest::default(),
            census: OpeningCensus::new(&command.setup),
            watched: WatchedOpenings::new(&command.setup, command.players()),
            real_choices: 0,
            undiscounted: sprt.clone(),
            sprt,
            verdict: Verdict::Undecided,
            has_given_up: false,
            lost_games: Vec::new(),
            // Where games part late, little else can explain their results.
            worse_pairs: Shortlist::new(LISTED_PAIRS, |pair| pair.stones_in_play().into()),
            trace: Trace::new(),
        }
    }

    fn pair_count(&self) -> u64 {
        self.contest.score.units
    }

    fn evidence(&self) -> Evidence {
        let has_noise = has_noise(self.command.players(), &self.contest);
        self.census.evidence(self.pair_count(), has_noise)
    }

    fn discounted_pairs(&self, evidence: Evidence) -> Pentanomial {
        Pentanomial {
            counts: self.contest.pairs,
            worth: evidence.worth,
        }
    }

    fn note_losses(&mut self, games: &[LoggedGame]) {
        for (game, seat) in games.iter().zip(Seat::BOTH) {
            let is_lost = game.counts.half_points[seat] == 0;
            if is_lost && self.lost_games.len() < LISTED_LOSSES {
                self.lost_games.push(game.number);
            }
        }
    }

    fn update_verdict(&mut self) {
        let evidence = self.evidence();
        let is_fixed = self.command.fixed;
        let always_agree = self.always_agree(evidence);
        let judge = |sprt: &mut Sprt, pairs| {
            if is_fixed {
                sprt.judge_by_interval(pairs, always_agree)
            } else {
                sprt.update(pairs)
            }
        };
        let at_face_value = Pentanomial::new(self.contest.pairs);
        let counted = if evidence.replayed {
            self.discounted_pairs(evidence)
        } else {
            at_face_value
        };
        let verdict = judge(&mut self.sprt, counted);
        if is_fixed && !self.is_done() {
            return;
        }
        if evidence.shortfall.is_none() || self.shows_difference(verdict, evidence) {
            self.verdict = verdict;
        }
        if evidence.shortfall.is_some() || evidence.worth.0 < LEAST_USEFUL_WORTH {
            self.has_given_up = judge(&mut self.undiscounted, at_face_value) != Verdict::Undecided;
        }
    }

    /// Idle games pull a score towards one half, so they cannot feign a difference.
    fn shows_difference(&self, verdict: Verdict, evidence: Evidence) -> bool {
        verdict == Verdict::Fail && self.command.claim != Claim::Stronger && !evidence.replayed
    }

    fn always_agree(&self, evidence: Evidence) -> bool {
        let has_seen_enough = if self.command.has_one_player() {
            self.pair_count() >= MIN_IDENTICAL_PAIRS
        } else {
            evidence.samples >= MIN_IDENTICAL_PAIRS && self.real_choices >= MANY_CHOICES
        };
        self.contest.differing_pairs == 0 && evidence.shortfall.is_none() && has_seen_enough
    }

    /// The comparison as the match alone has it.
    pub fn finish(self) -> Comparison {
        let contest = &self.contest;
        let evidence = self.evidence();
        let pairs = self.discounted_pairs(evidence);
        let elo = pairs.elo();
        let [candidate, baseline] = self.contestants(evidence);
        Comparison {
            verdict: self.verdict,
            identical: self.always_agree(evidence),
            reproducible: contest.is_reproducible(self.command.players()),
            sequential: !self.command.fixed,
            games: contest.games(),
            pairs: contest.pairs,
            differing_pairs: contest.differing_pairs,
            score: pairs.score(),
            elo,
            elo_is: elo.kind(),
            likelihood_of_superiority: pairs.likelihood_of_superiority(),
            llr: self.sprt.llr(),
            llr_bounds: self.sprt.bounds,
            tests: self.sprt.tests,
            seats: contest.by_seat(evidence.worth),
            mean_length: contest.mean_length(evidence.worth),
            candidate,
            baseline,
            lost_games: self.lost_games,
            worse_pairs: self.worse_pairs.pairs,
            evidence,
            match_verdict: self.verdict,
            trace: self.trace.points,
            ..Comparison::default()
        }
    }

    fn contestants(&self, evidence: Evidence) -> [Contestant; 2] {
        let players = self.command.players();
        let rates = self.contest.rates(evidence.worth);
        std::array::from_fn(|side| Contestant {
            player: players[side].to_string(),
            rates: rates[side],
            unrepeatable_games: self.contest.unrepeatable_games[side],
            mean_depths: self.contest.depths[side].means(),
        })
    }
}

impl Referee for Judge<'_> {
    fn take(&mut self, games: &[LoggedGame]) {
        let pair = seated_pair(games);
        let half_points = self.contest.add(&pair);
        self.watched.note(&pair, &mut self.contest);
        self.census.add(self.pair_count());
        if self.real_choices < MANY_CHOICES {
            self.real_choices += games[0].record.game.real_choices().count() as u64;
        }
        self.note_losses(games);
        if u64::from(half_points) < HALF_POINTS_PER_PAIR / 2 {
            let parting = WorsePair::find(games, Seat::South);
            self.worse_pairs.consider(parting);
        }

        // A match of fixed length is judged only at its end, but the trace needs the ratio.
        if !self.command.fixed || self.trace.is_due(self.contest.games()) || self.is_done() {
            self.update_verdict();
        }
        let is_last = self.is_done();
        self.trace
            .follow(self.contest.games(), self.sprt.llr(), is_last);
    }

    fn is_done(&self) -> bool {
        self.verdict != Verdict::Undecided
            || self.has_given_up
            || self.pair_count() >= self.command.max_pairs
    }

    fn status(&self) -> Option<String> {
        Some(gauge(self.sprt.llr(), self.sprt.bounds))
    }
}
