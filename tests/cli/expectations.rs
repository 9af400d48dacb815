//! `[expect]` in every command that has a summary.

use crate::lab::{Lab, assert_has};

/// A command, its exit code without expectations, one of its figures, and that figure's place.
const STUDIES: [(&str, i32, &str, &str); 11] = [
    ("run", 0, "seats.north.score", "/seats/north/score"),
    (
        "compare --baseline easy --candidate easy",
        0,
        "score",
        "/score",
    ),
    (
        "sweep --vary noise=1,2",
        0,
        "cells.2.south_score",
        "/cells/1/south_score",
    ),
    (
        "ladder easy easy:noise=0.5",
        0,
        "ratings.easy:noise=0.5.elo",
        "/ratings/1/elo",
    ),
    (
        "tune --player easy --against easy --width 1",
        0,
        "score_ci95.high",
        "/score_ci95/1",
    ),
    (
        "tune --levels 3 --from random --to easy --width 1",
        1,
        "ladder.steps.1.elo",
        "/ladder/steps/0/elo",
    ),
    ("diff easy easy", 0, "positions", "/positions"),
    ("diff played played", 0, "sides.b.games", "/sides/b/games"),
    (
        "review played",
        0,
        "players.medium.optimal_rate",
        "/players/0/optimal_rate",
    ),
    (
        "advice played",
        0,
        "claims.extra-turn.gain",
        "/claims/0/gain",
    ),
    ("openings played", 0, "lines.2.value", "/lines/1/value"),
];

const SMALL: &str = "games = 20\nstones = 2\ntolerance = 0.25\n";

#[test]
fn every_study_checks_its_own_figures_and_keeps_them() {
    let lab = Lab::new();
    lab.write("small.toml", SMALL);
    lab.ok("run small.toml --out played");
    for (number, (line, plain_exit_code, figure, pointer)) in STUDIES.into_iter().enumerate() {
        let plain = lab.json(plain_exit_code, &format!("{line} --config small.toml"));
        let value = plain.pointer(pointer).unwrap().as_f64().unwrap();
        let expecting = |low: f64| {
            let high = low + 0.002;
            lab.write(
                "expect.toml",
                format!("{SMALL}[expect]\n'{figure}' = [{low}, {high}]"),
            );
            format!("{line} --config expect.toml --out {number}")
        };

        let met = lab.json(plain_exit_code, &expecting(value - 0.001));
        assert_eq!(met["expectations"][0]["status"], "pass", "{line}");
        assert_eq!(met["expectations"][0]["measured"], value);
        assert_eq!(met["identity"], plain["identity"]);

        let missed = lab.exits(1, &expecting(value + 0.001)).out;
        assert_has(&missed, &["1 of 1 expectations failed", "FAILED"]);
        assert_has(&lab.read(&format!("{number}/report.html")), &["FAILED"]);

        let (command, _) = line.split_once(' ').unwrap_or((line, ""));
        lab.exits(
            1,
            &format!("{command} --config {number} --out again-{number}"),
        );
        lab.assert_same(&number.to_string(), &format!("again-{number}"));
    }
}

#[test]
fn a_match_has_both_a_claim_and_figures() {
    let lab = Lab::new();
    let players = "baseline = 'easy'\ncandidate = 'easy'\ngames = 20\n";
    lab.write(
        "table.toml",
        format!("{players}[expect]\nscore = [0.9, 1.0]"),
    );
    lab.write(
        "both.toml",
        format!("{players}expect = 'same'\n[expectations]\nscore = [0.9, 1.0]"),
    );
    let by_flag = lab.json(1, "compare table.toml --expect same --out flag");
    assert_eq!(by_flag["verdict"], "pass");
    assert_eq!(by_flag["settings"]["expect"], "same");
    lab.exits(1, "compare both.toml --out config");
    lab.exits(1, "merge config");
    lab.assert_same("flag", "config");

    // A failed figure is a finding, even where the verdict is not.
    let undecided = lab
        .read("table.toml")
        .replace("games = 20", "max-games = 2");
    lab.write("undecided.toml", undecided);
    assert_eq!(
        lab.json(1, "compare undecided.toml")["verdict"],
        "undecided"
    );
    for flags in ["--seed 2", "--games 40", "--max-games 2"] {
        let report = lab.exits(1, &format!("compare table.toml {flags}")).out;
        assert_has(&report, &["1 of 1 expectations failed"]);
    }
}

#[test]
fn a_figure_of_another_command_is_listed_as_not_checked() {
    let lab = Lab::new();
    let figures = "[expect]\nscore = 0.5\n'captures.count' = [0, 1000]";
    lab.write(
        "shared.toml",
        format!("games = 20\nstones = 2\ncandidate = 'medium'\n{figures}"),
    );
    for (command, own, other) in [
        ("run", "captures.count", "score"),
        ("compare", "score", "captures.count"),
    ] {
        let line = format!("{command} shared.toml --out {command}");
        assert_has(&lab.ok(&line).out, &["Not checked", "of another command"]);
        let summary = lab.json(0, &line);
        assert_eq!(summary["unchecked"][0]["figure"], other);
        let checks = &summary["expectations"];
        assert_eq!(checks.as_array().unwrap().len(), 1);
        assert_eq!(checks[0]["figure"], own);
    }
    assert_has(
        &lab.ok("compare run --candidate medium").out,
        &["No expectation was checked"],
    );

    lab.write("alone.toml", "games = 2\n[expect]\ncells.1.score = 0.5");
    assert_has(
        &lab.exits(3, "sweep alone.toml").out,
        &["No expectation was checked", "cells.1.score"],
    );
}

#[test]
fn a_figure_that_no_command_has_is_refused_before_any_game() {
    let lab = Lab::new();
    for (command, entry, words) in [
        ("compare", "scroe = 1", "did you mean \"score\""),
        ("compare", "verdict = 1", "not a number"),
        ("compare", "score = {}", "expects nothing"),
        ("ladder", "ratings.elo = 1", "unknown figure"),
        ("ladder", "ratings.0.elo = 1", "unknown figure"),
        (
            "sweep",
            "cells.1.gams = 1",
            "did you mean \"cells.1.games\"",
        ),
        ("run", "captures.histogram.2 = 1", "select from a histogram"),
    ] {
        lab.write("bad.toml", format!("candidate = 'easy'\n[expect]\n{entry}"));
        lab.refuses(&format!("{command} bad.toml"), &["bad.toml:3:", words]);
    }
    assert!(!lab.path("reports").exists());
}

#[test]
fn a_figure_fails_if_the_result_lacks_it_or_has_only_a_bound_that_does_not_settle_it() {
    let lab = Lab::new();
    let ladder = "ladder = ['random', 'medium:depth=8']\ngames = 30\nopening-plies = 0";
    let figures = "'ratings.3.elo' = [0, 1]\n'ratings.2.elo' = [100, 9999]\n\
                   'ratings.medium:depth=8.elo' = { min = 100 }\n'steps.1.elo' = { max = 9999 }";
    lab.write("ladder.toml", format!("{ladder}\n[expect]\n{figures}"));
    let checks = &lab.json(1, "ladder ladder.toml")["expectations"];
    assert_eq!(checks[0]["measured_text"], "not in this result");
    assert_eq!(checks[0]["status"], "fail");
    assert_has(checks[1]["measured_text"].as_str().unwrap(), &["≥ "]);
    let statuses = [1, 2, 3].map(|index| &checks[index]["status"]);
    assert_eq!(statuses, ["fail", "pass", "fail"]);
}

#[test]
fn the_shards_of_a_sweep_leave_the_checks_to_the_merge() {
    let lab = Lab::new();
    lab.write(
        "sweep.toml",
        "vary = 'noise=1,2'\ngames = 2\n[expect]\ngames = 5",
    );
    for shard in [1, 2] {
        let report = lab.ok(&format!("sweep sweep.toml --shard {shard}/2 --out {shard}"));
        assert_has(&report.out, &["merge checks the whole"]);
    }
    lab.exits(1, "merge 1 2 --out merged");
    lab.exits(1, "sweep sweep.toml --out plain");
    lab.assert_same("merged", "plain");

    lab.ok("sweep --vary noise=1,2 --games 2 --shard 1/2 --out without");
    lab.exits(1, "merge without 2 --out one-table");
    lab.write(
        "other.toml",
        lab.read("sweep.toml").replace("games = 5", "games = 4"),
    );
    lab.ok("sweep other.toml --shard 1/2 --out other");
    lab.refuses(
        "merge other 2 --out two-tables",
        &["2 has other expectations than other"],
    );
}
