//! What other players would have played in the positions of a review.

use std::ops::ControlFlow;

use crate::arena::{Arena, Setup, Worker, repeats_itself};
use crate::commands::exact_values::moves_within;
use crate::commands::game_source::GameSource;
use crate::error::Result;
use crate::game::{Game, Pit};
use crate::player::{MoveChooser, Player, Question};

/// The games that are held in memory while the threads ask about them.
const GAMES_AT_ONCE: usize = 1024;

pub struct Answers<'a> {
    players: &'a [Player],
    max_stones: u8,
    /// For each graded move in order, each player's pit.
    pits: Vec<Pit>,
}

impl<'a> Answers<'a> {
    pub fn ask(
        players: &'a [Player],
        source: &GameSource,
        max_stones: u8,
        arena: &Arena,
    ) -> Result<Self> {
        let mut answers = Self {
            players,
            max_stones,
            pits: Vec::new(),
        };
        if players.is_empty() {
            return Ok(answers);
        }
        let mut moves = 0;
        source.visit_games(|found| {
            moves += moves_within(found.game, max_stones).count() * players.len();
            Ok(())
        })?;
        arena.progress.begin("moves", 0, moves as u64);

        let mut games = Vec::new();
        source.visit_games(|found| {
            games.push((found.number, found.game.clone()));
            if games.len() == GAMES_AT_ONCE {
                answers.add(&std::mem::take(&mut games), arena)?;
            }
            Ok(())
        })?;
        answers.add(&games, arena)?;
        Ok(answers)
    }

    fn add(&mut self, games: &[(u64, Game)], arena: &Arena) -> Result<()> {
        let mut pits = Vec::new();
        arena.fold(
            0..games.len() as u64,
            Vec::new,
            |worker, index, batch| {
                let (number, game) = &games[index as usize];
                let answers = self.in_game(worker, *number, game);
                batch.extend(answers.map_err(|error| error.at(format!("game {number}")))?);
                Ok(())
            },
            |batch, _| {
                arena.progress.advance(batch.len() as u64);
                pits.extend(batch);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        self.pits.extend(pits);
        Ok(())
    }

    /// All players get the draws that this game would have in a run with the default seed.
    fn in_game(&self, worker: &mut Worker, number: u64, game: &Game) -> Result<Vec<Pit>> {
        let rules = game.rules();
        let draws: Vec<_> = Setup::plain(rules).draws_of(game, number).collect();
        let questions: Vec<Question> = moves_within(game, self.max_stones)
            .map(|(index, ..)| Question::in_game(game, number, index, draws[index]))
            .collect();
        let mut pits = Vec::new();
        for question in &questions {
            for player in self.players {
                let choose = |chooser: &mut MoveChooser| chooser.choose(player, rules, question);
                pits.push(worker.chooser.timed(player, choose)?.pit);
            }
        }
        for (place, player) in self
            .players
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_external())
        {
            let own_pits = pits.iter().copied().skip(place).step_by(self.players.len());
            let asked = || questions.iter().cloned().zip(own_pits).collect();
            repeats_itself(&mut worker.chooser, player, rules, number, asked)?;
        }
        Ok(pits)
    }

    /// Each player's pit in place of the graded move with this place. `None` beyond the last.
    pub fn at(&self, place: usize) -> Option<&[Pit]> {
        let players = self.players.len();
        self.pits.get(place * players..(place + 1) * players)
    }
}
