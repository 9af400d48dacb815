//! A player that keeps state between moves gives the same results however the work is divided.

use std::collections::BTreeSet;

use crate::external::{lab_with, witnessed};
use crate::lab::{Lab, assert_has, number};

const PLAYERS: &str = "
[players.ai]
js = 'table.mjs'
params = { depth = 4 }

[players.kept]
js = 'table.mjs'
params = { depth = 4 }
restart = false

[players.forgetful]
js = 'forgetful.mjs'
restart = false

[players.restarted]
js = 'witness.cjs'
restart = true
";

fn lab_with_tables() -> Option<Lab> {
    let lab = lab_with("node")?;
    lab.write("ai.toml", PLAYERS);
    lab.write(
        "forgetful.mjs",
        "let known, moves;
        export default ({ game, legal }) => {
          if (game !== known) [known, moves] = [game, 0];
          return legal[moves++ % legal.length];
        };",
    );
    Some(lab)
}

#[test]
#[ignore = "slow"]
fn threads_shards_and_resuming_change_no_byte() {
    let Some(lab) = lab_with_tables() else { return };
    let run = "run ai.toml --south ai --north easy --stones 3";
    let whole = lab.ok(&format!("{run} --games 6 --threads 1 --out whole"));
    assert_eq!(whole.err.matches("keeps state").count(), 1);
    assert_has(&lab.read("whole/summary.json"), &["\"reproducible\": true"]);

    lab.ok(&format!("{run} --games 3 --threads 3 --out resumed"));
    lab.ok(&format!(
        "{run} --games 6 --threads 3 --out resumed --resume"
    ));
    lab.assert_same("whole", "resumed");

    for shard in [1, 2] {
        lab.ok(&format!("{run} --games 6 --shard {shard}/2 --out {shard}"));
    }
    lab.ok("merge 1 2 --out merged");
    lab.assert_same("whole", "merged");
}

#[test]
#[ignore = "slow"]
fn it_is_identical_to_itself_in_a_diff() {
    let Some(lab) = lab_with_tables() else { return };
    let diff = lab.json(0, "diff ai ai --config ai.toml --games 3");
    assert!(diff["identical"] == true && diff["reproducible"] == true);
}

#[test]
#[ignore = "starts hundreds of processes"]
fn its_snapshot_holds_it_in_any_order_of_rows() {
    let Some(lab) = lab_with_tables() else { return };
    lab.ok("snapshot ai --config ai.toml --threads 1 --out one.csv");
    lab.ok("snapshot ai --config ai.toml --threads 3 --out three.csv");
    let snapshot = lab.read("one.csv");
    assert!(snapshot == lab.read("three.csv"));

    let mut rows: Vec<&str> = snapshot.lines().collect();
    rows[1..].sort_unstable();
    lab.write("sorted.csv", rows.join("\n"));
    lab.ok("diff sorted.csv ai --config ai.toml");
    lab.exits(1, "diff one.csv ai:depth=3 --config ai.toml");
    lab.exits(1, "diff ai ai:depth=3 --config ai.toml --games 4");
    let refusal = lab.exits(4, "snapshot kept --config ai.toml").err;
    assert_has(&refusal, &["restart = false"]);
}

#[test]
#[ignore = "starts hundreds of processes"]
fn a_shallow_version_does_not_play_from_the_deep_ones_table() {
    let Some(lab) = lab_with_tables() else { return };
    let line = "compare ai.toml --baseline ai:depth=5 --candidate ai:depth=1 --games 60";
    let result = lab.json(1, &format!("{line} --threads 1 --out one"));
    assert!(number(&result["elo"]) < -350.0 && result["reproducible"] == true);
    lab.exits(1, &format!("{line} --threads 4 --out four"));
    lab.assert_same("one", "four");
    lab.exits(1, &format!("{line} --out four --resume"));
    lab.assert_same("one", "four");
}

#[test]
#[ignore = "slow"]
fn without_a_restart_it_is_reproducible_only_if_it_forgets_each_game() {
    let Some(lab) = lab_with_tables() else { return };
    let kept = lab.json(0, "run ai.toml --south kept --games 1");
    assert_eq!(kept["reproducible"], false);
    assert_eq!(kept["doubts"][0]["cause"], "keeps-state");

    let ladder = "ladder easy forgetful random --config ai.toml --games 8";
    let forgetful = lab.json(0, &format!("{ladder} --threads 1"));
    assert_eq!(forgetful["reproducible"], true);
    assert_eq!(
        lab.json(0, &format!("{ladder} --threads 3 --out three")),
        forgetful
    );
}

#[test]
fn with_a_restart_no_process_sees_two_games() {
    let Some(lab) = lab_with_tables() else { return };
    lab.ok("run ai.toml --south restarted --games 4 --threads 1");
    let requests = witnessed(&lab);
    let distinct = |keys: &[&str]| {
        let values =
            |request: &serde_json::Value| keys.iter().map(|&key| request[key].as_u64()).collect();
        requests
            .iter()
            .map(values)
            .collect::<BTreeSet<Vec<_>>>()
            .len()
    };
    assert_eq!(distinct(&["game"]), 4);
    assert_eq!(distinct(&["pid", "game"]), distinct(&["pid"]));
}

#[test]
fn state_that_shows_late_or_lives_in_a_file_is_not_called_reproducible() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "late.mjs",
        "let moves = 0; export default ({ legal }) => legal.at(moves++ < 400 ? 0 : -1);",
    );
    let late = lab.json(
        0,
        "run --south js:late.mjs --north easy --games 64 --threads 1",
    );
    assert_eq!(late["reproducible"], false);

    lab.write("memory.json", "0");
    lab.write(
        "learning.cjs",
        "const fs = require('node:fs');
        const starts = Number(fs.readFileSync('memory.json'));
        process.on('exit', () => fs.writeFileSync('memory.json', `${starts + 1}`));
        module.exports = ({ legal }) => legal[0];",
    );
    let learning = lab.json(0, "run --south js:learning.cjs --games 2");
    assert_eq!(learning["doubts"][0]["cause"], "rewrites-file");
}

#[test]
#[ignore = "starts hundreds of processes"]
fn a_review_of_many_players_is_the_same_on_many_threads() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai.mjs",
        "let moves = 0; export default ({ legal }) => legal.at(-(moves++ % 2));",
    );
    lab.ok("run --games 3 --stones 2 --out run");
    let asked: String = (1..=4)
        .map(|it| format!(" --ask js:ai.mjs:a={it}"))
        .collect();
    for threads in [1, 64] {
        lab.ok(&format!(
            "review run{asked} --threads {threads} --out {threads}"
        ));
    }
    lab.assert_same("1", "64");
    assert!(!lab.path("1/player-notes.json").exists());
}
