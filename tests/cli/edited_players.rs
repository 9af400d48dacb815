//! An edited AI is never mixed with its old games, and never overwrites them.

use crate::external::lab_with;
use crate::lab::{Lab, assert_has};

const MAIN: &str = "
import json, sys
import ai
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({'id': request['id'], 'move': ai.choose(request)}), flush=True)
";
const PLAYERS: &str = "
[players.mine]
cmd = ['python3', '-B', 'main.py']
params = { skill = 0 }
";
const FIRST: &str = "def choose(request): return request['legal'][0]";
const LAST: &str = "def choose(request): return request['legal'][-1]";
const CHANGED: [&str; 3] = ["player mine", "has changed", "now plays pit"];

/// Its player `mine` imports `ai.py`, which no guess at its files finds.
fn lab_with_python() -> Option<Lab> {
    let lab = lab_with("python3")?;
    lab.write("main.py", MAIN);
    lab.write("ai.py", FIRST);
    lab.write("mine.toml", PLAYERS);
    Some(lab)
}

#[test]
#[ignore = "runs every command twice in JavaScript"]
fn no_command_builds_on_or_replaces_the_work_of_an_older_version() {
    let Some(lab) = lab_with_python() else { return };
    let commands = [
        "run --south mine --games 6",
        "compare --baseline random --candidate mine --games 6 --margin 900",
        "diff mine mine:skill=1 --games 2",
        "ladder random mine --games 6",
        "sweep --player mine --vary skill=0,1 --against random --games 6",
        "tune --player mine --vary skill=0:1:1 --against random --stones 1 \
         --target 0.99 --tolerance 0.3",
    ];
    for (folder, command) in commands.iter().enumerate() {
        let line = format!("{command} --config mine.toml --out {folder}");
        let exit_code = |line: &str| lab.command(line).output().unwrap().status.code();
        lab.write("ai.py", FIRST);
        let verdict = exit_code(&line);
        assert_ne!(verdict, Some(2), "{line}");
        assert_eq!(exit_code(&line), verdict, "{line}");
        let stored = lab.files(&folder.to_string());

        lab.write("ai.py", LAST);
        lab.refuses(&line, &CHANGED);
        if !command.starts_with("diff") {
            lab.refuses(&format!("{line} --resume"), &CHANGED);
        }
        assert!(lab.files(&folder.to_string()) == stored, "{line}");
        assert_ne!(exit_code(&format!("{line} --force")), Some(2), "{line}");
    }
}

#[test]
fn a_stored_verdict_is_not_repeated_for_a_player_that_no_longer_starts() {
    let Some(lab) = lab_with_python() else { return };
    let line = "compare mine.toml --baseline mine --candidate mine:skill=1 --out match --resume";
    lab.ok(line);
    lab.write("ai.py", "def choose(");
    assert_has(&lab.exits(4, line).err, &["SyntaxError"]);
}

#[test]
fn a_module_behind_require_cannot_change_unseen() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("ai.cjs", "module.exports = require('./lib');");
    lab.write("lib/index.js", "module.exports = ({ legal }) => legal[0];");
    lab.ok("run --north js:ai.cjs --games 4 --out run");
    lab.write(
        "lib/index.js",
        "module.exports = ({ legal }) => legal.at(-1);",
    );
    let more = "run --north js:ai.cjs --games 8 --out run --resume";
    lab.refuses(more, &["player js:ai.cjs has changed"]);
    let warnings = lab.ok(&format!("{more} --same-players")).err;
    assert_has(&warnings, &["may mix two players"]);
}

#[test]
fn shards_of_two_versions_are_not_merged() {
    let Some(lab) = lab_with_python() else { return };
    let run = "run mine.toml --south mine --games 8";
    lab.ok(&format!("{run} --out whole"));
    lab.ok(&format!("{run} --shard 1/2 --out first"));
    lab.ok(&format!("{run} --shard 2/2 --out second"));
    lab.ok("merge first second --out merged");
    lab.assert_same("whole", "merged");

    lab.write("ai.py", LAST);
    lab.ok(&format!("{run} --shard 2/2 --out edited"));
    let words = ["different versions of player mine"];
    lab.refuses("merge first edited --out mixed", &words);
}

#[test]
fn a_player_of_one_seat_has_its_sample_too() {
    let Some(lab) = lab_with_python() else { return };
    for (shard, pick) in [(1, 0), (2, -1)] {
        let only_south = format!("def choose(request): return request['legal'][{pick}] % 7");
        lab.write("ai.py", only_south);
        lab.ok(&format!(
            "run mine.toml --south mine --games 4 --shard {shard}/2 --out {shard}"
        ));
    }
    lab.refuses("merge 1 2 --out mixed", &["different versions"]);
}

#[test]
fn an_edit_to_one_of_many_entrants_shows() {
    let Some(lab) = lab_with_python() else { return };
    let entrants: String = (1..=5)
        .map(|skill| format!(" mine:skill={skill}"))
        .collect();
    let line = format!("ladder{entrants} --config mine.toml --games 2 --out ladder");
    lab.ok(&line);
    lab.write(
        "ai.py",
        "def choose(request): return request['legal'][-(request['params']['skill'] == 4)]",
    );
    lab.refuses(&line, &["player mine:skill=4 has changed"]);
}

#[test]
fn listed_files_show_an_edit_that_changes_no_move() {
    let Some(lab) = lab_with_python() else { return };
    lab.write("data/deep/book.bin", "1");
    for (folder, pattern) in ["data", "data/*", "data/**", "**/*.bin"].iter().enumerate() {
        lab.write(
            "mine.toml",
            format!("{PLAYERS}files = ['*.py', '{pattern}']"),
        );
        let line = format!("run mine.toml --south mine --games 2 --out run{folder} --resume");
        lab.ok(&line);
        lab.write("data/__pycache__/ai.bin", pattern);
        lab.ok(&line);
        lab.write("data/deep/book.bin", pattern);
        lab.refuses(&line, &[pattern, "the player was edited"]);
    }
    lab.write("mine.toml", format!("{PLAYERS}files = ['*.pi']"));
    lab.refuses("run mine.toml --south mine", &["mine.toml:5", "*.pi"]);
}

#[test]
fn a_player_that_does_not_repeat_itself_is_said_to_be_unchecked() {
    let Some(lab) = lab_with_python() else { return };
    let repeatable = "run mine.toml --south mine --games 16 --out repeatable --resume";
    lab.ok(repeatable);
    lab.write(
        "ai.py",
        "import random\ndef choose(request): return random.choice(request['legal'])",
    );
    lab.refuses(repeatable, &CHANGED);

    for (folder, command) in ["run --south mine", "ladder random mine"]
        .iter()
        .enumerate()
    {
        let line = format!("{command} --config mine.toml --out {folder} --resume");
        lab.ok(&format!("{line} --games 14"));
        let warnings = lab.ok(&format!("{line} --games 16")).err;
        assert_has(&warnings, &["does not repeat itself", "cannot check"]);
    }
}
