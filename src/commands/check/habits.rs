//! Notes on how it plays: whether it repeats itself, keeps state, uses the random draws or
//! watches the clock, and how long it takes.

use std::time::Duration;

use serde::Serialize;

use super::interview::{Exchange, Interview, median_time};
use super::step::{CheckStep, StepName, StepVerdict};
use crate::error::{Error, Result};
use crate::player::{Clock, Conduct, Kind, MoveTimes, Player, Question, State};
use crate::text::milliseconds;

const REPEATS: StepName = StepName::new("repeats-itself", "Repeating");
const STATE: StepName = StepName::new("keeps-state", "State");
const DRAWS: StepName = StepName::new("uses-draws", "Random draws");
const CLOCK: StepName = StepName::new("watches-clock", "Clock");
const TIME: StepName = StepName::new("time", "Time per move");

/// Shorter times say more about the machine than about a time budget.
const SHORTEST_BUDGET: Duration = Duration::from_millis(4);

/// Starts another process, for this player.
pub type Restart<'a, 'p> = &'a dyn Fn(Player) -> Interview<'p>;

/// `None` where we cannot tell.
#[derive(Default, Serialize)]
pub struct Habits {
    pub repeats_itself: Option<bool>,
    pub keeps_state: Option<bool>,
    pub uses_draws: Option<bool>,
    pub watches_clock: Option<bool>,
    pub median_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub worst_ms: Option<f64>,
}

impl Habits {
    /// `first` are its answers on some positions. It is asked about them again in other ways.
    pub fn observe(
        &mut self,
        player: &Player,
        first: &[Exchange],
        restart: Restart,
        steps: &mut Vec<CheckStep>,
    ) -> Result<()> {
        steps.push(self.time(player, first));
        let mut probed = restart(player.clone());
        let conduct = probed.chooser.conduct(player, probed.rules)?;
        // With state, an answer can be compared only with one that had the same requests before it.
        let afresh;
        let mut first = first;
        if conduct.may_keep_state() {
            afresh = restart(player.clone()).ask_all(questions(first))?;
            first = &afresh;
        }
        let second = probed.ask_all(questions(first))?;
        if player.is_timed() {
            let finding = "on a device, no result is repeatable; leave the device out to test this";
            steps.push(REPEATS.with(StepVerdict::Note, finding));
        } else {
            steps.push(self.repeating(conduct, first, &second));
        }
        steps.push(self.state(conduct, player));
        if conduct.may_keep_state() {
            probed = restart(player.clone());
        }
        steps.push(self.draws(&mut probed, first)?);
        steps.push(self.clock(player, first, restart)?);
        Ok(())
    }

    fn time(&mut self, player: &Player, first: &[Exchange]) -> CheckStep {
        let times = MoveTimes::default();
        for exchange in first {
            times.record(player, exchange.time);
        }
        let time = &times.slowest_first()[0];
        self.median_ms = Some(time.median_ms);
        self.p99_ms = Some(time.p99_ms);
        self.worst_ms = Some(time.worst_ms);
        let finding = format!(
            "{} as a median, {} at the 99th percentile and {} at worst",
            milliseconds(time.median_ms),
            milliseconds(time.p99_ms),
            milliseconds(time.worst_ms)
        );
        TIME.with(StepVerdict::Note, finding)
    }

    fn repeating(
        &mut self,
        conduct: Conduct,
        first: &[Exchange],
        second: &[Exchange],
    ) -> CheckStep {
        let repeats_itself = conduct.repeats_itself && changed_moves(first, second) == 0;
        self.repeats_itself = Some(repeats_itself);
        if repeats_itself {
            let finding = format!("it repeats itself: all {} moves came again", first.len());
            return REPEATS.with(StepVerdict::Note, finding);
        }
        let finding = "it does not repeat itself: a fresh process made other moves for the same \
                       requests, so its results cannot be reproduced, and an edit cannot be seen \
                       in its moves";
        let remedy = "take any chance from the request's random draws, search to a depth and not \
                      for a time, and keep no state in files";
        REPEATS.with(StepVerdict::Note, finding).remedy(remedy)
    }

    fn state(&mut self, conduct: Conduct, player: &Player) -> CheckStep {
        let finding = match conduct.state {
            _ if player.restarts() == Some(true) => "with restart = true, we did not look for any",
            State::None => "earlier requests changed none of its answers",
            State::Unknown => "we cannot tell, since it is slow or its answers change anyway",
            State::Kept => "earlier requests change its answers",
            State::KeptAcrossGames => {
                "one game changes its answers in the next, so with restart = false its results \
                 cannot be reproduced"
            }
        };
        self.keeps_state = (conduct.state != State::Unknown).then(|| conduct.may_keep_state());
        if player.restarts().unwrap_or(conduct.may_keep_state()) {
            let finding = format!("{finding}; each game gets a fresh process");
            return STATE.with(StepVerdict::Note, finding);
        }
        STATE.with(StepVerdict::Note, finding)
    }

    fn draws(&mut self, interview: &mut Interview, first: &[Exchange]) -> Result<CheckStep> {
        if self.repeats_itself != Some(true) {
            let finding = "we cannot tell, since its moves may change anyway";
            return Ok(DRAWS.with(StepVerdict::Note, finding));
        }
        let opposite = |question: Question| question.with_opposite_draws();
        let second = interview.ask_all(questions(first).map(opposite))?;
        let asked = first.len();
        let changed = changed_moves(first, &second);
        self.uses_draws = Some(changed > 0);
        if changed > 0 {
            let finding = format!("it uses them: other draws changed {changed} of {asked} moves");
            return Ok(DRAWS.with(StepVerdict::Note, finding));
        }
        let finding = format!(
            "other draws changed none of {asked} moves, so only its opponent and the openings \
             vary its games"
        );
        Ok(DRAWS.with(StepVerdict::Note, finding))
    }

    fn clock(
        &mut self,
        player: &Player,
        first: &[Exchange],
        restart: Restart,
    ) -> Result<CheckStep> {
        let note = |finding: &str| CLOCK.with(StepVerdict::Note, finding);
        let mut racing = player.clone();
        let Kind::External(external) = &mut racing.kind else {
            self.watches_clock = Some(player.has_budget());
            let has = if player.has_budget() {
                "has a"
            } else {
                "has no"
            };
            return Ok(note(&format!("it {has} time budget")));
        };
        match external.clock() {
            None if self.repeats_itself == Some(true) => {
                return Ok(note(
                    "we cannot see a command's clock, and its moves show no sign of one",
                ));
            }
            None => {
                return Ok(note(
                    "we cannot see a command's clock, but it may watch one",
                ));
            }
            Some(Clock::Frozen) => return Ok(note("its clock is frozen")),
            Some(Clock::Running | Clock::Racing | Clock::On(_)) => {
                external.set_clock(Clock::Racing)
            }
        }
        let raced = match restart(racing).ask_all(questions(first)) {
            Err(Error::Failed(_)) => None,
            raced => Some(raced?),
        };
        let (watches, finding) = self.judge_race(first, raced.as_deref());
        self.watches_clock = Some(watches);
        if !watches {
            return Ok(note(finding));
        }
        let remedy = "for the same games on every run, give it a depth limit and --freeze-clock";
        Ok(note(finding).remedy(remedy))
    }

    /// Whether it watches the clock, and why we think so.
    fn judge_race(&self, first: &[Exchange], raced: Option<&[Exchange]>) -> (bool, &'static str) {
        let Some(raced) = raced else {
            return (
                true,
                "it watches the clock: under a much faster one, it fails",
            );
        };
        let usual_time = median_time(first);
        if !raced.iter().any(|exchange| exchange.reply.clock_reads > 0) {
            (false, "it never read the time")
        } else if usual_time >= SHORTEST_BUDGET && median_time(raced) < usual_time / 4 {
            (
                true,
                "it watches the clock: under a much faster one, it thinks far less",
            )
        } else if changed_moves(first, raced) == 0 {
            (
                false,
                "it reads the time, but a much faster clock changed no move",
            )
        } else if self.repeats_itself == Some(true) {
            (
                true,
                "it watches the clock: under a much faster one, its moves change",
            )
        } else {
            (
                true,
                "it probably watches the clock, since it reads it and its moves change",
            )
        }
    }
}

fn questions(exchanges: &[Exchange]) -> impl Iterator<Item = Question> {
    exchanges.iter().map(|exchange| exchange.question.clone())
}

fn changed_moves(first: &[Exchange], second: &[Exchange]) -> usize {
    let both = first.iter().zip(second);
    both.filter(|(one, other)| one.pit() != other.pit()).count()
}
