//! One game in progress.

use super::generator::Generator;
use super::setup::Setup;
use super::spot_check::repeats_itself;
use super::stream::Stream;
use crate::error::Result;
use crate::game::{BySeat, Game, Move, Pit, Position, Rules, Seat};
use crate::player::{Choice, MoveChooser, Player, Question, Record};
use crate::search::{Draws, Trail};

/// A game and its stream. It is reused from game to game, so that playing allocates nothing.
pub struct GameSlot {
    pub record: Record,
    /// The game's, for external players.
    pub number: u64,
    stream: Stream,
    pub trail: Trail,
}

impl GameSlot {
    pub fn new() -> Self {
        Self {
            record: Record::new(Rules::default()),
            number: 1,
            stream: Stream::new(Generator::default(), 0, 1),
            trail: Trail::default(),
        }
    }

    /// Begins the game of this stream, and plays its opening.
    pub fn open(&mut self, setup: &Setup, stream: u64) {
        let opening = setup.opening(stream);
        let start = opening.map_or(Position::start(setup.rules), Game::start);
        let given_moves = opening.map_or(&[][..], Game::moves);
        self.stream.restart(setup.generator, setup.seed, stream);
        self.record.restart(start, setup.rules);
        self.trail = Trail::default();
        for &played in given_moves {
            self.play_given(played);
        }
        self.play_randomly(setup.opening_plies);
        self.record.game.end_opening();
    }

    /// A given move uses up its draws too, so that later moves get the same ones either way.
    pub fn play_given(&mut self, played: Move) {
        self.draw(self.position());
        self.record.game.push(played);
    }

    /// Has the random player make up to `plies` moves.
    pub fn play_randomly(&mut self, plies: usize) {
        let mut position = self.position();
        let rules = self.record.game.rules();
        for _ in 0..plies {
            if position.is_over() {
                break;
            }
            let draws = self.draw(position);
            let pit = draws.highest(position.rows().own.occupied());
            let played = position.play_legal(pit, rules);
            self.record.game.push(played);
            position = played.after;
        }
    }

    /// Has the side to move make one timed move.
    pub fn play_timed(
        &mut self,
        chooser: &mut MoveChooser,
        players: BySeat<&Player>,
    ) -> Result<()> {
        let player = players[self.position().turn()];
        let question = self.next_question();
        let rules = self.record.game.rules();
        let choice = chooser.timed(player, |chooser| chooser.choose(player, rules, &question))?;
        self.play_choice(choice);
        Ok(())
    }

    #[inline(always)]
    pub fn position(&self) -> Position {
        self.record.game.position()
    }

    /// It uses up the move's draws, so [`Self::play_choice`] must follow.
    pub fn next_question(&mut self) -> Question {
        let draws = self.draw(self.position());
        Question::next_in(&self.record.game, self.number, draws)
    }

    #[inline(always)]
    pub fn play_choice(&mut self, choice: Choice) {
        if let Some(depth) = choice.depth {
            let mover = self.position().turn();
            self.record.depths[mover].push(depth);
        }
        self.play_pit(choice.pit);
    }

    /// Says whether the game is then over.
    #[inline(always)]
    pub fn play_pit(&mut self, pit: Pit) -> bool {
        let played = self.position().play_legal(pit, self.record.game.rules());
        self.record.game.push(played);
        played.after.is_over()
    }

    /// Once the game on this stream is played: asks the external player in this seat again.
    pub fn check_external(
        &mut self,
        chooser: &mut MoveChooser,
        setup: &Setup,
        (seat, player): (Seat, &Player),
        stream: u64,
    ) -> Result<()> {
        let record = &mut self.record;
        let asked = || {
            let mut asked = setup.questions_of(&record.game, stream, self.number);
            asked.retain(|(question, _)| question.position.turn() == seat);
            asked
        };
        record.unrepeatable[seat] = !repeats_itself(chooser, player, setup.rules, stream, asked)?;
        if record.depths[seat].iter().all(|&depth| depth == 0) {
            record.depths[seat].clear();
        }
        Ok(())
    }

    /// Every move takes one draw for each legal pit, whoever plays it.
    #[inline(always)]
    pub fn draw(&mut self, position: Position) -> Draws {
        self.stream.take(position.rows().own.occupied().len())
    }
}
