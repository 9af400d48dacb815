//! Null-window search above the database: can the mover get this many of the stones in play?

use std::sync::atomic::Ordering::Relaxed;

use super::Solver;
use super::order::promise;
use super::table::{Entry, Key};
use crate::error::{Error, Result};
use crate::game::{Pit, Rows};
use crate::interrupt::Halt;
use crate::memory::prefetch;

/// How far above the database a position must be for threads to avoid each other in it.
const MIN_SHARED_HEIGHT: i32 = 6;

#[derive(Clone, Copy, Default)]
struct Child {
    rows: Rows,
    key: Option<Key>,
    stones: i32,
    gain: i32,
    same_mover: bool,
    pit: u8,
}

impl Child {
    /// The parent's haul, given the child's.
    #[inline]
    fn haul_for_parent(&self, haul: i32) -> i32 {
        self.gain + std::hint::select_unpredictable(self.same_mover, haul, self.stones - haul)
    }

    /// The child's target that decides the parent's.
    #[inline]
    fn target(&self, parent_target: i32) -> i32 {
        let missing = parent_target - self.gain;
        std::hint::select_unpredictable(self.same_mover, missing, self.stones - missing + 1)
    }
}

/// One thread's search.
pub struct Proof<'a> {
    solver: &'a Solver,
    halt: &'a Halt,
    /// Whether other threads work on the same question.
    shared: bool,
    abandoned: bool,
    nodes: u64,
}

impl<'a> Proof<'a> {
    pub fn new(solver: &'a Solver, halt: &'a Halt, shared: bool) -> Self {
        Self {
            solver,
            halt,
            shared,
            abandoned: false,
            nodes: 0,
        }
    }

    /// The mover's haul if it is within `from..=to`, or else a bound beyond the end that it
    /// passes. Steps away from `guess` with null windows (Plaat's MTD(f)).
    pub fn haul(&mut self, rows: Rows, guess: i32, from: i32, to: i32) -> Result<i32> {
        if let Some(haul) = self.solver.known_haul(rows) {
            return Ok(haul);
        }
        let (mut lower, mut upper, mut guess) = (0, i32::from(rows.stones()), guess);
        while lower < upper && lower <= to && upper >= from {
            let target = guess.clamp((lower + 1).max(from), upper.min(to + 1));
            guess = self.test(rows, Key::new(rows), target);
            if self.abandoned {
                return Err(Error::Interrupted);
            }
            *(if guess >= target {
                &mut lower
            } else {
                &mut upper
            }) = guess;
        }
        Ok(if upper < from { upper } else { lower })
    }

    /// A lower bound on the haul that reaches `target`, or an upper bound that falls short of it.
    fn test(&mut self, rows: Rows, key: Option<Key>, target: i32) -> i32 {
        let stones = i32::from(rows.stones());
        // Under the usual capture rule the mover may get nothing more, so the floor is zero.
        let mut entry = key
            .and_then(|key| self.solver.table.get(key))
            .unwrap_or(Entry {
                lower: 0,
                upper: stones,
                best: 7,
            });
        if entry.lower >= target {
            return entry.lower;
        }
        if entry.upper < target {
            return entry.upper;
        }
        let nodes_before = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) && self.halt.is_set() {
            self.abandoned = true;
        }
        let (haul, pit) = self.try_moves(rows, stones, target, entry.best);
        if haul >= target {
            (entry.lower, entry.best) = (haul, pit);
        } else {
            entry.upper = haul;
        }
        if let Some(key) = key.filter(|_| !self.abandoned) {
            self.solver.table.put(key, entry, self.nodes - nodes_before);
        }
        haul
    }

    #[inline(always)]
    fn try_moves(&mut self, rows: Rows, stones: i32, target: i32, remembered: u8) -> (i32, u8) {
        let Solver {
            database,
            table,
            rules,
            ..
        } = self.solver;
        let (mut children, mut numbers, mut count) = ([Child::default(); 6], [usize::MAX; 6], 0);
        let mut best = 0;

        // Ask for all the memory first, so that the misses overlap.
        for pit in rows.own.occupied() {
            let step = rows.play(pit, *rules);
            let gain = i32::from(step.gain);
            let mut child = Child {
                rows: step.next(),
                key: None,
                stones: stones - gain,
                gain,
                same_mover: step.ends_in_store(),
                pit: pit.index() as u8,
            };
            if step.rows.is_over() {
                let haul = gain + i32::from(step.rows.own.stones());
                if haul >= target {
                    return (haul, child.pit);
                }
                best = best.max(haul);
                continue;
            }
            if child.stones <= database.stones.into() {
                numbers[count] = database.index.of(child.rows);
                prefetch(&database.hauls[numbers[count]]);
            } else {
                child.key = Key::new(child.rows);
                child.key.inspect(|&key| table.prefetch(key));
            }
            children[count] = child;
            count += 1;
        }

        // What is already known of a child may decide the node, or rule the child out.
        let (mut promises, mut open) = ([i32::MIN; 6], 0);
        for (slot, child) in children[..count].iter().enumerate() {
            let (lower, upper) = match database.hauls.get(numbers[slot]) {
                Some(&haul) => (haul.into(), haul.into()),
                None => child
                    .key
                    .and_then(|key| table.get(key))
                    .map_or((0, child.stones), |entry| (entry.lower, entry.upper)),
            };
            let ends = [lower, upper].map(|haul| child.haul_for_parent(haul));
            let (at_least, at_most) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
            if at_least >= target {
                return (at_least, child.pit);
            }
            if at_most < target {
                best = best.max(at_most);
            } else {
                promises[slot] = slot as i32;
                open += 1;
            }
        }
        for (slot, child) in children[..count].iter().enumerate().filter(|_| open > 1) {
            if promises[slot] != i32::MIN {
                promises[slot] += 8 * if child.pit == remembered {
                    1 << 20
                } else {
                    promise(rows, Pit::from_index(child.pit.into()), *rules)
                };
            }
        }

        let shared = self.shared && stones >= i32::from(database.stones) + MIN_SHARED_HEIGHT;
        let (mut tried, mut put_off) = (0, 0u8);
        while tried < open && !self.abandoned {
            let slot = (promises
                .iter()
                .fold(i32::MIN, |best, &promise| best.max(promise))
                & 7) as usize;
            let child = &children[slot];
            let marker = child.key.filter(|_| shared).map(|key| {
                (
                    &self.solver.busy[key.0 as usize % self.solver.busy.len()],
                    key.0,
                )
            });
            // After the first move, leave one that another thread is in until last (ABDADA).
            if tried > 0
                && put_off >> slot & 1 == 0
                && marker.is_some_and(|(busy, key)| busy.load(Relaxed) == key)
            {
                promises[slot] -= 1 << 26;
                put_off |= 1 << slot;
                continue;
            }
            marker.inspect(|(busy, key)| busy.store(*key, Relaxed));
            let haul =
                child.haul_for_parent(self.test(child.rows, child.key, child.target(target)));
            marker.inspect(|(busy, _)| busy.store(0, Relaxed));
            if haul >= target {
                return (haul, child.pit);
            }
            (best, promises[slot], tried) = (best.max(haul), i32::MIN, tried + 1);
        }
        (best, 7)
    }
}
