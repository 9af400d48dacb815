//! Notes on how it does at simple tactics.

use serde::Serialize;

use super::finishes;
use super::flaws::Flaw;
use super::interview::{Exchange, Interview};
use super::puzzles::{self, Puzzle};
use super::step::{CheckStep, StepName, StepVerdict};
use crate::arena::Setup;
use crate::error::Result;

pub struct Tactic {
    find_puzzles: fn(&Setup) -> Result<Vec<Puzzle>>,
    name: StepName,
    /// Those that would make a player miss it.
    flaws: &'static [Flaw],
    /// Whether its positions come from no game.
    pub is_made_up: bool,
}

pub const TACTICS: [Tactic; 3] = [
    Tactic {
        find_puzzles: puzzles::free_captures,
        name: StepName::new("free-capture", "A free capture"),
        flaws: &[Flaw::NoCaptures, Flaw::WrongFacingPit],
        is_made_up: false,
    },
    Tactic {
        find_puzzles: puzzles::extra_turn_chains,
        name: StepName::new("extra-turn-chain", "A chain of extra turns"),
        flaws: &[Flaw::NoExtraTurns, Flaw::WrongSign],
        is_made_up: false,
    },
    Tactic {
        find_puzzles: |setup| Ok(finishes::find(setup.rules)),
        name: StepName::new("sweep-finish", "A finish by the sweep"),
        flaws: &[Flaw::NoSweep],
        is_made_up: true,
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
    flaws: &'static [Flaw],
}

impl Attempt {
    pub fn has_misses(&self) -> bool {
        self.score.solved < self.score.positions
    }

    /// Gives the flaw's advice, if that is why it missed some.
    pub fn explain(&mut self, flaw: Flaw) {
        if self.has_misses() && self.flaws.contains(&flaw) {
            self.step.remedy = Some(flaw.advice().into());
        }
    }
}

impl Tactic {
    pub fn attempt(&self, interview: &mut Interview, setup: &Setup) -> Result<Attempt> {
        let puzzles = (self.find_puzzles)(setup)?;
        let exchanges = interview.ask_all(puzzles.iter().map(|puzzle| puzzle.question.clone()))?;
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
        let step = self.name.with(StepVerdict::Note, finding);
        let score = TacticScore {
            theme: self.name.key,
            solved,
            positions,
        };
        Ok(Attempt {
            score,
            step,
            exchanges,
            flaws: self.flaws,
        })
    }
}
