//! The game loop.

use super::{Generator, Opening, Stream};
use crate::error::Result;
use crate::game::{BySeat, Game, Position, Rules, Seat};
use crate::player::{Mind, Player};
use crate::search::Draws;

/// External players are asked one move again in each of the first games, and then now and then.
const ALWAYS_CHECKED_GAMES: u64 = 32;
const CHECK_INTERVAL: u64 = 4;

/// Everything but the players that decides a game.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub rules: Rules,
    pub generator: Generator,
    pub seed: u64,
    /// Used in turn.
    pub openings: Vec<Opening>,
    /// Random moves, made after any given opening.
    pub opening_plies: usize,
}

impl Setup {
    pub fn has_openings(&self) -> bool {
        self.opening_plies > 0 || !self.openings.is_empty()
    }

    /// The most stones that can be in play when a player first moves.
    pub fn most_stones(&self) -> u8 {
        self.openings
            .iter()
            .map(|opening| opening.0.position().rows().stones())
            .max()
            .unwrap_or(Position::start(self.rules).rows().stones())
    }

    pub fn without_openings(&self) -> Self {
        Self { openings: Vec::new(), opening_plies: 0, ..*self }
    }

    /// The draws that each move of a game on this stream was given.
    pub fn draws_of<'a>(
        &self,
        game: &'a Game,
        stream: u64,
    ) -> impl Iterator<Item = Draws> + use<'a> {
        let mut stream = Stream::new(self.generator, self.seed, stream);
        (0..game.moves().len())
            .map(move |index| stream.take(game.before(index).legal_moves().len()))
    }
}

/// A game, and what its moves cannot tell.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: Game,
    /// For each move of a timed player, in order: the depth it reached.
    pub depths: BySeat<Vec<u8>>,
    /// Whether the seat's external player answered a repeated request differently.
    pub unrepeatable: BySeat<bool>,
}

impl Record {
    pub fn new(rules: Rules) -> Self {
        Self {
            game: Game::new(Position::start(rules), rules),
            depths: BySeat::default(),
            unrepeatable: BySeat::default(),
        }
    }

    pub fn restart(&mut self, start: Position, rules: Rules) {
        self.game.restart(start, rules);
        self.depths.0.iter_mut().for_each(Vec::clear);
        self.unrepeatable = BySeat::default();
    }
}

pub struct Worker {
    pub mind: Mind,
    record: Record,
}

impl Worker {
    pub fn new(mind: Mind) -> Self {
        Self { mind, record: Record::new(Rules::default()) }
    }

    /// Plays the game of this stream, counted from 1.
    pub fn play(
        &mut self,
        setup: &Setup,
        players: BySeat<&Player>,
        stream: u64,
    ) -> Result<&Record> {
        let rules = setup.rules;
        let mut draws = Stream::new(setup.generator, setup.seed, stream);
        let opening = (stream - 1)
            .checked_rem(setup.openings.len() as u64)
            .map(|index| &setup.openings[index as usize].0);
        let given = opening.map_or(&[][..], Game::moves);
        let mut position = opening.map_or(Position::start(rules), Game::start);
        self.record.restart(position, rules);

        let opening_plies = given.len() + setup.opening_plies;
        let mut ply = 0;
        while !position.is_over() {
            let legal = position.rows().own.occupied();
            let draws = draws.take(legal.len());
            let pit = if ply < opening_plies {
                given.get(ply).map_or_else(|| draws.highest(legal), |played| played.pit)
            } else {
                let choice = self.mind.choose(players[position.turn()], position, rules, &draws)?;
                if choice.depth > 0 {
                    self.record.depths[position.turn()].push(choice.depth);
                }
                choice.pit
            };
            let played = position.play_legal(pit, rules);
            self.record.game.push(played);
            (position, ply) = (played.after, ply + 1);
        }
        self.record.game.set_opening_plies(opening_plies);

        for seat in Seat::BOTH {
            if players[seat].is_external()
                && (stream <= ALWAYS_CHECKED_GAMES || stream.is_multiple_of(CHECK_INTERVAL))
            {
                self.record.unrepeatable[seat] =
                    !self.repeats_itself(setup, players[seat], seat, stream)?;
            }
        }
        Ok(&self.record)
    }

    /// Asks again for one move of the finished game, by when any state has moved on.
    fn repeats_itself(
        &mut self,
        setup: &Setup,
        player: &Player,
        seat: Seat,
        stream: u64,
    ) -> Result<bool> {
        let game = &self.record.game;
        let draws: Vec<Draws> = setup.draws_of(game, stream).collect();
        let had_a_choice = game.chosen().filter(|(index, played)| {
            played.seat == seat && game.before(*index).legal_moves().len() > 1
        });
        // A hash of the draw picks a move at random, with no lean towards any pit.
        let Some((index, played)) =
            had_a_choice.min_by_key(|(index, _)| draws[*index].0[0].reverse_bits())
        else {
            return Ok(true);
        };
        Ok(self.mind.choose(player, game.before(index), setup.rules, &draws[index])?.pit
            == played.pit)
    }
}
