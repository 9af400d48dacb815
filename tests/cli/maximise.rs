//! Further terms of the evaluation, and `tune --maximise`.

use serde_json::json;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number, rows};

const QUICK: &str = "tune --maximise --player easy:noise=1 --games 16000 --stones 3 --width 1";

#[test]
fn terms_that_are_left_out_or_at_their_defaults_change_nothing() {
    let lab = Lab::new();
    let at_defaults = "medium:weight-1=0.7,weight_6=0.700,mobility=0,tempo=0";
    lab.ok(&format!("diff medium {at_defaults} --games 10"));
    let weights: Vec<String> = (1..=6).map(|pit| format!("weight-{pit}=0.3")).collect();
    let one_by_one = weights.join(",");
    lab.ok(&format!(
        "diff medium:pit-weight=0.3 medium:{one_by_one} --games 10"
    ));
    lab.exits(1, "diff medium medium:ready-pits=-0.5 --games 10");
    lab.refuses("hint --player medium:weight-7=1", &["did you mean"]);
    lab.refuses("hint --player medium:weight-1=-2.5", &["-2 to 2"]);
}

#[test]
#[ignore = "slow"]
fn a_gain_is_what_other_games_show_too_and_keeps_to_the_budget() {
    let lab = Lab::new();
    let found = lab.json(0, &format!("{QUICK} --out found"));
    let line = "compare --config found/players.toml --baseline easy:noise=1 --games 4000 --seed 9 \
                --stones 3 --start-opponent none --candidate";
    let by_name = lab.json(0, &format!("{line} tuned"));
    let by_spec = lab.json(0, &format!("{line} {}", found["player"]));
    assert_eq!(by_name["pairs"], by_spec["pairs"]);
    assert!(number(&by_name["elo_ci95"][0]) > 50.0);
    assert!(number(&by_name["elo_ci95"][1]) > number(&found["elo_ci95"][0]));
    assert!(number(&found["search_games"]) + number(&found["games"]) < 16_000.0);

    let path = rows(&lab.path("found/path.csv"));
    assert_eq!([&path[0]["games"], &path[0]["weight-1"]], ["0", "0.7"]);
    assert_eq!(found["keys"][6]["start"], 0);
    assert_has(&lab.read("found/report.html"), &["The path of tempo"]);

    lab.ok("tune found --threads 1 --cache-mb 0 --out alone");
    lab.assert_same("found", "alone");

    // As if it had been killed in the middle of the search.
    let journal = lab.read("found/tallies.jsonl");
    lab.write("cut/config.toml", lab.read("found/config.toml"));
    lab.write("cut/tallies.jsonl", &journal[..journal.len() / 3]);
    lab.ok(&format!("{QUICK} --out cut --resume"));
    lab.assert_same("found", "cut");
}

#[test]
#[ignore = "slow"]
fn where_there_is_nothing_to_gain_it_claims_none() {
    let lab = Lab::new();
    // With a sharpness of 0, no weight matters.
    let flat = "--player casual:sharpness=0 --vary capture=0:3 --vary depth=1:2";
    // So much noise drowns the evaluation.
    let noisy = "--player easy:noise=1000 --vary mobility=0:0.1 --vary tempo=0:1";
    for keys in [flat, noisy] {
        for seed in 1..=3 {
            let line =
                format!("tune --maximize {keys} --games 2000 --stones 2 --width 1 --seed {seed}");
            assert_has(&lab.exits(1, &line).out, &["NO GAIN SHOWN"]);
        }
    }
    lab.exits(
        3,
        "tune --maximise --player greedy --games 1000 --stones 2 --opening-plies 0",
    );
}

#[test]
#[ignore = "slow"]
fn a_gain_on_few_openings_is_not_passed_off_as_a_general_one() {
    let lab = Lab::new();
    lab.write(
        "few.txt",
        "1\n2\n3\n4\n5\n6\n2 1\n2 2\n2 3\n3 4\n3 5\n3 6\n",
    );
    let tuning = "tune --maximise --openings few.txt --stones 3 --games 2000 --player";
    let noisy = lab.json(0, &format!("{tuning} easy --vary depth=1:3 --out noisy"));
    assert_eq!(noisy["known_openings"]["count"], 12);
    assert!(number(&noisy["known_openings"]["elo_elsewhere"]) > 0.0);
    assert_has(
        &lab.read("noisy/report.html"),
        &[
            "on the 12 openings that they were tuned on",
            "After 6 random plies",
        ],
    );
    let replayed = lab.exits(3, &format!("{tuning} easy:noise=0"));
    assert_has(&replayed.out, &["only replays what the search has seen"]);
}

#[test]
fn a_range_that_leaves_out_the_best_is_said_to_lose() {
    let lab = Lab::new();
    let outcome = lab.exits(
        1,
        "tune --maximise --player easy --vary noise=20:30 --games 20000 --stones 3 --width 1",
    );
    assert_has(&outcome.err, &["leaves out the player's own value of 2.5"]);
    assert_has(
        &outcome.out,
        &[
            "WEAKER",
            "Keep easy",
            "The best that was tried",
            "Against easy, it is weaker",
        ],
    );
}

#[test]
#[ignore = "slow"]
fn a_bare_program_gets_no_invented_values_and_no_games_for_a_key_that_it_ignores() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai.cjs",
        "exports.chooseMove = ({ legal, params }) => legal.at(params.last ? -1 : 0);",
    );
    let tuning = "tune --maximise --player js:ai.cjs --games 1000 --stones 3 --width 1";
    lab.refuses(
        &format!("{tuning} --vary lats=0,1 --out none"),
        &["same moves", "lats"],
    );
    assert!(!lab.path("none").exists());

    let found = lab.json(0, &format!("{tuning} --vary last=0,1 --out found"));
    assert_eq!(found["keys"][0]["start"], json!(null));
    assert!(number(&found["keys"][0]["elo_ci95"][0]) > 0.0);
    lab.ok(&format!(
        "hint --config found/players.toml --player {}",
        found["player"]
    ));
}

#[test]
#[ignore = "plays 20,000 games in JavaScript"]
fn it_improves_an_external_player_with_four_parameters() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai.toml",
        "[players.ai]\njs = 'players.mjs'\n\
         params = { depth = 1, noise = 2.5, pit_weight = 0.9, mobility = 0.1 }",
    );
    let ranges = "--vary depth=1:3 --vary noise=0.5:3 --vary pit_weight=0:1 --vary mobility=0:3";
    let found = lab.json(0, &format!("tune ai.toml --maximise --player ai {ranges}"));
    assert_eq!(found["keys"][0]["value"], json!(3));
    assert!(number(&found["keys"][2]["value"]) < 0.6);
    assert!(number(&found["elo_ci95"][0]) > 200.0);
}

#[test]
fn bad_ranges_and_keys_are_refused_before_any_game() {
    let lab = Lab::new();
    for (flags, cause) in [
        ("--vary mobilty=0:1", "did you mean \"mobility\""),
        ("--vary tempo=2:1", "backwards"),
        ("--vary tempo=0:9", "-4 to 4"),
        ("--vary tempo=1:1", "only one value"),
        ("--vary depth=4,2,3", "no order"),
        ("--vary tempo=0:1 --vary tempo=1:2", "varied twice"),
        ("--player random", "--vary KEY=LOW:HIGH"),
        ("--games 10", "1,000"),
        ("--target 0.5", "no meaning with --maximise"),
    ] {
        lab.refuses(&format!("tune --maximise {flags} --out none"), &[cause]);
        assert!(!lab.path("none").exists());
    }
}
