//! The scheduler: workers fold batches of numbered units, and the batches are taken in order.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::Worker;
use super::queue::{BLOCK, BatchQueue, FinishedBatch, PanicAlarm};
use crate::error::{Error, Result};
use crate::interrupt::Halt;
use crate::player::{MoveChooser, Resources};
use crate::progress::Progress;
use crate::sync::lock;

/// Batches grow until they take this long, so that little work is ever in flight.
const BATCH_TIME: Duration = Duration::from_millis(20);
/// A batch may take this long to fill a group, whose units cost less together.
const GROUP_TIME: Duration = Duration::from_millis(200);

/// An idle thread looks for work at every other, so many threads cost far more than they give.
const MAX_THREADS_PER_CORE: usize = 4;

pub struct Arena {
    pool: ThreadPool,
    /// Made on first use and kept, with their external processes, from one fold to the next.
    workers: Vec<Mutex<Option<Worker>>>,
    resources: Resources,
    halt: Halt,
    pub progress: Arc<dyn Progress>,
}

impl Arena {
    pub const MAX_THREADS: u64 = 1024;

    pub fn all_cores() -> usize {
        std::thread::available_parallelism()
            .map_or(1, |cores| cores.get().min(Self::MAX_THREADS as usize))
    }

    /// For work within this process, with at most so many threads.
    pub fn pool(threads: usize) -> Result<ThreadPool> {
        Self::waiting_pool(threads, 0)
    }

    /// For threads that wait for other programs, and so may be as many as the `games`.
    pub fn waiting_pool(threads: usize, games: u64) -> Result<ThreadPool> {
        let of_use = games.max((MAX_THREADS_PER_CORE * Self::all_cores()) as u64);
        let threads = of_use.min(threads as u64) as usize;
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

    /// [`Self::fold`] with up to `group` units in a call of `work`. If they fail together, they
    /// are tried again one by one, to find the culprit and to keep those before it.
    pub fn fold_groups<B: Send>(
        &self,
        units: Range<u64>,
        group: usize,
        begin: impl Fn() -> B + Sync,
        work: impl Fn(&mut Worker, Range<u64>, &mut B) -> Result<()> + Sync,
        take: impl FnMut(B, Range<u64>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        self.halt.set(false);
        let queue = BatchQueue::new(units, self.workers.len());
        let take = Mutex::new(take);
        self.pool.broadcast(|thread| {
            let _alarm = PanicAlarm(&queue);
            let mut worker = lock(&self.workers[thread.index()]);
            // The first unit goes alone, and shows whether the players allow groups.
            let mut size = 1;
            let mut group = group;
            while let Some(claimed) = queue.claim(size) {
                let worker = worker.get_or_insert_with(|| self.new_worker());
                let started = Instant::now();
                let finished = self.fill_batch(worker, claimed, group, begin(), &work);
                if std::mem::take(&mut worker.plays_singly) {
                    group = 1;
                }
                size = next_batch_size(size, group, &finished.units, started.elapsed());
                queue.hand_in(finished);
                queue.deliver(&take, &self.halt);
            }
        });
        queue.into_outcome()
    }

    /// [`Self::fold`] as a task of its own, with one result for each of `count` units. `unit` names
    /// them for the progress bar.
    pub fn for_each<T: Send>(
        &self,
        unit: &str,
        count: u64,
        work: impl Fn(&mut Worker, u64) -> Result<T> + Sync,
        mut take: impl FnMut(T) + Send,
    ) -> Result<()> {
        self.progress.begin(unit, 0, count);
        self.fold(
            0..count,
            Vec::new,
            |worker, index, batch| {
                batch.push(work(worker, index)?);
                Ok(())
            },
            |batch, _| {
                self.progress.advance(batch.len() as u64);
                batch.into_iter().for_each(&mut take);
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    /// [`Self::fold`] with one result for each item, as a small part of some task.
    pub fn map<T: Sync, U: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Worker, &T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let mut results = Vec::with_capacity(items.len());
        self.fold(
            0..items.len() as u64,
            Vec::new,
            |worker, index, batch| {
                batch.push(work(worker, &items[index as usize])?);
                Ok(())
            },
            |batch, _| {
                results.extend(batch);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(results)
    }

    /// For timing a player on this thread, with processes of its own.
    pub fn uncached_chooser(&self) -> MoveChooser {
        let resources = Resources {
            cache: None,
            ..self.resources.clone()
        };
        MoveChooser::new(&resources, &Halt::default())
    }

    fn new_worker(&self) -> Worker {
        Worker::new(MoveChooser::new(&self.resources, &self.halt))
    }

    /// Works through the claimed units, group by group, up to the first failure.
    fn fill_batch<B>(
        &self,
        worker: &mut Worker,
        claimed: Range<u64>,
        group: usize,
        mut batch: B,
        work: &impl Fn(&mut Worker, Range<u64>, &mut B) -> Result<()>,
    ) -> FinishedBatch<B> {
        let mut done = claimed.start;
        let mut work_on = |units: Range<u64>| {
            self.halt.check()?;
            // So that no unit depends on which others its worker has had.
            worker.chooser.begin_game();
            work(worker, units.clone(), &mut batch)?;
            done = units.end;
            Ok(())
        };
        let result = claimed.clone().step_by(group).try_for_each(|first| {
            let units = first..claimed.end.min(first + group as u64);
            match work_on(units.clone()) {
                Err(error @ Error::Failed(_)) if units.end - first > 1 => {
                    (units.clone()).try_for_each(|unit| work_on(unit..unit + 1))?;
                    Err(error.followed_by(Some(format!(
                        "It failed at or shortly after that position, in one of the {} games from \
                         that one on, which were played side by side. One by one they did not \
                         fail, so the command above may not either. If earlier requests matter, \
                         set restart = true.",
                        units.end - first
                    ))))
                }
                result => result,
            }
        });
        FinishedBatch {
            batch,
            units: claimed.start..done,
            result,
        }
    }
}

/// What the last batch's rate calls for, but at most twice the last size.
fn next_batch_size(last_size: u64, group: usize, done: &Range<u64>, elapsed: Duration) -> u64 {
    let units = (done.end - done.start) as f64;
    let units_in = |time: Duration| (time.div_duration_f64(elapsed) * units) as u64;
    let for_group = units_in(GROUP_TIME).min(group as u64);
    let size = units_in(BATCH_TIME).max(for_group);
    size.clamp(1, 2 * last_size).min(BLOCK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_has_no_more_threads_than_can_be_of_use() {
        let threads = |wanted| Arena::pool(wanted).unwrap().current_num_threads();
        assert_eq!(threads(3), 3);
        let waiting = |games| Arena::waiting_pool(3, games).unwrap().current_num_threads();
        assert_eq!([0, 1000].map(waiting), [3, 3]);
        assert_eq!(
            threads(usize::MAX),
            MAX_THREADS_PER_CORE * Arena::all_cores()
        );
    }
}
