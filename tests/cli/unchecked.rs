//! Exit 0 means that what was asked was checked and held.

use crate::every_command::{lab_with_stones, with_folders};
use crate::lab::{Lab, assert_has};

const EASY: &str = "south = 'easy'\nnorth = 'easy'\ngames = 200\n";

#[test]
fn a_range_applies_whatever_the_games() {
    let lab = Lab::new();
    lab.write(
        "c.toml",
        format!("{EASY}[expect]\n'outcomes.south_win_rate' = [0.9, 1]\n"),
    );
    for flag in ["--games 400", "--seed 2", "--rng mulberry32"] {
        let printed = lab.exits(1, &format!("run c.toml {flag} --quiet")).out;
        assert_has(&printed, &["1 of 1 expectations failed"]);
    }
}

#[test]
fn a_printed_figure_of_other_games_is_listed_and_stays_unchecked() {
    let lab = Lab::new();
    let expect = "[expect]\ngames = '200'\noutcomes.south_score = { min = 0.1 }\n";
    lab.write("c.toml", format!("{EASY}{expect}"));
    lab.ok("run c.toml --out e");
    for line in [
        "run --games 400 --resume --out e",
        "merge e",
        "run e --out again",
    ] {
        let summary = lab.json(0, line);
        assert_eq!(
            summary["expectations"].as_array().unwrap().len(),
            1,
            "{line}"
        );
        assert_eq!(summary["unchecked"][0]["figure"], "games");
        assert_eq!(summary["unchecked"][0]["cause"], "other-games");
    }
    assert_has(
        &lab.read("e/summary.md"),
        &["Not checked", "printed for other games"],
    );
}

#[test]
fn the_pages_figures_are_said_to_be_of_other_games() {
    let printed = Lab::new()
        .exits(3, "run strategy-page --games 1000 --quiet")
        .out;
    let headline = printed.lines().next().unwrap();
    assert_has(
        headline,
        &["Of 1,000 games", "printed figures (20) are of other games"],
    );
}

#[test]
#[ignore = "slow"]
fn no_command_passes_an_expectation_that_it_did_not_check() {
    let lab = lab_with_stones(4);
    lab.write("of-run.toml", "[expect]\n'captures.mean' = [1, 9]\n");
    lab.write("of-ladder.toml", "[expect]\n'ratings.2.elo' = [1, 9]\n");
    let take_no_expectations = ["replay", "hint", "gate", "merge"];
    for command in with_folders().filter(|it| !take_no_expectations.contains(&it.name)) {
        let config = if command.name == "run" {
            "of-ladder.toml"
        } else {
            "of-run.toml"
        };
        let line = format!("{} --config {config} --json", command.line(4));
        let output = lab.command(&line).output().unwrap();
        let summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(summary["unchecked"][0]["cause"], "other-command", "{line}");
        let has_own_verdict = ["diff", "compare", "tune"].contains(&command.name);
        assert!(has_own_verdict || output.status.code() == Some(3), "{line}");
    }
}

#[test]
fn what_could_not_be_checked_is_refused_before_any_game() {
    let lab = lab_with_stones(4);
    lab.write(
        "idle.toml",
        format!("[checks.plays]\ncommand = 'run'\n{EASY}"),
    );
    lab.refuses("gate idle.toml", &["checks.plays", "expects nothing"]);
    lab.write(
        "slow.toml",
        "max-slowdown = 2\n[checks.a]\ncommand = 'check'\nplayer = 'easy'\n",
    );
    lab.refuses("gate slow.toml", &["no check takes max-slowdown"]);
    lab.refuses(
        "diff played played --max-slowdown 2",
        &["compares no times"],
    );
    lab.write("ladder.toml", "ladder = ['easy', 'hard']");
    lab.refuses("run ladder.toml", &["run ignores ladder"]);
    assert!(!lab.path("reports").exists());
}

#[test]
fn a_merge_exits_with_the_verdict() {
    let lab = Lab::new();
    for (code, options) in [
        (1, "--candidate random"),
        (3, "--candidate easy:noise=2 --games 10"),
    ] {
        lab.exits(
            code,
            &format!("compare --baseline easy {options} --out {code}"),
        );
        lab.exits(code, &format!("merge {code}"));
    }
}
