use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;

use proptest::prelude::*;

use super::database::Database;
use super::exact::Solver;
use super::files::DATABASE_HEADER_BYTES;
use super::options::{SolverOptions, Workload};
use super::solved_values::{Solved, SolvedValues};
use super::winnings::Unit;
use crate::game::{Game, Pit, Position, Rows, Rules, parse_moves};
use crate::interrupt::Halt;
use crate::progress::Silent;
use crate::search::{Draws, STONE};
use crate::testing::{naive, positions, seeded, vectors};

fn solver(rules: Rules, database_stones: u8) -> Solver {
    let options = SolverOptions {
        database_stones,
        folder: None,
        table_megabytes: 0,
    };
    Solver::open(rules, options, &Silent).unwrap()
}

fn start(stones: u8, empty_capture: bool) -> Position {
    Position::start(Rules::new(stones, empty_capture).unwrap())
}

fn check_solved_positions(solver: &Solver, stones: RangeInclusive<u8>) {
    let mut checked = 0;
    for row in vectors("solved-positions.csv") {
        if stones.contains(&row["stones_in_play"].parse().unwrap()) {
            let margin = solver
                .final_margin(row["position"].parse().unwrap())
                .unwrap();
            assert_eq!(margin.to_string(), row["final_margin"], "{row:?}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

/// Holds each entry to the best of its moves, where the waiting row has at most `most_waiting`.
fn check_entries(rules: Rules, stones: u8, most_waiting: usize) {
    let Database {
        index, winnings, ..
    } = Database::open(rules, stones, None, &Silent).unwrap();
    let unit = Unit::of(rules);
    let winnings_of = |rows| winnings[index.of(rows)];
    let best_winnings = |rows: Rows| {
        let steps = rows.own.occupied().map(|pit| rows.play(pit, rules));
        let through = steps.map(|step| match step.ends_in_store() {
            true => unit.count(step.gain) + winnings_of(step.next()),
            false => unit.count(rows.stones()) - winnings_of(step.next()),
        });
        let best = through.max().filter(|_| !rows.is_over(rules));
        best.unwrap_or(unit.at_the_end(rows.own.stones(), rows.other.stones()))
    };
    for (waiting_stones, waiting) in index.families[..=most_waiting].iter().enumerate() {
        let own_families = &index.families[..index.families.len() - waiting_stones];
        for &other in &waiting.rows {
            for &own in own_families.iter().flat_map(|family| &family.rows) {
                let rows = Rows { own, other };
                assert_eq!(winnings_of(rows), best_winnings(rows), "{rows:?}");
            }
        }
    }
}

/// Fifteen stones allow an extra turn after a lap.
#[test]
fn every_entry_of_the_database_is_the_best_of_its_moves() {
    for rules in Rules::every_variant() {
        // All entries of every combination would take a minute.
        let is_single = rules.house_rules().count() <= 1;
        check_entries(rules, 15, if is_single { 15 } else { 2 });
    }
}

#[test]
#[ignore = "builds a large database"]
fn so_is_every_entry_with_a_capture_after_two_laps() {
    for rules in Rules::every_variant() {
        check_entries(rules, 22, 1);
    }
}

#[test]
fn values_and_moves_match_brute_force() {
    for rules in Rules::every_variant() {
        // With no database, with one that the search leans on, and with one that holds everything.
        let solvers = [0, 5, 10].map(|database_stones| solver(rules, database_stones));
        let noises = prop::sample::select(&[0, 1000, 3500][..]);
        let cases = if rules.house_rules().count() > 1 {
            15
        } else {
            60
        };
        proptest!(seeded(cases), |(position in positions(10), draws: [u32; 6], noise in noises)| {
            let board = naive::NaiveBoard::of(position, rules);
            let mut known = HashMap::new();
            let solve = |pit| (pit, board.solve_move(pit, &mut known));
            let margins: Vec<(usize, i32)> = board.legal().map(solve).collect();
            let scores = margins.iter().map(|&(pit, margin)| (pit, margin * STONE));
            let choice = naive::choose(scores, draws, noise);
            let &(best_pit, margin) = margins.iter().max_by_key(|&&(_, margin)| margin).unwrap();
            let value = margin - board.lead(board.turn);

            let (rows, halt) = (position.rows(), Halt::default());
            for solver in &solvers {
                let chosen = solver.choose(rows, noise, &Draws(draws), &halt).unwrap();
                prop_assert_eq!(chosen.index(), choice);
                prop_assert_eq!(solver.final_margin(position).unwrap(), margin);
                prop_assert_eq!(solver.best_move(rows, value, &halt).unwrap().index(), best_pit);
                // From any floor, and with any one move known.
                let (known_pit, known_margin) = margins[draws[0] as usize % margins.len()];
                let floor = known_margin - board.lead(board.turn);
                let known = std::array::from_fn(|pit| (pit == known_pit).then_some(floor));
                let is_best = |pit: &Pit| margins.contains(&(pit.index(), margin));
                let best_pits = Pit::ALL.into_iter().filter(is_best).collect();
                let solved = Solved { value: value as i8, best_pits };
                prop_assert_eq!(solver.best_moves(rows, floor, known, &halt), Ok(solved));
                prop_assert_eq!(solver.best_moves(rows, value - 3, [None; 6], &halt), Ok(solved));
            }
        });
    }
}

/// `scripts/house-rules.mjs` made the vectors.
#[test]
fn margins_under_every_house_rule_are_the_oracles() {
    let rows = vectors("house-rule-margins.csv");
    let by_rules: Vec<_> = rows
        .chunk_by(|one, other| one["rules"] == other["rules"])
        .collect();
    assert_eq!(by_rules.len(), Rules::default().all_combinations().len());
    for of_rules in by_rules {
        let rules = Rules::default().with_named(&of_rules[0]["rules"]).unwrap();
        let solver = solver(rules, 4);
        for row in of_rules {
            let position: Position = row["position"].parse().unwrap();
            let pit = Pit::new(row["pit"].parse().unwrap()).unwrap();
            let played = position.play(pit, rules).unwrap();
            let margin = played.for_mover(solver.final_margin(played.after).unwrap());
            assert_eq!(margin.to_string(), row["margin"], "{row:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_database_is_rebuilt(
        place: prop::sample::Index,
        in_header: bool,
        flip in 1..=255u8,
        cut: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("endgames-v1-standard-4.db");
        let open = || Database::open(Rules::default(), 4, Some(folder.path()), &Silent).unwrap();
        let winnings = open().winnings.to_vec();
        let whole = fs::read(&path).unwrap();

        let mut damaged = whole.clone();
        let at = place.index(if in_header { DATABASE_HEADER_BYTES } else { whole.len() });
        if cut {
            damaged.truncate(at);
        } else {
            damaged[at] ^= flip;
        }
        fs::write(&path, damaged).unwrap();

        prop_assert_eq!(open().winnings.to_vec(), winnings);
        prop_assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

/// Users keep these files from one version to the next. The checksums are from release 0.1.0.
#[test]
fn file_names_and_headers_are_pinned() {
    struct Pinned {
        empty_capture: bool,
        database_name: &'static str,
        log_name: &'static str,
        header: &'static [u8; 16],
        checksum: u64,
    }
    let standard = Pinned {
        empty_capture: false,
        database_name: "endgames-v1-standard-4.db",
        log_name: "solved-v1-standard.log",
        header: b"KALAHDB\n\x01\x00\x04\0\0\0\0\0",
        checksum: 0x5ee8_30fb_87c4_b1f7,
    };
    let empty_capture = Pinned {
        empty_capture: true,
        database_name: "endgames-v1-empty-capture-4.db",
        log_name: "solved-v1-empty-capture.log",
        header: b"KALAHDB\n\x01\x01\x04\0\0\0\0\0",
        checksum: 0x6990_1fcc_229e_6931,
    };
    for pinned in [standard, empty_capture] {
        let folder = tempfile::tempdir().unwrap();
        for stones in [3, 4] {
            let rules = Rules::new(stones, pinned.empty_capture).unwrap();
            Database::open(rules, 4, Some(folder.path()), &Silent).unwrap();
            SolvedValues::open(Some(folder.path()), rules, |_| true);
        }
        let files = fs::read_dir(folder.path()).unwrap();
        assert_eq!(files.count(), 2, "stone counts share their files");
        assert!(folder.path().join(pinned.log_name).is_file());
        let database = fs::read(folder.path().join(pinned.database_name)).unwrap();
        assert_eq!(database[..16], *pinned.header);
        assert_eq!(database[16..24], pinned.checksum.to_le_bytes());
    }
}

#[test]
fn solved_values_are_kept_past_a_torn_record() {
    let folder = tempfile::tempdir().unwrap();
    let open = || SolvedValues::open(Some(folder.path()), Rules::default(), |_| true);
    let solved = |value: i8| Solved {
        value,
        best_pits: Pit::ALL.into_iter().filter(|_| value < 0).collect(),
    };
    let add = |rows, value| {
        let (file, _) = open();
        file.add(rows, solved(value));
    };
    let [one, two, three] = [1, 2, 3].map(|stones| start(stones, false).rows());
    add(one, 2);
    add(two, 6);

    let within_second_record = 25;
    let path = folder.path().join("solved-v1-standard.log");
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_len(within_second_record).unwrap();

    add(three, -2);
    let (_, values) = open();
    assert_eq!(
        values,
        HashMap::from_iter([(one, solved(2)), (three, solved(-2))])
    );
}

#[test]
fn small_starts_and_positions_match_the_published_values() {
    for (empty_capture, published) in [(false, [2, 6, 2]), (true, [2, 10, 2])] {
        let solver = solver(Rules::new(4, empty_capture).unwrap(), 14);
        let margins =
            [1, 2, 3].map(|stones| solver.final_margin(start(stones, empty_capture)).unwrap());
        assert_eq!(margins, published);
        if !empty_capture {
            check_solved_positions(&solver, 0..=30);
        }
    }
}

#[test]
fn every_reported_range_holds_the_margin() {
    let solver = solver(Rules::default(), 4);
    let mut reports = Vec::new();
    let found = solver.close_in_on_margin(start(2, false), |it| reports.push(it));
    assert_eq!(found, Ok(6));
    assert!(reports.len() > 1 && reports.iter().all(|it| it.contains(&6)));
    assert_eq!(reports.last(), Some(&(6..=6)));

    let beyond_the_limit = "0,0,0,0,0,1,0/11,12,12,12,12,12,0/s".parse().unwrap();
    assert_eq!(solver.final_margin(beyond_the_limit), Ok(-70));
}

#[test]
#[ignore = "takes minutes"]
fn five_stones_match_the_published_values() {
    for (empty_capture, published) in [(false, 10), (true, 12)] {
        let rules = Rules::new(5, empty_capture).unwrap();
        let options = SolverOptions::new(rules, 60, Workload::OnePosition);
        let solver = Solver::open(rules, options, &Silent).unwrap();
        assert_eq!(solver.final_margin(Position::start(rules)), Ok(published));
    }
}

#[test]
#[ignore = "takes minutes"]
fn four_stones_match_the_published_values() {
    for (empty_capture, margin, column) in [
        (false, 8, "final_margin"),
        (true, 10, "final_margin_with_empty_capture"),
    ] {
        let rules = Rules::new(4, empty_capture).unwrap();
        let solver = solver(rules, 20);
        let start = Position::start(rules);
        assert_eq!(solver.final_margin(start), Ok(margin));
        for row in vectors("solved-openings.csv") {
            let mut game = Game::new(start, rules);
            let first_turn = parse_moves(&row["first_turn"]).unwrap();
            game.extend(first_turn).unwrap();
            let south_margin = -solver.final_margin(game.position()).unwrap();
            assert_eq!(south_margin.to_string(), row[column], "{row:?}");
        }
        if !empty_capture {
            check_solved_positions(&solver, 0..=48);
        }
    }
}
