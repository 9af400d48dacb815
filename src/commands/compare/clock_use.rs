//! Does a JavaScript player read the clock, and does a slow device cut its searches short?

use crate::arena::{Arena, Setup, Worker};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::job::sample;
use crate::player::{Clock, Device, Player, Question};

/// A search reads the clock at least as it begins. There are several, for a player with a book.
const POSITIONS_FOR_READING: usize = 24;
pub const POSITIONS_FOR_CUTS: usize = 300;
/// Where one is cut short, nearly always one of the first few is.
const FIRST_POSITIONS: usize = 24;

/// Ordered by how much there is to test.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClockUse {
    None,
    NeverCutShort,
    CutShort,
}

/// The most that holds for either player.
pub fn find(
    players: [&Player; 2],
    device: Device,
    setup: &Setup,
    arena: &Arena,
) -> Result<ClockUse> {
    let questions = sample::questions(setup, POSITIONS_FOR_CUTS)?;
    let examine = |worker: &mut Worker, index: u64| {
        let mut interview = Interview { worker, setup };
        interview.clock_use(players[index as usize], device, &questions)
    };
    let mut most = ClockUse::None;
    arena.for_each("players", 2, examine, |it| most = most.max(it))?;
    Ok(most)
}

struct Interview<'a> {
    worker: &'a mut Worker,
    setup: &'a Setup,
}

impl Interview<'_> {
    fn clock_use(&mut self, player: &Player, device: Device, all: &[Question]) -> Result<ClockUse> {
        if !player.is_module() {
            return Ok(ClockUse::None);
        }
        let first = |count: usize| &all[..count.min(all.len())];
        // One seat needs only one process.
        let mut as_north = first(POSITIONS_FOR_READING).to_vec();
        as_north.retain(|it| it.position.turn() == Seat::North);
        let raced = self.clock_reads(player, Clock::Racing, &as_north)?;
        if raced.is_some_and(|reads| reads.iter().all(|&count| count == 0)) {
            return Ok(ClockUse::None);
        }
        // A search that is cut short reads the clock less often than it does on a faster device.
        for questions in [first(FIRST_POSITIONS), all] {
            let slow = self.clock_reads(player, Clock::On(device), questions)?;
            let fast = Clock::On(device.much_faster());
            if slow.is_none() || slow != self.clock_reads(player, fast, questions)? {
                return Ok(ClockUse::CutShort);
            }
        }
        Ok(ClockUse::NeverCutShort)
    }

    /// For each question, in fresh processes. `None` if that clock makes it fail.
    fn clock_reads(
        &mut self,
        player: &Player,
        clock: Clock,
        questions: &[Question],
    ) -> Result<Option<Vec<u64>>> {
        let mut player = player.clone();
        player.external_mut()?.set_clock(clock);
        let rules = self.setup.rules;
        let reads = self.worker.chooser.afresh(|chooser| {
            let ask = |question| Ok(chooser.reply(&player, rules, question)?.clock_reads);
            questions.iter().map(ask).collect()
        });
        match reads {
            Err(Error::Failed(_)) => Ok(None),
            reads => reads.map(Some),
        }
    }
}
