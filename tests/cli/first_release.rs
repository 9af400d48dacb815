//! The first release's folders, flags and keys.

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, rows};
use crate::pinned::{Pinned, Release, assert_same_result};

const DATA: &str = "tests/data/format-1";
const FIRST: Release = Release {
    data: DATA,
    reconcile: |stored, file, old, new| {
        if file == "tallies.jsonl" {
            // The release's tunings did not measure these.
            let is_of_habits = |stage: &Value| stage["subject"].to_string().contains("habits");
            new.as_array_mut().unwrap().retain(|it| !is_of_habits(it));
        }
        correct(stored, old, new);
    },
};

/// Those that are finished and need no interpreter.
fn plain_folders() -> Vec<Pinned> {
    let mut all = FIRST.folders();
    all.retain(|pinned| pinned.folder != "external");
    all.retain(|pinned| !pinned.folder.starts_with("interrupted"));
    assert!(all.len() >= 12);
    all
}

/// The release's intervals of small matches were too narrow, so those may have grown.
const WITH_WIDER_INTERVALS: [&str; 5] = ["compare", "sequential", "ladder", "sweep", "tune"];
/// The release's diff of players left out the opening moves, which these figures now include.
const NOW_WITH_OPENING_MOVES: [&str; 5] = [
    "positions",
    "disagreements",
    "disagreement_rate",
    "disagreement_rate_ci95",
    "examples",
];

/// Puts into `old` what a later version has corrected in it.
fn correct(stored: &str, old: &mut Value, new: &Value) {
    if stored == "diff-players" {
        for key in NOW_WITH_OPENING_MOVES {
            for key in [key.to_owned(), format!("{key:?}")] {
                if old.get(&key).is_some() {
                    assert!(!new[&key].is_null(), "{key} is gone");
                    old[&key] = new[&key].clone();
                }
            }
        }
    } else if WITH_WIDER_INTERVALS.iter().any(|it| stored.starts_with(it)) {
        widen_intervals("", old, new);
    }
}

/// Takes over each end of an interval that has moved outwards.
fn widen_intervals(key: &str, old: &mut Value, new: &Value) {
    match old {
        Value::Object(fields) => {
            for (key, value) in fields {
                widen_intervals(key, value, &new[key]);
            }
        }
        Value::Array(ends) if key.ends_with("ci95") => {
            widen_intervals("ci95_low", &mut ends[0], &new[0]);
            widen_intervals("ci95_high", &mut ends[1], &new[1]);
        }
        Value::Array(entries) => {
            for (index, entry) in entries.iter_mut().enumerate() {
                widen_intervals("", entry, &new[index]);
            }
        }
        Value::Number(end) if new.is_number() => {
            let is_lower = new.as_f64() < end.as_f64();
            if key.ends_with(if is_lower { "ci95_low" } else { "ci95_high" }) {
                *old = new.clone();
            }
        }
        _ => {}
    }
}

#[test]
fn every_command_gives_its_stored_result_under_its_stored_name() {
    let lab = FIRST.copied_to(Lab::new());
    for pinned in plain_folders() {
        FIRST.assert_repeats(&lab, &pinned);
    }
}

#[test]
fn an_external_players_folder_repeats_extends_and_opens_without_its_program() {
    let Some(lab) = lab_with("node") else { return };
    let lab = FIRST.copied_to(lab);
    FIRST.assert_repeats(&lab, &FIRST.folder("external"));

    lab.copy(&format!("{DATA}/external"), "longer");
    lab.ok("run inputs/external.toml --games 7 --out longer --resume");
    lab.ok("run inputs/external.toml --games 7 --out at-once");
    lab.assert_same("longer", "at-once");

    lab.copy(&format!("{DATA}/external"), "alone");
    std::fs::remove_file(lab.path("inputs/pick.cjs")).unwrap();
    lab.ok("replay alone --game 4");
    lab.ok("merge alone");
    FIRST.assert_keeps(&lab, "external", "alone");
}

#[test]
fn stored_games_and_tallies_are_rebuilt_replayed_and_reviewed() {
    let lab = FIRST.copied_to(Lab::new());
    for (folder, exit_code) in [("run", 0), ("compare", 3), ("sequential", 3), ("sweep", 0)] {
        let line = format!("merge {folder} --out rebuilt/{folder}");
        lab.exits(exit_code, &line);
        FIRST.assert_keeps(&lab, folder, &format!("rebuilt/{folder}"));
    }
    for (command, exit_code) in [("run", 0), ("compare", 3)] {
        lab.ok(&format!("replay {command} --game 2"));
        lab.ok(&format!("review {command} --max-stones 10"));
        lab.exits(
            exit_code,
            &format!("{command} {command}/config.toml --out again/{command}"),
        );
        lab.ok(&format!("diff {command} again/{command}"));
    }
}

#[test]
fn a_stored_review_annotates_its_run() {
    let lab = FIRST.copied_to(Lab::new());
    lab.copy(&format!("{DATA}/review-run"), "run/review");
    let game = &rows(&lab.path("run/review/moves.csv"))[0]["game"];
    assert_has(
        &lab.ok(&format!("replay run --game {game}")).out,
        &["margin"],
    );
}

#[test]
fn stored_shards_merge_with_each_other_and_with_new_ones() {
    let lab = FIRST.copied_to(Lab::new());
    for kind in ["run", "sweep"] {
        let second = FIRST.folder(&format!("{kind}-shard-2")).command;
        lab.ok(&format!("{second} --out {kind}-new"));
        lab.ok(&format!(
            "{} --out {kind}-whole",
            second.replace(" --shard 2/2", "")
        ));
        for partner in ["shard-2", "new"] {
            let merged = format!("{kind}-with-{partner}");
            lab.ok(&format!(
                "merge {kind}-shard-1 {kind}-{partner} --out {merged}"
            ));
            lab.assert_same(&merged, &format!("{kind}-whole"));
        }
    }
}

#[test]
fn finished_folders_extend() {
    let lab = FIRST.copied_to(Lab::new());
    for command in ["run", "sweep", "ladder"] {
        let line = format!("{command} --config {command} --games 30");
        lab.ok(&format!("{line} --out at-once/{command}"));
        lab.ok(&format!("{line} --out {command} --resume"));
        lab.assert_same(command, &format!("at-once/{command}"));
    }
}

#[test]
fn a_stored_match_gets_its_games_from_the_start_only_by_playing() {
    let lab = FIRST.copied_to(Lab::new());
    let rebuilt = lab.exits(3, "merge compare --out rebuilt");
    assert_has(&rebuilt.err, &["no games from the start", "--resume"]);
    assert_has(&rebuilt.out, &["first moves are unchecked"]);

    lab.exits(3, "compare compare/config.toml --out at-once");
    lab.exits(3, "compare compare/config.toml --out compare --resume");
    lab.assert_same("compare", "at-once");
}

#[test]
fn a_users_file_is_safe_under_a_name_that_only_later_versions_write() {
    let lab = FIRST.copied_to(Lab::new());
    lab.write("ladder/summary.md", "my notes");
    lab.refuses("ladder --config ladder --out ladder", &["summary.md"]);
    assert_eq!(lab.read("ladder/summary.md"), "my notes");
}

#[test]
fn an_interrupted_gzip_run_resumes_behind_its_stored_games() {
    let lab = FIRST.copied_to(Lab::new());
    let Pinned {
        folder,
        command,
        default_folder,
        ..
    } = FIRST.folder("interrupted-gzip");
    let before = lab.files(&folder);
    lab.ok(&command);
    let notices = lab.ok(&format!("{command} --out {folder} --resume")).err;
    assert_has(&notices, &["continuing", "warning:", "cannot tell whether"]);

    let resumed = lab.files(&folder);
    let stored_games = before["games.csv"].split_inclusive(|&byte| byte == b'\n');
    let whole_rows: Vec<&[u8]> = stored_games.filter(|row| row.ends_with(b"\n")).collect();
    assert!(resumed["games.csv"].starts_with(&whole_rows.concat()));
    assert_same_result(&lab, &folder, &default_folder);
}

#[test]
fn an_interrupted_sweep_resumes() {
    let lab = FIRST.copied_to(Lab::new());
    let Pinned {
        folder,
        command,
        default_folder,
        ..
    } = FIRST.folder("interrupted-sweep");
    lab.ok(&command);
    assert_has(
        &lab.ok(&format!("{command} --out {folder} --resume")).err,
        &["continuing"],
    );
    lab.assert_same(&folder, &default_folder);
}

#[test]
fn every_flag_is_still_there() {
    FIRST.assert_flags_remain(210);
}

#[test]
fn every_printed_json_key_is_still_there() {
    FIRST.assert_printed_keys_remain(8, &[]);
}

#[test]
fn a_newer_format_is_refused() {
    let lab = FIRST.copied_to(Lab::new());
    lab.write(
        "run/config.toml",
        lab.read("run/config.toml")
            .replace("format = 1", "format = 2"),
    );
    for line in [
        "replay run",
        "merge run",
        "review run",
        "diff run run",
        "run run/config.toml",
        "run --out run --resume",
    ] {
        lab.refuses(line, &["format 2", "upgrade kalah-lab"]);
    }
}
