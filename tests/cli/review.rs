//! Why a player loses: kinds of mistake, asked players, and hints for a file.

use std::collections::HashMap;

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, in_repository, number, rows};

fn entries(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
#[ignore = "starts many processes"]
fn each_planted_fault_gets_its_own_kind_first_and_a_sound_ai_none() {
    const GAMES: &str = "--opening-plies 6 --games 200 --seed 7";
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai.mjs",
        std::fs::read(in_repository("tests/players/planted.mjs")).unwrap(),
    );
    for (fault, kinds) in [
        ("no-sweep", &["bad-finish"][..]),
        ("no-captures", &["missed-capture", "allowed-capture"]),
        ("extra-turn-sign", &["missed-extra-turn"]),
    ] {
        lab.write(
            "ai.toml",
            format!("players.ai = {{ js = 'ai.mjs', params.change = '{fault}' }}"),
        );
        lab.ok(&format!(
            "run ai.toml --south ai --north ai {GAMES} --out {fault}"
        ));
        let review = lab.json(0, &format!("review {fault} --max-stones 26 --ask medium"));
        let largest = &review["largest_difference"];
        assert!(
            kinds.iter().any(|kind| largest["kind"] == *kind),
            "{fault}: {largest}"
        );
        assert!(largest["player"] == "ai" && number(&largest["difference_ci95"][0]) > 0.0);
    }

    lab.ok(&format!(
        "run --south js:ai.mjs --north js:ai.mjs {GAMES} --out sound"
    ));
    let sound = lab.json(0, "review sound --max-stones 26 --ask medium:depth=5");
    assert!(
        sound["largest_difference"].is_null(),
        "{}",
        sound["largest_difference"]
    );
}

#[test]
fn the_kinds_add_up_and_asked_players_are_graded_on_the_same_positions() {
    let lab = Lab::new();
    lab.ok("run --south easy --north medium --stones 2 --games 150 --out run");
    let line = "review run --ask easy --ask perfect";
    let review = lab.json(0, line);
    let lost = |kind: &Value| number(&kind["stones_lost"]);
    let by_kind: f64 = entries(&review["kinds"]).iter().map(lost).sum();
    assert_eq!(by_kind, number(&review["stones_lost"]));

    let mut from_rows: HashMap<String, f64> = HashMap::new();
    for row in rows(&lab.path("run/review/moves.csv")) {
        let is_best = |column: &str| row["best_pits"].contains(&row[column]);
        assert_eq!(is_best("pit"), row["stones_lost"] == "0");
        assert_eq!(is_best("pit"), row["kind"].is_empty());
        assert!(is_best("ask2_pit") && row["ask2_stones_lost"] == "0");
        // It gets the draws that it had in the game.
        assert!(row["player"] != "easy" || row["ask1_pit"] == row["pit"]);
        *from_rows.entry(row["kind"].clone()).or_default() +=
            row["stones_lost"].parse::<f64>().unwrap();
    }
    for kind in entries(&review["kinds"]) {
        let in_rows = from_rows.get(kind["kind"].as_str().unwrap());
        assert_eq!(in_rows.copied().unwrap_or(0.0), lost(kind));
    }

    let first = lab.files("run/review");
    std::fs::remove_dir_all(lab.path("database")).unwrap();
    lab.ok(&format!("{line} --threads 1 --database-stones 4"));
    assert!(lab.files("run/review") == first);
}

#[test]
fn no_difference_is_found_from_the_same_player_or_in_one_repeated_game() {
    let lab = Lab::new();
    lab.ok("run --south easy --north easy --stones 2 --games 300 --seed 5 --out run");
    assert_has(
        &lab.ok("review run --ask easy").out,
        &["no kind of mistake sets"],
    );
    lab.write(
        "one-game.txt",
        format!("{}\n", lab.moves("run")[0]).repeat(100),
    );
    let repeated = lab.json(0, "review one-game.txt --stones 2 --ask perfect");
    assert!(repeated["repeated_games"] == 99 && repeated["largest_difference"].is_null());
    lab.refuses(
        "review run --ask easy --ask Easy",
        &["--ask", "named twice"],
    );
}

#[test]
fn an_example_names_the_player_and_a_line_that_gets_the_margin() {
    let lab = Lab::new();
    lab.ok("run --south random --north perfect --stones 2 --games 40 --out run");
    let review = lab.json(0, "review run");
    assert!(entries(&review["mistakes_by_kind"]).len() > 3);
    for mistake in entries(&review["mistakes_by_kind"]) {
        assert_eq!(mistake["player"], "random");
        let [position, line] = ["position", "line"].map(|key| mistake[key].as_str().unwrap());
        assert!(line.starts_with(&mistake["best_pit"].to_string()));
        lab.write("line.txt", format!("{position} {line}"));
        let game = lab.json(0, "replay line.txt --stones 2");
        let margin = number(&game["south_score"]) - number(&game["north_score"]);
        assert!(game["winner"] != "unfinished" && margin == number(&mistake["best_margin"]));
    }
}

#[test]
fn a_file_of_positions_gets_the_hints_of_each() {
    let lab = Lab::new();
    let positions = [
        "1,0,3,0,2,1,4/2,2,0,1,0,4,4/n",
        "2,2,2,2,2,2,0/2,2,2,2,2,2,0/s 5+6",
    ];
    lab.write("positions.txt", positions.join("\r\n"));
    for player in ["medium", "perfect:noise=3"] {
        let all = lab.json(
            0,
            &format!("hint positions.txt --player {player} --out hints --force"),
        );
        for (position, from_file) in positions.iter().zip(entries(&all["hints"])) {
            let alone = lab.json(0, &format!("hint {position} --player {player}"));
            for key in ["position", "pit", "reason", "scores", "value", "line"] {
                assert_eq!(from_file[key], alone[key], "{key} of {position}");
            }
        }
        assert_eq!(rows(&lab.path("hints/hints.csv")).len(), positions.len());
    }
    assert_eq!(
        lab.json(0, "hint positions.txt --max-stones 16")["coverage"],
        0.5
    );
    lab.refuses("hint missing.txt", &["missing.txt"]);
    lab.refuses("hint positions.txt 3", &["one file"]);
    lab.refuses("hint --out hints", &["without a file of positions"]);
}

#[test]
fn the_solved_pits_are_those_of_other_solvers() {
    let lab = Lab::new();
    let mut known = rows(&in_repository("tests/data/solved-positions.csv"));
    known.retain(|row| row["stones_in_play"].parse::<u8>().unwrap() <= 24);
    assert!(known.len() >= 5);
    let positions: Vec<&str> = known.iter().map(|row| row["position"].as_str()).collect();
    lab.write("positions.txt", positions.join("\n"));
    let found = lab.json(0, "hint positions.txt --player perfect");
    for (row, hint) in known.iter().zip(entries(&found["hints"])) {
        assert_eq!(hint["value"].to_string(), row["final_margin"]);
    }
}
