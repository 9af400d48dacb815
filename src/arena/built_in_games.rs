//! The game loop for built-in players.
//!
//! A cached move is one long chain of steps that wait for each other, and for memory. So games go
//! in rounds, and each step is taken for all of them at once, which the processor can overlap.

use super::slot::GameSlot;
use crate::error::Result;
use crate::game::{BySeat, Pit, Rules};
use crate::player::{MoveChooser, Player};
use crate::search::{Draws, Shortcut, on_widest_vectors};

/// The games that are played side by side.
pub const GAME_SLOTS: usize = u32::BITS as usize;

/// A bit for each slot. It yields their indices.
#[derive(Clone, Copy, Default)]
struct SlotSet(u32);

impl SlotSet {
    #[inline(always)]
    fn insert_if(&mut self, index: usize, belongs: bool) {
        self.0 |= u32::from(belongs) << index;
    }

    #[inline(always)]
    fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then_some(self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(lowest as usize)
        })
    }
}

/// Finishes up to [`GAME_SLOTS`] games.
pub fn play_built_in(
    slots: &mut [GameSlot],
    chooser: &mut MoveChooser,
    rules: Rules,
    players: BySeat<&Player>,
) -> Result<()> {
    let shortcuts = BySeat(players.0.map(|player| chooser.shortcut(player, rules)));
    let mut rounds = Rounds {
        slots,
        chooser,
        rules,
        players,
        shortcuts: &shortcuts,
    };
    on_widest_vectors(
        #[inline(always)]
        move || rounds.play_all(),
    )
}

struct Rounds<'a> {
    slots: &'a mut [GameSlot],
    chooser: &'a mut MoveChooser,
    rules: Rules,
    players: BySeat<&'a Player>,
    shortcuts: &'a BySeat<Option<Shortcut>>,
}

impl Rounds<'_> {
    #[inline(always)]
    fn play_all(&mut self) -> Result<()> {
        let mut unfinished = SlotSet::default();
        for (index, slot) in self.slots.iter().enumerate() {
            unfinished.insert_if(index, !slot.position().is_over());
        }
        let mut pits = [Pit::from_index(0); GAME_SLOTS];
        let mut unused_draws = [Draws::default(); GAME_SLOTS];
        while unfinished.0 != 0 {
            let mut undecided = SlotSet::default();
            for index in unfinished.indices() {
                let slot = &mut self.slots[index];
                let position = slot.position();
                let draws = slot.draw(position);
                if let Some(shortcut) = &self.shortcuts[position.turn()]
                    && let Some(pit) = shortcut.choose(&mut slot.trail, position.rows(), &draws)
                {
                    pits[index] = pit;
                } else {
                    unused_draws[index] = draws;
                    undecided.insert_if(index, true);
                }
            }
            for index in undecided.indices() {
                pits[index] = self.ask_player(index, &unused_draws[index])?;
            }
            let mut finished = SlotSet::default();
            for index in unfinished.indices() {
                finished.insert_if(index, self.slots[index].play_pit(pits[index]));
            }
            unfinished = unfinished.without(finished);
        }
        Ok(())
    }

    #[inline(always)]
    fn ask_player(&mut self, index: usize, draws: &Draws) -> Result<Pit> {
        let slot = &mut self.slots[index];
        let position = slot.position();
        let player = self.players[position.turn()];
        let trail = &mut slot.trail;
        let choice = (self.chooser).choose_built_in(trail, player, position, self.rules, draws)?;
        slot.record.depths[position.turn()].extend(choice.depth);
        Ok(choice.pit)
    }
}
