//! The gate against faults that are planted in `tests/players/planted.mjs`. The manual has the
//! table that this makes.

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, in_repository, number};

const FAULTS: [(&str, &str); 15] = [
    ("first-reply", "North's first reply is pit 1"),
    ("first-move", "The first move is pit 1"),
    ("shallow-as-north", "Depth 2 as North"),
    ("greedy-endgame", "Depth 1 from 14 stones down"),
    (
        "overlooks-big-pits",
        "The search overlooks pits of 8 or more",
    ),
    ("lap-sows-other-store", "A lap sows the other store"),
    ("extra-turn-sign", "An extra turn has the wrong sign"),
    ("no-sweep", "No final sweep"),
    ("no-captures", "The search is blind to captures"),
    ("wrong-facing-pit", "It captures from the wrong pit"),
    ("empty-capture", "It captures from an empty pit"),
    ("one-ply-less", "One ply less"),
    ("weight-lost-its-point", "A pit weight of 7 for 0.7"),
    ("noise-of-easy", "Easy's noise"),
    (TOO_SLOW, "No pruning"),
];
const TOO_SLOW: &str = "no-pruning";
const REWRITES: [(&str, &str); 3] = [
    ("other-move-order", "Harmless: another move order"),
    ("inlined-weights", "Harmless: the evaluation regrouped"),
    ("remembers-scores", "Harmless: a cache of scores"),
];

/// Any larger loss must fail.
const GROSS_LOSS_ELO: f64 = 40.0;
/// Of each measurement of a loss, which has streams of its own.
const MEASURED_GAMES: u32 = 2000;

fn elo(score: f64) -> f64 {
    400.0 * libm::log10(score / (1.0 - score))
}

/// The exit code and the summary.
fn outcome(lab: &Lab, line: &str) -> (i32, Value) {
    let mut command = lab.command(&format!("{line} --config ai.toml --json"));
    let output = command.output().unwrap();
    let summary = serde_json::from_slice(&output.stdout);
    let summary = summary.unwrap_or_else(|_| panic!("{line}: {output:?}"));
    (output.status.code().unwrap(), summary)
}

/// As South and as North against the noisy opponent.
fn elos_from_start(lab: &Lab, change: &str) -> [f64; 2] {
    let (_, sweep) = outcome(
        lab,
        &format!(
            "sweep --player ai --vary change={change} --against medium:noise=4 --seed 2 --games {}",
            2 * MEASURED_GAMES
        ),
    );
    ["south_score", "north_score"].map(|seat| elo(number(&sweep["cells"][0][seat])))
}

/// In the match, and in the worse seat from the start position.
fn losses(lab: &Lab, change: &str, sound_elos: [f64; 2]) -> [f64; 2] {
    let line = format!("ladder ai:change={change} ai --seed 2 --games {MEASURED_GAMES}");
    let in_match = number(&outcome(lab, &line).1["ratings"][1]["elo"]);
    let [south, north] = elos_from_start(lab, change);
    [in_match, (sound_elos[0] - south).max(sound_elos[1] - north)]
}

fn diff_cell((code, diff): &(i32, Value)) -> String {
    match code {
        0 => "same".into(),
        _ => format!("{:.1} %", 100.0 * number(&diff["disagreement_rate"])),
    }
}

fn compare_cells(result: &Value) -> String {
    let mut verdict = result["verdict"].as_str().unwrap().to_owned();
    if result["from_start"]["verdict"] == "fail" {
        verdict += " from the start";
    }
    let from_start = result["from_start"]["games"].as_u64().unwrap_or(0);
    format!("{verdict} | {} + {from_start}", result["games"])
}

fn planted_lab() -> Option<Lab> {
    let lab = lab_with("node")?;
    lab.write("ai.toml", "[players.ai]\njs = 'planted.mjs'");
    Some(lab)
}

/// The manual's losses for a change, and the rest of its row.
fn in_the_manual(description: &str) -> ([f64; 2], String) {
    let manual = std::fs::read_to_string(in_repository("docs/statistics.md")).unwrap();
    let start = format!("| {description} | ");
    let row = manual.lines().find_map(|line| line.strip_prefix(&start));
    let cells: Vec<&str> = row.unwrap().splitn(3, " | ").collect();
    ([0, 1].map(|it| cells[it].parse().unwrap()), cells[2].into())
}

#[test]
#[ignore = "plays thousands of games in JavaScript"]
fn every_planted_fault_is_caught_and_every_rewrite_passes() {
    let Some(lab) = planted_lab() else { return };
    lab.ok("snapshot ai --config ai.toml");
    for (change, description) in FAULTS.into_iter().chain(REWRITES) {
        let changes_moves = change != TOO_SLOW && FAULTS.contains(&(change, description));
        let player = format!("ai:change={change}");
        let diff = outcome(&lab, &format!("diff ai {player}"));
        let snapshot = outcome(&lab, &format!("diff snapshot.csv {player}"));
        assert_eq!(
            [diff.0, snapshot.0],
            [i32::from(changes_moves); 2],
            "{change}"
        );

        let (code, result) = outcome(&lab, &format!("compare --baseline ai --candidate {player}"));
        assert!(
            changes_moves || code == 0 && result["identical"] == true,
            "{change}"
        );
        let (lost, listed) = in_the_manual(description);
        let is_gross = lost.iter().any(|&loss| loss >= GROSS_LOSS_ELO);
        assert!(!is_gross || code == 1, "{change} loses {lost:?}");

        let cells = [
            diff_cell(&diff),
            diff_cell(&snapshot),
            compare_cells(&result),
        ];
        assert_eq!(cells.join(" | ") + " |", listed, "{change}");
    }
    // At depth 5, the pipe takes as long as the search.
    let timed =
        format!("diff ai:depth=7 ai:depth=7,change={TOO_SLOW} --games 4 --max-slowdown 1.5");
    assert_eq!(outcome(&lab, &timed).1["time_verdict"], "fail");
}

#[test]
#[ignore = "takes minutes"]
fn each_fault_loses_what_the_manual_says() {
    let Some(lab) = planted_lab() else { return };
    let sound_elos = elos_from_start(&lab, "none");
    for (change, description) in FAULTS.into_iter().filter(|it| it.0 != TOO_SLOW) {
        let lost = losses(&lab, change, sound_elos).map(f64::round);
        assert_eq!(lost, in_the_manual(description).0, "{change}");
    }
}

/// Those of `tests/players/deepening.mjs`, which only a deep search or a slow device shows.
#[test]
#[ignore = "plays thousands of games in JavaScript"]
fn every_planted_fault_of_a_deep_search_is_caught() {
    let Some(lab) = lab_with("node") else { return };
    let ai = |depth: u8, change: &str| format!("js:deepening.mjs:depth={depth},change={change}");
    for (depth, change, positions, code) in [
        (9, "wrong-bound-flag", 300, 0),
        (10, "wrong-bound-flag", 1000, 1),
        (10, "table", 300, 0),
    ] {
        lab.ok(&format!(
            "snapshot hard:depth={depth} --positions {positions} --force"
        ));
        let line = format!("diff snapshot.csv {} --freeze-clock", ai(depth, change));
        lab.exits(code, &line);
    }
    let [sound, partial] = ["none", "partial-scores"].map(|it| ai(7, it) + ",budgetMs=5");
    let line = format!("compare --baseline {sound} --candidate {partial} --freeze-clock");
    let result = lab.json(1, &line);
    assert_eq!(result["match_verdict"], "pass");
    assert_eq!(result["time_outs"]["verdict"], "fail");
}
