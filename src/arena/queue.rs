//! Handing out numbered units of work in batches, and taking the batches back in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::interrupt::{self, Halt};
use crate::sync::lock;

/// The largest batch. No batch crosses a multiple of it.
pub const BLOCK: u64 = 512;
const BATCHES_AHEAD_PER_WORKER: usize = 8;

pub struct FinishedBatch<B> {
    pub batch: B,
    pub units: Range<u64>,
    /// An error says why it holds fewer units than were claimed.
    pub result: Result<()>,
}

pub struct BatchQueue<B> {
    state: Mutex<State<B>>,
    /// Wakes the workers that wait because too many batches are finished and not yet taken.
    room: Condvar,
    workers: usize,
}

struct State<B> {
    unclaimed: Range<u64>,
    next_to_take: u64,
    /// By first unit.
    finished: BTreeMap<u64, FinishedBatch<B>>,
    /// Set when the work ends early.
    outcome: Option<Result<()>>,
}

impl<B> BatchQueue<B> {
    pub fn new(units: Range<u64>, workers: usize) -> Self {
        let state = State {
            next_to_take: units.start,
            unclaimed: units,
            finished: BTreeMap::new(),
            outcome: None,
        };
        Self {
            state: Mutex::new(state),
            room: Condvar::new(),
            workers,
        }
    }

    /// The next units, up to `size` of them, or `None` when there is no more to do.
    pub fn claim(&self, size: u64) -> Option<Range<u64>> {
        let most_ahead = BATCHES_AHEAD_PER_WORKER * self.workers;
        let is_full =
            |state: &mut State<B>| state.outcome.is_none() && state.finished.len() >= most_ahead;
        let mut state = self
            .room
            .wait_while(lock(&self.state), is_full)
            .unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = state.unclaimed;
        if start >= end || state.outcome.is_some() {
            return None;
        }
        // Batches shrink towards the end, so that the workers finish together.
        let half_share = (end - start).div_ceil(2 * self.workers as u64);
        let left_in_block = BLOCK - start % BLOCK;
        let size = size.min(half_share).min(left_in_block);
        state.unclaimed.start += size;
        Some(start..start + size)
    }

    pub fn hand_in(&self, finished: FinishedBatch<B>) {
        let mut state = lock(&self.state);
        if finished.result.is_err() {
            // Nothing after a failure will be taken.
            state.unclaimed.end = state.unclaimed.start;
        }
        state.finished.insert(finished.units.start, finished);
    }

    /// Takes every batch whose turn has come. `next_to_take` moves on only afterwards, so other
    /// workers find nothing to take meanwhile and go on playing.
    pub fn deliver(
        &self,
        take: &Mutex<impl FnMut(B, Range<u64>) -> Result<ControlFlow<()>>>,
        halt: &Halt,
    ) {
        let mut state = lock(&self.state);
        while state.outcome.is_none() {
            let next = state.next_to_take;
            let Some(finished) = state.finished.remove(&next) else {
                return;
            };
            drop(state);
            let flow = lock(take)(finished.batch, finished.units.clone());
            state = lock(&self.state);
            state.next_to_take = finished.units.end;
            match (flow, finished.result) {
                (Ok(ControlFlow::Break(())), _) => state.outcome = Some(Ok(())),
                (Err(error), _) | (_, Err(error)) => {
                    // An interrupt may be what caused the error, so it is reported first.
                    state.outcome = Some(interrupt::check().and(Err(error)));
                }
                (Ok(ControlFlow::Continue(())), Ok(())) => {}
            }
            halt.set(state.outcome.is_some());
            self.room.notify_all();
        }
    }

    pub fn into_outcome(self) -> Result<()> {
        lock(&self.state).outcome.take().unwrap_or(Ok(()))
    }
}

/// Ends the work when a callback panics. The other workers would wait for its batch for ever.
pub struct PanicAlarm<'a, B>(pub &'a BatchQueue<B>);

impl<B> Drop for PanicAlarm<'_, B> {
    fn drop(&mut self) {
        let Self(queue) = self;
        if std::thread::panicking() {
            lock(&queue.state).outcome = Some(Err(Error::Interrupted));
            queue.room.notify_all();
        }
    }
}
