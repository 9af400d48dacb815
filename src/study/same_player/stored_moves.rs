//! The moves that a stored result has of its external players.

use std::collections::BTreeMap;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};
use crate::game::Seat;
use crate::player::Player;
use crate::store::{Answer, StoredGames, StoredResult, read_answers};
use crate::study::sample::{self, Question};

/// An edit that changes 2 % of a player's moves shows in 99 % of such samples.
const FROM_GAMES: Quota = Quota {
    moves: 240,
    choices_per_game: usize::MAX,
};
/// A comparison's games from the start position add the first moves, which its match lacks.
const FROM_START_GAMES: Quota = Quota {
    moves: 30,
    choices_per_game: 4,
};

struct Quota {
    moves: usize,
    /// They come from the first this many choices of each game.
    choices_per_game: usize,
}

#[derive(Default)]
pub struct StoredMoves {
    /// In the order in which they were made.
    pub answers: Vec<Answer>,
    /// Whether the games say that it answered a repeated request differently.
    pub was_unrepeatable: bool,
    /// How many stored games it played. Zero if the answers are a sample taken for this.
    pub games: u64,
}

pub fn of_player(player: &Player, folder: &Path) -> Result<StoredMoves> {
    let stored = StoredResult::open(folder)?;
    let name = player.to_string();
    if let [games, start_games @ ..] = &stored.all_games()?[..] {
        let mut moves = from_games(&name, games, FROM_GAMES)?;
        for games in start_games.iter().filter(|games| games.exist()) {
            let first_moves = from_games(&name, games, FROM_START_GAMES)?;
            moves.answers.extend(first_moves.answers);
            moves.was_unrepeatable |= first_moves.was_unrepeatable;
        }
        return Ok(moves);
    }
    let mut answers = read_answers(folder)?;
    answers.retain(|answer| answer.player == name);
    Ok(StoredMoves {
        answers,
        ..StoredMoves::default()
    })
}

/// Whether the stored games say that any of their players did not repeat itself.
pub fn has_unrepeatable_games(stored: &StoredResult) -> Result<bool> {
    if !stored.keeps_games() {
        return Ok(false);
    }
    let mut games = stored.games()?.reader()?;
    while let Some((_, record)) = games.next()? {
        if Seat::BOTH.iter().any(|&seat| record.unrepeatable[seat]) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The moves with the lowest hashes, which is a fair sample of any number of games in one pass.
fn from_games(name: &str, stored: &StoredGames, quota: Quota) -> Result<StoredMoves> {
    let mut by_hash = BTreeMap::new();
    let mut moves = StoredMoves::default();
    let mut games = stored.reader()?;
    loop {
        let (number, record) = match games.next() {
            Ok(Some(game)) => game,
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            // A kill can leave half a row. Other damage is reported when the games are taken up.
            Ok(None) | Err(_) => break,
        };
        let players = stored.kept.players(number);
        let is_its = |seat: Seat| players[seat] == name;
        moves.games += u64::from(Seat::BOTH.into_iter().any(is_its));
        moves.was_unrepeatable |= Seat::BOTH
            .iter()
            .any(|&seat| is_its(seat) && record.unrepeatable[seat]);

        let stream = stored.kept.stream(number);
        let choices = sample::choices(&stored.kept.setup, &record.game, stream);
        for (index, question) in choices.into_iter().take(quota.choices_per_game) {
            if !is_its(question.position.turn()) {
                continue;
            }
            let pit = record.game.moves()[index].pit;
            let place = [number, index as u64];
            let hash = xxh3_64(place.map(u64::to_le_bytes).as_flattened());
            by_hash.insert(hash, (place, (question, pit)));
            if by_hash.len() > quota.moves {
                by_hash.pop_last();
            }
        }
    }
    let in_order: BTreeMap<_, _> = by_hash.into_values().collect();
    for (Question { position, draws }, pit) in in_order.into_values() {
        moves.answers.push(Answer {
            player: name.into(),
            position,
            draws,
            pit,
        });
    }
    Ok(moves)
}
