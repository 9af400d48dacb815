//! Every legal line of the first turns, and how often games took each.

use std::collections::HashMap;

use crate::commands::game_source::GameSource;
use crate::error::{Result, require};
use crate::game::{Game, Position, Rules, Seat, turns};
use crate::stats::{Estimate, Original, Outcomes, Repeats};
use crate::text::grouped;

pub const MAX_LINES: usize = 20_000;

/// Some whole turns from the start.
pub struct Branch {
    pub game: Game,
    pub turns: u8,
    /// Those that began with it, finished or not.
    pub games: u64,
    /// South's, in the finished ones.
    outcomes: Outcomes,
    repeats: Repeats,
}

/// Each branch is followed by those that go on from it.
pub struct Tree {
    pub branches: Vec<Branch>,
    pub games: u64,
    /// Games from another position, which have no line here.
    pub other_starts: u64,
    /// Games whose first move was given or random.
    pub unchosen_games: u64,
    pub repeats: Repeats,
}

impl Tree {
    pub fn grow(rules: Rules, turns: u8) -> Result<Self> {
        let mut tree = Self {
            branches: Vec::new(),
            games: 0,
            other_starts: 0,
            unchosen_games: 0,
            repeats: Repeats::default(),
        };
        tree.grow_from(&Game::new(Position::start(rules), rules), 1, turns)?;
        Ok(tree)
    }

    fn grow_from(&mut self, so_far: &Game, turn: u8, last_turn: u8) -> Result<()> {
        let position = so_far.position();
        for pit in position.legal_moves() {
            let played = position.play_legal(pit, so_far.rules());
            let mut game = so_far.clone();
            game.push(played);
            if played.extra_turn {
                self.grow_from(&game, turn, last_turn)?;
                continue;
            }
            require!(
                self.branches.len() < MAX_LINES,
                "--turns: {last_turn} turns have more than the limit of {} lines; take fewer",
                grouped(MAX_LINES as u64)
            );
            self.branches.push(Branch {
                game: game.clone(),
                turns: turn,
                games: 0,
                outcomes: Outcomes::default(),
                repeats: Repeats::default(),
            });
            if turn < last_turn {
                self.grow_from(&game, turn + 1, last_turn)?;
            }
        }
        Ok(())
    }

    pub fn count(&mut self, source: &GameSource) -> Result<()> {
        let lines = self.branches.iter().map(|it| turns(it.game.moves()));
        let places: HashMap<String, usize> = lines.zip(0..).collect();
        let mut originals = source.originals()?;
        source.visit_games(|found| {
            let game = found.game;
            if !game.has_usual_start() {
                self.other_starts += 1;
                return Ok(());
            }
            let original = originals.of(found.number, game);
            self.repeats.add(original);
            self.games += 1;
            self.unchosen_games += u64::from(game.opening_plies() > 0);
            let turn_ends = (1..).zip(game.moves()).filter(|(_, it)| !it.extra_turn);
            let lines = turn_ends.map(|(length, _)| turns(&game.moves()[..length]));
            for &place in lines.map_while(|line| places.get(&line)) {
                self.branches[place].add(game, original);
            }
            Ok(())
        })
    }
}

impl Branch {
    /// South's, if any game was finished.
    pub fn score(&self) -> Option<Estimate> {
        (self.outcomes.games() > 0).then(|| self.outcomes.discounted_score(self.repeats.worth()))
    }

    fn add(&mut self, game: &Game, original: Original) {
        self.games += 1;
        if game.position().is_over() {
            self.outcomes.add(game.half_points(Seat::South));
            self.repeats.add(original);
        }
    }
}
