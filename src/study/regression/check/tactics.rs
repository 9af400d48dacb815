//! Notes on how it does at simple tactics.

use serde::Serialize;

use super::finishes;
use super::interview::{Exchange, Interview};
use super::puzzles::{self, Puzzle};
use super::step::{CheckStep, StepName, StepVerdict};
use crate::arena::Setup;
use crate::error::Result;

/// One miss may be a player's noise.
const MISSES_WORTH_ADVICE: usize = 2;

pub struct Tactic {
    find_puzzles: fn(&Setup) -> Result<Vec<Puzzle>>,
    name: StepName,
    /// What a player that misses several may lack.
    advice: &'static str,
}

pub const TACTICS: [Tactic; 3] = [
    Tactic {
        find_puzzles: puzzles::free_captures,
        name: StepName::new("free-capture", "A free capture"),
        advice: "unless it is meant to be weak, see whether it looks at the right facing pit",
    },
    Tactic {
        find_puzzles: puzzles::extra_turn_chains,
        name: StepName::new("extra-turn-chain", "A chain of extra turns"),
        advice: "if it searches, see whether the same side moves after an extra turn, with the \
                 same sign",
    },
    Tactic {
        find_puzzles: |setup| Ok(finishes::find(setup.rules)),
        name: StepName::new("sweep-finish", "A finish by the sweep"),
        advice: "if it searches, see whether its score of a finished game includes the final sweep",
    },
];

#[derive(Serialize)]
pub struct TacticScore {
    pub theme: &'static str,
    pub solved: usize,
    pub positions: usize,
}

pub struct Attempt {
    pub score: TacticScore,
    pub step: CheckStep,
    pub exchanges: Vec<Exchange>,
}

impl Tactic {
    pub fn attempt(&self, interview: &mut Interview, setup: &Setup) -> Result<Attempt> {
        let puzzles = (self.find_puzzles)(setup)?;
        let exchanges = interview.ask_all(puzzles.iter().map(|puzzle| puzzle.question))?;
        let mut misses = Vec::new();
        for (puzzle, exchange) in puzzles.iter().zip(&exchanges) {
            if !exchange
                .pit()
                .is_some_and(|it| puzzle.solutions.contains(&it))
            {
                misses.push(puzzle);
            }
        }
        let positions = puzzles.len();
        let solved = positions - misses.len();

        let mut finding = format!("it found {solved} of {positions}");
        if let Some(miss) = misses.first() {
            let position = miss.question.position;
            finding += &format!(", and missed pit {} in {position}", miss.solutions[0]);
        } else if positions == 0 {
            finding = "these rules give no such position".into();
        }
        let mut step = self.name.with(StepVerdict::Note, finding);
        if misses.len() >= MISSES_WORTH_ADVICE {
            step = step.remedy(self.advice);
        }
        let score = TacticScore {
            theme: self.name.key,
            solved,
            positions,
        };
        Ok(Attempt {
            score,
            step,
            exchanges,
        })
    }
}
