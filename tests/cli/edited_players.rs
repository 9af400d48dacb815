//! An edited AI is never mixed with its old games, and never overwrites them.

use crate::external::lab_with;
use crate::lab::{Lab, assert_has};

const MAIN: &str = "
import json, sys
exec(open('ai.txt').read())
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({'id': request['id'], 'move': choose(request)}), flush=True)
";
const PLAYERS: &str = "
[players.mine]
cmd = ['python3', '-B', 'main.py']
params = { skill = 0 }
";
const FIRST: &str = "def choose(request): return request['legal'][0]";
const LAST: &str = "def choose(request): return request['legal'][-1]";
const CHANGED: [&str; 3] = ["player mine", "has changed", "now plays pit"];

/// Its player `mine` runs `ai.txt`, so only its moves can show an edit.
fn lab_with_python() -> Option<Lab> {
    let lab = lab_with("python3")?;
    lab.write("main.py", MAIN);
    lab.write("ai.txt", FIRST);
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
        lab.write("ai.txt", FIRST);
        let verdict = exit_code(&line);
        assert_ne!(verdict, Some(2), "{line}");
        assert_eq!(exit_code(&line), verdict, "{line}");
        let stored = lab.files(&folder.to_string());

        lab.write("ai.txt", LAST);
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
    lab.write("ai.txt", "def choose(");
    assert_has(&lab.exits(4, line).err, &["SyntaxError"]);
}

#[test]
#[ignore = "slow"]
fn an_import_is_seen_though_its_edit_changes_no_move() {
    let Some(lab) = lab_with_python() else { return };
    lab.write("ai.txt", "from lib.ai import choose");
    lab.write("lib/ai.py", FIRST);
    let line = "compare mine.toml --baseline mine --candidate mine:skill=1 --out match --resume";
    lab.ok(line);
    // None of these is the player's.
    for other in [
        ".venv/x.py",
        "env/pyvenv.cfg",
        "env/x.py",
        "old/.git",
        "old/x.py",
        "log.txt",
    ] {
        lab.write(other, "");
    }
    lab.ok(line);
    lab.write("lib/ai.py", format!("{FIRST} # edited"));
    lab.refuses(line, &["lib/ai.py, a part of main.py", "--same-players"]);
}

#[test]
fn a_result_says_for_good_that_its_players_were_not_checked() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("ai.cjs", "module.exports = require('./lib');");
    lab.write("lib/index.js", "module.exports = ({ legal }) => legal[0];");
    let run = "run --north js:ai.cjs --out run --resume";
    assert_eq!(
        lab.json(0, &format!("{run} --games 4"))["reproducible"],
        true
    );
    lab.write(
        "lib/index.js",
        "module.exports = ({ legal }) => legal.at(-1);",
    );
    lab.refuses(&format!("{run} --games 8"), &["lib/index.js", "edited"]);

    let trusting = format!("{run} --games 8 --same-players");
    for line in [&trusting, "merge run --threads 1", "merge run --out copy"] {
        let summary = lab.json(0, line);
        assert_eq!(summary["reproducible"], false, "{line}");
        assert_eq!(summary["doubts"][0]["cause"], "not-checked");
        assert_has(&lab.read("run/summary.md"), &["was not checked"]);
    }
}

#[test]
#[ignore = "slow"]
fn shards_of_two_versions_are_not_merged() {
    let Some(lab) = lab_with_python() else { return };
    let run = "run mine.toml --south mine --games 8";
    lab.ok(&format!("{run} --out whole"));
    lab.ok(&format!("{run} --shard 1/2 --out first"));
    lab.ok(&format!("{run} --shard 2/2 --out second"));
    lab.ok("merge first second --out merged");
    lab.assert_same("whole", "merged");

    lab.write("ai.txt", LAST);
    lab.ok(&format!("{run} --shard 2/2 --out edited"));
    let words = ["different versions of player mine"];
    lab.refuses("merge first edited --out mixed", &words);
    let mixed = lab.json(0, "merge first edited --out mixed --same-players");
    assert_eq!(mixed["reproducible"], false);
}

#[test]
fn a_player_of_one_seat_has_its_sample_too() {
    let Some(lab) = lab_with_python() else { return };
    for (shard, pick) in [(1, 0), (2, -1)] {
        let only_south = format!("def choose(request): return request['legal'][{pick}] % 7");
        lab.write("ai.txt", only_south);
        lab.ok(&format!(
            "run mine.toml --south mine --games 4 --shard {shard}/2 --out {shard}"
        ));
    }
    lab.refuses("merge 1 2 --out mixed", &["different versions"]);
}

#[test]
#[ignore = "starts many processes"]
fn an_edit_to_one_of_many_entrants_shows() {
    let Some(lab) = lab_with_python() else { return };
    let entrants: String = (1..=5)
        .map(|skill| format!(" mine:skill={skill}"))
        .collect();
    let line = format!("ladder{entrants} --config mine.toml --games 2 --out ladder");
    lab.ok(&line);
    lab.write(
        "ai.txt",
        "def choose(request): return request['legal'][-(request['params']['skill'] == 4)]",
    );
    lab.refuses(&line, &["player mine:skill=4 has changed"]);
}

#[test]
#[ignore = "starts many processes"]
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
#[ignore = "starts many processes"]
fn a_player_that_does_not_repeat_itself_is_said_to_be_unchecked() {
    let Some(lab) = lab_with_python() else { return };
    let repeatable = "run mine.toml --south mine --games 16 --out repeatable --resume";
    lab.ok(repeatable);
    lab.write(
        "ai.txt",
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
