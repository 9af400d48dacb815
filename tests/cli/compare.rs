//! `diff` and `compare`.

use serde_json::json;

use crate::lab::{Lab, assert_has, number, rows};

#[test]
fn a_shallower_medium_fails_and_a_deeper_one_passes() {
    let lab = Lab::new();
    let weaker = lab.json(
        1,
        "compare --baseline medium --candidate medium:depth=5 --threads 1 --out one",
    );
    assert!(
        weaker["verdict"] == "fail"
            && number(&weaker["llr"]) <= -libm::log(19.0)
            && number(&weaker["elo_ci95"][1]) < 0.0
    );
    assert!(
        number(
            &weaker["trace"]
                .as_array()
                .unwrap()
                .iter()
                .nth_back(1)
                .unwrap()["llr"]
        )
        .abs()
            < libm::log(19.0)
    );
    lab.exits(
        1,
        "compare --candidate medium:depth=5 --threads 5 --out five",
    );
    lab.assert_same("one", "five");

    let games = rows(&lab.path("one/games.csv"));
    assert_eq!(weaker["games"], games.len());
    for pair in games.chunks(2) {
        assert!(
            pair[0]["pair"] == pair[1]["pair"]
                && pair[0]["south"] == pair[1]["north"]
                && pair[0]["south"] == "medium:depth=5"
        );
        assert_eq!(pair[0]["moves"][..11], pair[1]["moves"][..11]);
    }
    let loss = lab.json(0, &format!("replay one --game {}", weaker["lost_games"][0]));
    assert_eq!(loss[loss["winner"].as_str().unwrap()], "medium");

    for (claim, code) in [("not-weaker", 0), ("stronger", 0), ("same", 1)] {
        lab.exits(
            code,
            &format!("compare --candidate medium:depth=7 --expect {claim}"),
        );
    }
}

#[test]
fn edge_results_are_named() {
    let lab = Lab::new();
    let same = lab.json(
        0,
        "compare --baseline easy --candidate medium:depth=2,noise=2.5 --expect same",
    );
    assert_eq!(
        [&same["identical"], &same["score"], &same["elo"]],
        [&json!(true), &json!(0.5), &json!(0.0)]
    );
    let swept = lab.json(
        0,
        "compare --baseline random --candidate medium:depth=8 --opening-plies 0 --games 40",
    );
    assert!(
        swept["score"] == 1.0
            && swept["elo_is"] == "lower-bound"
            && number(&swept["elo"]) > 300.0
            && swept.get("elo_ci95").is_none()
    );
    lab.ok("compare --baseline easy --candidate easy --games 20");
    lab.exits(3, "compare --baseline easy --candidate easy --games 18");
    let open = lab.json(3, "compare --candidate medium:noise=1 --max-games 20");
    assert!(open["verdict"] == "undecided" && open["games"] == 20);
}

#[test]
fn diff_of_runs_finds_the_first_changed_move_and_what_moved() {
    let lab = Lab::new();
    lab.ok("run --games 400 --out before");
    lab.ok("run --games 400 --events none --out same");
    lab.ok("run --games 400 --north medium:depth=3 --out after");
    lab.ok("run --games 300 --seed 9 --out reseeded");
    assert_eq!(
        lab.json(0, "diff before same")["differing_settings"],
        json!([])
    );

    let (diff, before, after) = (
        lab.json(1, "diff before after"),
        lab.moves("before"),
        lab.moves("after"),
    );
    assert_eq!(
        diff["differing_games"],
        before.iter().zip(&after).filter(|(a, b)| a != b).count()
    );
    let game = before.iter().zip(&after).position(|(a, b)| a != b).unwrap();
    let ply = before[game]
        .bytes()
        .zip(after[game].bytes())
        .position(|(a, b)| a != b)
        .unwrap();
    assert!(
        diff["first_difference"]["game"] == game + 1
            && diff["first_difference"]["ply"] == ply + 1
            && diff["first_difference"]["seat"] == "north"
    );
    assert!(diff["paired"] == true && diff["statistics"][0]["beyond_chance"] == true);
    assert_has(
        &lab.exits(1, "diff before after").out,
        &[
            "The settings differ: north (medium in A, medium:depth=3 in B)",
            "North to move",
        ],
    );

    let chance = lab.json(1, "diff before reseeded");
    assert!(
        chance["paired"] == false
            && chance["statistics"]
                .as_array()
                .unwrap()
                .iter()
                .all(|shift| shift["beyond_chance"] == false)
    );
}

#[test]
fn diff_of_players_gives_examples_that_hint_repeats() {
    let lab = Lab::new();
    lab.ok("diff medium hard:depth=6,noise=0.9 --games 20");
    let diff = lab.json(1, "diff medium medium:pit-weight=0.5 --games 20");
    let example = &diff["examples"][0];
    assert!((0.01..0.5).contains(&number(&diff["disagreement_rate"])));
    for (side, player) in [("a", "medium"), ("b", "medium:pit-weight=0.5")] {
        let draws = example["draws"].to_string().replace(['[', ']'], "");
        assert_eq!(
            lab.json(
                0,
                &format!(
                    "hint {} --player {player} --draws {draws}",
                    example["position"]
                )
            )["pit"],
            example[side]
        );
    }
}
