use std::collections::HashMap;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::game::{Game, Position, parse_moves};
use crate::progress::Silent;
use crate::study::hint::value;
use crate::testing::{naive, positions, seeded, vectors};

fn solver(empty_capture: bool, database_stones: u8) -> Solver {
    let options = SolverOptions {
        database_stones,
        folder: None,
        table_megabytes: 128,
    };
    Solver::open(Rules::new(4, empty_capture).unwrap(), options, &Silent).unwrap()
}

/// With no database, with one that the search leans on, and with one that holds everything.
static SMALL: LazyLock<Vec<Solver>> = LazyLock::new(|| {
    [0, 5, 10]
        .into_iter()
        .flat_map(|stones| [false, true].map(|rule| solver(rule, stones)))
        .collect()
});

fn check_solved_positions(solver: &Solver, stones: std::ops::RangeInclusive<u8>) {
    let rows = vectors("solved-positions.csv")
        .into_iter()
        .filter(|row| stones.contains(&row["stones_in_play"].parse().unwrap()));
    let checked = rows.map(|row| {
        assert_eq!(
            value(solver, row["position"].parse().unwrap())
                .unwrap()
                .to_string(),
            row["final_margin"],
            "{row:?}"
        )
    });
    assert!(checked.count() > 0);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn values_and_moves_match_brute_force(position in positions(10), draws: [u32; 6], noise in prop::sample::select(&[0, 1000, 3500][..])) {
        let mut known = HashMap::new();
        for solver in SMALL.iter() {
            let (board, rows, halt) = (naive::Board::of(position, solver.rules), position.rows(), Halt::default());
            let margins: Vec<(usize, i32)> = board.legal().map(|pit| (pit, board.solve_move(pit, &mut known))).collect();
            let (best_pit, margin) = margins.iter().copied().max_by_key(|&(_, margin)| margin).unwrap();
            let chosen = naive::choose(margins.iter().map(|&(pit, margin)| (pit, margin * STONE)), draws, noise);
            prop_assert_eq!(solver.choose(rows, noise, &Draws(draws), &halt).unwrap().index(), chosen);
            prop_assert_eq!(value(solver, position).unwrap(), margin);
            prop_assert_eq!(solver.best_move(rows, margin - board.lead(board.turn), &halt).unwrap().index(), best_pit);
        }
    }

    #[test]
    fn a_damaged_database_is_rebuilt(place: prop::sample::Index, in_header: bool, flip in 1..=255u8, cut: bool) {
        let folder = tempfile::tempdir().unwrap();
        let open = || Database::open(Rules::default(), 4, Some(folder.path()), &Silent).unwrap().hauls.to_vec();
        let (hauls, path) = (open(), folder.path().join("endgames-v1-standard-4.db"));
        let whole = std::fs::read(&path).unwrap();
        let (mut damaged, at) = (whole.clone(), place.index(if in_header { 24 } else { whole.len() }));
        if cut { damaged.truncate(at) } else { damaged[at] ^= flip }
        std::fs::write(&path, damaged).unwrap();
        prop_assert_eq!(open(), hauls);
        prop_assert_eq!(std::fs::read(&path).unwrap(), whole);
    }
}

/// Users keep these files from one version to the next. The checksums are from release 0.1.0.
#[test]
fn file_names_and_headers_are_pinned() {
    let standard = (
        false,
        "endgames-v1-standard-4.db",
        "solved-v1-standard.log",
        b"KALAHDB\n\x01\x00\x04\0\0\0\0\0",
        0x5ee8_30fb_87c4_b1f7_u64,
    );
    let empty_capture = (
        true,
        "endgames-v1-empty-capture-4.db",
        "solved-v1-empty-capture.log",
        b"KALAHDB\n\x01\x01\x04\0\0\0\0\0",
        0x6990_1fcc_229e_6931_u64,
    );
    for (empty_capture, database_name, log_name, header, checksum) in [standard, empty_capture] {
        let folder = tempfile::tempdir().unwrap();
        for stones in [3, 4] {
            let rules = Rules::new(stones, empty_capture).unwrap();
            Database::open(rules, 4, Some(folder.path()), &Silent).unwrap();
            SolvedValues::open(Some(folder.path()), rules, |_| true);
        }
        let files = std::fs::read_dir(folder.path()).unwrap();
        assert_eq!(files.count(), 2, "stone counts share their files");
        assert!(folder.path().join(log_name).is_file());
        let database = std::fs::read(folder.path().join(database_name)).unwrap();
        assert_eq!(database[..16], *header);
        assert_eq!(database[16..24], checksum.to_le_bytes());
    }
}

#[test]
fn the_ledger_keeps_values_past_a_torn_record() {
    let folder = tempfile::tempdir().unwrap();
    let open = || SolvedValues::open(Some(folder.path()), Rules::default(), |_| true);
    let [one, two, three] =
        [1, 2, 3].map(|stones| Position::start(Rules::new(stones, false).unwrap()).rows());
    [(one, 2), (two, 6)]
        .into_iter()
        .for_each(|(rows, value)| open().0.add(rows, value));
    std::fs::File::options()
        .write(true)
        .open(folder.path().join("solved-v1-standard.log"))
        .unwrap()
        .set_len(25)
        .unwrap();
    open().0.add(three, -2);
    assert_eq!(open().1, HashMap::from([(one, 2), (three, -2)]));
}

#[test]
fn small_starts_and_positions_match_the_published_values() {
    for (empty_capture, margins) in [(false, [2, 6, 2]), (true, [2, 10, 2])] {
        let solver = solver(empty_capture, 14);
        assert_eq!(
            [1, 2, 3].map(|stones| value(
                &solver,
                Position::start(Rules::new(stones, empty_capture).unwrap())
            )
            .unwrap()),
            margins
        );
        if !empty_capture {
            check_solved_positions(&solver, 0..=30);
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn four_stones_match_the_published_values() {
    for (empty_capture, margin, column) in [
        (false, 8, "final_margin"),
        (true, 10, "final_margin_with_empty_capture"),
    ] {
        let solver = solver(empty_capture, 20);
        let start = Position::start(solver.rules);
        assert_eq!(value(&solver, start), Ok(margin));
        for row in vectors("solved-openings.csv") {
            let mut game = Game::new(start, solver.rules);
            game.extend(parse_moves(&row["first_turn"]).unwrap())
                .unwrap();
            assert_eq!(
                (-value(&solver, game.position()).unwrap()).to_string(),
                row[column],
                "{row:?}"
            );
        }
        if !empty_capture {
            check_solved_positions(&solver, 0..=48);
        }
    }
}
