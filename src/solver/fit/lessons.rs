//! Measuring what each move of a node costs, in the middle of a real proof.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use crate::game::{Position, Rows, Rules, Step};
use crate::solver::database::Database;
use crate::solver::order::{MoveInputs, MoveOrder};
use crate::solver::winnings::Unit;

const ROOTS_PER_BATCH: usize = 100;
const ROOT_STONES: RangeInclusive<u8> = 34..=48;

/// Targets begin this far from a root's rough winnings and close in. The far ones have short
/// proofs, which is how the network comes to see full boards.
const FARTHEST_TARGET: i32 = 9;
/// How much likelier a node is to be tried in full for each stone above the database.
const CHANCE_GROWTH: f64 = 1.22;
/// A move is given up after this many times the nodes of the cheapest so far.
const MOST_TIMES_THE_CHEAPEST: u64 = 6;
/// After a move that fails, the next is taken to cost this many times the cheapest.
const COST_OF_NEXT_TRY: f32 = 1.3;

/// How far the proofs of a round go.
#[derive(Clone, Copy)]
pub struct Effort {
    pub nodes_per_root: u64,
    /// A move is given up after these.
    pub nodes_per_move: u64,
    /// That a node is tried in full, before its growth.
    pub chance: f64,
}

/// The open moves of a node where some move reaches the target, in the order that the proof had.
pub type Lesson = Vec<TriedMove>;

pub struct TriedMove {
    pub inputs: MoveInputs,
    /// The logarithm of the node's cost with this move first, over that with the cheapest.
    pub waste: f32,
}

struct OpenMove {
    step: Step,
    inputs: MoveInputs,
}

/// The least and the most that the mover can get.
type WinningsRange = (i32, i32);

/// A plain form of the solver's search, which can try a move and then forget that it did.
struct Prover<'a> {
    database: &'a Database,
    order: &'a MoveOrder,
    effort: Effort,
    known: FxHashMap<Rows, WinningsRange>,
    /// What the move on trial has added, while there is one.
    on_trial: Option<FxHashMap<Rows, WinningsRange>>,
    nodes_left: u64,
    random: ChaCha8Rng,
    lessons: Vec<Lesson>,
}

pub fn lessons_of_batch(
    database: &Database,
    order: &MoveOrder,
    effort: Effort,
    seed: u64,
) -> Vec<Lesson> {
    let mut prover = Prover {
        database,
        order,
        effort,
        known: FxHashMap::default(),
        on_trial: None,
        nodes_left: 0,
        random: ChaCha8Rng::seed_from_u64(seed),
        lessons: Vec::new(),
    };
    let unit = Unit::of(Rules::default());
    for _ in 0..ROOTS_PER_BATCH {
        let root = random_root(&mut prover.random);
        let rough_winnings = unit.winnings(root, unit.rough_value(root));
        prover.known.clear();
        prover.nodes_left = effort.nodes_per_root;
        for distance in (0..=FARTHEST_TARGET).rev() {
            prover.winnings(root, rough_winnings - distance);
            prover.winnings(root, rough_winnings + distance);
        }
    }
    prover.lessons
}

/// From a game between two careless players who look two plies ahead.
fn random_root(random: &mut ChaCha8Rng) -> Rows {
    let rules = Rules::default();
    let stones = ROOT_STONES.start() + (random.next_u32() % ROOT_STONES.len() as u32) as u8;
    let mut rows = Position::start(rules).rows();
    while rows.stones() > stones && !rows.is_over(rules) {
        let steps = rows.own.occupied().map(|pit| rows.play(pit, rules));
        let chosen = steps.max_by_key(|step| {
            let gain = i32::from(step.gain) - i32::from(step.threat(rules));
            let whim = (random.next_u32() % 40) as i32;
            10 * gain + 25 * i32::from(step.ends_in_store()) + whim
        });
        rows = chosen.expect("an unfinished game has a move").next();
    }
    rows
}

impl Prover<'_> {
    fn range(&self, rows: Rows) -> WinningsRange {
        let exactly = |winnings: u8| (winnings.into(), winnings.into());
        if rows.is_over(Rules::default()) {
            return exactly(rows.own.stones());
        }
        if rows.stones() <= self.database.stones {
            return exactly(self.database.winnings[self.database.index.of(rows)]);
        }
        let mut tables = self.on_trial.iter().chain([&self.known]);
        let stored = tables.find_map(|table| table.get(&rows).copied());
        stored.unwrap_or((0, rows.stones().into()))
    }

    /// A bound on the side of `target` where the winnings are, or `None` once the nodes have run
    /// out.
    fn winnings(&mut self, rows: Rows, target: i32) -> Option<i32> {
        let (lower, upper) = self.range(rows);
        if lower >= target {
            return Some(lower);
        }
        if upper < target {
            return Some(upper);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let winnings = self.try_moves(rows, target)?;
        let range = if winnings >= target {
            (winnings, upper)
        } else {
            (lower, winnings)
        };
        let table = self.on_trial.as_mut().unwrap_or(&mut self.known);
        table.insert(rows, range);
        Some(winnings)
    }

    fn try_moves(&mut self, rows: Rows, target: i32) -> Option<i32> {
        let mut best = 0;
        let mut open = Vec::with_capacity(rows.own.occupied().len());
        for pit in rows.own.occupied() {
            let step = rows.play(pit, Rules::default());
            let (lower, upper) = self.range(step.next());
            let ends = [lower, upper].map(|winnings| winnings_through(&step, winnings));
            let at_least = ends[0].min(ends[1]);
            let at_most = ends[0].max(ends[1]);
            if at_least >= target {
                return Some(at_least);
            }
            if at_most < target {
                best = best.max(at_most);
            } else {
                let inputs = MoveInputs::new(pit, &step);
                open.push(OpenMove { step, inputs });
            }
        }
        open.sort_by_cached_key(|it| Reverse(self.order.promise(&it.inputs)));
        if open.len() > 1 && self.on_trial.is_none() && self.is_picked(rows) {
            self.take_lesson(&open, target);
        }
        for OpenMove { step, .. } in &open {
            best = best.max(self.winnings_after(step, target)?);
            if best >= target {
                break;
            }
        }
        Some(best)
    }

    fn winnings_after(&mut self, step: &Step, target: i32) -> Option<i32> {
        let missing = target - i32::from(step.gain);
        let childs_target = if step.ends_in_store() {
            missing
        } else {
            i32::from(step.rows.stones()) - missing + 1
        };
        Some(winnings_through(
            step,
            self.winnings(step.next(), childs_target)?,
        ))
    }

    fn is_picked(&mut self, rows: Rows) -> bool {
        let height = rows.stones() - self.database.stones;
        let chance = self.effort.chance * libm::pow(CHANCE_GROWTH, height.into());
        f64::from(self.random.next_u32()) < chance * f64::from(u32::MAX)
    }

    /// Each move has what the proof knows so far, so that its transpositions count.
    fn take_lesson(&mut self, open: &[OpenMove], target: i32) {
        let nodes_left = self.nodes_left;
        let most_nodes = self.effort.nodes_per_move;
        let mut cheapest = most_nodes;
        let mut outcomes = Vec::new();
        for OpenMove { step, .. } in open {
            let allowed = most_nodes.min(MOST_TIMES_THE_CHEAPEST * cheapest);
            self.nodes_left = allowed;
            self.on_trial = Some(FxHashMap::default());
            let winnings = self.winnings_after(step, target);
            let succeeds = winnings.is_some_and(|winnings| winnings >= target);
            let cost = 1 + allowed - self.nodes_left;
            if succeeds {
                cheapest = cheapest.min(cost);
            }
            outcomes.push((succeeds, cost));
        }
        self.on_trial = None;
        self.nodes_left = nodes_left;
        if cheapest == most_nodes {
            return;
        }
        let tried = open.iter().zip(outcomes).map(|(it, (succeeds, cost))| {
            let later_cost = if succeeds { 0.0 } else { COST_OF_NEXT_TRY };
            TriedMove {
                inputs: it.inputs,
                waste: libm::logf(cost as f32 / cheapest as f32 + later_cost),
            }
        });
        self.lessons.push(tried.collect());
    }
}

/// The mover's winnings, given those of whoever moves after `step`.
fn winnings_through(step: &Step, winnings: i32) -> i32 {
    let others_share = i32::from(step.rows.stones()) - winnings;
    i32::from(step.gain)
        + if step.ends_in_store() {
            winnings
        } else {
            others_share
        }
}
