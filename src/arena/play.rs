//! The game loop.

use std::ops::Range;

use super::{GameSlot, Record, Setup};
use crate::error::Result;
use crate::game::{BySeat, Game, Seat};
use crate::player::{MoveChooser, Player};
use crate::search::Draws;

/// External players are asked one move again in each of the first games, and then now and then.
const ALWAYS_CHECKED_GAMES: u64 = 32;
const CHECK_INTERVAL: u64 = 4;

const TABLES: usize = 8;

pub struct Worker {
    pub chooser: MoveChooser,
    tables: [GameSlot; TABLES],
}

impl Worker {
    pub fn new(chooser: MoveChooser) -> Self {
        Self {
            chooser,
            tables: std::array::from_fn(|_| GameSlot::new()),
        }
    }

    /// How many games to play as a group. An external player gets one at a time, since it may
    /// keep state, and since its failure would cost the whole group.
    pub fn group_size(players: &[&Player]) -> usize {
        if players.iter().any(|player| player.is_external()) {
            1
        } else {
            TABLES
        }
    }

    /// Plays the game of this stream, counted from 1.
    pub fn play(
        &mut self,
        setup: &Setup,
        players: BySeat<&Player>,
        stream: u64,
    ) -> Result<&Record> {
        self.play_group(setup, players, stream..stream + 1)
            .map(drop)?;
        Ok(&self.tables[0].record)
    }

    /// Plays the games of these streams, which are no more than [`Self::group_size`].
    pub fn play_group<'a>(
        &'a mut self,
        setup: &Setup,
        players: BySeat<&Player>,
        streams: Range<u64>,
    ) -> Result<impl Iterator<Item = &'a Record> + use<'a>> {
        let tables = &mut self.tables[..(streams.end - streams.start) as usize];
        let all_random = players.0.into_iter().all(Player::is_random);
        for (table, stream) in tables.iter_mut().zip(streams.clone()) {
            table.open(setup, stream);
            if all_random {
                // They never wait for memory, so taking turns would only slow them down.
                table.play_randomly(usize::MAX);
            }
        }
        take_turns(tables, &mut self.chooser, players)?;

        for seat in Seat::BOTH
            .into_iter()
            .filter(|&seat| players[seat].is_external())
        {
            for (GameSlot { record, .. }, stream) in tables.iter_mut().zip(streams.clone()) {
                if stream <= ALWAYS_CHECKED_GAMES || stream.is_multiple_of(CHECK_INTERVAL) {
                    record.unrepeatable[seat] = !repeats_itself(
                        &mut self.chooser,
                        setup,
                        players[seat],
                        seat,
                        &record.game,
                        stream,
                    )?;
                }
            }
        }
        Ok(tables.iter().map(|table| &table.record))
    }
}

/// Finishes the games with one move at each table in turn. By the time a game is up again, what
/// the cache knows of its position has arrived from memory.
fn take_turns(
    tables: &mut [GameSlot],
    chooser: &mut MoveChooser,
    players: BySeat<&Player>,
) -> Result<()> {
    // The unfinished tables, a byte each, with the next to move lowest.
    let (mut queue, mut queued_bits) = (0u64, 0);
    for (index, table) in (0..).zip(&*tables) {
        if !table.record.game.position().is_over() {
            queue |= index << queued_bits;
            queued_bits += 8;
        }
    }
    while queued_bits > 0 {
        let index = queue % 256;
        let table = &mut tables[index as usize];
        let position = table.play_move(chooser, players)?;
        queue >>= 8;
        if position.is_over() {
            queued_bits -= 8;
        } else {
            chooser.prepare(
                players[position.turn()],
                position,
                table.record.game.rules(),
            );
            queue |= index << (queued_bits - 8);
        }
    }
    Ok(())
}

/// Asks again for one move of the finished game, by when any state has moved on.
fn repeats_itself(
    chooser: &mut MoveChooser,
    setup: &Setup,
    player: &Player,
    seat: Seat,
    game: &Game,
    stream: u64,
) -> Result<bool> {
    let draws: Vec<Draws> = setup.draws_of(game, stream).collect();
    let had_a_choice = game.chosen().filter(|(index, played)| {
        played.seat == seat && game.before(*index).legal_moves().len() > 1
    });
    // A hash of the draw picks a move at random, with no lean towards any pit.
    let Some((index, played)) =
        had_a_choice.min_by_key(|(index, _)| draws[*index].0[0].reverse_bits())
    else {
        return Ok(true);
    };
    Ok(chooser
        .choose(player, game.before(index), setup.rules, &draws[index])?
        .pit
        == played.pit)
}
