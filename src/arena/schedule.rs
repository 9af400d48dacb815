//! The scheduler: workers fold batches of numbered units, and the batches are taken in order.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::Worker;
use crate::error::{Error, Result};
use crate::interrupt::{self, Halt};
use crate::player::{MoveChooser, Resources};
use crate::progress::Progress;

/// The largest batch. No batch crosses a multiple of it.
pub const BLOCK: u64 = 512;
/// Batches grow until they take this long, so that little work is ever in flight.
const BATCH_TIME: Duration = Duration::from_millis(20);
const BATCHES_AHEAD_PER_WORKER: usize = 8;

pub struct Arena {
    pool: ThreadPool,
    /// Made on first use and kept, with their external processes, from one fold to the next.
    workers: Vec<Mutex<Option<Worker>>>,
    resources: Resources,
    halt: Halt,
    pub progress: Arc<dyn Progress>,
}

/// A batch, the units it holds, and why it holds no more than those.
type Finished<B> = (B, Range<u64>, Result<()>);

struct Queue<B> {
    unclaimed: Range<u64>,
    next_to_take: u64,
    finished: BTreeMap<u64, Finished<B>>,
    /// Set when the fold ends early.
    outcome: Option<Result<()>>,
}

/// Ends the fold when a callback panics. The other workers would wait for its batch for ever.
struct PanicAlarm<'a, B> {
    queue: &'a Mutex<Queue<B>>,
    room: &'a Condvar,
}

impl<B> Drop for PanicAlarm<'_, B> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.queue).outcome = Some(Err(Error::Interrupted));
            self.room.notify_all();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Arena {
    pub const MAX_THREADS: u64 = 1024;

    pub fn all_cores() -> usize {
        std::thread::available_parallelism()
            .map_or(1, |cores| cores.get().min(Self::MAX_THREADS as usize))
    }

    pub fn pool(threads: usize) -> Result<ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|cause| {
            Error::Failed(format!(
                "cannot start {threads} threads: {cause}; use fewer --threads"
            ))
        })
    }

    pub fn new(pool: ThreadPool, resources: Resources, progress: Arc<dyn Progress>) -> Self {
        let workers = (0..pool.current_num_threads())
            .map(|_| Mutex::new(None))
            .collect();
        Self {
            pool,
            workers,
            resources,
            halt: Halt::default(),
            progress,
        }
    }

    /// Calls `work` for each unit, on any worker, and `take` for each batch, in order.
    ///
    /// Where batches begin and end depends on timing, so results must not. If a unit fails or
    /// the process is interrupted, all units before that one are still taken. A failing `work`
    /// must leave its batch as it was.
    pub fn fold<B: Send>(
        &self,
        units: Range<u64>,
        begin: impl Fn() -> B + Sync,
        work: impl Fn(&mut Worker, u64, &mut B) -> Result<()> + Sync,
        take: impl FnMut(B, Range<u64>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.fold_groups(
            units,
            1,
            begin,
            |worker, units, batch| work(worker, units.start, batch),
            take,
        )
    }

    /// [`Self::fold`] with up to `group` units in each call of `work`, which succeed or fail as one.
    pub fn fold_groups<B: Send>(
        &self,
        units: Range<u64>,
        group: usize,
        begin: impl Fn() -> B + Sync,
        work: impl Fn(&mut Worker, Range<u64>, &mut B) -> Result<()> + Sync,
        take: impl FnMut(B, Range<u64>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.halt.set(false);
        let queue = Mutex::new(Queue {
            unclaimed: units.clone(),
            next_to_take: units.start,
            finished: BTreeMap::new(),
            outcome: None,
        });
        let (take, room) = (Mutex::new(take), Condvar::new());
        self.pool.broadcast(|thread| {
            let _alarm = PanicAlarm {
                queue: &queue,
                room: &room,
            };
            let mut worker = lock(&self.workers[thread.index()]);
            let mut size = 1;
            while let Some(claimed) = self.claim(&queue, &room, size) {
                let worker = worker.get_or_insert_with(|| {
                    Worker::new(MoveChooser::new(&self.resources, &self.halt))
                });
                let (started, mut batch, mut done) = (Instant::now(), begin(), claimed.start);
                let result = claimed.clone().step_by(group).try_for_each(|first| {
                    self.halt.check()?;
                    let end = claimed.end.min(first + group as u64);
                    work(worker, first..end, &mut batch).inspect(|()| done = end)
                });
                let units_in_time =
                    BATCH_TIME.div_duration_f64(started.elapsed()) * (done - claimed.start) as f64;
                size = (units_in_time as u64).clamp(1, 2 * size).min(BLOCK);

                let mut waiting = lock(&queue);
                if result.is_err() {
                    waiting.unclaimed.end = waiting.unclaimed.start;
                }
                waiting
                    .finished
                    .insert(claimed.start, (batch, claimed.start..done, result));
                drop(waiting);
                self.deliver(&queue, &take, &room);
            }
        });
        lock(&queue).outcome.take().unwrap_or(Ok(()))
    }

    fn claim<B>(&self, queue: &Mutex<Queue<B>>, room: &Condvar, size: u64) -> Option<Range<u64>> {
        let is_full = |queue: &mut Queue<B>| {
            queue.outcome.is_none()
                && queue.finished.len() >= BATCHES_AHEAD_PER_WORKER * self.workers.len()
        };
        let mut queue = room
            .wait_while(lock(queue), is_full)
            .unwrap_or_else(PoisonError::into_inner);
        let Range { start, end } = queue.unclaimed;
        if start >= end || queue.outcome.is_some() {
            return None;
        }
        // Batches shrink towards the end, so that the workers finish together.
        let size = size
            .min((end - start).div_ceil(2 * self.workers.len() as u64))
            .min(BLOCK - start % BLOCK);
        queue.unclaimed.start += size;
        Some(start..start + size)
    }

    /// Takes every batch whose turn has come. `next_to_take` moves on only afterwards, so other
    /// workers find nothing to take meanwhile and go on playing.
    fn deliver<B>(
        &self,
        queue: &Mutex<Queue<B>>,
        take: &Mutex<impl FnMut(B, Range<u64>) -> Result<ControlFlow<()>>>,
        room: &Condvar,
    ) {
        let mut waiting = lock(queue);
        while waiting.outcome.is_none() {
            let next = waiting.next_to_take;
            let Some((batch, units, result)) = waiting.finished.remove(&next) else {
                return;
            };
            drop(waiting);
            let flow = lock(take)(batch, units.clone());
            waiting = lock(queue);
            waiting.next_to_take = units.end;
            match (flow, result) {
                (Ok(ControlFlow::Break(())), _) => waiting.outcome = Some(Ok(())),
                (Err(error), _) | (_, Err(error)) => {
                    waiting.outcome = Some(interrupt::check().and(Err(error)))
                }
                _ => {}
            }
            self.halt.set(waiting.outcome.is_some());
            room.notify_all();
        }
    }
}
