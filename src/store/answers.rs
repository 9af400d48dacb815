//! `answers.jsonl`: what external players played on a sample of positions, for results that keep
//! no games to ask them about.

use std::io::BufRead;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::file;
use super::folder::Folder;
use crate::error::{Error, Result, bad_input};
use crate::game::{HouseRule, Pit, Position, Rules};
use crate::player::Question;
use crate::search::Draws;
use crate::settings::file_names::ANSWERS;
use crate::text;

/// A move that a player made, with all that it was given.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub player: String,
    pub question: Question,
    pub pit: Pit,
}

#[derive(Serialize, Deserialize)]
struct AnswerLine {
    player: String,
    position: String,
    /// One for each legal pit.
    draws: Vec<u32>,
    pit: u8,
    /// The second release asked about positions alone.
    game: Option<u64>,
    start: Option<String>,
    #[serde(default)]
    moves: Vec<u8>,
}

impl AnswerLine {
    fn new(answer: &Answer) -> Self {
        let question = &answer.question;
        let legal_pits = question.position.legal_moves().len();
        Self {
            player: answer.player.clone(),
            position: question.position.to_string(),
            draws: question.draws.0[..legal_pits].into(),
            pit: answer.pit.number(),
            game: Some(question.game),
            start: Some(question.start.to_string()),
            moves: question.moves.clone(),
        }
    }

    fn into_answer(self) -> Option<Answer> {
        let position: Position = self.position.parse().ok()?;
        // It was asked about, so whatever the rules were, they let the game go on.
        let position = position.under(Rules::default().with(HouseRule::EndingMover));
        let legal = position.legal_moves();
        let pit = Pit::new(self.pit).filter(|&pit| legal.contains(pit))?;
        if self.draws.len() != legal.len() {
            return None;
        }
        let mut draws = Draws::default();
        draws.0[..legal.len()].copy_from_slice(&self.draws);
        let question = Question {
            position,
            draws,
            game: self.game.unwrap_or(1),
            start: self.start.unwrap_or(self.position).parse().ok()?,
            moves: self.moves,
        };
        Some(Answer {
            player: self.player,
            question,
            pit,
        })
    }
}

pub fn write_answers(folder: &Folder, answers: &[Answer]) -> Result<()> {
    let mut lines = String::new();
    for answer in answers {
        lines += &serde_json::json!(AnswerLine::new(answer)).to_string();
        lines.push('\n');
    }
    file::write_whole(&folder.path(ANSWERS), lines.as_bytes())
}

/// There are none if the folder lacks the file, as those of the first release do.
pub fn read_answers(folder: &Path) -> Result<Vec<Answer>> {
    let path = folder.join(ANSWERS);
    let mut answers = Vec::new();
    if !path.exists() {
        return Ok(answers);
    }
    for (number, line) in (1..).zip(text::open(&path)?.lines()) {
        let line = line.map_err(|cause| Error::reading(&path, &cause))?;
        if line.trim().is_empty() {
            continue;
        }
        let parsed = serde_json::from_str::<AnswerLine>(&line).ok();
        let Some(answer) = parsed.and_then(AnswerLine::into_answer) else {
            return Err(bad_input!(
                "{}:{number}: the line is damaged; delete it",
                path.display()
            ));
        };
        answers.push(answer);
    }
    Ok(answers)
}
