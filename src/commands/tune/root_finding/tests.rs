//! The search on made-up responses.

use xxhash_rust::xxh3::xxh3_64;

use super::*;
use crate::testing::Dice;

const GOAL: Goal = Goal {
    target: 0.35,
    tolerance: 0.02,
};

/// Values are in thousandths.
fn noise_at(value: i64) -> f64 {
    value as f64 / 1000.0
}

/// Tunes a synthetic player whose true score is `response`.
fn tune(seed: u64, goal: Goal, response: impl Fn(f64) -> f64) -> RootFinder {
    let mut dice = Dice::new(seed);
    let mut measure = |value: i64, streams: Range<u64>| {
        let true_score = response(noise_at(value));
        let mut score = Ratio::default();
        for _ in streams {
            score.add(dice.half_points(true_score).into(), 2);
        }
        Ok(score)
    };
    let mut finder = RootFinder::new(goal);
    finder.survey(&scan(0, 10_000), &mut measure).unwrap();
    finder.refine(&mut measure).unwrap();
    finder
}

fn humped(noise: f64) -> f64 {
    let decline = 0.6 / (1.0 + (noise / 5.0).powi(2));
    let hump = 0.08 * libm::exp(-(noise - 0.5).powi(2) * 8.0);
    decline + hump
}

fn true_miss(value: i64, goal: Goal) -> f64 {
    (humped(noise_at(value)) - goal.target).abs()
}

#[test]
fn it_finds_the_target_and_spends_its_games_near_it() {
    for seed in 0..60 {
        let finder = tune(seed, GOAL, humped);
        let miss = true_miss(finder.best().value, GOAL);
        assert!(finder.has_arrived(), "seed {seed}");
        assert!(miss < 0.8 * GOAL.tolerance, "seed {seed}: {miss}");

        let mut games_near = 0;
        let mut games_far = 0;
        for (&value, score) in &finder.points {
            if true_miss(value, GOAL) < 0.05 {
                games_near += score.units;
            } else {
                games_far += score.units;
            }
        }
        assert!(games_near > games_far, "seed {seed}");
    }
}

#[test]
fn it_finds_a_target_that_only_a_hump_reaches() {
    let goal = Goal {
        target: 0.66,
        ..GOAL
    };
    let mut hits = 0;
    for seed in 0..20 {
        let finder = tune(seed, goal, humped);
        if true_miss(finder.best().value, goal) < goal.tolerance {
            hits += 1;
        }
    }
    assert!(hits >= 19);
}

#[test]
fn it_gives_up_cheaply_on_a_target_out_of_reach_or_within_a_jump() {
    let too_high = Goal {
        target: 0.9,
        ..GOAL
    };
    let jumping = |noise| if noise < 3.0 { 0.6 } else { 0.1 };
    for finder in [tune(1, too_high, humped), tune(1, GOAL, jumping)] {
        let games: u64 = finder.points.values().map(|score| score.units).sum();
        assert!(!finder.has_arrived());
        assert!(finder.best().worst_miss > 0.1);
        assert!(games < 20_000);
    }
}

/// A name, the true score at each noise, the target and the highest value.
type Curve = (&'static str, fn(f64) -> f64, f64, i64);

const CURVES: [Curve; 5] = [
    ("humped", humped, 0.35, 10_000),
    (
        "like Medium",
        |noise| 0.1 + 0.61 / (1.0 + (noise / 4.6).powi(2)),
        0.5,
        15_000,
    ),
    ("flat", |noise| 0.56 - 0.012 * noise, 0.5, 10_000),
    (
        "steep",
        |noise| 1.0 / (1.0 + libm::exp(2.0 * (noise - 4.0))),
        0.3,
        10_000,
    ),
    (
        "rising",
        |noise| 0.9 - 0.8 * libm::exp(-noise / 2.0),
        0.8,
        10_000,
    ),
];

/// A game whose luck changes once in `reach` values, as near players play most games alike.
fn half_points(seed: u64, stream: u64, value: i64, reach: u64, score: f64) -> u64 {
    // As the hash's own seed, ours would only reorder the streams.
    let hash = |salt: u64| xxh3_64([seed, stream, salt].map(u64::to_le_bytes).as_flattened());
    let stretch = (value as u64 + hash(0) % reach) / reach;
    let roll = hash(1 + stretch) as f64 / u64::MAX as f64;
    let half_tie_rate = 0.1 * score.min(1.0 - score);
    u64::from(roll < score - half_tie_rate) + u64::from(roll < score + half_tie_rate)
}

/// The share of the seeds whose confirmation is on target, and their mean number of games.
fn reached_and_games(curve: Curve, tolerance: f64, reach: u64, seeds: u64) -> (f64, u64) {
    let (_, response, target, highest) = curve;
    let goal = Goal { target, tolerance };
    let mut reached = 0;
    let mut games = 0;
    for seed in 0..seeds {
        let mut last = Ratio::default();
        let mut measure = |value: i64, streams: Range<u64>| {
            let true_score = response(noise_at(value));
            last = Ratio::default();
            for stream in streams {
                last.add(half_points(seed, stream, value, reach, true_score), 2);
            }
            games += last.units;
            Ok(last)
        };
        let mut finder = RootFinder::new(goal);
        finder.survey(&scan(0, highest), &mut measure).unwrap();
        finder.refine(&mut measure).unwrap();
        let (value, _) = finder.confirm(&mut measure).unwrap();
        let is_right = (response(noise_at(value)) - target).abs() <= tolerance;
        reached += u64::from(is_right && is_on_target(last.discounted(Worth::FULL).score(), goal));
    }
    (reached as f64 / seeds as f64, games / seeds)
}

#[test]
fn it_reaches_a_reachable_target_whatever_the_luck() {
    for curve in CURVES {
        for reach in [1, 2000] {
            let (reached, games) = reached_and_games(curve, 0.02, reach, 200);
            println!(
                "{}, luck over {reach} values: {reached}, {games} games",
                curve.0
            );
            assert!(reached >= 0.99, "{}: {reached}", curve.0);
            // The confirmation alone takes up to 40,000.
            assert!(games < 90_000, "{}: {games}", curve.0);
        }
    }
}

#[test]
#[ignore = "plays a thousand million made-up games"]
fn it_does_so_at_the_default_tolerance() {
    for curve in CURVES {
        let (reached, games) = reached_and_games(curve, 0.01, 2000, 500);
        println!("{}: {reached}, {games} games", curve.0);
        assert!(reached >= 0.99, "{}: {reached}", curve.0);
        assert!(games < 350_000, "{}: {games}", curve.0);
    }
}
