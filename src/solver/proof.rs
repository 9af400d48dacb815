//! Null-window search above the database: can the mover get this many of the stones in play?
//!
//! A node takes longer to wait for its children's memory than to work with it. So a thread has
//! several walkers take turns on the one question, and each avoids the moves that another is in
//! (Weill's ABDADA). Threads share a question in the same way.

use super::adviser::Adviser;
use super::in_progress::PositionsInProgress;
use super::knowledge::SharedKnowledge;
use super::node::Question;
use super::transpositions::PositionKey;
use super::walker::Walker;
use crate::error::Result;
use crate::game::Rows;
use crate::interrupt::Halt;
use crate::search::on_widest_vectors;

/// More would hide more of the wait, but also repeat more of each other's work.
const WALKERS: usize = 2;
/// Between two looks at the halt flag and at the need for advice.
const ROUNDS_AT_ONCE: usize = 64;

/// One thread's search.
pub struct Proof<'a> {
    knowledge: &'a SharedKnowledge,
    halt: &'a Halt,
    /// Of all threads, if others work on the same question.
    shared_in_progress: Option<&'a PositionsInProgress>,
    walkers: [Walker; WALKERS],
    adviser: Adviser,
}

impl<'a> Proof<'a> {
    pub fn alone(knowledge: &'a SharedKnowledge, halt: &'a Halt) -> Self {
        Self {
            knowledge,
            halt,
            shared_in_progress: None,
            walkers: Default::default(),
            adviser: Adviser::new(knowledge.rules, knowledge.advice.clone(), halt),
        }
    }

    /// For one of several threads that work on the same question.
    pub fn sharing(
        in_progress: &'a PositionsInProgress,
        knowledge: &'a SharedKnowledge,
        halt: &'a Halt,
    ) -> Self {
        Self {
            shared_in_progress: Some(in_progress),
            ..Self::alone(knowledge, halt)
        }
    }

    /// The mover's winnings if within `from..=to`, or else a bound beyond the end that it
    /// passes. Steps away from `guess` with null windows (Plaat's MTD(f)).
    pub fn winnings(&mut self, rows: Rows, mut guess: i32, from: i32, to: i32) -> Result<i32> {
        if let Some(winnings) = self.knowledge.known_winnings(rows) {
            return Ok(winnings);
        }
        let mut lower = 0;
        let mut upper = self.knowledge.unit.at_stake(rows);
        while lower < upper && lower <= to && upper >= from {
            let target = guess.clamp((lower + 1).max(from), upper.min(to + 1));
            guess = self.bound(rows, target)?;
            if guess >= target {
                lower = guess;
            } else {
                upper = guess;
            }
        }
        Ok(if upper < from { upper } else { lower })
    }

    /// A lower bound on the winnings that reaches the target, or an upper one that falls short. The
    /// position must be above the database.
    pub fn bound(&mut self, rows: Rows, target: i32) -> Result<i32> {
        let key = PositionKey::new(rows);
        on_widest_vectors(
            #[inline(always)]
            || self.answer(Question { rows, key, target }),
        )
    }

    #[inline(always)]
    fn answer(&mut self, question: Question) -> Result<i32> {
        for walker in &mut self.walkers {
            if let Some(winnings) = walker.start(question, self.knowledge) {
                return Ok(winnings);
            }
        }
        let own_in_progress = PositionsInProgress::new();
        let in_progress = self.shared_in_progress.unwrap_or(&own_in_progress);
        loop {
            for _ in 0..ROUNDS_AT_ONCE {
                for walker in &mut self.walkers {
                    if let Some(winnings) = walker.advance(self.knowledge, in_progress) {
                        return Ok(winnings);
                    }
                }
            }
            self.halt.check()?;
            for walker in &mut self.walkers {
                walker.reconsider(in_progress, &mut self.adviser)?;
            }
        }
    }
}
