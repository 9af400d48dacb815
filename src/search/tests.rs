use proptest::prelude::*;

use super::score::INFINITY;
use super::standings::Standings;
use super::*;
use crate::game::{Pit, Pits, Position, Rules};
use crate::interrupt::Halt;
use crate::testing::{any_rules, naive, positions, seeded, vectors};

use crate::game::Seat;

/// A searcher for each kind of instructions that this processor has.
fn all_kernels() -> impl Iterator<Item = Searcher> {
    Instructions::available().map(Searcher::on)
}

fn reference_lookahead(depth: u8) -> Lookahead {
    Lookahead {
        depth,
        pit_weight: 700,
        free_extra_turns: false,
        terms: None,
    }
}

/// The index of the pit that plain minimax chooses.
fn naive_choice(
    position: Position,
    rules: Rules,
    lookahead: Lookahead,
    noise: i32,
    draws: [u32; 6],
) -> usize {
    let board = naive::NaiveBoard::of(position, rules);
    let scores = board
        .legal()
        .map(|pit| (pit, board.score(pit, board.turn, lookahead)));
    naive::choose(scores, draws, noise)
}

fn scores_with_stores(
    searcher: &mut Searcher,
    position: Position,
    rules: Rules,
    lookahead: Lookahead,
) -> [Option<i32>; 6] {
    let stores = STONE * position.lead(position.turn());
    let scores = searcher.scores(position.rows(), rules, &lookahead).unwrap();
    scores.map(|score| Some(score? + stores))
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
    let all = (
        depths,
        weights,
        prop::bool::weighted(0.2),
        prop::option::of(terms()),
    );
    all.prop_map(|(depth, pit_weight, free_extra_turns, terms)| Lookahead {
        depth,
        pit_weight,
        free_extra_turns,
        terms,
    })
}

/// Often at the limits, where a sum would overflow first.
fn terms() -> impl Strategy<Value = Terms> {
    let up_to = |limit: i16| prop_oneof![Just(-limit), Just(limit), -limit..=limit];
    let bonuses = prop::array::uniform3(up_to(4000));
    (prop::array::uniform6(up_to(2000)), bonuses).prop_map(|(weights, bonuses)| {
        let [mobility, ready_pits, tempo] = bonuses;
        Terms {
            weights,
            mobility,
            ready_pits,
            tempo,
        }
    })
}

/// Few distinct words, so that draws tie too.
fn draws() -> impl Strategy<Value = [u32; 6]> {
    prop_oneof![
        any::<[u32; 6]>(),
        prop::array::uniform6(prop::sample::select(&[0, 1 << 30, 1 << 31, u32::MAX][..]))
    ]
}

fn noises() -> impl Strategy<Value = i32> {
    prop::sample::select(&[0, 1, 200, 900, 2500, 16_381, 16_384, 1_000_000][..])
}

#[test]
fn move_scores_match_the_reference() {
    for row in vectors("move-scores.csv") {
        let position = row["position"].parse().unwrap();
        let lookahead = reference_lookahead(row["depth"].parse().unwrap());
        let expected = Pit::ALL.map(|pit| {
            let stones: f64 = row[&format!("pit{pit}")].parse().ok()?;
            Some((1000.0 * stones).round() as i32)
        });
        for mut searcher in all_kernels() {
            let scores = scores_with_stores(&mut searcher, position, Rules::default(), lookahead);
            assert_eq!(scores, expected, "{row:?}");
        }
    }
}

#[test]
fn standings_decide_a_clear_lead_without_a_search() {
    let legal = Pits::from_bits(0b10_0110);
    let mut bounds = Bounds::UNKNOWN;
    bounds.lower[1] = 50_000;
    bounds.upper[0] = 48_000;
    bounds.upper[2] = 0;
    let against_the_leader = Draws([u32::MAX, 0, u32::MAX, u32::MAX, 0, 0]);
    let decide = |noise| Standings::new(&bounds, legal).decide(&against_the_leader, noise);
    assert_eq!([decide(900), decide(1100)], [Some(1), None]);
}

/// Counted by calls of `play` in `scripts/stone-pits.mjs`.
#[test]
fn the_plain_search_visits_what_the_reference_does() {
    let rules = Rules::default();
    let start = Position::start(rules).rows();
    for instructions in Instructions::available() {
        let visits = [2, 6, 9].map(|depth| {
            let lookahead = reference_lookahead(depth);
            let halt = Halt::default();
            plain_search_positions(instructions, start, rules, lookahead, u64::MAX, &halt).unwrap()
        });
        assert_eq!(visits, [41, 14878, 235787]);
    }
}

/// The reference's search as it is written, which counts the positions below the root.
fn visit(
    position: Position,
    seat: Seat,
    lookahead: &Lookahead,
    rules: Rules,
    window: [i32; 2],
    count: &mut u64,
) -> i32 {
    *count += 1;
    if position.is_over() || lookahead.depth == 0 {
        let balance = position.rows().balance();
        let in_pits = if position.turn() == seat {
            balance
        } else {
            -balance
        };
        return STONE * position.lead(seat) + lookahead.pit_weight * in_pits;
    }
    let [mut alpha, mut beta] = window;
    let is_maximising = position.turn() == seat;
    let below = Lookahead {
        depth: lookahead.depth - 1,
        ..*lookahead
    };
    for pit in position.legal_moves().highest_first() {
        let after = position.play_legal(pit, rules).after;
        let score = visit(after, seat, &below, rules, [alpha, beta], count);
        if is_maximising {
            alpha = alpha.max(score)
        } else {
            beta = beta.min(score)
        }
        if alpha >= beta {
            break;
        }
    }
    if is_maximising { alpha } else { beta }
}

#[test]
fn every_kernel_counts_like_the_reference_throughout_games() {
    for (rules, stride) in Rules::every_variant()
        .into_iter()
        .flat_map(|it| [(it, 1), (it, 5)])
    {
        let mut position = Position::start(rules.with_stones(6).unwrap());
        for ply in 0.. {
            let legal = position.legal_moves();
            if position.is_over() {
                break;
            }
            let lookahead = Lookahead {
                pit_weight: 700 + ply as i32 % 2,
                ..reference_lookahead(5)
            };
            let below = Lookahead {
                depth: 4,
                ..lookahead
            };
            let mut expected = 0;
            for pit in legal {
                let after = position.play_legal(pit, rules).after;
                visit(
                    after,
                    position.turn(),
                    &below,
                    rules,
                    [i32::MIN, i32::MAX],
                    &mut expected,
                );
            }
            for instructions in Instructions::available() {
                let (rows, halt) = (position.rows(), Halt::default());
                let counted =
                    plain_search_positions(instructions, rows, rules, lookahead, u64::MAX, &halt);
                assert_eq!(counted.unwrap(), expected, "{position}");
            }
            position = position
                .play_legal(legal.member(ply * stride % legal.len()), rules)
                .after;
        }
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn all_kernels_match_plain_minimax(
        position in positions(72),
        rules in any_rules(),
        lookahead in lookaheads(1..=6),
    ) {
        let board = naive::NaiveBoard::of(position, rules);
        let expected = Pit::ALL.map(|pit| {
            let is_legal = position.legal_moves().contains(pit);
            is_legal.then(|| board.score(pit.index(), board.turn, lookahead))
        });
        for mut searcher in all_kernels() {
            let scores = scores_with_stores(&mut searcher, position, rules, lookahead);
            prop_assert_eq!(scores, expected);
        }
    }

    /// Two plies have a way of their own, without a tree.
    #[test]
    fn shallow_choices_follow_the_specification(
        position in positions(72),
        rules in any_rules(),
        lookahead in lookaheads(1..=3),
        noise in noises(),
        draws in draws(),
    ) {
        let expected = naive_choice(position, rules, lookahead, noise, draws);
        for mut searcher in all_kernels() {
            let chosen = searcher.choose(position.rows(), rules, &lookahead, noise, &Draws(draws));
            prop_assert_eq!(chosen.unwrap().index(), expected);
        }
    }

    /// The draws are close and the scores are close or far, where rounding and clamping could tell.
    #[test]
    fn standings_loosen_bounds_and_decide_only_what_is_certain(
        scores in prop::array::uniform6(prop_oneof![-3..=3_i32, -150_000..=150_000]),
        doubts in prop::array::uniform6(prop::sample::select(&[0_i32, 0, 0, 1, 40_000][..])),
        draws in prop_oneof![draws(), prop::array::uniform6(0_u32..1 << 24)],
        legal in (1_u8..64).prop_map(Pits::from_bits),
        noise in noises(),
    ) {
        let mut bounds = Bounds::UNKNOWN;
        for rank in 0..legal.len() {
            bounds.lower[rank] = scores[rank] - doubts[rank];
            bounds.upper[rank] = (scores[rank] + doubts[5 - rank]).min(INFINITY);
        }
        let (lead, distances) = Standings::new(&bounds, legal).to_words();
        let standings = Standings::from_words(lead, distances);
        let kept = standings.bounds();
        for rank in 0..legal.len() {
            prop_assert!(kept.lower[rank] <= bounds.lower[rank]);
            prop_assert!(kept.upper[rank] >= bounds.upper[rank]);
        }
        if let Some(rank) = standings.decide(&Draws(draws), noise) {
            let expected = choose_among(&scores, legal, &Draws(draws), noise);
            prop_assert_eq!(legal.member(rank), expected);
        }
    }

    /// One small cache serves several players and many draws, so bounds are reused and replaced.
    #[test]
    fn cached_choices_follow_the_specification(
        position in positions(72),
        questions in prop::collection::vec((any_rules(), lookaheads(4..=4)), 1..4),
        chances in prop::collection::vec((noises(), draws()), 8),
    ) {
        let mut searcher = Searcher::new(Cache::for_games(1, 1).unwrap(), Halt::default());
        let rows = position.rows();
        let mut trail = Trail::default();
        for (noise, draws) in chances {
            for &(rules, lookahead) in &questions {
                let expected = naive_choice(position, rules, lookahead, noise, draws);
                let draws = Draws(draws);
                let shortcut = searcher.shortcut(rules, &lookahead, noise);
                let at_a_glance = shortcut.and_then(|it| it.choose(&mut trail, rows, &draws));
                prop_assert!(at_a_glance.is_none_or(|pit| pit.index() == expected));
                let chosen =
                    searcher.choose_along(&mut trail, rows, rules, &lookahead, noise, &draws);
                prop_assert_eq!(chosen.unwrap().index(), expected);
            }
        }
    }

    #[test]
    fn the_random_player_takes_the_highest_draw(position in positions(72), draws in draws()) {
        let equal_scores = position.legal_moves().map(|pit| (pit.index(), 0));
        let expected = naive::choose(equal_scores, draws, 0);
        prop_assert_eq!(Draws(draws).highest(position.legal_moves()).index(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Deep enough for the transposition table, the null windows and the narrow first window.
    #[test]
    fn deep_choices_match_plain_minimax(
        position in positions(24),
        rules in any_rules(),
        lookahead in lookaheads(8..=10),
        draws in draws(),
    ) {
        let noise = 300;
        let rows = position.rows();
        let expected = naive_choice(position, rules, lookahead, noise, draws);
        for mut searcher in all_kernels() {
            let chosen = searcher.choose(rows, rules, &lookahead, noise, &Draws(draws)).unwrap();
            prop_assert_eq!(chosen.index(), expected);
        }
    }
}
