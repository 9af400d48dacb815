//! The odds of a player's moves in the positions that a search has met.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::arena::{Arena, Setup, Worker};
use crate::error::Result;
use crate::game::layout::PITS;
use crate::game::{Game, Move, Position};
use crate::player::{Player, Question};
use crate::search::Odds;

/// An external player is asked this often, and more often where its answers differ.
const FIRST_DRAWS: u64 = 4;
const MOST_DRAWS: u64 = 16;
/// A process is asked each of these once, so a player that remembers its answers shows its range.
const BLOCK: usize = 64;
/// Beyond this many positions, those of shorter lines are forgotten.
const MAX_KNOWN: usize = 1 << 20;

type Picks = [u8; PITS];

pub struct MoveOdds<'a> {
    arena: &'a Arena,
    setup: &'a Setup,
    player: &'a Player,
    /// With each position, it has those that follow within the player's turn.
    known: FxHashMap<Position, Odds>,
    /// The position and the move that first led to each position. Only a program is told them.
    origins: FxHashMap<Position, (Position, Move)>,
}

impl<'a> MoveOdds<'a> {
    pub fn new(arena: &'a Arena, setup: &'a Setup, player: &'a Player) -> Self {
        Self {
            arena,
            setup,
            player,
            known: FxHashMap::default(),
            origins: FxHashMap::default(),
        }
    }

    /// For a position that [`Self::learn`] was given, or one later in that turn.
    pub fn of(&self, position: Position) -> Odds {
        self.known[&position]
    }

    pub fn note_move(&mut self, before: Position, played: Move) {
        if self.player.is_external() {
            self.origins.entry(played.after).or_insert((before, played));
        }
    }

    /// Finds out about the player's whole turn from each of these positions.
    pub fn learn(&mut self, mut positions: Vec<Position>) -> Result<()> {
        if self.known.len() > MAX_KNOWN {
            self.known.clear();
        }
        while !positions.is_empty() {
            let mut seen = FxHashSet::default();
            positions.retain(|it| !self.known.contains_key(it) && seen.insert(*it));
            let all_odds = self.work_out(&positions)?;
            let mut after_extra_turns = Vec::new();
            for (position, odds) in positions.into_iter().zip(all_odds) {
                self.known.insert(position, odds);
                for (pit, _) in odds.moves() {
                    let played = position.play_legal(pit, self.setup.rules);
                    self.note_move(position, played);
                    after_extra_turns.extend(played.extra_turn.then_some(played.after));
                }
            }
            positions = after_extra_turns;
        }
        Ok(())
    }

    fn work_out(&self, positions: &[Position]) -> Result<Vec<Odds>> {
        let exact = self.arena.map(positions, |worker, &position| {
            worker.chooser.odds(self.player, position, self.setup.rules)
        })?;
        let unknown = positions.iter().zip(&exact).filter(|(_, it)| it.is_none());
        let unknown: Vec<Position> = unknown.map(|(&position, _)| position).collect();
        let mut estimated = self.estimate(&unknown)?.into_iter();
        let all = exact
            .into_iter()
            .filter_map(|it| it.or_else(|| estimated.next()));
        Ok(all.collect())
    }

    fn estimate(&self, positions: &[Position]) -> Result<Vec<Odds>> {
        let mut picks = vec![Picks::default(); positions.len()];
        let mut open: Vec<usize> = (0..positions.len()).collect();
        for draws in [0..FIRST_DRAWS, FIRST_DRAWS..MOST_DRAWS] {
            let with_each_draw = |block| draws.clone().map(move |draw| (block, draw));
            let requests: Vec<(&[usize], u64)> =
                open.chunks(BLOCK).flat_map(with_each_draw).collect();
            let answers = self.arena.map(&requests, |worker, &(block, draw)| {
                let ask = |&index: &usize| Ok((index, self.ask(worker, positions[index], draw)?));
                block.iter().map(ask).collect::<Result<Vec<_>>>()
            })?;
            for (index, pit) in answers.into_iter().flatten() {
                picks[index][pit] += 1;
            }
            open.retain(|&index| !picks[index].contains(&(FIRST_DRAWS as u8)));
        }
        let odds = |picks: Picks| Odds::in_proportion_to(picks.map(f64::from));
        Ok(picks.into_iter().map(odds).collect())
    }

    /// Gives the index of the pit.
    fn ask(&self, worker: &mut Worker, position: Position, draw: u64) -> Result<usize> {
        let draws = self.setup.draws_in(position, draw);
        let question = Question::next_in(&self.game_to(position), draw + 1, draws);
        let choice = worker
            .chooser
            .choose(self.player, self.setup.rules, &question)?;
        Ok(choice.pit.index())
    }

    fn game_to(&self, mut position: Position) -> Game {
        let mut moves = Vec::new();
        while let Some(&(before, played)) = self.origins.get(&position) {
            moves.push(played);
            position = before;
        }
        let mut game = Game::new(position, self.setup.rules);
        moves.into_iter().rev().for_each(|played| game.push(played));
        game
    }
}
