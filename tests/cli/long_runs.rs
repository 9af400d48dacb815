//! Kills, write failures, extensions and shards all end in the bytes of a plain run.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rustix::process::{Pid, Signal, kill_process};

use crate::lab::{BINARY, Lab, assert_has};

/// Starts a command, and returns once it has written to `file` or ended.
fn start(lab: &Lab, line: &str, file: &str) -> Child {
    let modified = || {
        lab.path(file)
            .metadata()
            .and_then(|file| file.modified())
            .ok()
    };
    let before = modified();
    let mut child = lab
        .command(line)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while modified() == before && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    child
}

#[track_caller]
fn only_default_folder(lab: &Lab) -> String {
    let folders: Vec<_> = std::fs::read_dir(lab.path("reports/runs"))
        .unwrap()
        .collect();
    assert_eq!(folders.len(), 1);
    folders[0]
        .as_ref()
        .unwrap()
        .path()
        .to_str()
        .unwrap()
        .to_owned()
}

fn survives_kills(seed: u64, line: &str) {
    let (lab, mut dice) = (Lab::new(), rand_chacha::ChaCha8Rng::seed_from_u64(seed));
    let started = std::time::Instant::now();
    let code = lab
        .command(&format!("{line} --out plain"))
        .output()
        .unwrap()
        .status
        .code()
        .unwrap();
    let (duration, mut stopped) = (started.elapsed(), 0);
    assert!([0, 1, 3].contains(&code));
    for signal in [Signal::INT, Signal::KILL, Signal::TERM, Signal::KILL] {
        let child = start(
            &lab,
            &format!("{line} --out cut --resume"),
            "cut/config.toml",
        );
        sleep(
            duration.mul_f64(
                f64::from(dice.next_u32() % 100) / if stopped == 0 { 2000.0 } else { 400.0 },
            ),
        );
        let _ = kill_process(Pid::from_child(&child), signal);
        let output = child.wait_with_output().unwrap();
        if output.status.code() == Some(130) {
            assert_has(
                &String::from_utf8(output.stderr).unwrap(),
                &["interrupted", "--out cut --resume"],
            );
        }
        stopped += u32::from(!lab.path("cut/summary.json").exists());
    }
    assert!(stopped > 0);
    lab.exits(code, &format!("{line} --out cut --resume --threads 3"));
    lab.assert_same("plain", "cut");
}

#[test]
fn a_run_survives_kills() {
    survives_kills(1, "run --games 30000 --north easy --gzip");
}

#[test]
fn a_match_survives_kills() {
    survives_kills(
        2,
        "compare --baseline medium:depth=4 --candidate medium:depth=4,noise=0.95 --margin 2 --max-games 12000",
    );
}

#[test]
fn a_sweep_survives_kills() {
    survives_kills(
        3,
        "sweep --player easy --vary noise=0:3:0.5 --against greedy --games 10000",
    );
}

#[test]
fn a_ladder_survives_kills() {
    survives_kills(4, "ladder random easy medium:depth=4 --games 8000");
}

#[test]
#[ignore = "slow"]
fn a_tuning_survives_kills() {
    survives_kills(
        5,
        "tune --player easy --against easy --target 0.45 --tolerance 0.02 --stones 3 --width 1",
    );
}

#[test]
fn a_full_disk_loses_nothing() {
    for line in [
        "run --games 3000 --south easy --north easy",
        "run --games 3000 --south easy --north easy --events jsonl --gzip",
        "compare --baseline greedy --candidate easy --games 3000",
        "sweep --player easy --vary noise=0:9:0.1 --games 20",
    ] {
        let lab = Lab::new();
        let code = lab
            .command(&format!("{line} --out plain"))
            .output()
            .unwrap()
            .status
            .code()
            .unwrap();
        for blocks in [7, 61, 90] {
            let limited = Lab::finish(
                4,
                lab.prepare("sh").args([
                    "-c",
                    &format!("ulimit -f {blocks}; exec \"$0\" {line} --out cut --resume"),
                    BINARY,
                ]),
            );
            assert_has(&limited.err, &["cannot write", "--resume"]);
            assert!(!lab.path("cut/summary.json").exists());
        }
        lab.exits(code, &format!("{line} --out cut --resume"));
        lab.assert_same("plain", "cut");
    }
}

#[test]
fn a_checkpoint_is_used_and_never_trusted_blindly() {
    let (lab, line) = (Lab::new(), "run --games 1100 --south easy --north easy");
    lab.ok(&format!("{line} --out plain"));
    let (games, events) = (lab.read("plain/games.csv"), lab.read("plain/events.csv"));
    let checkpoint = format!(
        r#"{{"last_game": 600, "event_bytes": {}}}"#,
        events.find("\n601,1,").unwrap() + 1
    );
    for (kept_games, kept_events) in [(0.9, 0.8), (0.2, 0.8), (0.9, 0.1)] {
        lab.write("cut/config.toml", lab.read("plain/config.toml"));
        lab.write("cut/checkpoint.json", &checkpoint);
        lab.write(
            "cut/games.csv",
            &games[..(kept_games * games.len() as f64) as usize],
        );
        lab.write(
            "cut/events.csv",
            &events[..(kept_events * events.len() as f64) as usize],
        );
        lab.ok(&format!("{line} --out cut --resume"));
        lab.assert_same("plain", "cut");
        std::fs::remove_dir_all(lab.path("cut")).unwrap();
    }
}

/// Marks what was stored in a way that no check sees, so that playing it again would show.
#[test]
fn resuming_keeps_the_stored_work() {
    let (lab, line) = (Lab::new(), "run --games 1100 --south easy --north easy");
    for (flags, log) in [("", "events.csv"), ("--gzip", "events.csv.gz")] {
        lab.ok(&format!("{line} {flags} --out plain --force"));
        lab.ok(&format!(
            "run --games 512 --south easy --north easy {flags} --out cut --force"
        ));
        let mut events = lab.files("cut").remove(log).unwrap();
        events[100] ^= 1;
        let games = lab
            .read("cut/games.csv")
            .replacen("\n1,easy", "\n\n1,easy", 1);
        lab.write(&format!("cut/{log}"), &events);
        lab.write("cut/games.csv", &games);
        lab.write("cut/config.toml", lab.read("plain/config.toml"));
        let checkpoint = serde_json::json!({
            "last_game": 512,
            "event_bytes": events.len(),
            "event_hash": format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&events)),
        });
        lab.write("cut/checkpoint.json", checkpoint.to_string());
        std::fs::remove_file(lab.path("cut/summary.json")).unwrap();

        lab.ok(&format!("{line} {flags} --out cut --resume"));
        let (cut, plain) = (lab.files("cut"), lab.files("plain"));
        assert!(cut["games.csv"].starts_with(games.as_bytes()));
        assert!(cut[log] == [&events, &plain[log][events.len()..]].concat());
        assert!(cut["summary.json"] == plain["summary.json"]);
    }
}

#[test]
fn what_a_killed_rebuild_or_a_cleared_folder_leaves_is_no_obstacle() {
    let lab = Lab::new();
    let line = "run --games 20 --south easy --north easy";
    lab.ok(&format!("{line} --out plain"));
    lab.ok(&format!("{line} --csv-dialect excel-de --out german"));
    let header = lab
        .read("german/games.csv")
        .lines()
        .next()
        .unwrap()
        .to_owned();
    lab.write("cut/config.toml", lab.read("plain/config.toml"));
    lab.write("cut/games.csv", &lab.read("plain/games.csv")[..600]);
    lab.write("cut/.next/config.toml", lab.read("german/config.toml"));
    lab.write("cut/.next/games.csv", header + "\n");
    assert_has(
        &lab.ok(&format!("{line} --out cut --resume")).err,
        &["continuing"],
    );
    lab.assert_same("plain", "cut");
    assert!(!lab.path("cut/.next").exists());

    lab.write("cleared/.unedited.toml", lab.read("german/config.toml"));
    lab.ok(&format!("{line} --out cleared"));
    lab.assert_same("plain", "cleared");
}

#[test]
fn a_tally_counts_only_for_the_games_that_it_is_of() {
    let (lab, line) = (
        Lab::new(),
        "sweep --player easy --against greedy --games 40",
    );
    lab.ok(&format!("{line} --vary noise=1,2 --out plain"));
    lab.ok(&format!("{line} --vary noise=9,2 --out other"));
    lab.write("cut/config.toml", lab.read("plain/config.toml"));
    lab.write("cut/tallies.jsonl", lab.read("other/tallies.jsonl"));
    lab.ok(&format!("{line} --vary noise=1,2 --out cut --resume"));
    lab.assert_same("plain", "cut");
}

#[test]
fn a_replacement_that_was_cut_short_is_ended_by_the_next_reader() {
    let lab = Lab::new();
    lab.ok("run --games 7 --events jsonl --out new");
    for (removed, moved) in [(0, 0), (3, 0), (usize::MAX, 0), (usize::MAX, 3)] {
        lab.ok("run --games 5 --out cut");
        for name in lab.files("cut").keys().rev().take(removed) {
            std::fs::remove_file(lab.path("cut").join(name)).unwrap();
        }
        for (index, (name, bytes)) in lab.files("new").into_iter().enumerate() {
            lab.write(
                &format!("cut/{}{name}", if index < moved { "" } else { ".ready/" }),
                bytes,
            );
        }
        lab.ok("replay cut --game 7");
        lab.assert_same("new", "cut");
        std::fs::remove_dir_all(lab.path("cut")).unwrap();
    }
}

#[test]
fn a_failed_extension_leaves_the_shorter_run_under_its_name() {
    let Some(lab) = crate::external::lab_with("node") else {
        return;
    };
    lab.write(
        "flaky.cjs",
        "exports.chooseMove = ({ legal }) => process.env.FLAKY ? process.exit(9) : legal[0];",
    );
    let folder = || only_default_folder(&lab);
    lab.ok("run --south js:flaky.cjs --games 2");
    let (shorter, longer) = (folder(), "run --south js:flaky.cjs --games 9 --resume");
    Lab::finish(4, lab.command(longer).env("FLAKY", "1"));
    assert_eq!((folder(), lab.moves(&shorter).len()), (shorter.clone(), 2));
    lab.ok(longer);
    assert!(folder() != shorter && lab.moves(&folder()).len() == 9);
}

#[test]
fn ctrl_c_reaches_a_search_that_would_never_end_and_a_second_writer_is_refused() {
    let (lab, line) = (
        Lab::new(),
        "run --south hard:depth=30 --stones 6 --out deep",
    );
    let child = start(&lab, line, "deep/games.csv");
    assert_has(
        &lab.exits(4, line).err,
        &["another process is writing deep"],
    );
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let status = child.wait_with_output().unwrap().status;
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));
    lab.refuses("merge deep", &["unfinished", "--resume"]);
    lab.refuses(
        "run --south hard:depth=29 --stones 6 --out deep --resume",
        &["south (hard:depth=30 there, hard:depth=29 here)"],
    );
}

#[test]
fn a_failed_player_resumes() {
    let Some(lab) = crate::external::lab_with("node") else {
        return;
    };
    lab.write("flaky.cjs", "let moves = 0; exports.chooseMove = ({ legal }) => process.env.FLAKY && moves++ > 99 ? process.exit(9) : legal[0];");
    let line = "run --south js:flaky.cjs --games 40";
    lab.ok(&format!("{line} --out plain"));
    Lab::finish(
        4,
        lab.command(&format!("{line} --out cut")).env("FLAKY", "1"),
    );
    lab.ok(&format!("{line} --out cut --resume"));
    lab.assert_same("plain", "cut");
}

#[test]
fn resuming_with_more_games_extends() {
    for line in [
        "run --south easy --gzip",
        "compare --baseline random --candidate easy",
        "sweep --player easy --vary depth=1,2",
        "ladder easy random",
    ] {
        let lab = Lab::new();
        lab.ok(&format!("{line} --games 1100 --out plain"));
        lab.ok(&format!("{line} --games 600"));
        lab.ok(&format!("{line} --games 1100 --resume"));
        lab.assert_same("plain", &only_default_folder(&lab));
    }
}

#[test]
fn an_undecided_match_goes_on_with_a_higher_limit() {
    let (lab, line) = (
        Lab::new(),
        "compare --baseline easy --candidate medium:depth=3",
    );
    lab.ok(&format!("{line} --out plain"));
    lab.exits(3, &format!("{line} --max-games 20 --out extended"));
    lab.ok(&format!(
        "{line} --max-games 100000 --out extended --resume"
    ));
    lab.assert_same("plain", "extended");
}

#[test]
fn shards_merge_into_the_unsharded_bytes() {
    for line in [
        "run --games 1700 --south easy --gzip --opening-plies 2",
        "run strategy-page",
        "run named.toml --south calm --games 30",
        "sweep named.toml --player calm --vary noise=0:2:1 --games 10",
        "sweep --player easy --vary noise=0:4:1 --against greedy --games 50",
    ] {
        let lab = Lab::new();
        lab.write("named.toml", "[players.calm]\ndepth = 2");
        lab.ok(&format!("{line} --out plain"));
        for shard in [1, 2, 3, 2] {
            lab.ok(&format!("{line} --shard {shard}/3 --out {shard}"));
        }
        lab.ok(&format!("{line} --shard 3/3 --seed 8 --out reseeded"));
        lab.refuses("merge 1 3 --out whole", &["gap", "2/3"]);
        lab.refuses("merge 1 2 2 3 --out whole", &["overlap", "2/3"]);
        lab.refuses(
            "merge 1 2 reseeded --out whole",
            &["seed (1 in the first, 8 in the second)"],
        );
        lab.ok("merge 3 1 2 --out whole");
        lab.assert_same("plain", "whole");
    }
}
