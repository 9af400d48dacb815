//! One game of a person against a player.

use serde::Serialize;

use super::dialogue::{Dialogue, Reply};
use super::event::Event;
use super::settings::PlayCommand;
use crate::arena::Setup;
use crate::commands::move_advice::{self, HintRequest};
use crate::error::Result;
use crate::game::{BySeat, Game, Pit, Position, Seat, turns};
use crate::player::{MoveChooser, Question};
use crate::progress::Silent;
use crate::store::LoggedPlay;

/// The page's hint runs this search at every level.
const ADVISER: &str = "hard";

#[derive(Serialize)]
pub struct PracticeGame {
    /// As text, which JavaScript would not round.
    pub seed: String,
    /// Only then is it logged.
    pub finished: bool,
    pub south_score: u8,
    pub north_score: u8,
    pub moves: String,
}

pub struct Sitting<'a> {
    command: &'a PlayCommand,
    seed: u64,
    /// Among the games of this command.
    number: u64,
    pub game: Game,
    hints: u64,
    undos: u64,
}

impl<'a> Sitting<'a> {
    pub fn new(command: &'a PlayCommand, seed: u64, number: u64) -> Self {
        Self {
            command,
            seed,
            number,
            game: Game::new(Position::start(command.rules), command.rules),
            hints: 0,
            undos: 0,
        }
    }

    /// Until the game ends, or the person leaves.
    pub fn play(&mut self, chooser: &mut MoveChooser, dialogue: &mut Dialogue) -> Result<()> {
        let Self { command, seed, .. } = *self;
        dialogue.tell(&Event::Begins { command, seed })?;
        let mut shown = None;
        while !self.game.position().is_over() {
            let position = self.game.position();
            if position.turn() != command.seat {
                let choice = chooser.choose(&command.level, command.rules, &self.question())?;
                self.sow(choice.pit, &command.level.to_string(), dialogue)?;
                continue;
            }
            if shown.replace(position) != Some(position) {
                dialogue.tell(&Event::Shows(position))?;
            }
            let Some(word) = dialogue.next_word(&Event::Asks(command.seat))? else {
                return Ok(());
            };
            match Reply::of(&word) {
                Some(Reply::Sow(pit)) if position.legal_moves().contains(pit) => {
                    self.sow(pit, &command.name, dialogue)?;
                }
                Some(Reply::Sow(pit)) => dialogue.object(&Event::PitIsEmpty(pit))?,
                Some(Reply::Hint) => self.advise(chooser, dialogue)?,
                Some(Reply::Undo) => dialogue.tell(&Event::TakesBack(self.undo()))?,
                Some(Reply::Quit) => return Ok(()),
                Some(Reply::Yes | Reply::No) | None => {
                    dialogue.object(&Event::NotUnderstood(&word))?
                }
            }
        }
        dialogue.tell(&Event::Ends {
            game: &self.game,
            seat: command.seat,
        })
    }

    /// The draws follow from the seed and the moves alone, so an undo or a hint changes none.
    fn question(&self) -> Question {
        let setup = Setup {
            seed: self.seed,
            ..Setup::plain(self.command.rules)
        };
        Question::next_in(&self.game, self.number, setup.next_draws(&self.game))
    }

    fn sow(&mut self, pit: Pit, player: &str, dialogue: &Dialogue) -> Result<()> {
        let played = self.game.position().play(pit, self.command.rules)?;
        self.game.push(played);
        dialogue.tell(&Event::Moves {
            player,
            played: &played,
        })
    }

    fn advise(&mut self, chooser: &mut MoveChooser, dialogue: &Dialogue) -> Result<()> {
        self.hints += 1;
        let request = HintRequest {
            question: self.question(),
            rules: self.command.rules,
            player: ADVISER.parse()?,
        };
        let hint = move_advice::hint(chooser, &request, &Silent)?;
        dialogue.tell(&Event::Advises(&hint))
    }

    /// Takes back the person's last move and all after it, and gives its pit.
    fn undo(&mut self) -> Option<Pit> {
        let moves = self.game.moves();
        let index = moves.iter().rposition(|it| it.seat == self.command.seat)?;
        let pit = moves[index].pit;
        self.game.truncate(index);
        self.undos += 1;
        Some(pit)
    }

    pub fn summary(&self) -> PracticeGame {
        let position = self.game.position();
        PracticeGame {
            seed: self.seed.to_string(),
            finished: position.is_over(),
            south_score: position.store(Seat::South),
            north_score: position.store(Seat::North),
            moves: turns(self.game.moves()),
        }
    }

    pub fn as_logged<'b>(&'b self, players: BySeat<&'b str>) -> LoggedPlay<'b> {
        LoggedPlay {
            players,
            game: &self.game,
            seed: self.seed,
            hints: self.hints,
            undos: self.undos,
        }
    }
}
