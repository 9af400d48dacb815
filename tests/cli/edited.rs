//! An edited config is never put on games that were played with other settings.

use crate::lab::{Lab, assert_has};

const CONFIG: &str = "\
south = 'calm'
games = 10
stones = 2
openings = ['1', '2', '3', '4', '5', '6', '1 1', '1 2']
[players.calm]
depth = 1
";

/// What is replaced in the stored config, by what, and the words that name the edit.
const EDITS: [(&str, &str, &str); 9] = [
    (
        "depth = 1",
        "depth = 9",
        "players.calm.depth is 9, but the result was played with 1",
    ),
    (
        "seed = 1",
        "seed = 2",
        "seed is \"2\", but the result was played with \"1\"",
    ),
    ("games = 10", "games = 12", "games is 12"),
    ("\"1 2\"", "\"1 3\"", "entry 8 of openings is \"1 3\""),
    ("    \"1 2\",\n", "", "entry 8 of openings is missing"),
    (
        "stones = 2\n",
        "",
        "stones is missing, but the result was played with 2",
    ),
    (
        "seed = 1",
        "seed = 1\nclock = true",
        "clock is true, but the result was played without",
    ),
    (
        "depth = 1",
        "depth = 1\nbudget-ms = 5",
        "players.calm.budget-ms is 5",
    ),
    (
        "north = \"medium\"",
        "north = \"calm\"",
        "north is \"calm\"",
    ),
];

#[track_caller]
fn edit(lab: &Lab, folder: &str, from: &str, to: &str) {
    let path = format!("{folder}/config.toml");
    let config = lab.read(&path);
    assert_has(&config, &[from]);
    lab.write(&path, config.replacen(from, to, 1));
}

/// As the first release wrote its folders.
fn remove_identity(lab: &Lab, folder: &str) {
    for name in ["config.toml", "summary.json"] {
        let path = format!("{folder}/{name}");
        let text = lab.read(&path);
        let kept = text.lines().filter(|line| !line.contains("identity"));
        lab.write(&path, kept.collect::<Vec<_>>().join("\n") + "\n");
    }
}

fn assert_every_edit_is_named(lab: &Lab) {
    let unedited = lab.read("run/config.toml");
    for (from, to, words) in EDITS {
        edit(lab, "run", from, to);
        let before = lab.files("run");
        for line in [
            "run --config run --out run --resume --games 20",
            "run run --out run",
            "merge run",
            "replay run",
            "review run",
            "diff run run",
        ] {
            lab.refuses(line, &["run/config.toml was edited", words]);
        }
        assert!(lab.files("run") == before);
        lab.write("run/config.toml", &unedited);
    }
}

fn lab_with_a_run() -> Lab {
    let lab = Lab::new();
    lab.write("given.toml", CONFIG);
    lab.ok("run given.toml --out run");
    lab
}

#[test]
fn an_edit_of_a_finished_run_is_named() {
    let lab = lab_with_a_run();
    assert_every_edit_is_named(&lab);
    remove_identity(&lab, "run");
    assert_every_edit_is_named(&lab);
}

#[test]
#[cfg(unix)]
fn an_edit_of_an_unfinished_run_is_named() {
    let lab = Lab::new();
    lab.write("given.toml", CONFIG);
    let full_disk = "ulimit -f 4; exec \"$0\" run given.toml --out run";
    Lab::finish(
        4,
        lab.prepare("sh")
            .args(["-c", full_disk, crate::lab::BINARY]),
    );
    assert!(!lab.moves("run").is_empty());
    assert_every_edit_is_named(&lab);

    // Its files go on in the form that they began in.
    edit(&lab, "run", "\"standard\"", "\"excel-de\"");
    lab.refuses(
        "run run --out run --resume",
        &["csv-dialect is \"excel-de\""],
    );
}

#[test]
fn the_identity_shows_an_edit_when_the_summary_is_gone() {
    let lab = lab_with_a_run();
    std::fs::remove_file(lab.path("run/summary.json")).unwrap();
    edit(&lab, "run", "depth = 1", "depth = 9");
    for line in ["merge run", "run run --out run --resume"] {
        lab.refuses(line, &["was edited", "identity"]);
    }
}

#[test]
fn another_results_config_is_an_edit() {
    let lab = lab_with_a_run();
    lab.ok("run given.toml --seed 5 --out other");
    lab.write("run/config.toml", lab.read("other/config.toml"));
    lab.refuses("merge run", &["was edited", "seed is \"5\""]);
}

#[test]
fn an_edited_config_can_be_played_elsewhere_or_by_force() {
    let lab = lab_with_a_run();
    edit(&lab, "run", "depth = 1", "depth = 3");
    lab.ok("run run --out other");
    lab.ok("run run --out run --force");
    lab.assert_same("run", "other");
    lab.ok("merge run");
}

#[test]
fn another_spelling_or_presentation_is_no_edit() {
    let lab = lab_with_a_run();
    lab.ok("run given.toml --lang de --out german");
    edit(
        &lab,
        "run",
        "games = 10",
        "# Mine\nGames = 1e1\nthreads = 1\nclock = false",
    );
    edit(&lab, "run", "rng = \"chacha8\"", "rng = 'ChaCha8'");
    edit(&lab, "run", "lang = \"en\"", "lang = \"de\"");
    lab.ok("merge run");
    let config = lab.read("german/config.toml");
    lab.write("german/config.toml", format!("# Mine\n{config}"));
    lab.assert_same("run", "german");
}

#[test]
fn the_edits_of_other_studies_are_named() {
    let lab = Lab::new();
    lab.write("given.toml", "stones = 2\n[players.calm]\ndepth = 1");
    let studies = [
        (
            "compare --candidate calm --games 200",
            1,
            "depth = 1",
            "depth = 9",
            "calm.depth is 9",
        ),
        (
            "sweep --vary noise=1,2 --games 2",
            0,
            "noise=1,2",
            "noise=1,3",
            "vary is",
        ),
        (
            "ladder easy calm --games 2",
            0,
            "\"easy\"",
            "\"greedy\"",
            "ladder is",
        ),
    ];
    for (line, exit_code, from, to, words) in studies {
        let (command, _) = line.split_once(' ').unwrap();
        lab.exits(
            exit_code,
            &format!("{line} --config given.toml --out {command}"),
        );
        edit(&lab, command, from, to);
        let resume = format!("{command} --config {command} --out {command} --resume --games 400");
        lab.refuses(&resume, &["was edited", words]);
        lab.refuses(&format!("merge {command}"), &["was edited", words]);
    }
}
