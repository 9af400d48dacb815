//! Four ways in which a ruined AI could be taken for the sound one.

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number};

const CHECKS: &str = "
baseline = 'old'
candidate = 'new'
checks.same-moves = { command = 'diff', games = 10 }
checks.not-weaker = { command = 'compare' }
";

fn write_gate(lab: &Lab, old: &str, new: &str) {
    lab.write(
        "gate.toml",
        format!("{CHECKS}players.old = {old}\nplayers.new = {new}"),
    );
}

/// Each of these ruined versions is the same player, and so loses as much.
#[track_caller]
fn assert_gate_fails(lab: &Lab) {
    let gate = lab.json(1, "gate gate.toml --threads 1 --out gate");
    assert_eq!(gate["checks"][0]["verdict"], "fail");
    let comparison: Value =
        serde_json::from_str(&lab.read("gate/not-weaker/summary.json")).unwrap();
    assert_eq!(number(&comparison["elo"]).round(), -586.0);
    assert_eq!(comparison["reproducible"], true);
}

#[test]
fn two_sets_of_parameters_do_not_share_a_memo() {
    let Some(lab) = lab_with("node") else { return };
    write_gate(&lab, "'js:memo.mjs:weight=1'", "'js:memo.mjs:weight=-1'");
    assert_gate_fails(&lab);
}

#[test]
#[ignore = "slow"]
fn the_old_version_reads_its_own_weights() {
    let Some(lab) = lab_with("python3") else {
        return;
    };
    lab.write("base/weighted.py", lab.read("weighted.py"));
    lab.write("base/weights.json", r#"{"again": 5, "take": 1}"#);
    lab.write("weights.json", r#"{"again": -5, "take": -1}"#);
    write_gate(
        &lab,
        "'cmd:python3 base/weighted.py'",
        "'cmd:python3 weighted.py'",
    );
    assert_gate_fails(&lab);
}

#[test]
#[cfg(unix)]
fn the_old_version_may_not_resolve_the_new_ones_package() {
    let Some(lab) = lab_with("node") else { return };
    let install = |tree: &str| {
        lab.write(&format!("{tree}/node_modules/.package-lock.json"), "{}");
        let link = lab.path(&format!("{tree}/node_modules/ai"));
        std::os::unix::fs::symlink("../packages/ai", link).unwrap();
    };
    for (tree, weight) in [("base", 1), (".", -1)] {
        let source = lab
            .read("memo.mjs")
            .replace("params.weight", &weight.to_string());
        let source = source.replace("export default", "module.exports =");
        lab.write(&format!("{tree}/packages/ai/index.js"), source);
        lab.write(
            &format!("{tree}/player.cjs"),
            "module.exports = require('ai');",
        );
    }
    write_gate(&lab, "'js:base/player.cjs'", "'js:player.cjs'");
    install(".");
    let refusal = lab.exits(2, "gate gate.toml").out;
    assert_has(
        &refusal,
        &["old uses packages/ai/index.js", "npm ci in base"],
    );

    install("base");
    assert_gate_fails(&lab);
}

#[test]
#[ignore = "slow"]
fn weights_that_load_in_the_background_are_the_ones_tested() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "background.mjs",
        "import { readFile } from 'node:fs/promises';
        import choose from './memo.mjs';
        let weight;
        readFile('weight.txt', 'utf8').then((text) => (weight = Number(text)));
        export default (request) => weight ? choose({ ...request, params: { weight } }) : request.legal[0];",
    );
    for (folder, weight) in [("old", "1"), ("new", "-1")] {
        lab.write(
            &format!("{folder}/weight.txt"),
            " ".repeat(10 << 20) + weight,
        );
    }
    let table = |folder| format!("{{ js = 'background.mjs', dir = '{folder}' }}");
    write_gate(&lab, &table("old"), &table("new"));
    assert_gate_fails(&lab);
}
