//! The tests of all claims, game by game.

use super::claims::Claim;
use super::finding::Finding;
use super::game_trial::GameTrial;
use super::move_trial::MoveTrial;
use super::observations;
use super::solved_game::SolvedGame;
use crate::commands::exact_values::PositionValues;
use crate::error::Result;
use crate::job::sample::plain_worker;
use crate::player::{MoveChooser, Player};
use crate::stats::Worth;

/// The level that the page describes.
const COMPUTER: &str = "medium";

pub struct Trials {
    about_moves: Vec<MoveTrial>,
    danger: GameTrial,
    emptying: GameTrial,
    close_games: GameTrial,
    storing: GameTrial,
    computer: Player,
    chooser: MoveChooser,
}

impl Trials {
    pub fn new() -> Result<Self> {
        Ok(Self {
            about_moves: Claim::ABOUT_MOVES.map(MoveTrial::new).into(),
            danger: GameTrial::new(Claim::DangerNeedsEmptyPit),
            emptying: GameTrial::new(Claim::CaptureAfterEmptying),
            close_games: GameTrial::new(Claim::CapturesDecide),
            storing: GameTrial::new(Claim::ComputerStores),
            computer: COMPUTER.parse()?,
            chooser: plain_worker().chooser,
        })
    }

    pub fn add(&mut self, solved: &SolvedGame) -> Result<()> {
        for trial in &mut self.about_moves {
            trial.add(solved);
        }
        let game = solved.game;
        self.danger
            .add(solved, observations::danger_needs_empty_pit(game));
        self.emptying
            .add(solved, observations::capture_after_emptying(game));
        self.close_games
            .add(solved, observations::captures_decide(game));
        let choices = observations::computer_stores(solved, &self.computer, &mut self.chooser)?;
        self.storing.add(solved, choices);
        Ok(())
    }

    pub fn finish(
        self,
        values: &PositionValues,
        max_stones: u8,
        worth: Worth,
    ) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for trial in self.about_moves {
            findings.push(trial.finish(values, worth)?);
        }
        for trial in [self.danger, self.emptying, self.close_games, self.storing] {
            findings.push(trial.finish(values, max_stones, worth));
        }
        findings.sort_by_key(|finding| finding.claim);
        Ok(findings)
    }
}
