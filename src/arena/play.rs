//! The game loop.

use std::ops::Range;

use super::numbers::GameNumbers;
use super::setup::Setup;
use super::slot::GameSlot;
use crate::error::Result;
use crate::game::{BySeat, Game, Pit, Position, Seat};
use crate::player::{MoveChooser, Player, Record};

/// Reading the clock costs more than a cached move. So built-in players are timed only in a
/// worker's first groups, which show who is slow, and against external players.
const TIMED_GROUPS: u64 = 64;

/// The games that a worker plays side by side. A [`TurnOrder`] has room for no more.
const GAME_SLOTS: usize = 8;
const _: () = assert!(GAME_SLOTS <= size_of::<u64>());

pub struct Worker {
    pub chooser: MoveChooser,
    slots: [GameSlot; GAME_SLOTS],
    groups_played: u64,
}

impl Worker {
    pub fn new(chooser: MoveChooser) -> Self {
        Self {
            chooser,
            slots: std::array::from_fn(|_| GameSlot::new()),
            groups_played: 0,
        }
    }

    /// How many games to play as a group. An external player gets one at a time, since it may
    /// keep state, and since its failure would cost the whole group.
    pub fn group_size(players: &[&Player]) -> usize {
        if players.iter().any(|player| player.is_external()) {
            1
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
        let Self { chooser, slots, .. } = self;
        let slot = &mut slots[0];
        slot.open(setup, stream);
        slot.number = stream;
        chooser.begin_game();
        let mut position = slot.record.game.position();
        while !position.is_over() {
            if position.turn() != seat {
                position = slot.play_move::<true>(chooser, BySeat([player; 2]))?;
                continue;
            }
            let pit = person(chooser, position)?;
            let Some(pit) = pit.filter(|&pit| position.legal_moves().contains(pit)) else {
                break;
            };
            slot.play_given(position.play_legal(pit, setup.rules));
            position = slot.record.game.position();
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

    /// Plays the games of these streams, which are no more than [`Self::group_size`].
    pub fn play_group<'a>(
        &'a mut self,
        setup: &Setup,
        players: BySeat<&Player>,
        streams: Range<u64>,
        numbers: GameNumbers,
    ) -> Result<impl Iterator<Item = &'a Record> + use<'a>> {
        let slots = &mut self.slots[..(streams.end - streams.start) as usize];
        let all_random = players.0.into_iter().all(Player::is_random);
        for (slot, stream) in slots.iter_mut().zip(streams.clone()) {
            slot.open(setup, stream);
            slot.number = numbers.on(stream);
            if all_random {
                // They never wait for memory, so taking turns would only slow them down.
                slot.play_randomly(usize::MAX);
            }
        }
        self.groups_played += 1;
        self.chooser.begin_game();
        if self.groups_played <= TIMED_GROUPS || players.0.into_iter().any(Player::is_external) {
            take_turns::<true>(slots, &mut self.chooser, players)?;
        } else {
            take_turns::<false>(slots, &mut self.chooser, players)?;
        }

        for seat in Seat::BOTH {
            let player = players[seat];
            if !player.is_external() {
                continue;
            }
            for (slot, stream) in slots.iter_mut().zip(streams.clone()) {
                slot.check_external(&mut self.chooser, setup, (seat, player), stream)?;
            }
        }
        Ok(slots.iter().map(|slot| &slot.record))
    }
}

/// A queue of slot indices, a byte each with the first lowest, so that it stays in registers.
#[derive(Default)]
struct TurnOrder {
    indices: u64,
    bits_used: u32,
}

impl TurnOrder {
    #[inline(always)]
    fn push(&mut self, index: usize) {
        self.indices |= (index as u64) << self.bits_used;
        self.bits_used += u8::BITS;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        if self.bits_used == 0 {
            return None;
        }
        let first = self.indices as u8;
        self.indices >>= u8::BITS;
        self.bits_used -= u8::BITS;
        Some(first.into())
    }
}

/// Finishes the games with one move in each in turn. By the time a game is up again, what the
/// cache knows of its position has arrived from memory.
fn take_turns<const TIMED: bool>(
    slots: &mut [GameSlot],
    chooser: &mut MoveChooser,
    players: BySeat<&Player>,
) -> Result<()> {
    let mut unfinished = TurnOrder::default();
    for (index, slot) in slots.iter().enumerate() {
        if !slot.record.game.position().is_over() {
            unfinished.push(index);
        }
    }
    while let Some(index) = unfinished.pop() {
        let slot = &mut slots[index];
        let position = slot.play_move::<TIMED>(chooser, players)?;
        if !position.is_over() {
            unfinished.push(index);
        }
    }
    Ok(())
}
