//! A name gives no command to a terminal, and has a limit.

use crate::every_command::{lab_with_stones, with_folders};
use crate::lab::{Lab, Output, assert_has};

const HOSTILE: &str = "a\u{1b}[2J\n::error::b\u{202e}c";
const SHOWN: &str = r"a\u{1b}[2J\n::error::b\u{202e}c";

#[track_caller]
fn assert_escaped(output: &Output) {
    let printed = output.out.clone() + &output.err;
    assert_has(&printed, &[SHOWN]);
    assert!(!printed.contains(['\u{1b}', '\u{202e}']), "{printed:?}");
    assert!(
        !printed.lines().any(|line| line.trim().starts_with("::")),
        "{printed}"
    );
}

#[test]
#[ignore = "slow"]
fn every_command_escapes_the_name_of_a_file() {
    let lab = lab_with_stones(4);
    for command in with_folders() {
        assert_escaped(&lab.works(&format!(
            "{} --out '{}/{HOSTILE}'",
            command.line(4),
            command.name
        )));
    }
    assert_escaped(&lab.ok(&format!("snapshot greedy --out '{HOSTILE}'")));
    assert_escaped(&lab.exits(2, &format!("review 'no/{HOSTILE}'")));
}

#[test]
fn the_names_of_people_and_of_checks_are_escaped() {
    let lab = Lab::new();
    lab.ok("run --south easy --north easy --games 1 --stones 2 --out r");
    lab.write(
        "log.csv",
        format!("south,moves\n\"{HOSTILE}\",{}\n", lab.moves("r")[0]),
    );
    for command in ["replay", "review"] {
        assert_escaped(&lab.ok(&format!("{command} log.csv --stones 2")));
    }
    let check = serde_json::json!({ "checks": { HOSTILE: { "command": "diff", "sources": ["easy", "greedy"] } } });
    lab.write("gate.json", check.to_string());
    assert_escaped(&lab.exits(1, "gate gate.json"));
}

#[test]
fn a_name_has_a_limit() {
    let lab = Lab::new();
    let name = "n".repeat(1001);
    lab.write("log.csv", format!("south,moves\n{name},3+6 2+1\n"));
    lab.write("player.toml", format!("[players.{name}]\ndepth = 2\n"));
    lab.write("gate.toml", format!("[checks.{name}]\ncommand = 'check'\n"));
    for line in [
        "review log.csv",
        "run player.toml",
        "gate gate.toml",
        &format!("play --name {name}"),
    ] {
        lab.refuses(line, &["limit of 1000 characters"]);
    }
}
