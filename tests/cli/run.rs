//! `run`, `replay`, `hint` and `bench`.

use std::io::Read;

use serde_json::{Value, json};

use crate::lab::{Lab, assert_has, in_repository, number, rows};

#[test]
fn the_strategy_page_is_reproduced() {
    let lab = Lab::new();
    lab.copy("configs", "configs");
    assert_has(
        &lab.ok("run configs/strategy-page.toml --out page").out,
        &[
            "Every expected figure is met",
            "631",
            "erratum, corrected to 637",
        ],
    );
    let (ours, theirs) = (
        rows(&lab.path("page/games.csv")),
        rows(&in_repository("tests/data/strategy-page-games.csv")),
    );
    assert_eq!(
        lab.moves("page"),
        theirs
            .iter()
            .map(|game| game["moves"].clone())
            .collect::<Vec<_>>()
    );
    assert!(ours.iter().zip(&theirs).all(|(ours, theirs)| {
        ["south_score", "north_score"]
            .iter()
            .all(|&column| ours[column] == theirs[column])
    }));
}

/// This fails when the form of a report changes, and says nothing about the games.
/// `scripts/regenerate-reports.sh` is the remedy.
#[test]
fn the_committed_report_of_the_strategy_page_is_current() {
    let lab = Lab::new();
    lab.ok("run strategy-page --out page");
    let committed = in_repository("reports/strategy-page");
    lab.assert_same("page", committed.to_str().unwrap());
}

#[test]
fn other_players_and_rules_match_the_reference() {
    let lab = Lab::new();
    for (index, game) in rows(&in_repository("tests/data/games.csv"))
        .iter()
        .enumerate()
    {
        let variant = if game["empty_capture"] == "true" {
            "--empty-capture"
        } else {
            ""
        };
        lab.ok(&format!("run --games 1 --rng mulberry32 --out {index} --south {} --north {} --stones {} --seed {} {variant}", game["south"], game["north"], game["stones"], game["seed"]));
        assert_eq!(
            lab.moves(&index.to_string()),
            [game["moves"].clone()],
            "{game:?}"
        );
    }
}

#[test]
#[ignore = "takes a minute"]
fn a_million_games_give_the_known_totals() {
    assert_has(
        &Lab::new().ok("run million-games").out,
        &["354,858", "Every expected figure is met"],
    );
}

#[test]
fn the_bench_signature_is_pinned() {
    assert_eq!(
        Lab::new().json(0, "bench --threads 2")["signature"],
        "3cc8e661927edb7d"
    );
}

#[test]
fn threads_cache_and_vector_code_change_no_byte() {
    let (lab, run) = (
        Lab::new(),
        "run --games 1500 --north medium:depth=4 --gzip --opening-plies 1",
    );
    lab.ok(&format!("{run} --threads 1 --out one"));
    lab.ok(&format!("{run} --threads 7 --cache-mb 1 --out seven"));
    for (folder, setting) in [("portable", "1"), ("narrow", "128")] {
        let mut command = lab.command(&format!("{run} --cache-mb 0 --out {folder}"));
        Lab::finish(0, command.env("KALAH_LAB_PORTABLE", setting));
    }
    lab.ok("run one/config.toml --out again");
    ["seven", "portable", "narrow", "again"]
        .into_iter()
        .for_each(|other| lab.assert_same("one", other));
}

#[test]
fn the_summary_agrees_with_a_recount_of_the_events() {
    let lab = Lab::new();
    let summary = lab.json(
        0,
        "run --games 700 --south easy --north greedy --opening-plies 3 --out csv",
    );
    let events = rows(&lab.path("csv/events.csv"));
    let count = |test: &dyn Fn(&std::collections::HashMap<String, String>) -> bool| {
        events.iter().filter(|event| test(event)).count()
    };
    assert_eq!(
        (events.len(), count(&|event| event["opening"] == "true")),
        (number(&summary["moves"]) as usize, 3 * 700)
    );
    for seat in ["south", "north"] {
        let chosen = |event: &std::collections::HashMap<String, String>| {
            event["opening"] == "false" && event["seat"] == seat
        };
        assert_eq!(summary["seats"][seat]["chosen_moves"], count(&chosen));
        assert_eq!(
            summary["seats"][seat]["extra_turns"]["count"],
            count(&|event| chosen(event) && event["extra_turn"] == "true")
        );
        assert_eq!(
            summary["seats"][seat]["captures"]["count"],
            count(&|event| chosen(event) && event["captured"] != "0")
        );
    }
    let lead = |event: &std::collections::HashMap<String, String>, what: &str| {
        event[&format!("south_{what}")].parse::<i32>().unwrap()
            - event[&format!("north_{what}")].parse::<i32>().unwrap()
    };
    assert_eq!(
        summary["sweep"]["changed_leader"],
        count(&|event| lead(event, "store").signum()
            != (lead(event, "store") - lead(event, "swept")).signum())
    );
    assert_eq!(
        summary["sweep"]["south_ran_out"],
        count(&|event| event["south_swept"] == "0" && event["north_swept"] != "0")
    );
    assert_eq!(
        summary["distinct_games"],
        lab.moves("csv")
            .into_iter()
            .collect::<std::collections::HashSet<_>>()
            .len()
    );
    let chained: f64 = summary["extra_turns"]["chains"]["histogram"]
        .as_array()
        .unwrap()
        .iter()
        .map(|bin| number(&bin["value"]) * number(&bin["count"]))
        .sum();
    assert_eq!(chained, number(&summary["extra_turns"]["count"]));

    lab.ok("run csv/config.toml --events jsonl --gzip --out jsonl");
    let mut lines = String::new();
    flate2::read::MultiGzDecoder::new(&lab.files("jsonl")["events.jsonl.gz"][..])
        .read_to_string(&mut lines)
        .unwrap();
    assert_eq!(lines.lines().count(), events.len());
    for (line, event) in lines.lines().zip(&events) {
        let fields: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
        assert_eq!(
            &fields
                .into_iter()
                .map(|(key, value)| (key, value.to_string().replace('"', "")))
                .collect::<std::collections::HashMap<_, _>>(),
            event
        );
    }
}

#[test]
fn openings_are_used_in_turn_and_travel_with_the_run() {
    let lab = Lab::new();
    lab.write(
        "openings.txt",
        "3+6 2\n# a position\n2,3,0,4,4,4,4/4,4,4,5,4,4,2/n\n",
    );
    lab.ok("run --openings openings.txt --games 3 --out first");
    let games = rows(&lab.path("first/games.csv"));
    assert!(
        games[0]["moves"].starts_with("3+6 2")
            && games[2]["moves"].starts_with("3+6 2")
            && games[0]["opening_plies"] == "3"
    );
    assert_eq!(
        [&games[0]["start"], &games[1]["start"]],
        ["", "2,3,0,4,4,4,4/4,4,4,5,4,4,2/n"]
    );
    std::fs::remove_file(lab.path("openings.txt")).unwrap();
    lab.ok("run first/config.toml --out second");
    lab.assert_same("first", "second");
}

#[test]
fn named_players_take_keys_and_overrides() {
    let lab = Lab::new();
    lab.write("mine.toml", "south = 'calm:depth=3'\ngames = 20\n[players.calm]\nbase = 'easy'\nnoise = 0.4\nfree-extra-turns = true\n");
    lab.ok("run mine.toml --out named");
    lab.ok("run named/config.toml --out stored");
    lab.ok("run --games 20 --south Leicht:noise=0.4,depth=3,free_extra_turns=true --out spelt");
    lab.assert_same("named", "stored");
    assert_eq!(lab.moves("named"), lab.moves("spelt"));
}

#[test]
fn expectations_fail_a_changed_player_and_do_not_pass_for_another_sample() {
    let lab = Lab::new();
    assert_has(
        &lab.exits(1, "run strategy-page --north medium:noise=1").out,
        &["expectations failed", "FAILED, expected 64"],
    );
    assert_has(
        &lab.exits(3, "run strategy-page --seed 2").out,
        &["No expectation was checked", "are of other games"],
    );
    for (expected, code) in [
        ("[37.5, 37.7]", 0),
        ("{ min = 30, max = 37 }", 1),
        ("'38'", 0),
        ("'37.7'", 1),
    ] {
        lab.write(
            "check.toml",
            format!("games = 120\nrng = 'mulberry32'\n[expect]\nlength.mean = {expected}\n"),
        );
        lab.exits(code, "run check.toml");
    }
}

#[test]
fn runs_that_mislead_say_so() {
    let lab = Lab::new();
    assert_has(
        &lab.ok("run --games 2 --south greedy --north medium:noise=0")
            .err,
        &["neither player has noise", "--opening-plies"],
    );
    assert_eq!(
        lab.ok("run --games 2 --south greedy --north greedy --opening-plies 2")
            .err,
        ""
    );
    lab.write("file", "");
    assert_has(
        &lab.exits(4, "run --games 1e6 --out file/run").err,
        &[
            "events.csv will take about",
            "--gzip",
            "cannot write file/run",
        ],
    );
}

#[test]
fn replay_and_hint_explain_moves() {
    let lab = Lab::new();
    lab.ok("run strategy-page --out page");
    assert_has(
        &lab.ok("replay page --game 1").out,
        &[
            "1. South sows 4 from pit 3; extra turn",
            "capture of",
            "the sweep",
            "North wins, 33 to 15",
        ],
    );
    assert_eq!(
        lab.json(0, "replay page --game 120")["moves"],
        rows(&lab.path("page/games.csv"))[119]["moves"]
    );
    let hint = lab.json(0, "hint");
    assert_eq!(
        [&hint["pit"], &hint["reason"], &hint["scores"]],
        [
            &json!(3),
            &json!("extra turn"),
            &json!([-5.3, -7.0, 6.2, -0.9, -1.9, 5.3])
        ]
    );
    let hint = lab.json(0, "hint 2,3,0,4,4,4,4/4,4,4,5,4,4,2/s --player greedy");
    assert_eq!(
        [&hint["pit"], &hint["reason"], &hint["scores"][2]],
        [&json!(1), &json!("capture"), &Value::Null]
    );
    assert_eq!(
        lab.json(0, "hint --moves 3")["reason"],
        "strongest quiet move"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let lab = Lab::new();
    assert_eq!(
        Lab::finish(0, lab.command("run --games 5").stdout(writer)).err,
        ""
    );
}

#[test]
fn completions_know_the_flags() {
    assert_has(
        &Lab::new().ok("completions zsh").out,
        &["--opening-plies", "ladder"],
    );
}

#[test]
fn a_switch_in_a_config_can_be_turned_off() {
    let lab = Lab::new();
    lab.write(
        "zipped.toml",
        "games\u{a0}= 5\ngzip = true\n[expect]\nextra_turns.chains.max = [0, 20]",
    );
    lab.ok("run zipped.toml --gzip=false --out plain");
    lab.ok("run zipped.toml --out zipped");
    assert!(lab.path("zipped/events.csv.gz").exists());
    lab.ok("merge zipped --gzip=false");
    lab.assert_same("plain", "zipped");
}

#[test]
fn a_diff_and_a_review_repeat_from_within_their_folders() {
    let lab = Lab::new();
    lab.ok("run --games 3 --stones 2 --out run");
    for (line, command) in [("diff ./run run/", "diff"), ("review run", "review")] {
        lab.ok(&format!("{line} --out results/{command}"));
        let mut again = lab.command(&format!(
            "{command} --config config.toml --out ../again --force"
        ));
        Lab::finish(0, again.current_dir(lab.path("results").join(command)));
        lab.assert_same(&format!("results/{command}"), "results/again");
    }
}
