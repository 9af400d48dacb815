//! The packed board against the vectors and the naive board.

use proptest::prelude::*;

use super::{any_rules, naive, positions, seeded, vectors};
use crate::game::{Game, HouseRule, Pit, Position, Rules, parse_moves, turns};

#[test]
fn moves_that_programs_often_get_wrong() {
    for row in vectors("rules.csv") {
        let pit = Pit::new(row["pit"].parse().unwrap()).unwrap();
        let position: Position = row["position"].parse().unwrap();
        let played = position.play(pit, Rules::default()).unwrap();
        let after = played.after.to_string();
        let (board, _turn) = after.rsplit_once('/').unwrap();
        let case = &row["case"];
        assert_eq!(board, row["board_after"], "{case}");
        assert_eq!(played.extra_turn.to_string(), row["extra_turn"], "{case}");
        assert_eq!(played.captured.to_string(), row["captured"], "{case}");
        assert_eq!(
            played.after.is_over().to_string(),
            row["game_over"],
            "{case}"
        );
    }
}

/// The sequences of moves of one length.
#[derive(Clone, Debug, Default, PartialEq)]
struct Perft {
    sequences: u64,
    ending_the_game: u64,
    ending_in_a_capture: u64,
}

fn count_sequences(position: Position, by_depth: &mut [Perft]) {
    let Some((here, deeper)) = by_depth.split_first_mut() else {
        return;
    };
    for pit in position.legal_moves() {
        let played = position.play_legal(pit, Rules::default());
        here.sequences += 1;
        here.ending_the_game += u64::from(played.after.is_over());
        here.ending_in_a_capture += u64::from(played.captured > 0);
        count_sequences(played.after, deeper);
    }
}

#[test]
fn perft_matches_open_spiel() {
    let rows = vectors("perft.csv");
    let mut counted = vec![Perft::default(); rows.len()];
    count_sequences(Position::start(Rules::default()), &mut counted);
    for (row, counted) in rows.iter().zip(counted) {
        let expected = Perft {
            sequences: row["sequences"].parse().unwrap(),
            ending_the_game: row["ending_the_game"].parse().unwrap(),
            ending_in_a_capture: row["ending_in_a_capture"].parse().unwrap(),
        };
        assert_eq!(counted, expected, "depth {}", row["depth"]);
    }
}

fn all_stones(position: Position) -> u8 {
    position.cells().iter().sum()
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn whole_games_match_the_naive_board_and_keep_their_stones(
        start in positions(72),
        rules in any_rules(),
        picks: [u8; 32],
    ) {
        let mut game = Game::new(start, rules);
        for pick in picks.into_iter().cycle() {
            let position = game.position();
            if position.is_over() {
                break;
            }
            let board = naive::NaiveBoard::of(position, rules);
            let legal = position.legal_moves();
            prop_assert!(legal.map(Pit::index).eq(board.legal()));
            prop_assert_eq!(position.to_string().parse().map(|it: Position| it.under(rules)), Ok(position));

            let pit = legal.member(usize::from(pick) % legal.len());
            let played = position.play(pit, rules).unwrap();
            let expected = board.play(pit.index());
            prop_assert_eq!(naive::NaiveBoard::of(played.after, rules), expected.board);
            prop_assert_eq!(usize::from(played.landing_cell()), expected.landing);
            prop_assert_eq!(played.captured, expected.captured);
            prop_assert_eq!(played.extra_turn, expected.extra_turn);
            let discards = played.after.is_over() && rules.has(HouseRule::LeftoversNobody);
            prop_assert!(discards || all_stones(played.after) == all_stones(start));
            game.push(played);
        }
        let pits: Vec<Pit> = game.moves().iter().map(|played| played.pit).collect();
        prop_assert_eq!(parse_moves(&turns(game.moves())).unwrap(), pits);
    }
}
