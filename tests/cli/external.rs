//! Users' own programs as players, as real child processes.

use std::io::Write;
use std::process::Command;

use crate::lab::{Lab, assert_has, in_repository, number};

/// A lab with the players in it, unless their interpreter is missing outside CI.
pub fn lab_with(interpreter: &str) -> Option<Lab> {
    if Command::new(interpreter).arg("--version").output().is_err() {
        assert!(
            std::env::var("CI").as_deref() != Ok("true"),
            "CI needs {interpreter}"
        );
        // Past the test harness, which hides the output of a test that passes.
        let _ = writeln!(
            std::io::stderr(),
            "skipped {}: {interpreter} is not installed",
            std::thread::current().name().unwrap_or_default()
        );
        return None;
    }
    let lab = Lab::new();
    lab.copy("scripts", ".");
    lab.copy("tests/players", ".");
    lab.write("players.toml", "[players.bad]\njs = 'misbehaving.cjs'\n[players.mine]\njs = 'medium.mjs'\nparams = { depth = 1, noise = 0, pitWeight = 0.7 }\n");
    Some(lab)
}

/// The block of code that begins with this line.
pub fn example_from_the_guide(first_line: &str) -> String {
    let guide = std::fs::read_to_string(in_repository("docs/external-players.md")).unwrap();
    let from_there = &guide[guide.find(first_line).unwrap()..];
    from_there.split("```").next().unwrap().into()
}

#[cfg(target_os = "linux")]
pub fn is_running(pid: &str) -> bool {
    let state = std::fs::read_to_string(format!("/proc/{pid}/stat"));
    state.is_ok_and(|state| !state.contains(") Z "))
}

#[test]
fn the_javascript_medium_replays_the_page() {
    let Some(lab) = lab_with("node") else { return };
    let summary = lab.json(
        0,
        "run strategy-page --south js:medium.mjs --north js:medium.mjs --out js",
    );
    assert_eq!(summary["reproducible"], true);
    assert_eq!(
        lab.moves("js"),
        lab.moves(in_repository("reports/strategy-page").to_str().unwrap())
    );
    lab.ok("diff mine medium:depth=1,noise=0 --config players.toml --games 30 --stones 6 --empty-capture");
}

#[test]
fn a_module_may_log_await_and_use_math_random() {
    let Some(lab) = lab_with("node") else { return };
    assert!(number(&lab.json(0, "diff js:chatty.js random --games 10")["positions"]) > 100.0);
}

#[test]
fn the_manuals_wrapper_runs_a_browser_script() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("player.cjs", example_from_the_guide("// player.cjs"));
    lab.write(
        "kalah.js",
        "const pitsOf = (turn) => [0, 1, 2, 3, 4, 5].map((pit) => 7 * turn + pit);",
    );
    lab.write("ai.js", "window.bestMove = (board, turn) => pitsOf(turn).filter((cell) => board[cell]).map((cell) => [Math.random(), cell]).sort((a, b) => b[0] - a[0])[0][1];");
    lab.ok("diff js:player.cjs random --games 5");

    lab.ok("run --south js:player.cjs --games 2 --out run");
    lab.write("kalah.js", lab.read("kalah.js") + "// edited");
    lab.refuses(
        "run --south js:player.cjs --games 4 --out run --resume",
        &["the file kalah.js, a part of player.cjs"],
    );
}

#[test]
fn the_example_command_speaks_the_protocol() {
    let Some(lab) = lab_with("python3") else {
        return;
    };
    lab.ok("diff \"cmd:python3 'random_player.py'\" random --games 10");
}

#[test]
fn a_fault_stops_the_run_keeps_its_games_and_can_be_repeated() {
    let Some(lab) = lab_with("node") else { return };
    for (fault, cause) in [
        ("crash", "the last words"),
        ("hang", "no answer within 0.5 s"),
        ("chatter", "| thinking"),
        ("illegal", "illegal move"),
        ("nothing", "illegal move"),
        ("unsettled", "never settles"),
        ("garbage", "\"hello\""),
        ("flood", "64 KiB"),
        ("rules", "disagrees on the rules"),
    ] {
        let error = lab.exits(4, &format!("run players.toml --north bad:fault={fault},after=60 --threads 1 --move-timeout 0.5 --out {fault}")).err;
        let kept = lab.moves(fault).len();
        assert_has(
            &error,
            &[
                cause,
                &format!("game {}:", kept + 1),
                "position: ",
                "--resume",
            ],
        );
        assert!(kept > 0 && !lab.path(fault).join("summary.json").exists());
        if ["crash", "illegal"].contains(&fault) {
            let command = error
                .lines()
                .find_map(|line| line.split_once("to repeat this move: kalah-lab "))
                .unwrap()
                .1;
            assert_has(
                &lab.exits(4, &command.replace("\"after\":60", "\"after\":0"))
                    .err,
                &[cause],
            );
        }
    }
    #[cfg(target_os = "linux")]
    for pid in lab.read("pids").lines() {
        assert!(!is_running(pid), "{pid} is still running");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_its_group_cannot_block_the_timeout() {
    let lab = Lab::new();
    lab.write(
        "escape.sh",
        "read request; setsid sh -c 'echo $$ >pid; sleep 60; touch outlived'; true",
    );
    let error = lab
        .exits(
            4,
            "run --south 'cmd:sh escape.sh' --games 1 --move-timeout 0.1",
        )
        .err;
    assert_has(&error, &["no answer within 0.1 s"]);
    assert!(!lab.path("outlived").exists());
    let group = rustix::process::Pid::from_raw(lab.read("pid").trim().parse().unwrap()).unwrap();
    rustix::process::kill_process_group(group, rustix::process::Signal::KILL).unwrap();
}

#[test]
#[ignore = "slow"]
fn a_stored_config_plays_the_files_of_its_own_checkout() {
    let Some(lab) = lab_with("node") else { return };
    let player = |pick: &str| format!("exports.chooseMove = ({{ legal }}) => legal.at({pick});");
    let run_in =
        |folder: &str, line: &str| Lab::finish(0, lab.command(line).current_dir(lab.path(folder)));
    lab.write("a/ai.cjs", player("0"));
    run_in("a", "run --south js:ai.cjs --games 3 --out runs/first");
    let config = lab.read("a/runs/first/config.toml");
    assert!(!config.contains("kalah läb"));
    run_in("a/runs/first", "run config.toml --out ../again");
    lab.assert_same("a/runs/first", "a/runs/again");

    lab.write("b/ai.cjs", player("-1"));
    lab.write("lost/config.toml", &config);
    lab.refuses("run lost", &["ai.cjs is neither in the working folder"]);
    lab.write("b/runs/first/config.toml", config);
    assert_has(
        &lab.ok("run b/runs/first --out b/edited").err,
        &["has changed"],
    );
    lab.ok("run b/edited --out b/edited");
    assert_ne!(lab.moves("b/edited"), lab.moves("a/runs/first"));

    lab.write("a/old.toml", "[players.old]\njs = 'ai.cjs'");
    lab.write("ai.cjs", player("-1"));
    lab.refuses(
        "diff old js:ai.cjs --config a/old.toml",
        &["a/ai.cjs", "write ./ai.cjs"],
    );
    lab.exits(
        1,
        "diff old js:./ai.cjs --config a/old.toml --games 2 --out diff",
    );
    lab.exits(1, "diff --config diff/config.toml --out diff");
}

#[test]
fn a_missing_node_is_named() {
    let lab = Lab::new();
    lab.write("ai.js", "");
    assert_has(
        &Lab::finish(4, lab.command("run --south js:ai.js").env("PATH", "")).err,
        &["`node` was not found"],
    );
}

#[test]
#[ignore = "slow"]
fn a_player_that_does_not_repeat_itself_is_labelled_and_shows_no_phantom_change() {
    let Some(lab) = lab_with("node") else { return };
    for (out, flags) in [("a", ""), ("b", ""), ("frozen", "--freeze-clock")] {
        let summary = lab.json(0, &format!("run players.toml --south bad:fault=clock --north hard:depth=8 --games 12 --out {out} {flags}"));
        assert_eq!(summary["reproducible"], out == "frozen");
    }
    let diff = lab.command("diff a b --json").output().unwrap();
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&diff.stdout).unwrap()["sides"]["a"]["reproducible"],
        false
    );
    assert_has(
        &lab.exits(
            3,
            "diff bad:fault=clock bad:fault=clock --config players.toml --games 10",
        )
        .out,
        &["UNDECIDED", "not reproducible"],
    );
}

#[test]
#[ignore = "starts many processes"]
fn an_external_player_is_tuned_through_its_params() {
    let Some(lab) = lab_with("node") else { return };
    lab.refuses(
        "sweep players.toml --player mine --vary nosie=0,1",
        &["did you mean \"noise\""],
    );
    let ours = lab.json(
        0,
        "sweep --player medium:depth=1 --vary noise=0,4 --against easy --games 60",
    );
    let theirs = lab.json(
        0,
        "sweep players.toml --player mine --vary noise=0,4 --against easy --games 60",
    );
    assert!((0..2).all(|cell| ours["cells"][cell]["score"] == theirs["cells"][cell]["score"]));

    let tuned = lab.json(0, "tune players.toml --player mine --vary noise=0:20 --against random --target 0.75 --tolerance 0.1 --stones 3 --out tuned");
    lab.ok(&format!(
        "diff tuned {} --config tuned/players.toml --games 4",
        tuned["player"]
    ));
}

/// What `witness.cjs` has logged since the last call.
pub fn witnessed(lab: &Lab) -> Vec<serde_json::Value> {
    let log = lab.read("requests.jsonl");
    lab.write("requests.jsonl", "");
    log.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
