//! A player runs in the folder of its own file, or in its `dir`.

use crate::external::lab_with;
use crate::lab::{Lab, assert_has};

/// It plays the legal cell at the place that a file gives, or else the first.
const FORGIVING: &str = "
const fs = require('node:fs');
let place = 0;
try { READING } catch {}
module.exports = ({ legal }) => legal.at(place);
";
const PLAIN_READING: &str = "place = Number(fs.readFileSync('place.txt'));";

fn write_player(lab: &Lab, name: &str, reading: &str) {
    lab.write(name, FORGIVING.replace("READING", reading));
}

#[track_caller]
fn assert_plays_pit(lab: &Lab, pit: u8, flags: &str) {
    assert_eq!(lab.json(0, &format!("hint {flags}"))["pit"], pit, "{flags}");
}

#[test]
fn a_file_that_only_our_folder_has_stops_it_however_it_looks() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("place.txt", "-1");
    for reading in [
        PLAIN_READING,
        "fs.existsSync('./place.txt');",
        "require(`${process.cwd()}/place.txt`);",
        "fs.promises.readFile('place.txt').catch(() => {});",
        "fs.createReadStream('place.txt').on('error', () => {});",
        "fs.readFileSync(require('node:path').resolve('place.txt'));",
    ] {
        write_player(&lab, "ai/player.cjs", reading);
        lab.refuses("hint --player js:ai/player.cjs", &["place.txt", "set dir"]);
    }
    lab.refuses("run --south js:ai/player.cjs", &["place.txt", "set dir"]);

    // An old version may well lack a file beside it that the new one has.
    write_player(
        &lab,
        "ai/player.cjs",
        "fs.readFileSync(`${__dirname}/place.txt`);",
    );
    assert_plays_pit(&lab, 1, "--player js:ai/player.cjs");
}

#[test]
#[ignore = "slow"]
fn dir_is_from_the_config_and_is_stored() {
    let Some(lab) = lab_with("node") else { return };
    write_player(&lab, "game/ai/player.cjs", PLAIN_READING);
    lab.write("game/place.txt", "-1");
    lab.write("place.txt", "1");
    lab.write(
        "game/ai.toml",
        "[players]
        above = { js = 'ai/player.cjs', dir = '.' }
        without = { js = 'player.cjs', dir = 'ai' }",
    );
    assert_plays_pit(&lab, 6, "--config game/ai.toml --player above");
    assert_plays_pit(&lab, 1, "--config game/ai.toml --player without");
    assert_plays_pit(&lab, 2, "--player js:game/ai/player.cjs --dir .");

    lab.ok("run game/ai.toml --south above --games 2 --out runs/first");
    let mut from_inside = lab.command("run config.toml --out ../again");
    Lab::finish(0, from_inside.current_dir(lab.path("runs/first")));
    lab.assert_same("runs/first", "runs/again");

    lab.write("game/player.cjs", "");
    let hint = "hint --config game/ai.toml";
    lab.refuses(hint, &["write ./player.cjs", "ai/player.cjs"]);
    lab.write(
        "game/ai.toml",
        "[players.x]\njs = 'player.cjs'\ndir = 'lost'",
    );
    lab.refuses(hint, &["ai.toml:3:7", "no folder"]);
}

#[test]
#[cfg(unix)]
fn a_command_runs_beside_its_script_and_a_fault_says_so() {
    let lab = Lab::new();
    let script = r#"read -r _; echo "{\"id\":1,\"pit\":$(cat "${1:-pit.txt}")}""#;
    for (folder, pit) in [(".", "1"), ("base", "2"), ("data", "9")] {
        lab.write(&format!("{folder}/ai.sh"), script);
        lab.write(&format!("{folder}/pit.txt"), pit);
    }
    lab.write("ours.txt", "4");
    assert_plays_pit(&lab, 2, "--player 'cmd:sh base/ai.sh'");
    assert_plays_pit(&lab, 2, "--player 'cmd:/bin/sh base/ai.sh pit.txt'");
    assert_plays_pit(&lab, 4, "--player 'cmd:sh base/ai.sh ours.txt'");

    lab.write("ai.toml", "[players.ai]\ncmd = 'sh ai.sh'\ndir = 'data'");
    let fault = lab
        .exits(4, "hint --config ai.toml --player ai --moves 3")
        .err;
    assert_has(&fault, &["it ran in: ", "/data (dir", "data/ai.sh"]);
    let (_, repeated) = fault.split_once("this move: kalah-lab ").unwrap();
    assert_has(
        &lab.exits(4, repeated).err,
        &["illegal move 9", "--moves 3"],
    );
}

#[test]
#[cfg(unix)]
fn two_commands_do_not_end_up_with_one_file_unasked() {
    let lab = Lab::new();
    for file in [
        "src/ai.sh",
        "base/src/ai.sh",
        "w.txt",
        "base/w.txt",
        "src/v.txt",
        "v.txt",
    ] {
        lab.write(file, "");
    }
    lab.refuses(
        "diff 'cmd:sh base/src/ai.sh --weights=w.txt' 'cmd:sh src/ai.sh --weights=w.txt'",
        &["uses w.txt", "its own copy, base/w.txt"],
    );
    lab.refuses(
        "diff 'cmd:sh src/ai.sh src/v.txt' 'cmd:sh src/ai.sh v.txt'",
        &["lead to the same files"],
    );
    lab.write("ai.sh", "");
    lab.write(
        "ai.toml",
        "players.old = { cmd = 'sh ai.sh', dir = 'base' }",
    );
    lab.refuses("check old --config ai.toml", &["but no ai.sh", "./ai.sh"]);
}

#[test]
#[ignore = "slow"]
fn a_python_module_runs_in_the_working_folder_whatever_its_arguments() {
    let Some(lab) = lab_with("python3") else {
        return;
    };
    lab.write("data/settings.py", "");
    lab.ok("hint --player 'cmd:python3 -m random_player data/settings.py'");
}

#[test]
fn a_second_config_gives_dir_from_its_own_folder() {
    let Some(lab) = lab_with("node") else { return };
    write_player(&lab, "a/player.cjs", PLAIN_READING);
    lab.write("a/ai.toml", "players.ai.js = 'player.cjs'");
    lab.write("b/ai.toml", "players.ai.dir = 'data'");
    lab.write("a/data/place.txt", "1");
    lab.write("b/data/place.txt", "-1");
    assert_plays_pit(&lab, 6, "--player ai --config a/ai.toml --config b/ai.toml");
}
