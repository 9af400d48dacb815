//! Does a JavaScript player read the clock, and does a slow device cut its searches short?

use std::iter::zip;

use crate::arena::{Arena, Setup, Worker};
use crate::error::{Error, Result};
use crate::game::Seat;
use crate::job::sample;
use crate::player::{Clock, Device, Player, Question, Reply};

/// A search reads the clock at least as it begins. There are several, for a player with a book.
const POSITIONS_FOR_READING: usize = 24;
pub const POSITIONS_FOR_CUTS: usize = 300;
/// Where one is cut short, nearly always one of the first few is.
const FIRST_POSITIONS: usize = 24;

/// Of two players, the later one decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClockUse {
    None,
    NeverCutShort,
    CutShort,
    /// A worker has a clock of its own.
    OutOfReach,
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
        if let Some(raced) = self.replies(player, Clock::Racing, &as_north)? {
            if raced.iter().any(|reply| reply.has_worker) {
                return Ok(ClockUse::OutOfReach);
            }
            if raced.iter().all(|reply| reply.clock_reads == 0) {
                return Ok(ClockUse::None);
            }
        }
        for questions in [first(FIRST_POSITIONS), all] {
            let slow = self.replies(player, Clock::On(device), questions)?;
            let fast = self.replies(player, Clock::On(device.much_faster()), questions)?;
            let are_alike =
                |(slow, fast)| zip(slow, fast).all(|(one, other)| is_same_search(&one, &other));
            if !slow.zip(fast).is_some_and(are_alike) {
                return Ok(ClockUse::CutShort);
            }
        }
        Ok(ClockUse::NeverCutShort)
    }

    /// For each question, in fresh processes. `None` if that clock makes it fail.
    fn replies(
        &mut self,
        player: &Player,
        clock: Clock,
        questions: &[Question],
    ) -> Result<Option<Vec<Reply>>> {
        let mut player = player.clone();
        player.external_mut()?.set_clock(clock);
        let rules = self.setup.rules;
        let replies = self.worker.chooser.afresh(|chooser| {
            let ask = |question| chooser.reply(&player, rules, question);
            questions.iter().map(ask).collect()
        });
        match replies {
            Err(Error::Failed(_)) => Ok(None),
            replies => replies.map(Some),
        }
    }
}

/// One that is cut short nearly always reads the clock less often, even if its move is the same.
fn is_same_search(one: &Reply, other: &Reply) -> bool {
    one.clock_reads == other.clock_reads
        && one.depth == other.depth
        && one.named.value == other.named.value
}
