//! The second release's folders, flags and keys.

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has};
use crate::pinned::{Pinned, Release, assert_same_result};

const SECOND: Release = Release {
    data: "tests/data/second-release",
    reconcile: |stored, _, old, _| {
        if stored == "advice" {
            forget_corrected_advice(old);
        }
    },
};

/// The release judged claims that the page does not make, and took games that recur by chance for
/// repeats. Its counts and means stand.
const CORRECTED_ADVICE: [&str; 8] = [
    "advice",
    "verdict",
    "finding",
    "bar",
    "reference_share",
    "repeated_games",
    "samples",
    "ci95",
];

fn forget_corrected_advice(old: &mut Value) {
    match old {
        Value::Object(fields) => {
            fields.retain(|key, _| !CORRECTED_ADVICE.iter().any(|it| key.contains(it)));
            fields.values_mut().for_each(forget_corrected_advice);
        }
        Value::Array(entries) => entries.iter_mut().for_each(forget_corrected_advice),
        _ => {}
    }
}

fn lab_with_players() -> Option<Lab> {
    lab_with("python3")?;
    Some(SECOND.copied_to(lab_with("node")?))
}

/// Does a stored folder's command with further flags, and gives its notices and warnings.
#[track_caller]
fn repeat(lab: &Lab, folder: &str, flags: &str) -> String {
    let pinned = SECOND.folder(folder);
    let line = format!("{} {flags}", pinned.command);
    lab.exits(pinned.exit_code, &line).err
}

#[test]
fn every_command_gives_its_stored_result_under_its_stored_name() {
    let lab = SECOND.copied_to(Lab::new());
    let is_plain = |pinned: &Pinned| {
        let words = ["module", "command", "replay"];
        !words.iter().any(|word| pinned.folder.contains(word))
    };
    let folders: Vec<Pinned> = SECOND.folders().into_iter().filter(is_plain).collect();
    assert_eq!(folders.len(), 11);
    for pinned in folders {
        SECOND.assert_repeats(&lab, &pinned);
    }
    repeat(&lab, "replay", "--out replay");
    SECOND.assert_keeps(&lab, "replay", "replay");
}

#[test]
fn every_flag_and_printed_key_is_still_there() {
    SECOND.assert_flags_remain(417);
    // The release told `easy` to look for flaws that it does not have.
    SECOND.assert_printed_keys_remain(5, &["steps[].remedy: text"]);
}

#[test]
#[ignore = "starts many processes"]
fn the_finished_work_of_external_players_is_repeated_and_extended() {
    let Some(lab) = lab_with_players() else {
        return;
    };
    for (folder, flags) in [
        ("module", "--games 9"),
        ("module-compare", ""),
        ("command-ladder", "--games 6"),
        ("module-gate", ""),
    ] {
        repeat(&lab, folder, &format!("{flags} --out {folder} --resume"));
        repeat(&lab, folder, &format!("{flags} --out at-once/{folder}"));
        lab.assert_same(folder, &format!("at-once/{folder}"));
    }
}

#[test]
fn their_unfinished_work_resumes() {
    let Some(lab) = lab_with_players() else {
        return;
    };
    for folder in ["interrupted-module", "interrupted-module-sweep"] {
        let notices = repeat(&lab, folder, &format!("--out {folder} --resume"));
        assert_has(&notices, &["continuing"]);
        repeat(&lab, folder, &format!("--out at-once/{folder}"));
        assert_same_result(&lab, folder, &format!("at-once/{folder}"));
    }
}

#[test]
#[ignore = "starts Node.js for every trial"]
fn their_unfinished_search_resumes_behind_its_stored_rounds() {
    let Some(lab) = lab_with_players() else {
        return;
    };
    let folder = "interrupted-module-maximise";
    let journal = format!("{folder}/tallies.jsonl");
    let before = lab.read(&journal);
    repeat(&lab, folder, &format!("--out {folder} --resume"));
    let (whole_rounds, _) = before.trim_end().rsplit_once('\n').unwrap();
    assert!(lab.read(&journal).starts_with(whole_rounds));
}

#[test]
fn their_work_is_refused_after_an_edit_that_changes_no_move() {
    let Some(lab) = lab_with_players() else {
        return;
    };
    lab.write("inputs/js/weights.json", "{ \"again\": 2.0 }");
    let command = SECOND.folder("interrupted-module").command;
    let line = format!("{command} --out interrupted-module --resume");
    lab.refuses(&line, &["js/player.mjs", "the player was edited"]);
}

#[test]
fn their_shards_merge_with_each_other_and_with_new_ones() {
    let Some(lab) = lab_with_players() else {
        return;
    };
    repeat(&lab, "module-shard-2", "--out new-shard");
    for partner in ["module-shard-2", "new-shard"] {
        lab.ok(&format!("merge module-shard-1 {partner} --out {partner}+1"));
        assert_eq!(lab.moves(&format!("{partner}+1")), lab.moves("module"));
    }
    std::fs::remove_dir_all(lab.path("inputs")).unwrap();
    lab.ok("merge module");
    SECOND.assert_keeps(&lab, "module", "module");
}

#[test]
fn their_default_folder_is_found_and_keeps_its_review() {
    let Some(lab) = lab_with_players() else {
        return;
    };
    let old_folder = SECOND.folder("module").default_folder;
    lab.copy(&format!("{}/module", SECOND.data), &old_folder);
    lab.ok(&format!("review {old_folder} --max-stones 4"));
    let notices = repeat(&lab, "module", "--resume");
    let (_, renamed) = notices.split_once("renamed to ").unwrap();
    let new_folder = renamed.lines().next().unwrap();
    assert_eq!(lab.moves(new_folder), lab.moves("module"));
    assert!(lab.path(new_folder).join("review/moves.csv").exists());
}

#[test]
fn their_work_resumes_for_a_player_that_now_needs_dir() {
    let Some(lab) = lab_with_players() else {
        return;
    };
    lab.write(
        "more.toml",
        "players.module = { dir = '.', restart = false }",
    );
    let folder = "interrupted-module";
    let flags = format!("--config more.toml --out {folder} --resume");
    assert_has(&repeat(&lab, folder, &flags), &["continuing"]);
}
