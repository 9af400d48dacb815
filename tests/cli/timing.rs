//! Times per move, and the limit on them. The slow player waits, so no speed is measured here.

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number};

fn lab_with_a_waiting_player() -> Option<Lab> {
    let lab = lab_with("node")?;
    lab.write(
        "waits.mjs",
        "const never = new Int32Array(new SharedArrayBuffer(4));
        export default ({ legal, params }) => {
          Atomics.wait(never, 0, 0, params.ms ?? 0);
          return legal[0];
        };",
    );
    lab.write("waits.toml", "[players.waits]\njs = 'waits.mjs'");
    Some(lab)
}

fn timing(lab: &Lab, folder: &str) -> Value {
    serde_json::from_str(&lab.read(&format!("{folder}/timing.json"))).unwrap()
}

#[test]
#[ignore = "starts many processes"]
fn every_command_that_plays_a_program_records_its_times() {
    let Some(lab) = lab_with_a_waiting_player() else {
        return;
    };
    for (code, line) in [
        (0, "run --south waits:ms=1 --games 2"),
        (1, "diff easy waits:ms=1 --games 1"),
        (0, "ladder easy waits:ms=1 --games 2"),
        (
            0,
            "sweep --player waits --vary ms=1 --against easy --games 2",
        ),
    ] {
        let folder = line.split(' ').next().unwrap();
        let out = lab
            .exits(code, &format!("{line} --config waits.toml --out {folder}"))
            .out;
        assert_has(&out, &["Time per move", "99th percentile"]);
        let players = timing(&lab, folder)["players"].clone();
        let is_waiting = |player: &&Value| player["player"] == "waits:ms=1";
        let time = players.as_array().unwrap().iter().find(is_waiting).unwrap();
        let figures = ["median_ms", "p99_ms", "worst_ms"].map(|key| number(&time[key]));
        assert!(figures[0] >= 0.99 && figures.is_sorted(), "{time}");
    }
    lab.ok("run --games 2 --out built-in");
    assert!(!lab.path("built-in/timing.json").exists());
}

#[test]
#[ignore = "waits for a slow player"]
fn a_slower_candidate_fails_though_its_moves_are_the_same() {
    let Some(lab) = lab_with_a_waiting_player() else {
        return;
    };
    let flags = "--config waits.toml --max-slowdown 1.5 --stones 2";
    let line = format!("compare --baseline waits --candidate waits:ms=10 --games 2 {flags}");
    let out = lab.exits(1, &format!("{line} --out slow")).out;
    assert_has(&out, &["FAIL: waits:ms=10 is too slow", "times as long"]);
    assert!(number(&timing(&lab, "slow")["slowdown"]["ratio"]) > 1.5);
    assert_eq!(lab.json(1, "merge slow")["time_verdict"], "fail");

    let quicker = lab.json(0, &format!("diff waits:ms=10 waits --games 8 {flags}"));
    assert_eq!(quicker["time_verdict"], "pass");
}
