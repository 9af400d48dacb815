//! Exact values as move scores, so that the perfect player chooses as the searching one does.

use super::knowledge::SharedKnowledge;
use super::proof::Proof;
use super::winnings::Unit;
use crate::error::Result;
use crate::game::{Pit, Rows, Rules};
use crate::interrupt::Halt;
use crate::search::{STONE, Scorer};

pub struct ExactScorer<'a> {
    proof: Proof<'a>,
    rules: Rules,
    unit: Unit,
    rows: Rows,
}

impl<'a> ExactScorer<'a> {
    pub fn new(knowledge: &'a SharedKnowledge, rows: Rows, halt: &'a Halt) -> Self {
        Self {
            proof: Proof::alone(knowledge, halt),
            rules: knowledge.rules,
            unit: knowledge.unit,
            rows,
        }
    }

    /// The move's value, or `None` if that is below `floor`, which one null window shows.
    pub fn value_from(&mut self, floor: i32, pit: Pit) -> Result<Option<i32>> {
        let mut reached = None;
        let mut target = floor * STONE;
        loop {
            let score = self.score(pit, target - 1, target)?;
            if score < target {
                return Ok(reached);
            }
            reached = Some(score / STONE);
            target = score + 1;
        }
    }
}

impl Scorer for ExactScorer<'_> {
    fn guesses(&mut self) -> [i32; 6] {
        let legal = self.rows.own.occupied();
        std::array::from_fn(|rank| {
            let step = self.rows.play(legal.member(rank), self.rules);
            let sign = if step.ends_in_store() { 1 } else { -1 };
            (i32::from(step.gain) + sign * self.unit.rough_value(step.next())) * STONE
        })
    }

    fn score(&mut self, pit: Pit, alpha: i32, beta: i32) -> Result<i32> {
        let step = self.rows.play(pit, self.rules);
        let child = step.next();
        let gain = i32::from(step.gain);
        let sign = if step.ends_in_store() { 1 } else { -1 };

        // The window from the child's worst value on, where the score is linear in its winnings.
        let stones = i32::from(child.stones());
        let ends = [alpha, beta].map(|score| sign * (score - gain * STONE) + stones * STONE);
        let value_step = self.unit.value_step() * STONE;
        // The winnings that lie strictly within it.
        let from = ends[0].min(ends[1]).div_euclid(value_step) + 1;
        let to = (ends[0].max(ends[1]) - 1).div_euclid(value_step);

        let guess = self.unit.winnings(child, self.unit.rough_value(child));
        let winnings = self.proof.winnings(child, guess, from, to)?;
        Ok((gain + sign * self.unit.value(child, winnings)) * STONE)
    }
}
