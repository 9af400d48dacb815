//! Null-window search above the database: can the mover get this many of the stones in play?

use std::hint::select_unpredictable as select;

use super::knowledge::SharedKnowledge;
use super::order::promise;
use super::table::{NO_PIT, PositionKey, ProvenBounds};
use crate::error::{Error, Result};
use crate::game::{Pit, Rows};
use crate::interrupt::Halt;
use crate::memory::prefetch;

/// How far above the database a position must be for threads to avoid each other in it.
const MIN_SHARED_HEIGHT: i32 = 6;
const NODES_PER_HALT_CHECK: u64 = 1024;

const MAX_CHILDREN: usize = Pit::ALL.len();
/// Beyond the end of any database, so that the bounds check also tells whether a child is in it.
const NOT_IN_DATABASE: usize = usize::MAX;

/// A child's priority is its promise times this, plus its slot, so that one maximum finds both.
const SLOTS: i32 = 8;
/// The priority of a slot that needs no search, or no more.
const CLOSED: i32 = i32::MIN;
/// Above the promise of any other move.
const REMEMBERED_PROMISE: i32 = 1 << 20;
/// Takes a priority below those of all moves that have not been put off.
const PUT_OFF_PENALTY: i32 = 1 << 26;

#[derive(Clone, Copy, Default)]
struct ChildNode {
    rows: Rows,
    key: Option<PositionKey>,
    stones: i32,
    gain: i32,
    same_mover: bool,
    pit: u8,
}

impl ChildNode {
    /// The parent's haul, given the child's. A select, since no processor predicts an extra turn.
    #[inline]
    fn haul_for_parent(&self, haul: i32) -> i32 {
        self.gain + select(self.same_mover, haul, self.stones - haul)
    }

    /// The child's target that decides the parent's.
    #[inline]
    fn target(&self, parent_target: i32) -> i32 {
        let missing = parent_target - self.gain;
        select(self.same_mover, missing, self.stones - missing + 1)
    }
}

/// A bound on a node's haul, and the index of the pit that reaches the target, or [`NO_PIT`].
struct ProofResult {
    haul: i32,
    pit: u8,
}

/// The moves of a node that do not end the game, a slot each.
struct Moves {
    children: [ChildNode; MAX_CHILDREN],
    database_numbers: [usize; MAX_CHILDREN],
    count: usize,
    priorities: [i32; MAX_CHILDREN],
    /// How many of the children need a search.
    open: usize,
    /// The most that any move can give, of those known to fall short of the target.
    best_short: i32,
}

/// One thread's search.
pub struct Proof<'a> {
    knowledge: &'a SharedKnowledge,
    halt: &'a Halt,
    /// Whether other threads work on the same question.
    shared: bool,
    abandoned: bool,
    nodes: u64,
}

impl<'a> Proof<'a> {
    pub fn alone(knowledge: &'a SharedKnowledge, halt: &'a Halt) -> Self {
        Self::among(1, knowledge, halt)
    }

    /// For one of this many threads that work on the same question.
    pub fn among(threads: usize, knowledge: &'a SharedKnowledge, halt: &'a Halt) -> Self {
        Self {
            knowledge,
            halt,
            shared: threads > 1,
            abandoned: false,
            nodes: 0,
        }
    }

    /// The mover's haul if it is within `from..=to`, or else a bound beyond the end that it
    /// passes. Steps away from `guess` with null windows (Plaat's MTD(f)).
    pub fn haul(&mut self, rows: Rows, mut guess: i32, from: i32, to: i32) -> Result<i32> {
        if let Some(haul) = self.knowledge.known_haul(rows) {
            return Ok(haul);
        }
        let mut lower = 0;
        let mut upper = i32::from(rows.stones());
        while lower < upper && lower <= to && upper >= from {
            let target = guess.clamp((lower + 1).max(from), upper.min(to + 1));
            guess = self.test(rows, PositionKey::new(rows), target);
            if self.abandoned {
                return Err(Error::Interrupted);
            }
            if guess >= target {
                lower = guess;
            } else {
                upper = guess;
            }
        }
        Ok(if upper < from { upper } else { lower })
    }

    /// A lower bound on the haul that reaches `target`, or an upper bound that falls short of it.
    fn test(&mut self, rows: Rows, key: Option<PositionKey>, target: i32) -> i32 {
        let stones = i32::from(rows.stones());
        let stored = key.and_then(|key| self.knowledge.table.get(key));
        // Under the usual capture rule the mover may get nothing more, so the floor is zero.
        let mut entry = stored.unwrap_or(ProvenBounds {
            lower: 0,
            upper: stones,
            best_pit: NO_PIT,
        });
        if entry.lower >= target {
            return entry.lower;
        }
        if entry.upper < target {
            return entry.upper;
        }
        let nodes_before = self.nodes;
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_HALT_CHECK) && self.halt.is_set() {
            self.abandoned = true;
        }
        let ProofResult { haul, pit } = self.try_moves(rows, stones, target, entry.best_pit);
        if haul >= target {
            entry.lower = haul;
            entry.best_pit = pit;
        } else {
            entry.upper = haul;
        }
        if let Some(key) = key
            && !self.abandoned
        {
            self.knowledge
                .table
                .put(key, entry, self.nodes - nodes_before);
        }
        haul
    }

    /// Its steps are inlined, so that a node is one call and `moves` is never copied.
    #[inline(always)]
    fn try_moves(
        &mut self,
        rows: Rows,
        stones: i32,
        target: i32,
        remembered_pit: u8,
    ) -> ProofResult {
        let knowledge = self.knowledge;
        let mut moves = Moves::new();
        if let Some(success) = moves.generate(knowledge, rows, stones, target) {
            return success;
        }
        if let Some(success) = moves.look_up(knowledge, target) {
            return success;
        }
        if moves.open > 1 {
            moves.prioritise(knowledge, rows, remembered_pit);
        }
        self.search_open(&mut moves, stones, target)
    }

    /// Searches the open children, the most promising first, until one reaches the target.
    #[inline(always)]
    fn search_open(&mut self, moves: &mut Moves, stones: i32, target: i32) -> ProofResult {
        let knowledge = self.knowledge;
        let shared =
            self.shared && stones >= i32::from(knowledge.database.stones) + MIN_SHARED_HEIGHT;
        let mut tried = 0;
        let mut put_off_slots = 0u8;
        while tried < moves.open && !self.abandoned {
            let slot = moves.most_promising();
            let child = &moves.children[slot];
            let marker = match child.key {
                Some(key) if shared => Some(knowledge.busy_marker(key)),
                _ => None,
            };
            if let Some(marker) = marker {
                // After the first move, leave one that another thread is in until last (ABDADA).
                let was_put_off = put_off_slots >> slot & 1 == 1;
                if tried > 0 && !was_put_off && marker.is_set() {
                    moves.priorities[slot] -= PUT_OFF_PENALTY;
                    put_off_slots |= 1 << slot;
                    continue;
                }
                marker.set();
            }
            let child_haul = self.test(child.rows, child.key, child.target(target));
            if let Some(marker) = marker {
                marker.clear();
            }
            let haul = child.haul_for_parent(child_haul);
            if haul >= target {
                return ProofResult {
                    haul,
                    pit: child.pit,
                };
            }
            moves.best_short = moves.best_short.max(haul);
            moves.priorities[slot] = CLOSED;
            tried += 1;
        }
        ProofResult {
            haul: moves.best_short,
            pit: NO_PIT,
        }
    }
}

impl Moves {
    #[inline(always)]
    fn new() -> Self {
        Self {
            children: [ChildNode::default(); MAX_CHILDREN],
            database_numbers: [NOT_IN_DATABASE; MAX_CHILDREN],
            count: 0,
            priorities: [CLOSED; MAX_CHILDREN],
            open: 0,
            best_short: 0,
        }
    }

    /// Plays every move, and asks for all the children's memory at once, so that the misses
    /// overlap. Stops at a move that ends the game and reaches the target.
    #[inline(always)]
    fn generate(
        &mut self,
        knowledge: &SharedKnowledge,
        rows: Rows,
        stones: i32,
        target: i32,
    ) -> Option<ProofResult> {
        let database = &knowledge.database;
        for pit in rows.own.occupied() {
            let step = rows.play(pit, knowledge.rules);
            let gain = i32::from(step.gain);
            let mut child = ChildNode {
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
                    return Some(ProofResult {
                        haul,
                        pit: child.pit,
                    });
                }
                self.best_short = self.best_short.max(haul);
                continue;
            }
            if child.stones <= database.stones.into() {
                let number = database.index.of(child.rows);
                self.database_numbers[self.count] = number;
                prefetch(&database.hauls[number]);
            } else {
                child.key = PositionKey::new(child.rows);
                if let Some(key) = child.key {
                    knowledge.table.prefetch(key);
                }
            }
            self.children[self.count] = child;
            self.count += 1;
        }
        None
    }

    /// What is already known of a child may decide the node, or rule the child out. Opens the rest.
    #[inline(always)]
    fn look_up(&mut self, knowledge: &SharedKnowledge, target: i32) -> Option<ProofResult> {
        let SharedKnowledge {
            database, table, ..
        } = knowledge;
        for (slot, child) in self.children[..self.count].iter().enumerate() {
            let bounds = if let Some(&haul) = database.hauls.get(self.database_numbers[slot]) {
                [haul.into(); 2]
            } else if let Some(entry) = child.key.and_then(|key| table.get(key)) {
                [entry.lower, entry.upper]
            } else {
                [0, child.stones]
            };
            let ends = bounds.map(|haul| child.haul_for_parent(haul));
            let at_least = ends[0].min(ends[1]);
            let at_most = ends[0].max(ends[1]);
            if at_least >= target {
                return Some(ProofResult {
                    haul: at_least,
                    pit: child.pit,
                });
            }
            if at_most < target {
                self.best_short = self.best_short.max(at_most);
            } else {
                self.priorities[slot] = slot as i32;
                self.open += 1;
            }
        }
        None
    }

    #[inline(always)]
    fn prioritise(&mut self, knowledge: &SharedKnowledge, rows: Rows, remembered_pit: u8) {
        for (slot, child) in self.children[..self.count].iter().enumerate() {
            if self.priorities[slot] == CLOSED {
                continue;
            }
            let promise = if child.pit == remembered_pit {
                REMEMBERED_PROMISE
            } else {
                promise(rows, Pit::from_index(child.pit.into()), knowledge.rules)
            };
            self.priorities[slot] += SLOTS * promise;
        }
    }

    /// Most nodes need only one child, so nothing is sorted.
    #[inline(always)]
    fn most_promising(&self) -> usize {
        let highest = self
            .priorities
            .iter()
            .fold(CLOSED, |best, &priority| best.max(priority));
        (highest & (SLOTS - 1)) as usize
    }
}
