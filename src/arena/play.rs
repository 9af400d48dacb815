//! A worker, which sets games up and hands them to the loop that suits their players.

use std::ops::Range;

use super::built_in_games::{GAME_SLOTS, play_built_in};
use super::numbers::GameNumbers;
use super::setup::Setup;
use super::slot::GameSlot;
use super::timed_games::{allow_side_by_side, play_one_by_one, play_side_by_side};
use crate::error::Result;
use crate::game::{BySeat, Game, Pit, Position, Seat};
use crate::player::{MoveChooser, Player, Record};

/// Reading the clock costs more than a cached move. So built-in players are timed only in a
/// worker's first games, which show who is slow, and against external players.
const TIMED_GAMES: usize = 512;
/// Those that a module plays side by side, so that one round trip serves many moves.
const GAMES_FOR_MODULE: usize = 256;

pub struct Worker {
    pub chooser: MoveChooser,
    slots: Vec<GameSlot>,
    games_played: usize,
    /// Set by a game that could not have been played beside others. A group of such games gains
    /// nothing, and would hide which of them failed.
    pub plays_singly: bool,
}

impl Worker {
    pub fn new(chooser: MoveChooser) -> Self {
        Self {
            chooser,
            slots: vec![GameSlot::new()],
            games_played: 0,
            plays_singly: false,
        }
    }

    /// The most games that are worth playing as a group.
    pub fn group_size(players: &[&Player]) -> usize {
        if players.iter().any(|player| player.is_external()) {
            GAMES_FOR_MODULE
        } else {
            GAME_SLOTS
        }
    }

    /// Plays the game of this stream, counted from 1.
    pub fn play(
        &mut self,
        setup: &Setup,
        players: BySeat<&Player>,
        stream: u64,
    ) -> Result<&Record> {
        let numbers = GameNumbers::ONE_PER_STREAM;
        // The records borrow the worker, and the only one is that of the first slot.
        let _ = self.play_group(setup, players, stream..stream + 1, numbers)?;
        Ok(&self.slots[0].record)
    }

    /// The same against a person in `seat`. The game stops early if they name no legal pit.
    pub fn play_against(
        &mut self,
        setup: &Setup,
        player: &Player,
        stream: u64,
        seat: Seat,
        mut person: impl FnMut(&mut MoveChooser, Position) -> Result<Option<Pit>>,
    ) -> Result<&Record> {
        self.plays_singly |= player.is_external();
        let Self { chooser, slots, .. } = self;
        let slot = &mut slots[0];
        slot.open(setup, stream);
        slot.number = stream;
        chooser.begin_game();
        let mut position = slot.position();
        while !position.is_over() {
            if position.turn() != seat {
                slot.play_timed(chooser, BySeat([player; 2]))?;
                position = slot.position();
                continue;
            }
            let pit = person(chooser, position)?;
            let Some(pit) = pit.filter(|&pit| position.legal_moves().contains(pit)) else {
                break;
            };
            slot.play_given(position.play_legal(pit, setup.rules));
            position = slot.position();
        }
        if player.is_external() {
            slot.check_external(chooser, setup, (seat.other(), player), stream)?;
        }
        Ok(&slot.record)
    }

    /// The game of this stream as far as its opening goes.
    pub fn open(&mut self, setup: &Setup, stream: u64) -> Game {
        self.slots[0].open(setup, stream);
        self.slots[0].record.game.clone()
    }

    /// Plays the games of these streams, side by side if the players allow it.
    pub fn play_group<'a>(
        &'a mut self,
        setup: &Setup,
        players: BySeat<&Player>,
        streams: Range<u64>,
        numbers: GameNumbers,
    ) -> Result<impl Iterator<Item = &'a Record> + use<'a>> {
        let count = (streams.end - streams.start) as usize;
        (self.slots).resize_with(count.max(self.slots.len()), GameSlot::new);
        let slots = &mut self.slots[..count];
        let all_random = players.0.into_iter().all(Player::is_random);
        for (slot, stream) in slots.iter_mut().zip(streams.clone()) {
            slot.open(setup, stream);
            slot.number = numbers.on(stream);
            if all_random {
                // They never wait for memory, so taking turns would only slow them down.
                slot.play_randomly(usize::MAX);
            }
        }
        let chooser = &mut self.chooser;
        chooser.begin_game();
        let has_external = players.0.into_iter().any(Player::is_external);
        if has_external && count > 1 && allow_side_by_side(chooser, setup.rules, players)? {
            play_side_by_side(slots, chooser, setup.rules, players)?;
        }
        if has_external || self.games_played < TIMED_GAMES {
            play_one_by_one(slots, chooser, setup, players, streams.start)?;
            self.plays_singly |= !allow_side_by_side(chooser, setup.rules, players)?;
        } else {
            for slots in slots.chunks_mut(GAME_SLOTS) {
                play_built_in(slots, chooser, setup.rules, players)?;
            }
        }
        self.games_played += count;
        Ok(slots.iter().map(|slot| &slot.record))
    }
}
