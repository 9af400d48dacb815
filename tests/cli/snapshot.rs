//! `snapshot`, and `diff` against one.

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number, rows};

#[test]
fn a_snapshot_is_small_and_flags_any_other_moves() {
    let lab = Lab::new();
    lab.ok("snapshot easy --out ai/easy.csv --threads 1");
    lab.ok("snapshot easy --out again.csv --threads 3");
    assert_eq!(lab.read("ai/easy.csv"), lab.read("again.csv"));
    let stored = rows(&lab.path("again.csv"));
    assert!(stored.len() >= 3000);

    assert_eq!(
        lab.json(0, "diff ai/easy.csv easy")["positions"],
        stored.len()
    );
    lab.ok("diff easy ai/easy.csv");
    let diff = lab.json(1, "diff ai/easy.csv easy:noise=2.4 --out changed");
    let example = &diff["examples"][0];
    let row = &stored[number(&example["line"]) as usize - 2];
    assert_eq!(example["position"], row["position"]);
    assert_eq!(example["a"].to_string(), row["pit"]);
    lab.exits(1, "diff --config changed --out repeated");
    lab.assert_same("changed", "repeated");

    let retaken = lab.json(0, "snapshot easy:noise=2.4 --out again.csv");
    assert_eq!(retaken["changed_moves"], diff["disagreements"]);
}

#[test]
fn a_snapshot_holds_its_rules() {
    let lab = Lab::new();
    lab.ok("snapshot easy --stones 6 --empty-capture --out six.csv");
    assert!(lab.read("six.csv").len() < 200_000);
    lab.ok("diff six.csv easy");
    lab.refuses("diff six.csv easy --stones 4", &["other rules"]);
    lab.ok("snapshot easy --stones 1 --out one.csv");
    lab.ok("diff one.csv easy");
}

#[test]
fn a_saved_snapshot_is_read_and_a_damaged_one_is_named() {
    let lab = Lab::new();
    lab.ok("snapshot easy");
    let text = lab.read("snapshot.csv");
    let with_semicolons = |line: &str| match line.rsplit_once('"') {
        Some((position, rest)) => format!("{}{}\r\n", &position[1..], rest.replace(',', ";")),
        None => line.replace(',', ";").to_uppercase() + "\r\n",
    };
    let in_excel: String = text.lines().map(with_semicolons).collect();
    lab.write(
        "excel.csv",
        format!("\u{feff}My baseline\r\n{in_excel};;;;\r\n"),
    );
    let saved = lab.json(0, "diff excel.csv easy");
    let clean = lab.json(0, "diff snapshot.csv easy");
    assert_eq!(
        saved["settings"]["fingerprints"],
        clean["settings"]["fingerprints"]
    );

    let lines: Vec<&str> = text.lines().collect();
    let start = "\"4,4,4,4,4,4,0/4,4,4,4,4,4,0/s\"";
    for (row, cause) in [
        ("<<<<<<< HEAD".to_owned(), "lacks some of the columns"),
        (format!("{start},1 2,3,4,0"), "2 draws for 6"),
        (format!("{start},1 2 3 4 5 6,7,4,0"), "pit"),
        (format!("{start},1 2 3 4 5 6,3,4,1"), "its rules"),
        (format!("{start},1 2 3 4 5 6,3,4,0,3 9"), "equal_pits"),
    ] {
        lab.write("bad.csv", format!("{}\n{}\n{row}\n", lines[0], lines[1]));
        lab.refuses("diff bad.csv easy", &["bad.csv:3", cause]);
    }
    lab.write("short.csv", lines[..20].join("\n"));
    lab.refuses("diff short.csv easy", &["only 19 of"]);
    let one_row = format!("{}\n", lines[1]).repeat(lines.len());
    lab.write("same.csv", format!("{}\n{one_row}", lines[0]));
    lab.refuses("diff same.csv easy", &["only 40 of"]);
    lab.refuses(
        "diff snapshot.csv easy --max-slowdown 2",
        &["holds no times"],
    );
    lab.refuses("diff missing.csv easy", &["cannot read missing.csv"]);
    lab.refuses("diff snapshot.csv excel.csv", &["both are files"]);

    lab.write("notes.txt", "mine");
    lab.refuses("diff notes.txt easy", &["no snapshot", "js:notes.txt"]);
    lab.refuses("snapshot easy --out notes.txt", &["--force"]);
    assert_eq!(lab.read("notes.txt"), "mine");
    lab.ok("snapshot easy --out notes.txt --force");
}

#[test]
#[ignore = "slow"]
fn no_snapshot_is_taken_of_a_player_that_does_not_repeat_itself() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "dice.mjs",
        "import { randomInt } from 'node:crypto';
        export default ({ legal }) => legal[randomInt(legal.length)];",
    );
    let error = lab.exits(4, "snapshot js:dice.mjs").err;
    assert_has(&error, &["does not repeat itself", "compare"]);
    assert!(!lab.path("snapshot.csv").exists());
    assert!(!lab.path("snapshot.csv.unfinished.jsonl").exists());
}
