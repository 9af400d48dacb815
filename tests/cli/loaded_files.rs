//! A module's identity comes from the files that it really loads.

use serde_json::{Value, json};

use crate::external::lab_with;
use crate::lab::{Lab, assert_has};

const FIRST: &str = "module.exports = ({ legal }) => legal[0];";

fn run(lab: &Lab, player: &str) -> Value {
    lab.json(0, &format!("run --south js:{player} --games 1 --stones 1"))
}

#[test]
#[ignore = "slow"]
fn every_way_of_loading_counts_and_a_mere_name_does_not() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai/player.mjs",
        "// It was './unused.cjs'.
        import { createReadStream, readFileSync } from 'node:fs';
        import { Worker } from 'node:worker_threads';
        import first from 'first';
        import './static.mjs';
        readFileSync('read' + '.bin');
        createReadStream('streamed.bin').resume();
        new Worker('./worker.mjs');
        export default async (request) => {
          await import('./lazy.mjs');
          return first(request);
        };",
    );
    lab.write(
        "node_modules/first/index.js",
        format!("require('./data.json'); {FIRST}"),
    );
    lab.write("node_modules/first/data.json", "0");
    lab.write("ai/worker.mjs", "import './in-worker.cjs';");
    for name in [
        "unused.cjs",
        "static.mjs",
        "read.bin",
        "streamed.bin",
        "lazy.mjs",
        "in-worker.cjs",
    ] {
        lab.write(&format!("ai/{name}"), "");
    }
    let before = run(&lab, "ai/player.mjs");
    let loads = before["settings"]["files"][0]["loads"].as_object().unwrap();
    let expected = [
        "../node_modules/first/data.json",
        "../node_modules/first/index.js",
        "in-worker.cjs",
        "lazy.mjs",
        "read.bin",
        "static.mjs",
        "streamed.bin",
        "worker.mjs",
    ];
    assert_eq!(loads.keys().collect::<Vec<_>>(), expected);

    lab.write("ai/unused.cjs", "// edited");
    assert_eq!(run(&lab, "ai/player.mjs")["identity"], before["identity"]);
    lab.write("ai/read.bin", "edited");
    assert_ne!(run(&lab, "ai/player.mjs")["identity"], before["identity"]);
}

#[test]
#[cfg(unix)]
fn a_link_has_the_imports_of_its_real_file() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("real/ai.mjs", "export { default } from './choice.cjs';");
    lab.write("real/choice.cjs", FIRST);
    std::os::unix::fs::symlink("real/ai.mjs", lab.path("link.mjs")).unwrap();
    let before = run(&lab, "link.mjs");
    lab.write("real/choice.cjs", format!("{FIRST} // edited"));
    assert_ne!(run(&lab, "link.mjs")["identity"], before["identity"]);
}

#[test]
fn a_file_that_is_loaded_late_is_remembered() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai.cjs",
        "module.exports = ({ legal, turn }) => (turn && require('./north.json'), legal[0]);",
    );
    lab.write("north.json", "1");
    let line = "run --north js:ai.cjs --games 2 --out run --resume";
    lab.ok(line);
    lab.write("north.json", "2");
    lab.refuses(line, &["north.json has changed"]);
}

/// When it is asked about game 20, it has a shell edit a file.
const EDITING: &str = "
require('./part.cjs');
module.exports = ({ legal, game }) => {
  if (game === 20 && process.env.EDIT) require('node:child_process').execSync(process.env.EDIT);
  return legal[0];
};";

#[test]
#[cfg(unix)]
fn a_file_that_changes_during_the_work_leaves_no_result() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "gate.toml",
        "[checks.a]\ncommand = 'run'\nsouth = 'js:ai.cjs'\ngames = 20\nexpect.games = 20",
    );
    let run = "run --south js:ai.cjs --games 20 --threads 1 --out run";
    for (line, file, result) in [
        ("gate gate.toml --out gate", "ai.cjs", "gate/summary.json"),
        ("snapshot js:ai.cjs --stones 1", "part.cjs", "snapshot.csv"),
        (run, "part.cjs", "run/summary.json"),
    ] {
        lab.write("ai.cjs", EDITING);
        lab.write("part.cjs", "");
        let mut command = lab.command(line);
        let error = Lab::finish(2, command.env("EDIT", format!("echo >>{file}"))).err;
        assert_has(&error, &[&format!("{file} changed while")]);
        assert!(!lab.path(result).exists(), "{line}");
    }
    lab.write("part.cjs", "");
    lab.refuses(&format!("{run} --resume"), &["part.cjs", "two versions"]);
    lab.ok(&format!("{run} --force"));
}

#[test]
fn identical_players_are_told_which_files_differ() {
    let Some(lab) = lab_with("node") else { return };
    for version in ["old", "new"] {
        lab.write(
            &format!("{version}/player.cjs"),
            "module.exports = require('./ai.cjs');",
        );
        lab.write(&format!("{version}/ai.cjs"), FIRST);
    }
    let diff = lab.ok("diff js:old/player.cjs js:new/player.cjs --games 8");
    assert_has(&diff.out, &["IDENTICAL", "None of their files differs"]);

    lab.write("new/ai.cjs", format!("{FIRST} // tidied"));
    let line = "compare --baseline js:old/player.cjs --candidate js:new/player.cjs --out match";
    assert_eq!(lab.json(0, line)["differing_files"], json!(["ai.cjs"]));
    assert_has(&lab.ok("merge match").out, &["these files differ: ai.cjs"]);
}

#[test]
fn a_baseline_may_not_borrow_a_package_of_another_version() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("node_modules/engine/index.js", FIRST);
    let manifest = |version| json!({ "dependencies": { "engine": version } }).to_string();
    for folder in [".", "base"] {
        lab.write(
            &format!("{folder}/player.cjs"),
            "module.exports = require('engine');",
        );
        lab.write(&format!("{folder}/package.json"), manifest("2"));
    }
    let line = "diff js:base/player.cjs js:player.cjs --games 8";
    lab.ok(line);
    lab.write("base/package.json", manifest("1"));
    lab.refuses(line, &["node_modules/engine/index.js", "npm ci in base"]);

    // As a member of a workspace, it is meant to use the root's package.
    lab.write(
        "package.json",
        r#"{"name": "game", "workspaces": ["base"]}"#,
    );
    lab.write(
        "base/package.json",
        r#"{"name": "game", "dependencies": {"engine": "2"}}"#,
    );
    run(&lab, "base/player.cjs");
}

#[test]
#[cfg(unix)]
fn no_command_lets_an_old_checkout_play_the_new_ones_built_package() {
    let Some(lab) = lab_with("node") else { return };
    for (tree, package) in [(".", "packages/engine"), ("base", "libs/ai")] {
        lab.write(&format!("{tree}/package.json"), r#"{"name": "game"}"#);
        let manifest = r#"{"name": "ai", "main": "dist/index.js"}"#;
        lab.write(&format!("{tree}/{package}/package.json"), manifest);
        lab.write(
            &format!("{tree}/player.cjs"),
            "module.exports = require('ai');",
        );
    }
    lab.write("packages/engine/dist/index.js", FIRST);
    lab.write("node_modules/.package-lock.json", "{}");
    std::os::unix::fs::symlink("../packages/engine", lab.path("node_modules/ai")).unwrap();
    lab.write(
        "base/command.cjs",
        "require('node:readline').createInterface(process.stdin).on('line', (line) => {
          const request = JSON.parse(line);
          console.log(JSON.stringify({ id: request.id, move: require('ai')(request) }));
        });",
    );
    for line in [
        "compare --baseline js:base/player.cjs --candidate js:player.cjs",
        "snapshot js:base/player.cjs --stones 1",
        "run --south 'cmd:node base/command.cjs' --games 1",
    ] {
        lab.refuses(
            line,
            &["packages/engine/dist/index.js", "its own package ai"],
        );
    }
    assert!(!lab.path("snapshot.csv").exists());
}

#[test]
fn a_name_that_comes_twice_in_one_tree_is_no_copy() {
    let Some(lab) = lab_with("node") else { return };
    for tree in [".", "base"] {
        let source = "require('./utils.cjs'); module.exports = require('./ai/search.cjs');";
        lab.write(&format!("{tree}/player.cjs"), source);
        lab.write(&format!("{tree}/ai/search.cjs"), FIRST);
        lab.write(&format!("{tree}/utils.cjs"), "");
        lab.write(&format!("{tree}/ai/utils.cjs"), "// another");
    }
    lab.ok("diff js:base/player.cjs js:player.cjs --games 8");
}

#[test]
#[cfg(unix)]
fn an_edit_shows_even_if_it_is_undone_and_an_unused_right_to_write_is_none() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai.cjs",
        "const fs = require('node:fs');
        const edit = (text) => require('node:child_process').execSync(`echo ${text} >w.txt`);
        fs.openSync('players.toml', 'r+');
        module.exports = ({ legal, game, ply }) => {
          if (game === 20 && ply === 0) edit(1);
          if (game === 21 && ply === 0) edit(0);
          return legal.at(-fs.readFileSync('w.txt'));
        };",
    );
    lab.write("w.txt", "0\n");
    let line = "run --south js:ai.cjs --threads 1";
    assert_eq!(
        lab.json(0, &format!("{line} --games 2"))["reproducible"],
        true
    );
    lab.refuses(&format!("{line} --games 22"), &["w.txt changed while"]);
}
