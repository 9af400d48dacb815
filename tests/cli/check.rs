//! `check`, on small engines that each get one thing wrong.

use serde_json::{Value, json};

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number};

const ENGINE: &str = r#"
[players.engine]
js = "engine.mjs"
params = { rules = "", reply = "board", search = "", depth = 1 }
"#;

fn lab_with_engine() -> Option<Lab> {
    let lab = lab_with("node")?;
    lab.write("engine.toml", ENGINE);
    Some(lab)
}

fn check_engine(lab: &Lab, code: i32, arguments: &str) -> Value {
    lab.json(
        code,
        &format!("check --config engine.toml engine{arguments}"),
    )
}

fn steps_with<'a>(found: &'a Value, verdict: &str) -> Vec<&'a str> {
    let steps = found["steps"].as_array().unwrap().iter();
    let matching = steps.filter(|step| step["verdict"] == verdict);
    matching
        .map(|step| step["step"].as_str().unwrap())
        .collect()
}

#[test]
#[ignore = "slow"]
fn our_rules_pass_in_both_forms_of_reply() {
    let Some(lab) = lab_with_engine() else { return };
    for arguments in [
        "",
        ":reply=sides",
        ":rules=empty-capture --empty-capture --stones 6",
    ] {
        let found = check_engine(&lab, 0, arguments);
        assert_eq!(found["rules_checked"], true);
        assert_eq!(steps_with(&found, "unchecked"), [""; 0], "{arguments}");
    }
}

#[test]
#[ignore = "starts many processes"]
fn each_wrong_rule_is_named_and_fails_only_its_own_steps() {
    let Some(lab) = lab_with_engine() else { return };
    for (rules, differences, failed) in [
        ("empty-capture", "empty-capture", "capture"),
        ("no-capture", "no-capture", "capture capture-after-lap"),
        ("skip-pit", "skips-emptied-pit", "laps"),
        ("other-store", "sows-into-other-store", "laps"),
        (
            "next-mover",
            "ends-only-when-side-to-move-is-empty",
            "ending",
        ),
        (
            "last-mover",
            "ends-only-when-side-that-moved-is-empty",
            "ending",
        ),
        ("majority", "ends-at-majority", "ending"),
        ("leftovers", "leftovers-to-whoever-ran-out", "final-sweep"),
        ("no-sweep", "no-final-sweep", "final-sweep"),
        ("no-extra-turn", "", "extra-turn"),
        (
            "skip-pit+majority",
            "skips-emptied-pit ends-at-majority",
            "laps ending",
        ),
    ] {
        let found = check_engine(&lab, 1, &format!(":rules={rules}"));
        let differences: Vec<&str> = differences.split_whitespace().collect();
        assert_eq!(found["rule_differences"], json!(differences), "{rules}");
        assert_eq!(steps_with(&found, "fail").join(" "), failed, "{rules}");
    }
}

#[test]
fn a_difference_of_no_known_kind_gets_no_name() {
    let Some(lab) = lab_with_engine() else { return };
    let found = check_engine(&lab, 1, ":rules=greedy-capture");
    assert_eq!(found["rule_differences"], json!([]));
    assert_has(&found["steps"].to_string(), &["no name for"]);
}

#[test]
#[ignore = "slow"]
fn a_wrong_board_is_drawn_and_named_in_every_command() {
    let Some(lab) = lab_with_engine() else { return };
    let player = "engine:rules=empty-capture --config engine.toml";
    let words = [
        "empty capture",
        "try --empty-capture",
        "we have:",
        "It has:",
    ];
    assert_has(&lab.exits(1, &format!("check {player}")).out, &words);
    for command in ["run --south", "ladder easy", "compare --candidate"] {
        assert_has(&lab.exits(4, &format!("{command} {player}")).err, &words);
    }
}

#[test]
fn another_numbering_is_named() {
    let Some(lab) = lab_with_engine() else { return };
    for (reply, failed, words) in [
        ("fromZero", "legal-as-north", "counted 0-5"),
        ("fromOne", "legal-as-south legal-as-north", "counted 1-6"),
        ("string", "legal-as-south legal-as-north", "a string"),
    ] {
        let found = check_engine(&lab, 1, &format!(":reply={reply}"));
        assert_eq!(steps_with(&found, "fail").join(" "), failed);
        assert_has(&found["steps"].to_string(), &[words]);
    }
}

#[test]
fn without_a_board_the_rules_are_said_to_be_unchecked() {
    let Some(lab) = lab_with_engine() else { return };
    let found = check_engine(&lab, 0, ":reply=bare,rules=no-capture");
    assert_eq!(found["rules_checked"], false);
    assert_eq!(steps_with(&found, "unchecked"), ["rules"]);
    assert_has(&found["steps"].to_string(), &["return { move, board"]);
}

#[test]
fn a_player_that_does_not_start_or_go_on_fails() {
    let Some(lab) = lab_with("node") else { return };
    for (after, failed) in [(0, "starts"), (5, "keeps-answering")] {
        let line = format!("check bad:fault=crash,after={after} --config players.toml");
        let found = lab.json(1, &line);
        assert_eq!(steps_with(&found, "fail"), [failed]);
        assert_has(&found["steps"].to_string(), &["the last words"]);
    }
}

#[test]
#[ignore = "slow"]
fn habits_are_noted_and_fail_nobody() {
    let Some(lab) = lab_with("node") else { return };
    for (player, habits) in [
        ("js:engine.mjs", json!([true, false, false, false])),
        ("js:chatty.js", json!([true, false, true, false])),
        ("bad:fault=state", json!([true, true, false, false])),
        ("bad:fault=clock", json!([false, null, null, true])),
    ] {
        let found = lab.json(0, &format!("check {player} --config players.toml"));
        let noted = [
            "repeats_itself",
            "keeps_state",
            "uses_draws",
            "watches_clock",
        ]
        .map(|key| &found[key]);
        assert_eq!(json!(noted), habits, "{player}");
    }
}

#[test]
#[ignore = "searches deeply in JavaScript"]
fn a_search_that_forgets_the_sweep_misses_the_finishes() {
    let Some(lab) = lab_with_engine() else { return };
    let solved = |arguments: &str| -> Vec<f64> {
        let found = check_engine(&lab, 0, arguments);
        let tactics = found["tactics"].as_array().unwrap().iter();
        tactics.map(|tactic| number(&tactic["solved"])).collect()
    };
    assert_eq!(solved(":depth=6"), [8.0, 8.0, 8.0]);
    assert!(solved(":depth=6,search=no-sweep")[2] <= 4.0);
    assert!(solved(":depth=6,search=no-capture")[0] <= 4.0);
}

fn tactical_remedies(lab: &Lab, player: &str) -> String {
    let found = lab.json(0, &format!("check {player} --threads 1"));
    let steps = found["steps"].as_array().unwrap();
    let tactics = &steps[steps.len() - 3..];
    tactics
        .iter()
        .filter_map(|it| it["remedy"].as_str())
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_sound_player_that_misses_tactics_is_told_of_no_flaw() {
    let Some(lab) = lab_with("node") else { return };
    for player in ["js:engine.mjs:depth=3", "js:playouts.mjs", "easy", "random"] {
        assert_eq!(tactical_remedies(&lab, player), "", "{player}");
    }
}

#[test]
#[ignore = "checks many players"]
fn a_flaw_is_named_only_where_it_is() {
    let Some(lab) = lab_with("node") else { return };
    for (change, words) in [
        ("no-captures", "overlooks captures"),
        ("wrong-facing-pit", "the right facing pit"),
        ("extra-turn-sign", "the same sign"),
        ("no-sweep", "the final sweep"),
    ] {
        let player = format!("js:planted.mjs:change={change}");
        assert_has(&tactical_remedies(&lab, &player), &[words]);
    }
    let depths = (1..=5).map(|depth| format!("js:engine.mjs:depth={depth}"));
    let playouts = [3, 30, 300].map(|count| format!("js:playouts.mjs:playouts={count}"));
    let built_in = ["greedy", "medium:noise=6"].map(String::from);
    for player in depths.chain(playouts).chain(built_in) {
        assert_eq!(tactical_remedies(&lab, &player), "", "{player}");
    }
}
