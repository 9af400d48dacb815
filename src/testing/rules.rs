//! The packed board against the vectors and the naive board.

use proptest::prelude::*;

use super::{any_rules, naive, positions, seeded, vectors};
use crate::game::{Game, Pit, Position, Rules, parse_moves, turns};

#[test]
fn moves_that_programs_often_get_wrong() {
    for row in vectors("rules.csv") {
        let pit = Pit::new(row["pit"].parse().unwrap()).unwrap();
        let played = row["position"]
            .parse::<Position>()
            .unwrap()
            .play(pit, Rules::default())
            .unwrap();
        let board = played
            .after
            .to_string()
            .rsplit_once('/')
            .unwrap()
            .0
            .to_owned();
        let ours = [
            board,
            played.extra_turn.to_string(),
            played.captured.to_string(),
            played.after.is_over().to_string(),
        ];
        assert_eq!(
            ours,
            ["board_after", "extra_turn", "captured", "game_over"]
                .map(|column| row[column].clone()),
            "{}",
            row["case"]
        );
    }
}

#[test]
fn perft_matches_open_spiel() {
    fn count(position: Position, by_depth: &mut [[u64; 3]]) {
        let Some((here, deeper)) = by_depth.split_first_mut() else {
            return;
        };
        for played in position
            .legal_moves()
            .map(|pit| position.play_legal(pit, Rules::default()))
        {
            *here = [
                here[0] + 1,
                here[1] + u64::from(played.after.is_over()),
                here[2] + u64::from(played.captured > 0),
            ];
            count(played.after, deeper);
        }
    }
    let rows = vectors("perft.csv");
    let mut counted = vec![[0; 3]; rows.len()];
    count(Position::start(Rules::default()), &mut counted);
    for (row, counted) in rows.iter().zip(counted) {
        assert_eq!(
            counted,
            ["sequences", "ending_the_game", "ending_in_a_capture"]
                .map(|column| row[column].parse::<u64>().unwrap()),
            "depth {}",
            row["depth"]
        );
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn whole_games_match_the_naive_board_and_keep_their_stones(start in positions(72), rules in any_rules(), picks: [u8; 32]) {
        let mut game = Game::new(start, rules);
        for pick in picks.into_iter().cycle() {
            let position = game.position();
            if position.is_over() {
                break;
            }
            let board = naive::Board::of(position, rules);
            prop_assert!(position.legal_moves().map(Pit::index).eq(board.legal()));
            prop_assert_eq!(position.to_string().parse(), Ok(position));
            let pit = position.legal_moves().member(usize::from(pick) % position.legal_moves().len());
            let (ours, naive) = (position.play(pit, rules).unwrap(), board.play(pit.index()));
            prop_assert_eq!(naive::Board::of(ours.after, rules), naive.board);
            prop_assert_eq!((ours.landing_cell().into(), ours.captured, ours.extra_turn), (naive.landing, naive.captured, naive.extra_turn));
            prop_assert_eq!(ours.after.cells().iter().sum::<u8>(), start.cells().iter().sum::<u8>());
            game.push(ours);
        }
        prop_assert!(parse_moves(&turns(game.moves())).unwrap().into_iter().eq(game.moves().iter().map(|played| played.pit)));
    }
}
