//! Playing a player against an opponent in one seat, or in both.

use std::ops::Range;

use crate::arena::{GameNumbers, Setup, Worker};
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::player::Player;
use crate::settings::Seating;
use crate::stats::GameCounts;

/// The games on one stream, each with the seat that the player had.
type StreamGames = Vec<(Seat, GameCounts)>;

/// Plays a seating's games on a group of streams, and gives each stream's.
pub fn play_seating(
    worker: &mut Worker,
    setup: &Setup,
    [player, opponent]: [&Player; 2],
    seating: Seating,
    streams: Range<u64>,
    numbers: GameNumbers,
) -> Result<Vec<StreamGames>> {
    let mut played: Vec<StreamGames> = streams.clone().map(|_| Vec::new()).collect();
    let seats = seating.seats();
    for (index, &seat) in seats.iter().enumerate() {
        let players = BySeat::seated(player, seat, opponent);
        let numbers = numbers.part(index, seats.len());
        let records = worker.play_group(setup, players, streams.clone(), numbers)?;
        for (games, record) in played.iter_mut().zip(records) {
            games.push((seat, GameCounts::of(record)));
        }
    }
    Ok(played)
}
