//! Fitting the move order to the work that it causes.
//!
//! Each round proves things about random positions in the order of the round before. At some nodes
//! it tries every move, and the network then learns which was cheapest. It starts from nothing,
//! and with the same `Cargo.lock` every run gives the same weights.

mod descent;
mod lessons;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use self::descent::Learner;
use self::lessons::{Effort, Lesson, lessons_of_batch};
use super::database::Database;
use crate::error::Result;
use crate::game::Rules;
use crate::progress::Silent;

const DATABASE_STONES: u8 = 20;
const QUICK: Effort = Effort {
    nodes_per_root: 6000,
    nodes_per_move: 4000,
    chance: 0.015,
};
const DEEP: Effort = Effort {
    nodes_per_root: 60_000,
    nodes_per_move: 20_000,
    chance: 0.004,
};
/// With their numbers of batches. The first teach little, since their proofs are clumsy.
const ROUNDS: [(Effort, u64); 5] = [(QUICK, 4), (QUICK, 8), (QUICK, 16), (DEEP, 24), (DEEP, 32)];
/// How many of the latest rounds the network learns from.
const ROUNDS_REMEMBERED: usize = 2;
const PASSES: usize = 8;

/// The contents of `order.weights`. `report` gets a line for each round.
pub fn fit_move_order(report: impl Fn(&str)) -> Result<Vec<u8>> {
    let database = Database::open(Rules::default(), DATABASE_STONES, None, &Silent)?;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut learner = Learner::new(&mut random);
    let mut rounds: Vec<Vec<Lesson>> = Vec::new();
    for (round, (effort, batches)) in (1..).zip(ROUNDS) {
        let order = learner.order();
        let fresh: Vec<Lesson> = (0..batches)
            .into_par_iter()
            .flat_map_iter(|batch| lessons_of_batch(&database, &order, effort, round << 32 | batch))
            .collect();
        let waste: f32 = fresh.iter().map(|lesson| lesson[0].waste).sum();
        report(&format!(
            "round {round}: {} nodes tried in full; the first move cost {:.3} times the cheapest",
            fresh.len(),
            libm::expf(waste / fresh.len() as f32)
        ));
        rounds.push(fresh);

        let remembered = rounds.iter().rev().take(ROUNDS_REMEMBERED);
        let mut lessons: Vec<&Lesson> = remembered.flatten().collect();
        learner.learn(&mut lessons, PASSES, &mut random);
    }
    let order = learner.order();
    let weights = order.0.as_flattened().as_flattened();
    Ok(weights.iter().flat_map(|it| it.to_le_bytes()).collect())
}
