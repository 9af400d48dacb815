//! No process serves two players, two sets of parameters or both seats.

use std::collections::{BTreeMap, BTreeSet};

use crate::external::{lab_with, witnessed};
use crate::lab::{Lab, number};

/// Gives how many processes there were.
#[track_caller]
fn assert_each_has_one_task(lab: &Lab, line: &str) -> usize {
    let code = lab.command(line).output().unwrap().status.code();
    assert!(matches!(code, Some(0 | 1 | 3)), "{line}");
    let mut tasks: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for request in witnessed(lab) {
        let task = format!("{} {}", request["params"], request["turn"]);
        tasks
            .entry(request["pid"].to_string())
            .or_default()
            .insert(task);
    }
    assert!(tasks.values().all(|it| it.len() == 1), "{line}: {tasks:?}");
    tasks.len()
}

#[test]
fn a_player_without_state_keeps_one_process_for_each_seat() {
    let Some(lab) = lab_with("node") else { return };
    let run = "run --south js:witness.cjs --north js:witness.cjs --stones 2 --threads 1";
    let few = assert_each_has_one_task(&lab, &format!("{run} --games 2"));
    assert_eq!(
        assert_each_has_one_task(&lab, &format!("{run} --games 40")),
        few
    );
}

#[test]
#[ignore = "starts hundreds of processes"]
fn no_command_shares_a_process() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("games.txt", "5 1 2");
    for line in [
        "compare --baseline AI:a=1 --candidate AI:a=2 --games 4 --max-slowdown 100",
        "diff AI:a=1 AI:a=2 --games 2",
        "ladder AI:a=1 AI:a=2 AI:a=3 AI:a=4 --games 4",
        "sweep --player AI --vary a=1,2,3 --games 2",
        "tune --player AI --vary a=0:1:1 --against random --target 0.5 --tolerance 0.4",
        "review games.txt --ask AI:a=1 --ask AI:a=2",
        "openings --player AI:a=1 --against AI:a=2 --games 2 --turns 1",
        "check AI",
        "snapshot AI",
    ] {
        let line = line.replace("AI", "js:witness.cjs");
        assert!(assert_each_has_one_task(&lab, &format!("{line} --stones 2")) > 1);
    }
}

#[test]
fn the_cells_of_a_sweep_do_not_share_a_memo() {
    let Some(lab) = lab_with("node") else { return };
    let line = "sweep --player js:memo.mjs --vary weight=1,-1 --against medium --games 400";
    let cells = &lab.json(0, &format!("{line} --threads 1"))["cells"];
    assert_eq!(
        [0, 1].map(|cell| number(&cells[cell]["score"])),
        [0.435, 0.0]
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "starts hundreds of processes"]
fn a_large_sweep_keeps_few_processes_alive() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "counting.cjs",
        "const fs = require('node:fs');
        fs.mkdirSync(`started/${process.pid}`, { recursive: true });
        const alive = fs.readdirSync('started').filter((pid) => fs.existsSync(`/proc/${pid}`));
        fs.appendFileSync('alive.txt', `${alive.length}\\n`);
        module.exports = ({ legal }) => legal[0];",
    );
    lab.ok("sweep --player js:counting.cjs --vary a=1:40:1 --games 2 --stones 1 --threads 1");
    let counts: Vec<usize> = lab
        .read("alive.txt")
        .lines()
        .map(|it| it.parse().unwrap())
        .collect();
    assert!(counts.len() >= 80);
    // The six of the thread, and the two of a probe.
    assert!(counts.iter().all(|&alive| alive <= 8), "{counts:?}");
}
