//! What is kept of a played game.

use crate::game::{BySeat, Game, Position, Rules};

/// A game, and what its moves cannot tell.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: Game,
    /// For each move that the seat chose, if its player tells depths. 0 stands for none.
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

    /// For each move of the game, or 0 where none is known.
    pub fn depth_of_each_move(&self) -> impl Iterator<Item = u8> {
        let mut unused = BySeat(self.depths.0.each_ref().map(|it| it.iter().copied()));
        let opening_plies = self.game.opening_plies();
        let chosen = self.game.moves()[opening_plies..].iter();
        let depths = chosen.map(move |played| unused[played.seat].next().unwrap_or(0));
        std::iter::repeat_n(0, opening_plies).chain(depths)
    }

    /// The position and the depth of each search that told its depth.
    pub fn searches(&self) -> impl Iterator<Item = (Position, u8)> {
        let has_any = self.depths.0.iter().any(|depths| !depths.is_empty());
        let depths = has_any.then(|| self.depth_of_each_move().enumerate());
        let searched = depths.into_iter().flatten().filter(|&(_, depth)| depth > 0);
        searched.map(|(index, depth)| (self.game.before(index), depth))
    }

    pub fn restart(&mut self, start: Position, rules: Rules) {
        self.game.restart(start, rules);
        for depths in &mut self.depths.0 {
            depths.clear();
        }
        self.unrepeatable = BySeat::default();
    }
}
