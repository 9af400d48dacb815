//! One player for one position after another.

use std::fmt;

use super::perfect_play::PerfectPlay;
use crate::error::{Result, require};
use crate::game::{Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::player::{MoveChooser, Player, Question, Resources};
use crate::search::Draws;

/// A [`Player`] that can be asked about positions. An external one runs until this is dropped.
pub struct Engine {
    player: Player,
    rules: Rules,
    chooser: MoveChooser,
    /// Only for the perfect player.
    perfect_play: Option<PerfectPlay>,
}

impl Engine {
    /// Gets a player ready to play under these rules.
    ///
    /// # Errors
    /// If the perfect player's threads cannot be started.
    pub fn new(player: Player, rules: Rules) -> Result<Self> {
        let perfect_play = player.is_perfect().then(|| PerfectPlay::new(rules));
        Ok(Self {
            player,
            rules,
            chooser: MoveChooser::new(&Resources::default(), &Halt::default()),
            perfect_play: perfect_play.transpose()?,
        })
    }

    /// The player's move. `draws` are its random numbers: one word for each legal pit, from pit 1
    /// up. Further words are not used, so six will always do.
    ///
    /// ```
    /// use kalah_lab::{Engine, Position, Rules};
    ///
    /// let mut medium = Engine::new("medium".parse()?, Rules::default())?;
    /// let start = Position::start(Rules::default());
    /// assert_eq!(medium.choose(start, &[0; 6])?.number(), 3);
    ///
    /// // With all the luck on its side, the second-best pit comes out ahead.
    /// assert_eq!(medium.choose(start, &[0, u32::MAX, 0, 0, 0, 0])?.number(), 2);
    /// # Ok::<(), kalah_lab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, if there are too few words, if the position is too large for the
    /// perfect player, or if an external player fails.
    pub fn choose(&mut self, position: Position, draws: &[u32]) -> Result<Pit> {
        let position = position.unfinished_under(self.rules)?;
        let legal_pits = position.legal_moves().len();
        require!(
            draws.len() >= legal_pits,
            "there are {} words for {legal_pits} legal pits; give one for each",
            draws.len()
        );
        let mut used = Draws::default();
        used.0[..legal_pits].copy_from_slice(&draws[..legal_pits]);
        if let Some(perfect_play) = &mut self.perfect_play {
            self.chooser.use_solver(perfect_play.solver_for(position)?);
        }
        let question = Question::alone(position, used);
        let choice = self.chooser.choose(&self.player, self.rules, &question)?;
        Ok(choice.pit)
    }

    /// The scores of pits 1 to 6 before noise, in stones for the side to move. An empty pit has
    /// none, nor has any pit for a random or an external player. They are those of the player's
    /// full depth, whatever its time budget.
    ///
    /// ```
    /// use kalah_lab::{Engine, Position, Rules};
    ///
    /// let mut medium = Engine::new("medium".parse()?, Rules::default())?;
    /// let scores = medium.scores(Position::start(Rules::default()))?;
    /// assert_eq!(scores[1..3], [Some(-0.6), Some(0.3)]);
    /// # Ok::<(), kalah_lab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or if the position is too large for the perfect player.
    pub fn scores(&mut self, position: Position) -> Result<[Option<f64>; 6]> {
        let position = position.unfinished_under(self.rules)?;
        let Some(perfect_play) = &mut self.perfect_play else {
            return self.chooser.scores(&self.player, position, self.rules, 0);
        };
        let margins = perfect_play.margins(position)?;
        Ok(margins.map(|margin| margin.map(f64::from)))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("player", &self.player)
            .field("rules", &self.rules)
            .finish_non_exhaustive()
    }
}
