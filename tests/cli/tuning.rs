//! `ladder`, `sweep` and `tune`.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_has, number, rows};

#[test]
fn a_ladder_of_two_agrees_with_compare() {
    let lab = Lab::new();
    let (ladder, compared) = (
        lab.json(0, "ladder easy greedy --games 600"),
        lab.command("compare --baseline easy --candidate greedy --games 600 --json")
            .output()
            .unwrap(),
    );
    let (rung, compared): (_, Value) = (
        &ladder["ratings"][1],
        serde_json::from_slice(&compared.stdout).unwrap(),
    );
    assert_eq!(ladder["ratings"][0]["elo"], 0.0);
    assert!((number(&rung["elo"]) - number(&compared["elo"])).abs() < 0.01);
    assert!((number(&rung["elo_ci95"][0]) - number(&compared["elo_ci95"][0])).abs() < 2.0);
    assert_eq!(
        ladder["cross_table"][1]["north_score"],
        compared["seats"]["north"]["score"]
    );
}

#[test]
fn a_ladder_labels_a_perfect_score() {
    let ladder = Lab::new().json(
        0,
        "ladder random medium:depth=8 --games 30 --opening-plies 0",
    );
    assert!(
        ladder["ratings"][1]["elo_is"] == "lower-bound"
            && number(&ladder["ratings"][1]["elo"]) > 200.0
    );
}

#[test]
fn every_cell_of_a_sweep_has_the_streams_of_a_run() {
    let lab = Lab::new();
    let notice = lab.ok("sweep --player easy --vary noise=1:2:0.5 --vary depth=1,3 --against greedy --games 200 --out grid").err;
    assert_has(&notice, &["6 cells of 200 games", "1,200 games"]);
    let (cells, run) = (
        rows(&lab.path("grid/sweep.csv")),
        lab.json(
            0,
            "run --south greedy --north easy:noise=1.5,depth=3 --games 100",
        ),
    );
    assert_eq!(
        (cells.len(), &cells[3]["noise"][..], &cells[3]["depth"][..]),
        (6, "1.5", "3")
    );
    assert!(
        (cells[3]["north_score"].parse::<f64>().unwrap() - number(&run["seats"]["north"]["score"]))
            .abs()
            < 1e-9
    );

    let (cell, run) = (
        &lab.json(0, "sweep --player easy --vary depth=3 --games 101")["cells"][0],
        lab.json(
            0,
            "run --south easy:depth=3 --north easy:depth=3 --games 101",
        ),
    );
    assert_eq!(
        [
            &cell["south_score"],
            &cell["capture_rate"],
            &cell["mean_length"]
        ],
        [
            &run["outcomes"]["south_score"],
            &run["captures"]["rate"],
            &run["length"]["mean"]
        ]
    );
}

#[test]
#[ignore = "slow"]
fn a_tuned_player_scores_its_target_on_other_games() {
    let lab = Lab::new();
    let tuned = lab.json(0, "tune --player easy --vary depth=1:4 --vary noise=0:10 --against easy --target 0.7 --tolerance 0.03 --width 1 --out tuned");
    assert!(number(&tuned["score_ci95"][0]) >= 0.67 && number(&tuned["score_ci95"][1]) <= 0.73);
    let run = lab.json(
        0,
        "run tuned/players.toml --south easy --north tuned --games 20000 --seed 77 --events none",
    );
    assert!((number(&run["seats"]["north"]["score"]) - 0.7).abs() < 0.03);
    lab.ok(&format!(
        "diff tuned {} --config tuned/players.toml --games 10",
        tuned["player"]
    ));
    assert_eq!(
        serde_json::from_str::<Value>(&lab.read("tuned/players.json")).unwrap()["players"][0]["params"]
            ["pit_weight"],
        0.7
    );
    let costs: Vec<f64> = tuned["costs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cost| number(&cost["median_positions"]))
        .collect();
    assert!(costs.len() == 4 && costs[1] < costs[2] && costs[2] < costs[3]);
}

#[test]
fn a_target_out_of_reach_names_the_range() {
    let tuned = Lab::new().json(
        1,
        "tune --player easy --against medium:depth=4 --target 0.9 --tolerance 0.05 --stones 3",
    );
    assert!(tuned["outcome"] == "out-of-reach" && number(&tuned["reachable"][1]) < 0.7);
}

#[test]
#[ignore = "slow"]
fn designed_levels_are_even_on_another_ladder() {
    let lab = Lab::new();
    let design = lab.json(
        0,
        "tune --levels 4 --from easy:noise=6 --to medium:depth=4 --width 1 --out levels",
    );
    assert_eq!(
        [&design["levels"][0], &design["levels"][3]],
        [&json!("easy:noise=6"), &json!("medium:depth=4")]
    );
    let ladder = lab.json(0, "ladder levels/players.toml --games 6000 --seed 5");
    for step in ladder["steps"].as_array().unwrap() {
        assert!(
            (number(&step["elo"]) / number(&design["mean_step"]) - 1.0).abs() < 0.15,
            "{step}"
        );
    }
}

#[test]
fn studies_that_may_mislead_say_so() {
    let lab = Lab::new();
    let sweep = "sweep --player easy --vary noise=0,1 --games 2";
    assert_has(
        &lab.ok(sweep).err,
        &["easy:noise=0,", "neither player has noise"],
    );
    assert!(
        !lab.ok(&format!("{sweep} --against easy"))
            .err
            .contains("neither")
    );
    let tune = "tune --player cmd:no-such-program --vary maxDepth=2:8";
    assert_has(&lab.exits(4, tune).err, &["fractions", "maxDepth=2:8:1"]);
}

#[test]
fn a_parameter_named_like_a_column_keeps_its_own() {
    let Some(lab) = crate::external::lab_with("node") else {
        return;
    };
    lab.ok("sweep --player js:chatty.js --vary games=7 --games 1 --out sweep");
    let row = &crate::lab::rows(&lab.path("sweep/sweep.csv"))[0];
    assert_eq!([&row["values_games"], &row["games"]], ["7", "1"]);
}

#[test]
#[ignore = "slow"]
fn the_opponents_wins_are_the_aim_and_a_draw_is_none() {
    let lab = Lab::new();
    let line = "tune --against easy:noise=6 --tolerance 0.04 --stones 3 --width 1";
    for seat in ["north", "both"] {
        let tuned = lab.json(0, &format!("{line} --opponent-wins 0.6 --seat {seat}"));
        let wins = number(&tuned["opponent_wins"]);
        assert!((wins - 0.6).abs() < 0.04);
        assert!(number(&tuned["score"]) < 1.0 - wins - 0.01);
        assert!(tuned["trials"][0]["score"].is_null());
        assert_eq!(tuned["habits"][1]["player"], "easy:noise=6");
    }
    lab.refuses("tune --target 0.5 --opponent-wins 0.5", &["only one"]);
    lab.refuses("tune --opponent-wins 60", &["--opponent-wins", "as 0.35"]);
}

#[test]
#[ignore = "slow"]
fn the_nearest_player_is_at_the_end_of_what_is_reachable() {
    let line = "tune --player easy --vary noise=0:2 --against easy --width 1 --target";
    for (target, end) in [("0.2", 0), ("0.9", 1)] {
        let tuned = Lab::new().json(1, &format!("{line} {target}"));
        let gap = number(&tuned["reachable"][end]) - number(&tuned["score"]);
        assert!(gap.abs() < 1e-9, "{tuned}");
    }
}

#[test]
#[ignore = "slow"]
fn the_cost_of_a_deep_search_does_not_hold_a_tuning_up() {
    let lab = Lab::new();
    let line = "tune --player hard:depth=30 --vary budget-ms=1 --against easy --tolerance 0.5";
    let tuned = lab.json(0, &format!("{line} --target 0.7 --stones 2 --width 1"));
    assert_eq!(tuned["costs"][0]["player"], "easy");
}

#[test]
fn only_a_stored_result_may_call_its_own_player_casual() {
    let lab = Lab::new();
    lab.write("own.toml", "players.casual = 'easy'");
    lab.refuses("run own.toml --south casual", &["\"casual\" is taken"]);

    // The first release had no such built-in player, and its configs no identity.
    lab.write("other.toml", "south = 'relaxed'\nplayers.relaxed = 'easy'");
    lab.ok("run other.toml --games 4 --events none --out new");
    for name in ["config.toml", "games.csv"] {
        let text = lab
            .read(&format!("new/{name}"))
            .replace("relaxed", "casual");
        let lines: Vec<&str> = text
            .lines()
            .filter(|it| !it.starts_with("identity"))
            .collect();
        lab.write(&format!("old/{name}"), lines.join("\n") + "\n");
    }
    lab.ok("run --resume --games 8 --out old");
    lab.ok("run --resume --games 8 --out new");
    assert_eq!(lab.moves("old"), lab.moves("new"));
}
