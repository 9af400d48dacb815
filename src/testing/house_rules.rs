//! Whole games under every combination of house rules. `scripts/house-rules.mjs` made the vectors.

use super::vectors;
use crate::arena::{Generator, Setup};
use crate::game::{BySeat, Rules, Seat};
use crate::job::sample::plain_worker;
use crate::player::Player;

#[test]
fn games_are_the_oracles() {
    let mut worker = plain_worker();
    let mut unplayed = Rules::default().all_combinations();
    for row in vectors("house-rule-games.csv") {
        let house_rules = Rules::default().with_named(&row["rules"]).unwrap();
        unplayed.retain(|&rules| rules != house_rules);
        let setup = Setup {
            rules: house_rules
                .with_stones(row["stones"].parse().unwrap())
                .unwrap(),
            generator: Generator::Mulberry32,
            seed: row["seed"].parse().unwrap(),
            ..Setup::default()
        };
        let spec = format!("medium:depth={},noise={}", row["depth"], row["noise"]);
        let player: Player = spec.parse().unwrap();
        let game = &worker.play(&setup, BySeat([&player; 2]), 1).unwrap().game;
        let moves: String = game.moves().iter().map(|it| it.pit.to_string()).collect();
        assert_eq!(moves, row["moves"], "{row:?}");
        for seat in Seat::BOTH {
            let score = game.position().store(seat).to_string();
            assert_eq!(score, row[&format!("{}_score", seat.key())], "{row:?}");
        }
    }
    assert_eq!(unplayed, []);
}
