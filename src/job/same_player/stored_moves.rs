//! The moves that a stored result has of its external players.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};
use crate::game::Seat;
use crate::player::Player;
use crate::store::{Answer, StoredGames, StoredResult, read_answers};

/// An edit that changes 2 % of a player's moves shows in 99 % of such samples.
const FROM_GAMES: Quota = Quota {
    moves: 240,
    plies_per_game: usize::MAX,
};
/// A comparison's games from the start position add the first moves, which its match lacks.
const FROM_START_GAMES: Quota = Quota {
    moves: 30,
    plies_per_game: 4,
};

struct Quota {
    moves: usize,
    /// They come from the first this many moves of each game.
    plies_per_game: usize,
}

#[derive(Default)]
pub struct StoredMoves {
    /// Each began with fresh processes, and has its moves in the order in which they were made.
    pub series: Vec<Vec<Answer>>,
    /// Whether the games say that it answered a repeated request differently.
    pub was_unrepeatable: bool,
    /// How many stored games it played. Zero if the answers are a sample taken for this.
    pub games: u64,
}

/// A player that `keeps_state` repeats a move only after all the earlier ones of its game.
pub fn of_player(player: &Player, stored: &StoredResult, keeps_state: bool) -> Result<StoredMoves> {
    let name = player.to_string();
    if let [games, start_games @ ..] = &stored.all_games()?[..] {
        let mut moves = from_games(&name, games, FROM_GAMES, keeps_state)?;
        for games in start_games.iter().filter(|games| games.exist()) {
            let first_moves = from_games(&name, games, FROM_START_GAMES, keeps_state)?;
            moves.series.extend(first_moves.series);
            moves.was_unrepeatable |= first_moves.was_unrepeatable;
        }
        return Ok(moves);
    }
    let mut answers = read_answers(&stored.path)?;
    answers.retain(|answer| answer.player == name);
    Ok(StoredMoves {
        series: vec![answers],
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
fn from_games(
    name: &str,
    stored: &StoredGames,
    quota: Quota,
    keeps_state: bool,
) -> Result<StoredMoves> {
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
        let asked = stored.kept.setup.questions_of(&record.game, stream, number);
        for (question, pit) in asked.into_iter().take(quota.plies_per_game) {
            if !is_its(question.position.turn()) || !keeps_state && !question.is_choice() {
                continue;
            }
            let ply = question.moves.len() as u64;
            let hashed = [number, if keeps_state { 0 } else { ply }];
            let hash = xxh3_64(hashed.map(u64::to_le_bytes).as_flattened());
            let player = name.into();
            by_hash.insert(
                (hash, ply),
                Answer {
                    player,
                    question,
                    pit,
                },
            );
            if by_hash.len() > quota.moves {
                by_hash.pop_last();
            }
        }
    }
    let mut answers: Vec<Answer> = by_hash.into_values().collect();
    answers.sort_by_key(|answer| (answer.question.game, answer.question.moves.len()));
    let by_game = answers.chunk_by(|one, other| one.question.game == other.question.game);
    moves.series = by_game.map(Vec::from).collect();
    Ok(moves)
}
