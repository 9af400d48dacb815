//! What is vouched for is on the disk, and no verdict outlives a run that did not reach it.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::every_command::{lab_with_stones, with_folders};
use crate::lab::{BINARY, Lab, assert_has};

const GATE: &str = "baseline = 'greedy'\ncandidate = 'js:ai.cjs'\n\
    [checks.plugs-in]\ncommand = 'check'\nplayer = 'greedy'\n\
    [checks.plays]\ncommand = 'run'\nsouth = 'js:ai.cjs'\nnorth = 'random'\ngames = 2\n\
    expect = { games = [2, 2] }\n";
const PLAYER: &str = "module.exports = (request) => request.legal[0];";

fn start_and_wait_for(lab: &Lab, line: &str, file: &str) -> Child {
    let mut command = lab.command(line);
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !lab.path(file).exists() {
        assert!(
            child.try_wait().unwrap().is_none(),
            "{line} ended before {file}"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

/// The files below a folder that CI would read a verdict from.
fn verdict_files(lab: &Lab, folder: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(lab.path(folder)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let path = format!("{folder}/{name}");
        if lab.path(&path).is_dir() {
            found.extend(verdict_files(lab, &path));
        } else if [".xml", ".html", ".md", "summary.json", "summary.csv"]
            .iter()
            .any(|it| name.ends_with(it))
        {
            found.push(path);
        }
    }
    found
}

#[test]
#[ignore = "needs strace"]
fn every_command_syncs_its_files_before_its_summary() {
    let lab = lab_with_stones(4);
    for command in with_folders() {
        let mut traced = lab.prepare("strace");
        traced.args([
            "-fy",
            "-xx",
            "-e",
            "trace=fsync,rename,renameat,renameat2",
            "-o",
            "calls",
            BINARY,
        ]);
        traced.args(shlex::split(&command.line_with_folder(4)).unwrap());
        traced.output().unwrap();
        let hex = |text: &str| {
            text.bytes()
                .map(|it| format!("\\x{it:02x}"))
                .collect::<String>()
        };
        let calls = lab.read("calls");
        let summary = calls
            .rfind(&format!("\"{}\"", hex("summary.json")))
            .unwrap();
        let synced: Vec<&str> = calls[..summary]
            .lines()
            .filter(|it| it.contains("fsync("))
            .collect();
        for name in lab
            .files(command.name)
            .keys()
            .filter(|it| !["summary.json", ".checksums"].contains(&it.as_str()))
        {
            let path = format!("{}>", hex(&format!("/{}/{name}", command.name)));
            assert!(
                synced.iter().any(|call| call.contains(&path)),
                "{} {name}",
                command.name
            );
        }
    }
}

#[test]
fn what_a_crash_left_of_the_files_is_not_believed() {
    let lab = Lab::new();
    let run = "run --south random --north random --gzip --games";
    let mut child = start_and_wait_for(&lab, &format!("{run} 1e8 --out e"), "e/checkpoint.json");
    child.kill().unwrap();
    child.wait().unwrap();
    let checkpoint: serde_json::Value =
        serde_json::from_str(&lab.read("e/checkpoint.json")).unwrap();
    let vouched = checkpoint["event_bytes"].as_u64().unwrap() as usize;
    let games = checkpoint["last_game"].as_u64().unwrap() + 1000;

    // Unfinished work of the size that is resumed, with the files that the kill left.
    lab.ok(&format!("{run} {games} --out whole"));
    lab.write("crashed/config.toml", lab.read("whole/config.toml"));
    lab.write("crashed/checkpoint.json", lab.read("e/checkpoint.json"));
    let mut events = fs::read(lab.path("e/events.csv.gz")).unwrap();
    events[vouched - 4000..vouched].fill(0);
    lab.write("crashed/events.csv.gz", events);
    let mut rows = fs::read(lab.path("whole/games.csv")).unwrap();
    let end = rows.len();
    rows[end - 9000..end - 5000].fill(0);
    lab.write("crashed/games.csv", rows);
    lab.ok("run --resume --out crashed");
    lab.assert_same("crashed", "whole");
}

#[test]
#[ignore = "slow"]
fn a_gate_that_does_not_reach_its_verdict_leaves_none() {
    let lab = Lab::new();
    let gate = "gate gate.toml --out g";
    let faults: [(&str, String, &str); 4] = [
        ("gate.toml", format!("{GATE}no toml"), ""),
        ("gate.toml", GATE.replace("ai.cjs", "gone.cjs"), " --force"),
        ("gate.toml", GATE.replace("games = 2", "games = 3"), ""),
        ("ai.cjs", format!("{PLAYER} // Edited."), ""),
    ];
    for (file, content, force) in faults {
        lab.write("gate.toml", GATE);
        lab.write("ai.cjs", PLAYER);
        lab.ok(gate);
        assert!(verdict_files(&lab, "g").contains(&"g/junit.xml".into()));
        assert!(!lab.path("g/junit.xml.withdrawn").exists());
        lab.write(file, content);
        lab.exits(2, &format!("{gate}{force}"));
        assert_eq!(verdict_files(&lab, "g"), [""; 0]);
        assert!(lab.path("g/plays/games.csv").exists());
    }

    lab.write("ai.cjs", PLAYER);
    lab.ok(gate);
    lab.write(
        "gate.toml",
        GATE.replace("games = 2", "games = 1e9\nevents = 'none'"),
    );
    let mut child = start_and_wait_for(&lab, &format!("{gate} --force"), "g/plays/.unedited.toml");
    child.kill().unwrap();
    child.wait().unwrap();
    let mut left = verdict_files(&lab, "g");
    left.retain(|path| !path.starts_with("g/plugs-in/"));
    assert_eq!(left, [""; 0]);
}

#[test]
fn nor_does_any_other_command() {
    let lab = Lab::new();
    lab.write("claim.toml", "[expect]\ngames = [1, 100]\n");
    lab.write("ai.cjs", "module.exports = () => 99;");
    let commands = [
        "compare --games 20 --baseline easy --candidate",
        "diff --games 20 easy",
        "run --games 20 --config claim.toml --south",
    ];
    for (folder, command) in commands.iter().enumerate() {
        for (code, player) in [(2, "js:gone.cjs"), (4, "js:ai.cjs")] {
            lab.ok(&format!("{command} easy --out {folder} --force"));
            lab.exits(code, &format!("{command} {player} --out {folder} --force"));
            assert_eq!(verdict_files(&lab, &folder.to_string()), [""; 0]);
        }
    }
    // Its games are still there.
    assert_has(&lab.ok("merge 0").out, &["PASS"]);
}

#[test]
fn a_failed_append_leaves_the_log_as_it_was() {
    let lab = Lab::new();
    let header = "south,north,moves\n";
    let log = format!("{header}{},easy,3+6\n", "a".repeat(512 - header.len() - 20));
    lab.write("log.csv", &log);
    let script = "ulimit -f 1; yes '1\n2\n3\n4\n5\n6' | head -n 600 | \"$0\" play --level easy --log log.csv";
    let error = Lab::finish(4, lab.prepare("sh").args(["-c", script, BINARY])).err;
    assert_has(
        &error,
        &["cannot write log.csv", "This game is not logged: "],
    );
    assert_eq!(lab.read("log.csv"), log);
}

#[test]
fn ctrl_c_is_died_of_so_that_a_shell_leaves_its_loop() {
    let lab = Lab::new();
    let mut child =
        start_and_wait_for(&lab, "run --games 1e9 --events none --out e", "e/games.csv");
    let sent = Command::new("kill")
        .args(["-INT", &child.id().to_string()])
        .status();
    assert!(sent.unwrap().success());
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn a_mistyped_flag_withdraws_a_gates_verdict() {
    let lab = Lab::new();
    lab.write(
        "gate.toml",
        "checks.a = { command = 'check', player = 'easy' }",
    );
    for line in [
        "gate gate.toml --sead 2 --out g",
        "gate gate.toml --out=g --sead 2",
    ] {
        lab.ok("gate gate.toml --out g");
        lab.ok("gate --out g --help");
        assert!(lab.path("g/junit.xml").exists());
        lab.refuses(line, &["--sead"]);
        assert!(!lab.path("g/junit.xml").exists());
    }
}
