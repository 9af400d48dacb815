//! House rules in every command, in every file, and as a diagnosis.

use serde_json::{Value, json};

use crate::every_command::COMMANDS;
use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number, rows};

const ALL_AT_ONCE: &str =
    "--no-capture --skip-origin --stop-at-majority --ending mover --leftovers nobody";
const THEIR_NAME: &str = "no-capture+skip-origin+ending-mover+leftovers-nobody+stop-at-majority";

fn words(list: &Value) -> String {
    let words = list.as_array().unwrap().iter();
    Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
}

#[test]
#[ignore = "slow"]
fn every_command_plays_them_and_says_so() {
    let lab = Lab::new();
    let rules = format!("--stones 2 {ALL_AT_ONCE}");
    lab.ok(&format!(
        "run --south random --north easy --games 8 {rules} --out played"
    ));
    lab.write("positions.txt", "1 2 3\n");
    let gate = "stones = 2\nending = 'mover'\nleftovers = 'nobody'\n\
                [checks.same]\ncommand = 'diff'\nbaseline = 'easy'\ncandidate = 'easy'";
    lab.write("gate.toml", gate);
    for command in &COMMANDS {
        let line = command.line(2).replace("--stones 2", &rules);
        assert_has(&lab.works(&line).out, &["leftovers count for nobody"]);
    }
}

#[test]
fn they_travel_with_every_file() {
    let Some(lab) = lab_with("node") else { return };
    let rules = "--stones 2 --skip-origin --ending mover --leftovers finisher";
    let run = format!("run --south random --north easy --games 40 {rules}");
    let played = lab.json(0, &format!("{run} --out csv"));
    lab.ok(&format!("{run} --events jsonl --out jsonl"));
    lab.ok("review csv --out review");
    lab.ok("advice csv --out advice");
    lab.ok("hint review/moves.csv --out hints");
    for line in [
        "review csv/games.csv",
        "review csv/events.csv",
        "review jsonl/events.jsonl",
        "hint advice/puzzles.csv --stones 2",
        "hint hints/hints.csv --stones 2",
    ] {
        assert_eq!(lab.json(0, line)["rules"], played["rules"], "{line}");
    }
    lab.refuses(
        "review csv/games.csv --ending either-row",
        &["--ending mover"],
    );

    lab.ok(&format!("snapshot easy {rules} --out easy.csv"));
    assert_eq!(lab.json(0, "diff easy.csv easy")["rules"], played["rules"]);
    lab.refuses("diff easy.csv easy --leftovers owner", &["other rules"]);

    lab.ok(&format!("play {rules} --log log.csv"));
    lab.write(
        "log.csv",
        "south,north,moves,house_rules\na,b,1,skip-origin\n",
    );
    lab.ok("play --skip-origin --log log.csv");
    lab.refuses("play --log log.csv", &["other rules"]);
}

#[test]
#[ignore = "slow"]
fn an_exported_player_plays_them_move_for_move() {
    let Some(lab) = lab_with("node") else { return };
    let tune = "tune --against random --tolerance 0.5 --stones 6 --width 1 --force --out tuned";
    for flags in [
        format!("--player easy:depth=3,mobility=1 --vary noise=1,2 {ALL_AT_ONCE}"),
        "--player casual:threat=-0.5 --vary sharpness=1,2 --skip-origin --ending mover --leftovers finisher".into(),
    ] {
        lab.ok(&format!("{tune} {flags}"));
        lab.ok("diff tuned js:tuned/player.js --config tuned/players.toml --games 30");
    }
}

#[test]
fn a_request_has_them_and_an_empty_row_need_not_end_the_game() {
    let Some(lab) = lab_with("node") else { return };
    let module = "exports.chooseMove = ({ rules: r }) =>
        ({ pit: r.noCapture && r.skip_origin && r.stopAtMajority && r.ending + r.leftovers === 'movernobody' ? 2 : 1 });";
    lab.write("rules.cjs", module);
    let hint = "hint 1,1,0,0,0,0,22/0,0,0,0,0,0,24/s --player js:rules.cjs --samples 0";
    assert_eq!(lab.json(0, &format!("{hint} {ALL_AT_ONCE}"))["pit"], 2);
    lab.refuses(hint, &["the game is over"]);
    lab.refuses(
        "hint 1,1,0,0,0,0,20/1,0,0,0,0,0,25/s --stop-at-majority",
        &["has stopped"],
    );
    lab.refuses("run --empty-capture --no-capture", &["exclude each other"]);
    lab.refuses("run --leftovers noone", &["nobody"]);
}

#[test]
#[ignore = "slow"]
fn check_prints_the_flags_with_which_it_passes() {
    let Some(lab) = lab_with("node") else { return };
    for (params, given, expected) in [
        ("leftovers=nobody", "", "--leftovers nobody"),
        (
            "ending=mover,leftovers=finisher,emptyCapture=true",
            "",
            "--empty-capture --ending mover --leftovers finisher",
        ),
        (
            "noCapture=true,skipOrigin=true,sweepsAtMajority=true",
            "",
            "--no-capture --skip-origin --stop-at-majority",
        ),
        (
            "leftovers=finisher,stopsAtMajority=true",
            "",
            "--stop-at-majority --leftovers finisher",
        ),
        (
            "ending=mover,leftovers=nobody,sweepsAtMajority=true",
            "",
            "--stop-at-majority --ending mover --leftovers nobody",
        ),
        (
            "ending=mover,leftovers=finisher,sweepsAtMajority=true",
            "--ending mover --leftovers finisher",
            "--stop-at-majority",
        ),
        (
            "emptyCapture=true",
            "--no-capture --skip-origin --leftovers nobody",
            "--empty-capture --no-capture=false --skip-origin=false --leftovers owner",
        ),
    ] {
        let check = format!("check js:house.mjs:{params} {given}");
        let flags = words(&lab.json(1, &check)["agreeing_flags"]);
        assert_eq!(flags, expected);
        assert_eq!(
            lab.json(0, &format!("{check} {flags}"))["rules_checked"],
            true
        );
        lab.ok(&format!(
            "run --south js:house.mjs:{params} --games 10 {given} {flags}"
        ));
    }
}

#[test]
fn a_refused_log_names_the_flags_that_read_it() {
    let lab = Lab::new();
    for flags in [
        "--leftovers nobody",
        "--stop-at-majority",
        "--stones 6 --skip-origin --ending mover --leftovers finisher",
        ALL_AT_ONCE,
    ] {
        lab.ok(&format!(
            "run --south random --north random --games 60 {flags} --out run --force"
        ));
        let games = rows(&lab.path("run/games.csv"));
        let columns = ["south_score", "north_score", "moves"];
        let lines = games
            .iter()
            .map(|game| columns.map(|it| &*game[it]).join(","));
        lab.write(
            "log.csv",
            format!(
                "{}\n{}",
                columns.join(","),
                Vec::from_iter(lines).join("\n")
            ),
        );
        let lead_in = if flags == "--stop-at-majority" {
            "add"
        } else {
            "All 60 rows agree with"
        };
        let review = "review log.csv --max-stones 2";
        lab.refuses(review, &[&format!("{lead_in} {flags}")]);
        lab.ok(&format!("{review} {flags}"));
    }
}

#[test]
fn no_figure_takes_a_sweep_for_granted() {
    let lab = Lab::new();
    let run = "run --south random --north random --games 200";
    let standard = lab.json(0, run)["sweep"].clone();
    let nobody = lab.json(0, &format!("{run} --leftovers nobody"))["sweep"].clone();
    let finisher = lab.json(0, &format!("{run} --leftovers finisher"))["sweep"].clone();
    for key in ["south_ran_out", "north_ran_out", "both_ran_out"] {
        assert_eq!([&nobody[key], &finisher[key]], [&standard[key]; 2]);
    }
    assert_eq!([&nobody["stones"], &nobody["changed_leader"]], [0, 0]);
    assert_eq!(finisher["stones"], standard["stones"]);

    let stopped = lab.json(0, &format!("{run} --stop-at-majority"));
    assert_eq!(stopped["outcomes"], lab.json(0, run)["outcomes"]);
    let endings = [
        "south_ran_out",
        "north_ran_out",
        "both_ran_out",
        "stopped_at_majority",
    ];
    let games = endings.map(|key| number(&stopped["sweep"][key]));
    assert_eq!(games.iter().sum::<f64>(), 200.0);

    let advice = lab.json(0, "advice --stones 2 --games 40 --no-capture");
    let verdicts = advice["claims"].as_array().unwrap().iter();
    assert_eq!(
        verdicts.filter(|it| it["verdict"] == "no-meaning").count(),
        7
    );
}

#[test]
fn a_sweep_over_rules_plays_what_runs_do() {
    let lab = Lab::new();
    let axes = format!("--vary stones=1:2 --vary rules=standard,{THEIR_NAME}");
    let line = format!("sweep --player easy {axes} --games 100");
    let cells = lab.json(0, &format!("{line} --out whole"))["cells"].clone();
    assert_eq!(
        cells[3]["values"],
        json!({ "stones": 2, "rules": THEIR_NAME })
    );
    for (cell, flags) in [
        (&cells[0], "--stones 1".into()),
        (&cells[3], format!("--stones 2 {ALL_AT_ONCE}")),
    ] {
        let run = lab.json(
            0,
            &format!("run --south easy --north easy --games 100 {flags}"),
        );
        assert_eq!(cell["mean_length"], run["length"]["mean"]);
        assert_eq!(cell["draw_rate"], run["outcomes"]["draw_rate"]);
        assert_eq!(
            cell["perfect_margin"],
            lab.json(0, &format!("hint --value-only {flags}"))["value"]
        );
    }
    for shard in 1..=2 {
        lab.ok(&format!("{line} --shard {shard}/2 --out part{shard}"));
    }
    lab.ok("merge part1 part2 --out joined");
    lab.assert_same("whole", "joined");

    let by_key = lab.json(
        0,
        "sweep --vary ending=either-row,Mover --vary noise=1,2 --stones 1 --games 4",
    );
    assert_eq!(
        by_key["cells"][2]["values"],
        json!({ "ending": "mover", "noise": 1 })
    );
    lab.refuses(
        "sweep --vary no-capture=false,true --empty-capture",
        &["exclude each other"],
    );
    lab.refuses(
        "sweep --vary rules=standard,leftovers-nobody --vary leftovers=owner,finisher",
        &["sets leftovers, which is varied too"],
    );
}

#[test]
fn leftovers_that_count_for_nobody_may_stay_in_their_pits() {
    let Some(lab) = lab_with("node") else { return };
    let sweep = "if (over) {";
    let rules = lab.read("house-rules.mjs");
    assert_eq!(rules.matches(sweep).count(), 1);
    lab.write("house-rules.mjs", rules.replace(sweep, "if (false) {"));
    let printed = lab.exits(1, "check js:house.mjs").out;
    assert_has(
        &printed,
        &["add --leftovers nobody", "sweeps in a later step"],
    );
    let passed = lab.ok("check js:house.mjs --leftovers nobody").out;
    assert_has(&passed, &["Still unchecked: End of the game"]);
}
