//! `compare` on a slow device, where a player's time-out code runs.

use crate::external::lab_with;
use crate::lab::{assert_has, number, rows};

/// So shallow that its games are quick, on a device so slow that it still runs out of time.
const AI: &str = "js:deepening.mjs:depth=5";
const FLAGS: &str = "--freeze-clock --start-opponent none";
const VERY_SLOW: &str = "--slow-device 3000";

#[test]
#[ignore = "slow"]
fn scores_of_a_timed_out_search_fail_though_the_clock_is_frozen() {
    let Some(lab) = lab_with("node") else { return };
    let line = format!("compare --baseline {AI} --candidate {AI},change=partial-scores {FLAGS}");
    let result = lab.json(1, &format!("{line} {VERY_SLOW} --out slow"));
    assert_eq!(result["match_verdict"], "pass");
    assert_eq!(result["time_outs"]["verdict"], "fail");
    assert!(result["identical"] == false && result["reproducible"] == false);
    let games = rows(&lab.path("slow/slow-device.csv")).len() as f64;
    assert_eq!(games, number(&result["time_outs"]["games"]));
    assert_has(&lab.read("slow/summary.md"), &["FAIL: On the device 3000"]);
    lab.exits(1, "merge slow --out rebuilt");
    lab.assert_same("slow", "rebuilt");

    let unchecked = lab.json(0, &format!("{line} --slow-device none --games 40"));
    assert!(unchecked["time_outs"].is_null());
}

#[test]
#[ignore = "slow"]
fn a_pass_says_what_it_could_have_missed() {
    let Some(lab) = lab_with("node") else { return };
    let line = format!("compare --baseline {AI} --candidate {AI},change=table {FLAGS} --games 24");
    let result = lab.json(0, &format!("{line} {VERY_SLOW} --beta 0.0001 --out pass"));
    assert_eq!(result["time_outs"]["games"], 24);
    assert!(result["time_outs"]["could_miss_elo"].is_number());
    assert_has(&lab.read("pass/summary.md"), &["could have been missed"]);
}

#[test]
#[ignore = "slow"]
fn it_is_skipped_with_the_reason() {
    let Some(lab) = lab_with("node") else { return };
    let part = |baseline: &str, candidate: &str, flags: &str| {
        let line = format!("compare --baseline {baseline} --candidate {candidate} --games 24");
        lab.json(0, &format!("{line} {FLAGS} {flags} --out out --force"))["time_outs"].clone()
    };
    let unhurried = format!("{AI},budgetMs=1000000");
    let skipped = part(&unhurried, &format!("{unhurried},change=table"), "");
    assert_eq!(skipped["skipped"], "never-cut-short");
    assert_has(&lab.read("out/summary.md"), &["no search was cut short"]);
    lab.ok("merge out --out rebuilt");
    lab.assert_same("out", "rebuilt");
    assert_eq!(part(AI, AI, VERY_SLOW)["skipped"], "same-player");
    assert!(part("js:medium.mjs:depth=2", "medium:depth=2", "").is_null());
}

#[test]
#[ignore = "slow"]
fn a_timer_counts_as_a_clock_and_a_worker_is_out_of_reach() {
    let Some(lab) = lab_with("node") else { return };
    // It would think past the limit for a move, were its timer not scaled.
    lab.write(
        "timer.mjs",
        "export default ({ legal }) => new Promise((done) => setTimeout(done, 60000, legal[0]));",
    );
    lab.ok("hint --player js:timer.mjs --device 1000");

    lab.write(
        "worker.mjs",
        "import { Worker } from 'node:worker_threads';
        new Worker('', { eval: true });
        export default ({ legal }) => legal[0];",
    );
    let error = lab
        .exits(4, "hint --player js:worker.mjs --device phone")
        .err;
    assert_has(&error, &["cannot slow down a worker"]);
    let line = "compare --baseline js:worker.mjs --candidate js:worker.mjs:x=1 --games 24";
    assert_has(
        &lab.ok(&format!("{line} {FLAGS}")).out,
        &["time-out code is untested"],
    );
    lab.refuses(
        "compare --candidate hard --slow-device phone",
        &["js: player"],
    );
}
