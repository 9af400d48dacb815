//! What the first release wrote and accepted. `tests/data/format-1` holds its output, which is
//! never made again: every later version must open it, repeat it and at most add to it.

use std::collections::BTreeSet;
use std::io::Read;

use serde::Deserialize;
use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, in_repository, rows};

const DATA: &str = "tests/data/format-1";

/// A row of `folders.csv`: a stored folder, and the command that made it.
#[derive(Deserialize)]
struct Pinned {
    folder: String,
    command: String,
    exit_code: i32,
    default_folder: String,
}

impl Pinned {
    fn all() -> Vec<Self> {
        let mut table = csv::Reader::from_path(in_repository(DATA).join("folders.csv")).unwrap();
        table.deserialize().map(Result::unwrap).collect()
    }

    fn named(folder: &str) -> Self {
        Self::all()
            .into_iter()
            .find(|pinned| pinned.folder == folder)
            .unwrap()
    }

    /// Those that are finished and need no interpreter.
    fn plain() -> Vec<Self> {
        let mut all = Self::all();
        all.retain(|pinned| pinned.folder != "external");
        all.retain(|pinned| !pinned.folder.starts_with("interrupted"));
        assert!(all.len() >= 12);
        all
    }

    fn command_name(&self) -> &str {
        self.command.split(' ').next().unwrap()
    }
}

fn with_stored_folders(lab: Lab) -> Lab {
    for entry in std::fs::read_dir(in_repository(DATA)).unwrap() {
        let entry = entry.unwrap();
        if entry.path().is_dir() {
            let name = entry.file_name().into_string().unwrap();
            lab.copy(&format!("{DATA}/{name}"), &name);
        }
    }
    lab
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

/// Later versions may add keys, and nothing else.
fn is_within(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, value)| is_within(value, &new[key])),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
        }
        (Value::Number(old), Value::Number(new)) => {
            (old.as_f64().unwrap() - new.as_f64().unwrap()).abs() < 1e-9
        }
        _ => old == new,
    }
}

/// A file's content as JSON, so that one rule says what may change. Reports for people are `None`.
fn content(name: &str, bytes: &[u8]) -> Option<Value> {
    let text = std::str::from_utf8(bytes).unwrap();
    match name.rsplit('.').next().unwrap() {
        "json" => Some(serde_json::from_str(text).unwrap()),
        "toml" => Some(toml::from_str(text).unwrap()),
        "jsonl" => Some(
            text.lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap())
                .collect(),
        ),
        "csv" if name == "summary.csv" => {
            let figures = table(text).into_iter();
            Some(
                figures
                    .map(|row| (row["figure"].to_string(), row))
                    .collect(),
            )
        }
        "csv" => Some(table(text).into()),
        _ => None,
    }
}

/// Each row as an object, with its numbers as numbers.
fn table(text: &str) -> Vec<Value> {
    let is_german = text.starts_with('\u{feff}');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(if is_german { b';' } else { b',' })
        .from_reader(text.as_bytes());
    let columns = reader.headers().unwrap().clone();
    let cell = |text: &str| match text.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Value::from(number),
        _ => Value::from(text),
    };
    let row = |record: csv::StringRecord| columns.iter().zip(record.iter().map(cell)).collect();
    reader.records().map(Result::unwrap).map(row).collect()
}

#[track_caller]
fn assert_keeps(lab: &Lab, stored: &str, new: &str) {
    let old_files = lab.files(in_repository(DATA).join(stored).to_str().unwrap());
    let new_files = lab.files(new);
    for (name, old_bytes) in &old_files {
        let new_bytes = new_files
            .get(name)
            .unwrap_or_else(|| panic!("{new} lacks {name}"));
        let contents = (content(name, old_bytes), content(name, new_bytes));
        if let (Some(mut old), Some(mut new)) = contents {
            if name == "tallies.jsonl" {
                // The release's tunings did not measure these.
                let is_of_habits = |stage: &Value| stage["subject"].to_string().contains("habits");
                new.as_array_mut().unwrap().retain(|it| !is_of_habits(it));
            }
            correct(stored, &mut old, &new);
            assert!(
                is_within(&old, &new),
                "{stored}/{name} changed:\n{old}\n{new}"
            );
        }
    }
}

/// The command, its stored config and a second run over the stored folder all give that folder.
fn assert_repeats(lab: &Lab, pinned: &Pinned) {
    let Pinned {
        folder,
        command,
        exit_code,
        default_folder,
    } = pinned;
    lab.exits(*exit_code, command);
    assert_keeps(lab, folder, default_folder);

    let name = pinned.command_name();
    lab.exits(
        *exit_code,
        &format!("{name} --config {folder} --out again/{folder}"),
    );
    assert_keeps(lab, folder, &format!("again/{folder}"));

    lab.exits(*exit_code, &format!("{command} --out {folder}"));
    lab.assert_same(folder, default_folder);
}

#[test]
fn every_command_gives_its_stored_result_under_its_stored_name() {
    let lab = with_stored_folders(Lab::new());
    for pinned in Pinned::plain() {
        assert_repeats(&lab, &pinned);
    }
}

#[test]
fn an_external_players_folder_repeats_extends_and_opens_without_its_program() {
    let Some(lab) = lab_with("node") else { return };
    let lab = with_stored_folders(lab);
    assert_repeats(&lab, &Pinned::named("external"));

    lab.copy(&format!("{DATA}/external"), "longer");
    lab.ok("run inputs/external.toml --games 7 --out longer --resume");
    lab.ok("run inputs/external.toml --games 7 --out at-once");
    lab.assert_same("longer", "at-once");

    lab.copy(&format!("{DATA}/external"), "alone");
    std::fs::remove_file(lab.path("inputs/pick.cjs")).unwrap();
    lab.ok("replay alone --game 4");
    lab.ok("merge alone");
    assert_keeps(&lab, "external", "alone");
}

#[test]
fn stored_games_and_tallies_are_rebuilt_replayed_and_reviewed() {
    let lab = with_stored_folders(Lab::new());
    for folder in ["run", "compare", "sequential", "sweep"] {
        lab.ok(&format!("merge {folder} --out rebuilt/{folder}"));
        assert_keeps(&lab, folder, &format!("rebuilt/{folder}"));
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
    let lab = with_stored_folders(Lab::new());
    lab.copy(&format!("{DATA}/review-run"), "run/review");
    let game = &rows(&lab.path("run/review/moves.csv"))[0]["game"];
    assert_has(
        &lab.ok(&format!("replay run --game {game}")).out,
        &["margin"],
    );
}

#[test]
fn stored_shards_merge_with_each_other_and_with_new_ones() {
    let lab = with_stored_folders(Lab::new());
    for kind in ["run", "sweep"] {
        let second = Pinned::named(&format!("{kind}-shard-2")).command;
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
    let lab = with_stored_folders(Lab::new());
    for command in ["run", "sweep", "ladder"] {
        let line = format!("{command} --config {command} --games 30");
        lab.ok(&format!("{line} --out at-once/{command}"));
        lab.ok(&format!("{line} --out {command} --resume"));
        lab.assert_same(command, &format!("at-once/{command}"));
    }
}

#[test]
fn a_stored_match_gets_its_games_from_the_start_only_by_playing() {
    let lab = with_stored_folders(Lab::new());
    let rebuilt = lab.ok("merge compare --out rebuilt");
    assert_has(&rebuilt.err, &["no games from the start", "--resume"]);
    assert_has(&rebuilt.out, &["first moves are unchecked"]);

    lab.exits(3, "compare compare/config.toml --out at-once");
    lab.exits(3, "compare compare/config.toml --out compare --resume");
    lab.assert_same("compare", "at-once");
}

#[test]
fn a_users_file_is_safe_under_a_name_that_only_later_versions_write() {
    let lab = with_stored_folders(Lab::new());
    lab.write("ladder/summary.md", "my notes");
    lab.refuses("ladder --config ladder --out ladder", &["summary.md"]);
    assert_eq!(lab.read("ladder/summary.md"), "my notes");
}

#[test]
fn an_interrupted_gzip_run_resumes_behind_its_stored_bytes() {
    let lab = with_stored_folders(Lab::new());
    let Pinned {
        folder,
        command,
        default_folder,
        ..
    } = Pinned::named("interrupted-gzip");
    let before = lab.files(&folder);
    lab.ok(&command);
    let notices = lab.ok(&format!("{command} --out {folder} --resume")).err;
    assert_has(&notices, &["continuing", "warning:", "cannot tell whether"]);

    let mut resumed = lab.files(&folder);
    let mut at_once = lab.files(&default_folder);
    assert!(resumed["events.csv.gz"].starts_with(&before["events.csv.gz"]));
    // Another version of the compressor may choose other bytes for the same text.
    for files in [&mut resumed, &mut at_once] {
        let log = files.get_mut("events.csv.gz").unwrap();
        let mut text = Vec::new();
        flate2::read::MultiGzDecoder::new(&log[..])
            .read_to_end(&mut text)
            .unwrap();
        *log = text;
    }
    assert!(resumed == at_once);
}

#[test]
fn an_interrupted_sweep_resumes() {
    let lab = with_stored_folders(Lab::new());
    let Pinned {
        folder,
        command,
        default_folder,
        ..
    } = Pinned::named("interrupted-sweep");
    lab.ok(&command);
    assert_has(
        &lab.ok(&format!("{command} --out {folder} --resume")).err,
        &["continuing"],
    );
    lab.assert_same(&folder, &default_folder);
}

#[test]
fn every_flag_is_still_there() {
    let lab = Lab::new();
    let flags = rows(&in_repository(DATA).join("flags.csv"));
    assert_eq!(flags.len(), 210);
    for of_command in flags.chunk_by(|one, other| one["command"] == other["command"]) {
        let help = lab.ok(&format!("{} --help", of_command[0]["command"])).out;
        for flag in of_command {
            let operand = if flag["kind"] == "switch" { "[=" } else { " <" };
            assert_has(&help, &[&format!("{}{operand}", flag["flag"])]);
        }
    }
}

/// Each key as `path: type`, with `[]` for the entries of a list.
fn typed_keys(path: &str, value: &Value) -> BTreeSet<String> {
    let kind = match value {
        Value::Object(fields) => {
            let dot = if path.is_empty() { "" } else { "." };
            let below = |(key, value)| typed_keys(&format!("{path}{dot}{key}"), value);
            return fields.iter().flat_map(below).collect();
        }
        Value::Array(entries) => {
            let path = format!("{path}[]");
            return entries
                .iter()
                .flat_map(|entry| typed_keys(&path, entry))
                .collect();
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::String(_) => "text",
        Value::Number(_) => "number",
    };
    BTreeSet::from([format!("{path}: {kind}")])
}

/// The stored summaries pin the keys of the other commands.
#[test]
fn every_printed_json_key_is_still_there() {
    let lab = with_stored_folders(Lab::new());
    let pinned = std::fs::read(in_repository(DATA).join("json-keys.json")).unwrap();
    let pinned: serde_json::Map<String, Value> = serde_json::from_slice(&pinned).unwrap();
    assert_eq!(pinned.len(), 8);
    for (line, keys) in pinned {
        let printed = typed_keys("", &lab.json(0, &line));
        for key in keys.as_array().unwrap() {
            assert!(printed.contains(key.as_str().unwrap()), "{line} lost {key}");
        }
    }
}

#[test]
fn a_newer_format_is_refused() {
    let lab = with_stored_folders(Lab::new());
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
