//! Rules travel with what was made under them.

use crate::every_command::{COMMANDS, lab_with_stones};
use crate::lab::{Lab, assert_has};

const RULES: &str = "Rules: 3 stones a pit";

#[test]
#[ignore = "slow"]
fn every_headline_names_a_rule_that_is_not_the_standard() {
    let lab = lab_with_stones(3);
    for command in &COMMANDS {
        if !command.has_folder {
            assert_has(&lab.works(&command.line(3)).out, &[RULES]);
            continue;
        }
        assert_has(&lab.works(&command.line_with_folder(3)).out, &[RULES]);
        let files = lab.files(command.name);
        let page = String::from_utf8_lossy(&files["report.html"]);
        let headline = page.split("class=\"answer\"").nth(1).unwrap();
        assert_has(headline.split("</p>").next().unwrap(), &[RULES]);
        if let Some(markdown) = files.get("summary.md") {
            assert_has(
                String::from_utf8_lossy(markdown).lines().nth(2).unwrap(),
                &[RULES],
            );
        }
    }
    assert_has(
        &lab.ok("hint --player easy --empty-capture").out,
        &["Rules: empty capture."],
    );
    assert!(!lab.ok("hint --player easy").out.contains("Rules"));
}

#[test]
#[ignore = "slow"]
fn players_snapshots_and_logs_keep_their_rules() {
    let lab = Lab::new();
    let rules = "--stones 3 --empty-capture";
    let tunings = [
        "--player easy --against easy --tolerance 0.2",
        "--levels 3 --from random --to easy --games 20",
        "--maximise --player easy --vary noise=0:3 --games 1000",
    ];
    let mut readers = Vec::new();
    for (folder, tuning) in tunings.iter().enumerate() {
        lab.works(&format!("tune {tuning} {rules} --out {folder}"));
        assert_has(
            &lab.read(&format!("{folder}/players.json")),
            &["\"stones\": 3"],
        );
        readers.push(format!(
            "ladder random easy --games 2 --config {folder}/players.toml"
        ));
    }
    lab.ok(&format!("snapshot greedy {rules}"));
    readers.push("diff snapshot.csv greedy".into());
    lab.ok(&format!(
        "run --south easy --north easy --games 5 {rules} --out r"
    ));
    lab.ok("merge r --events jsonl --out j");
    for log in ["r/games.csv", "r/events.csv", "j/events.jsonl"] {
        readers.push(format!("review {log} --max-stones 6"));
        lab.refuses(&format!("review {log} --stones 4"), &["--stones 3"]);
    }
    for reader in readers {
        assert_has(
            &lab.works(&reader).out,
            &["Rules: 3 stones a pit, empty capture."],
        );
    }
}

#[test]
fn a_german_run_has_a_german_page() {
    let lab = Lab::new();
    lab.ok("run strategy-page --lang de --out r");
    let page = lab.read("r/report.html");
    assert_has(&page, &["lang=\"de\"", "Von 120 Partien"]);
    let shown = page
        .split("</style>")
        .nth(1)
        .unwrap()
        .split("Einstellungen")
        .next()
        .unwrap();
    for english in [
        "Games", " games", "Game ", "Move ", "Moves", "South", "Captures", "erratum",
    ] {
        assert!(!shown.contains(english), "{english}");
    }
}
