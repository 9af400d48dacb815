//! Asking the player under check, and keeping what it says.

use std::time::{Duration, Instant};

use crate::error::Result;
use crate::game::{Pit, Position, Rules};
use crate::interrupt;
use crate::player::{MoveChooser, Player, Question, Reply};
use crate::progress::Progress;

/// One process of the player for each seat.
pub struct Interview<'a> {
    pub player: Player,
    pub rules: Rules,
    pub chooser: MoveChooser,
    pub progress: &'a dyn Progress,
}

pub struct Exchange {
    pub question: Question,
    pub reply: Reply,
    pub time: Duration,
}

impl Exchange {
    pub fn position(&self) -> Position {
        self.question.position
    }

    /// `None` if the move is illegal.
    pub fn pit(&self) -> Option<Pit> {
        self.reply.named.pit(self.position())
    }
}

impl Interview<'_> {
    pub fn ask(&mut self, question: Question) -> Result<Exchange> {
        interrupt::check()?;
        let asked = Instant::now();
        let reply = self.chooser.reply(&self.player, self.rules, &question)?;
        self.progress.advance(1);
        Ok(Exchange {
            question,
            reply,
            time: asked.elapsed(),
        })
    }

    pub fn ask_all(
        &mut self,
        questions: impl IntoIterator<Item = Question>,
    ) -> Result<Vec<Exchange>> {
        questions.into_iter().map(|it| self.ask(it)).collect()
    }
}

pub fn median_time(exchanges: &[Exchange]) -> Duration {
    let mut times: Vec<Duration> = exchanges.iter().map(|exchange| exchange.time).collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
