use proptest::prelude::*;

use super::*;
use crate::game::{Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::testing::{any_rules, naive, positions, seeded, vectors};

fn searcher() -> Searcher {
    Searcher::new(None, Halt::default())
}

fn scores_with_stores(
    searcher: &mut Searcher,
    position: Position,
    rules: Rules,
    lookahead: Lookahead,
) -> [Option<i32>; 6] {
    searcher
        .scores(position.rows(), rules, lookahead)
        .unwrap()
        .map(|score| Some(score? + STONE * position.lead(position.turn())))
}

fn lookaheads(depths: std::ops::RangeInclusive<u8>) -> impl Strategy<Value = Lookahead> {
    let weights = prop_oneof![
        Just(700),
        Just(0),
        Just(2000),
        Just(1990),
        (0..=200).prop_map(|hundredths| 10 * hundredths),
        0..=2000
    ];
    (depths, weights, prop::bool::weighted(0.2)).prop_map(
        |(depth, pit_weight, free_extra_turns)| Lookahead {
            depth,
            pit_weight,
            free_extra_turns,
        },
    )
}

/// Few distinct words, so that draws tie too.
fn draws() -> impl Strategy<Value = [u32; 6]> {
    prop_oneof![
        any::<[u32; 6]>(),
        prop::array::uniform6(prop::sample::select(&[0, 1 << 30, 1 << 31, u32::MAX][..]))
    ]
}

#[test]
fn move_scores_match_the_reference() {
    for row in vectors("move-scores.csv") {
        let lookahead = Lookahead {
            depth: row["depth"].parse().unwrap(),
            pit_weight: 700,
            free_extra_turns: false,
        };
        let expected = Pit::ALL.map(|pit| {
            row[&format!("pit{pit}")]
                .parse::<f64>()
                .ok()
                .map(|stones| (1000.0 * stones).round() as i32)
        });
        for mut searcher in [searcher(), Searcher::portable()] {
            assert_eq!(
                scores_with_stores(
                    &mut searcher,
                    row["position"].parse().unwrap(),
                    Rules::default(),
                    lookahead
                ),
                expected,
                "{row:?}"
            );
        }
    }
}

/// Counted by calls of `play` in `scripts/stone-pits.mjs`.
#[test]
fn the_plain_search_visits_what_the_reference_does() {
    let visits = [2, 6, 9].map(|depth| {
        let lookahead = Lookahead {
            depth,
            pit_weight: 700,
            free_extra_turns: false,
        };
        plain_search_positions(
            Position::start(Rules::default()).rows(),
            Rules::default(),
            lookahead,
            &Halt::default(),
        )
        .unwrap()
    });
    assert_eq!(visits, [41, 14878, 235787]);
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn both_kernels_match_plain_minimax(position in positions(72), rules in any_rules(), lookahead in lookaheads(1..=6)) {
        let board = naive::Board::of(position, rules);
        let expected = Pit::ALL.map(|pit| position.legal_moves().contains(pit).then(|| board.score(pit.index(), board.turn, lookahead)));
        for mut searcher in [searcher(), Searcher::portable()] {
            prop_assert_eq!(scores_with_stores(&mut searcher, position, rules, lookahead), expected);
        }
    }

    /// One small cache serves several players and many draws, so its bounds are reused and replaced.
    #[test]
    fn cached_choices_follow_the_specification(
        position in positions(72),
        questions in prop::collection::vec((any_rules(), lookaheads(4..=4)), 1..4),
        noises in prop::collection::vec((prop::sample::select(&[0, 1, 200, 900, 2500, 1_000_000][..]), draws()), 8),
    ) {
        let mut searcher = Searcher::new(Cache::for_games(1, 1).unwrap(), Halt::default());
        for (noise, draws) in noises {
            for &(rules, lookahead) in &questions {
                let board = naive::Board::of(position, rules);
                let expected = naive::choose(board.legal().map(|pit| (pit, board.score(pit, board.turn, lookahead))), draws, noise);
                prop_assert_eq!(searcher.choose(position.rows(), rules, lookahead, noise, &Draws(draws)).unwrap().index(), expected);
            }
        }
    }

    #[test]
    fn the_random_player_takes_the_highest_draw(position in positions(72), draws in draws()) {
        let expected = naive::choose(position.legal_moves().map(|pit| (pit.index(), 0)), draws, 0);
        prop_assert_eq!(Draws(draws).highest(position.legal_moves()).index(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Deep enough for the transposition table and the null windows.
    #[test]
    fn deep_choices_match_plain_minimax(position in positions(24), rules in any_rules(), lookahead in lookaheads(8..=9), draws in draws()) {
        let board = naive::Board::of(position, rules);
        let expected = naive::choose(board.legal().map(|pit| (pit, board.score(pit, board.turn, lookahead))), draws, 300);
        for mut searcher in [searcher(), Searcher::portable()] {
            prop_assert_eq!(searcher.choose(position.rows(), rules, lookahead, 300, &Draws(draws)).unwrap().index(), expected);
        }
    }
}
