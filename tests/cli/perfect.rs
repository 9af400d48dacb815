//! The solver as users meet it: `hint`, the perfect player and `review`.

use serde_json::json;

use crate::lab::{Lab, assert_has, in_repository, number, rows};

#[test]
fn the_best_line_ends_with_the_value() {
    let lab = Lab::new();
    let hint = lab.json(0, "hint --player perfect --stones 2");
    assert!(hint["value"] == 6 && hint["scores"][number(&hint["pit"]) as usize - 1] == 6.0);
    assert_eq!(
        lab.json(0, "hint --value-only --stones 2 --empty-capture")["value"],
        10
    );
    lab.write("line.txt", hint["line"].as_str().unwrap());
    let review = lab.json(0, "review line.txt --stones 2 --out line");
    assert!(review["stones_lost"] == 0 && review["optimal_moves"] == review["moves"]);
    assert_eq!(
        rows(&lab.path("line/moves.csv")).last().unwrap()["margin"].trim_start_matches('-'),
        "6"
    );
}

#[test]
fn perfect_play_always_gets_the_value() {
    let summary = Lab::new().json(
        0,
        "run --south perfect --north perfect --stones 2 --games 30",
    );
    assert_eq!(
        summary["margins"]["histogram"],
        json!([{ "value": 6, "count": 30 }])
    );
}

#[test]
fn the_stones_lost_account_for_every_final_margin() {
    let lab = Lab::new();
    let run = lab.json(
        0,
        "run --south easy --north perfect --stones 2 --games 60 --out run",
    );
    let review = lab.json(0, "review run");
    assert!(review["moves"] == run["moves"] && review["seats"][1]["stones_lost"] == 0);
    assert_eq!(
        number(&review["stones_lost"]),
        (60.0 * (6.0 - number(&run["margins"]["mean"]))).round()
    );
    let grades = rows(&lab.path("run/review/moves.csv"));
    let blunders: Vec<_> = grades
        .iter()
        .filter(|grade| grade["blunder"] == "true")
        .collect();
    assert!(
        review["blunders"] == blunders.len()
            && number(&review["blunders"]) >= 60.0 - number(&run["outcomes"]["south_wins"])
    );
    assert_has(
        &lab.ok(&format!("replay run --game {}", blunders[0]["game"]))
            .out,
        &["[blunder: loses", "[optimal"],
    );

    let first = lab.files("run/review");
    let partial = lab.json(0, "review run --max-stones 10 --force");
    assert!(number(&partial["coverage"]) > 0.0 && number(&partial["coverage"]) < 1.0);
    let solved = lab.files("database");
    lab.ok("review run --threads 1 --force");
    assert!(lab.files("run/review") == first && lab.files("database") == solved);
}

#[test]
fn the_database_survives_rivals_and_an_unwritable_folder() {
    let (lab, solve) = (Lab::new(), "hint --value-only --stones 2");
    std::thread::scope(|scope| {
        (0..3).for_each(|_| drop(scope.spawn(|| assert_has(&lab.ok(solve).out, &["+6"]))));
    });
    assert_eq!(
        (lab.files("database").len(), &lab.ok(solve).err[..]),
        (1, "")
    );
    lab.write("file", "");
    let output = lab.ok(&format!("{solve} --database-dir file/database"));
    assert_has(&(output.out + &output.err), &["+6", "stays in memory"]);
}

#[test]
#[ignore = "takes minutes"]
fn the_committed_review_is_current() {
    let lab = Lab::new();
    lab.copy("reports/strategy-page", "reports/strategy-page");
    let review = lab
        .ok("review reports/strategy-page --out review --json")
        .out;
    assert_eq!(
        review,
        std::fs::read_to_string(in_repository("reports/strategy-page-review/summary.json"))
            .unwrap()
    );
}
