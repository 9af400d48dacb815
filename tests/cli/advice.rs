//! The page's advice, and the puzzles.

use std::collections::HashMap;

use serde_json::Value;

use crate::lab::{Lab, assert_has, in_repository, number, rows};

fn claim<'a>(advice: &'a Value, name: &str) -> &'a Value {
    let mut claims = advice["claims"].as_array().unwrap().iter();
    claims.find(|claim| claim["claim"] == name).unwrap()
}

#[test]
fn a_claims_figures_are_those_of_each_pits_margin_in_its_positions() {
    let lab = Lab::new();
    lab.ok("run --south random --north easy --games 200 --opening-plies 6 --out run");
    let advice = lab.json(0, "advice run --max-stones 18 --out advice");

    // The same by another way: the review's positions, and a hint for each.
    lab.ok("review run --max-stones 18 --out review");
    let moves = rows(&lab.path("review/moves.csv"));
    let positions: Vec<&str> = moves.iter().map(|row| row["position"].as_str()).collect();
    lab.write("positions.txt", positions.join("\n"));
    let hints = lab.json(0, "hint positions.txt --player perfect");
    let mut gains = Vec::new();
    let mut lone_stone_is_optimal = 0;
    for hint in hints["hints"].as_array().unwrap() {
        let parts: Vec<&str> = hint["position"].as_str().unwrap().split('/').collect();
        let own_row = parts[usize::from(parts[2] == "n")];
        let scores = hint["scores"].as_array().unwrap();
        let others: Vec<f64> = scores[..5].iter().filter_map(Value::as_f64).collect();
        if own_row.split(',').nth(5) == Some("1") && !others.is_empty() {
            gains.push(number(&scores[5]) - others.iter().sum::<f64>() / others.len() as f64);
            lone_stone_is_optimal += usize::from(number(&scores[5]) == number(&hint["value"]));
        }
    }
    let found = claim(&advice, "lone-stone");
    let cases = gains.len() as f64;
    assert_eq!(number(&found["cases"]), cases);
    assert!((number(&found["gain"]) - gains.iter().sum::<f64>() / cases).abs() < 1e-9);
    let optimal_rate = lone_stone_is_optimal as f64 / cases;
    assert!((number(&found["optimal_rate"]) - optimal_rate).abs() < 1e-9);
    assert_eq!(found["verdict"], "not-judged");
    assert_eq!(claim(&advice, "extra-turn")["verdict"], "holds");
}

#[test]
fn repeats_count_in_the_figures_of_a_claim_about_games() {
    let lab = Lab::new();
    lab.ok("run --south easy --north easy --stones 3 --games 2000 --out run");
    let mut captured: HashMap<String, i32> = HashMap::new();
    for event in rows(&lab.path("run/events.csv")) {
        let sign = if event["seat"] == "south" { 1 } else { -1 };
        *captured.entry(event["game"].clone()).or_default() +=
            sign * event["captured"].parse::<i32>().unwrap();
    }
    let mut captor_won = Vec::new();
    for game in rows(&lab.path("run/games.csv")) {
        let [south, north] =
            ["south_score", "north_score"].map(|it| game[it].parse::<i32>().unwrap());
        let agreement = (south - north) * captured[&game["game"]];
        if (south - north).abs() <= 4 && agreement != 0 {
            captor_won.push(f64::from(agreement > 0));
        }
    }
    // A file does not say that its games were drawn, so there the repeats count.
    let advice = lab.json(0, "advice run/games.csv --max-stones 6");
    let found = claim(&advice, "captures-decide");
    assert!(
        number(&advice["repeated_games"]) > 100.0
            && number(&found["samples"]) < number(&found["games"])
    );
    assert_eq!(
        number(&found["share"]),
        captor_won.iter().sum::<f64>() / captor_won.len() as f64
    );
}

#[test]
fn positions_keep_their_rule_of_capture() {
    let lab = Lab::new();
    lab.ok("run --south easy --stones 2 --empty-capture --games 50 --out run");
    for line in ["advice run --out advice", "review run"] {
        assert_has(&lab.ok(line).out, &["empty capture"]);
    }
    for file in ["advice/puzzles.csv", "run/review/moves.csv"] {
        let line = format!("hint {file} --player easy");
        assert_eq!(lab.json(0, &line)["rules"]["empty_capture"], true);
        lab.refuses(
            &format!("{line} --empty-capture=false"),
            &["--empty-capture"],
        );
    }
}

#[test]
fn few_or_repeated_games_give_no_verdict() {
    let lab = Lab::new();
    lab.ok("run --stones 2 --games 5 --south random --north random --out run");
    let games = lab.moves("run");
    lab.write("games.txt", (games.join("\n") + "\n").repeat(200));
    let advice = lab.json(0, "advice games.txt --stones 2 --out advice");
    assert!(advice["games"] == 1000 && advice["repeated_games"] == 995);
    let verdicts = rows(&lab.path("advice/advice.csv"));
    assert_eq!(verdicts.len(), 12);
    // One example can settle a claim that something is possible, or never happens.
    let needs_many = |row: &&HashMap<String, String>| !row["bar"].is_empty();
    let of_averages: Vec<_> = verdicts.iter().filter(needs_many).collect();
    assert!(of_averages.len() >= 2);
    for row in of_averages {
        assert_eq!(row["verdict"], "cannot-be-tested");
    }
    assert_has(&lab.read("advice/summary.md"), &["too few games"]);
    // Only their ties vary the games.
    let noiseless = lab.json(
        0,
        "advice --player medium:noise=0 --games 300 --max-stones 12",
    );
    assert_eq!(
        claim(&noiseless, "extra-turn")["verdict"],
        "cannot-be-tested"
    );
    lab.refuses("advice games.txt --games 10", &["if games are given"]);
}

#[test]
fn a_puzzle_has_one_best_move_which_its_depth_is_the_first_to_find() {
    let lab = Lab::new();
    let line = "advice --player easy --games 300 --max-stones 20";
    lab.ok(&format!("{line} --out advice"));
    let puzzles = rows(&lab.path("advice/puzzles.csv"));
    assert!(puzzles.len() > 30);
    let is_only_best = |hint: &Value, pit: &str| {
        let scores = hint["scores"].as_array().unwrap().iter().map(Value::as_f64);
        let best = scores.clone().flatten().fold(f64::MIN, f64::max);
        let best_pits = (1..).zip(scores).filter(|(_, score)| *score == Some(best));
        best_pits
            .map(|(pit, _)| pit)
            .eq([pit.parse::<u8>().unwrap()])
    };
    let ask = |player: &str| lab.json(0, &format!("hint advice/puzzles.csv --player {player}"));
    let perfect = ask("perfect");
    let by_depth: Vec<Value> = (1..=12)
        .map(|it| ask(&format!("hard:depth={it}")))
        .collect();
    for (index, puzzle) in puzzles.iter().enumerate() {
        let solves = |hints: &Value| is_only_best(&hints["hints"][index], &puzzle["pit"]);
        assert!(solves(&perfect), "{puzzle:?}");
        let depth = by_depth
            .iter()
            .position(solves)
            .map(|it| (it + 1).to_string());
        assert_eq!(depth.unwrap_or_default(), puzzle["depth"], "{puzzle:?}");
    }

    std::fs::remove_dir_all(lab.path("database")).unwrap();
    lab.ok(&format!(
        "{line} --threads 1 --database-stones 6 --out alone"
    ));
    lab.assert_same("advice", "alone");
}

#[test]
#[ignore = "solves 50,000 positions"]
fn the_committed_report_is_current() {
    let committed = std::fs::read_to_string(in_repository("reports/advice/summary.json"));
    assert_eq!(Lab::new().ok("advice --json").out, committed.unwrap());
}
