//! No command destroys what it was not told to.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::every_command::{lab_with_stones, with_folders};
use crate::lab::{Lab, assert_has, rows};

const EASY: &str = "run --south easy --north easy";

#[test]
#[ignore = "slow"]
fn no_command_replaces_an_edited_file_or_another_result_without_force() {
    let lab = lab_with_stones(4);
    for command in with_folders() {
        let line = command.line_with_folder(4);
        lab.write(&format!("{}/.DS_Store", command.name), "litter");
        lab.works(&line);
        let report = format!("{}/report.html", command.name);
        let written = lab.read(&report);

        lab.write(&report, "mine");
        lab.refuses(&line, &["report.html", "was changed", "--force"]);
        let kept = lab
            .files(command.name)
            .into_values()
            .any(|bytes| bytes == b"mine");
        assert!(kept, "{line}");
        lab.works(&format!("{line} --force"));
        assert_eq!(lab.read(&report), written);

        let other = format!("{EASY} --games 2 --out {}", command.name);
        let before = lab.files(command.name);
        lab.refuses(&other, &["other settings"]);
        assert_eq!(lab.files(command.name), before);
    }
}

#[test]
#[ignore = "slow"]
fn no_command_replaces_its_own_input() {
    let lab = lab_with_stones(4);
    lab.ok("advice played --max-stones 12 --out tips");
    lab.ok("review played --max-stones 8");
    lab.works("tune --player easy --against easy --tolerance 0.2 --out tuned");
    let folders = ["played", "played/review", "tips", "tuned"];
    let before = folders.map(|folder| lab.files(folder));
    let mut lines = vec![
        "hint tips/puzzles.csv --player easy --out tips".to_owned(),
        "snapshot tuned --config tuned/players.toml --out tuned/players.toml".into(),
        "run --openings played/review/moves.csv --games 2 --out played".into(),
        "run played --seed 2 --out played".into(),
        "diff played played --out played".into(),
    ];
    for name in ["replay", "review", "advice", "openings", "fit --who random"] {
        lines.push(format!("{name} played/games.csv --out played"));
        lines.push(format!("{name} played --out ./played/"));
    }
    for command in with_folders().filter(|it| it.name != "merge") {
        lines.push(format!(
            "{} --config tuned/players.toml --out tuned",
            command.line(4)
        ));
    }
    for line in lines {
        for force in ["", " --force"] {
            let error = lab.exits(2, &format!("{line}{force}")).err;
            assert_has(&error, &["is an input of this command"]);
            assert!(!error.contains("--force"), "{error}");
        }
    }
    assert_eq!(folders.map(|folder| lab.files(folder)), before);
}

#[test]
#[ignore = "slow"]
fn a_file_that_a_player_loads_is_an_input() {
    let lab = Lab::new();
    lab.works("tune --player easy --against easy --tolerance 0.2 --out tuned");
    let code = "require('./tuned/players.json');\nmodule.exports = (request) => request.legal[0];";
    lab.write("ai.cjs", code);
    let input = ["is an input of this command"];
    lab.refuses(
        "run --south js:ai.cjs --games 2 --out tuned --force",
        &input,
    );
    lab.refuses("snapshot js:ai.cjs --out ai.cjs --force", &input);
    assert_eq!(lab.read("ai.cjs"), code);
}

#[test]
#[ignore = "slow"]
fn resuming_keeps_every_setting_that_is_not_given_again() {
    let lab = lab_with_stones(3);
    for command in with_folders() {
        if lab
            .ok(&format!("{} --help", command.name))
            .out
            .contains("--resume")
        {
            lab.works(&command.line_with_folder(3));
            let before = lab.files(command.name);
            lab.works(&format!("{0} --resume --out {0}", command.name));
            assert_eq!(lab.files(command.name), before, "{}", command.name);
        }
    }

    lab.write(
        "claim.toml",
        "[expect]\n'outcomes.south_score' = [0.1, 0.9]\n",
    );
    let forms = "--config claim.toml --events parquet --lang de --csv-dialect excel-de";
    lab.ok(&format!("{EASY} --games 400 {forms} --out whole"));
    lab.ok(&format!("{EASY} --games 200 {forms} --out e"));
    let notice = lab.ok(&format!("{EASY} --games 400 --resume --out e")).err;
    assert_has(&notice, &["keeping the stored", "events", "lang"]);
    lab.assert_same("e", "whole");

    lab.ok("ladder random easy --games 10 --keep-games --out l");
    lab.ok("ladder random easy --games 20 --resume --out l");
    assert_eq!(rows(&lab.path("l/games.csv")).len(), 20);
}

/// Leaves the only default folder as a kill would.
fn interrupt_default_folder(lab: &Lab) {
    let folder = default_folders(lab).remove(0);
    fs::remove_file(lab.path(&format!("{folder}/summary.json"))).unwrap();
    let games = lab.read(&format!("{folder}/games.csv"));
    lab.write(&format!("{folder}/games.csv"), &games[..games.len() / 2]);
}

fn default_folders(lab: &Lab) -> Vec<String> {
    let entries = fs::read_dir(lab.path("reports/runs")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name());
    names
        .map(|name| format!("reports/runs/{}", name.display()))
        .collect()
}

#[test]
fn unfinished_work_goes_on_in_its_default_folder_in_its_own_form_or_a_new_one() {
    for (new_form, form) in [
        ("", "--events parquet"),
        ("--events jsonl", "--events jsonl"),
    ] {
        let lab = Lab::new();
        lab.ok(&format!("{EASY} --games 200 --events parquet --lang de"));
        interrupt_default_folder(&lab);
        lab.ok(&format!("{EASY} --games 400 --resume {new_form}"));
        lab.ok(&format!("{EASY} --games 400 {form} --lang de --out whole"));
        let [folder] = &default_folders(&lab)[..] else {
            panic!("{:?}", default_folders(&lab));
        };
        lab.assert_same(folder, "whole");
    }
}

#[test]
fn a_repeat_drops_no_file_unless_it_is_told_to() {
    let lab = Lab::new();
    let run = format!("{EASY} --games 20 --out e");
    lab.ok(&format!("{run} --events parquet"));
    lab.refuses(&run, &["events.parquet would be lost", "--events=parquet"]);
    lab.ok(&format!("{run} --events jsonl"));
    assert!(!lab.path("e/events.parquet").exists());

    let ladder = "ladder random easy --games 10 --out l";
    lab.ok(&format!("{ladder} --keep-games"));
    lab.refuses(ladder, &["games.csv would be lost"]);
}

#[test]
fn what_was_added_to_a_stored_config_or_to_its_games_is_kept() {
    let lab = Lab::new();
    let run = format!("{EASY} --games 20 --out e");
    lab.ok(&run);
    let additions = "# For the article.\n[expect]\n'outcomes.south_score' = [0, 1]\n";
    lab.write("e/config.toml", lab.read("e/config.toml") + additions);
    lab.refuses(&run, &["config.toml was changed"]);
    lab.ok("run --games 40 --resume --out e");
    assert_has(
        &lab.read("e/config.toml"),
        &["# For the article.", "south_score"],
    );

    lab.write(
        "e/games.csv",
        lab.read("e/games.csv").replacen("moves", "moves,remark", 1),
    );
    lab.refuses("merge e", &["games.csv was changed"]);
    lab.refuses(
        "run --games 60 --resume --out e",
        &["games.csv was changed"],
    );
}

#[test]
fn an_edit_shows_in_a_folder_that_has_no_checksums() {
    let lab = Lab::new();
    let run = format!("{EASY} --games 20 --out e");
    lab.ok(&run);
    fs::remove_file(lab.path("e/.checksums")).unwrap();
    let edited = File::options().append(true).open(lab.path("e/summary.md"));
    let later = SystemTime::now() + Duration::from_secs(60);
    edited.unwrap().set_modified(later).unwrap();
    lab.refuses(&run, &["summary.md was changed"]);
}

#[test]
fn a_review_is_kept_and_says_which_games_it_covers() {
    let lab = Lab::new();
    lab.ok(&format!("{EASY} --games 20 --out a"));
    lab.ok("review a --max-stones 10 --ask easy");
    lab.refuses("review a --max-stones 8", &["other settings", "--force"]);
    lab.ok("run --games 30 --resume --out a");
    assert_has(&lab.read("a/review/summary.md"), &["covers games 1 to 20"]);
    let review = lab.json(0, "review ./a --max-stones 10 --ask easy");
    assert_eq!(review["last_game"], 30);
}

#[test]
fn a_snapshot_replaces_only_a_take_of_the_same_positions() {
    let lab = Lab::new();
    let snapshot = "snapshot greedy --out base.csv";
    lab.ok(snapshot);
    let first = lab.read("base.csv");
    lab.refuses(
        &format!("{snapshot} --stones 3"),
        &["other rules", "--force"],
    );
    lab.write("base.csv", first.replacen('\n', ",remark\n", 1));
    lab.refuses(snapshot, &["columns of your own"]);
    lab.ok(&format!("{snapshot} --force"));
    assert_eq!(lab.read("base.csv"), first);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let lab = Lab::new();
    std::os::unix::fs::symlink("real.csv", lab.path("link.csv")).unwrap();
    for player in ["greedy", "random"] {
        lab.ok(&format!("snapshot {player} --out link.csv"));
        lab.ok(&format!("diff real.csv {player}"));
        assert!(lab.path("link.csv").is_symlink());
    }
}

#[test]
fn an_input_is_known_by_any_path_to_it() {
    let lab = Lab::new();
    lab.ok("run --south easy --north easy --games 4 --out r");
    let before = lab.files("r");
    for out in ["missing/../r", "r/new/.."] {
        let line = format!("review r/games.csv --max-stones 4 --force --out {out}");
        lab.refuses(&line, &["is an input"]);
    }
    let line = "run --south 'cmd:no-such-program x.py --data=r/games.csv' --force --out r";
    lab.write("x.py", "");
    lab.refuses(line, &["games.csv is an input"]);
    lab.refuses("play --log r/games.csv", &["part of a stored result"]);
    assert!(lab.files("r") == before);
}

#[test]
fn stored_expectations_are_not_dropped_by_forgetting_their_config() {
    let lab = Lab::new();
    let line = "run --south easy --north easy --games 4 --out r";
    lab.write("wrong.toml", "[expect]\ngames = [5, 6]");
    lab.exits(1, &format!("{line} --config wrong.toml"));
    lab.refuses(line, &["has expectations", "add --config r "]);
    lab.exits(1, &format!("{line} --config r"));
    lab.ok(&format!("{line} --force"));
}

#[test]
fn resuming_nothing_says_so() {
    let lab = Lab::new();
    for out in ["", "--out new"] {
        let line = format!("run --south easy --north easy --games 2 --resume {out}");
        assert_has(&lab.ok(&line).err, &["nothing to resume"]);
    }
}

#[test]
fn playing_lost_games_again_says_so() {
    let lab = Lab::new();
    lab.ok("run --south easy --north easy --games 2 --out r");
    std::fs::remove_file(lab.path("r/games.csv")).unwrap();
    let notices = lab.ok("run --games 4 --resume --out r").err;
    assert_has(
        &notices,
        &["no games.csv, so all its games are played again"],
    );
}
