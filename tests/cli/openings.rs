//! The tree of the first turns.

use crate::lab::{Lab, assert_has, number, rows};

#[test]
fn every_line_has_its_exact_value_and_the_games_that_took_it() {
    let lab = Lab::new();
    let run = lab.json(
        0,
        "run --south easy --north easy --stones 2 --games 400 --out run",
    );
    let found = lab.json(0, "openings run --turns 2 --games 20 --out tree");
    assert_eq!(found["value"], 6);
    let tree = rows(&lab.path("tree/tree.csv"));
    let games = rows(&lab.path("run/games.csv"));
    let mut replies = 0;
    for line in &tree {
        let begins_so = |moves: &str| moves.starts_with(&format!("{} ", line["moves"]));
        let played = games.iter().filter(|game| begins_so(&game["moves"]));
        assert_eq!(line["games"], played.count().to_string());
        assert_eq!(line["games"] == "0", line["south_score"].is_empty());
        let value = |line: &std::collections::HashMap<String, String>| {
            line["value"].parse::<i32>().unwrap()
        };
        let further = tree.iter().filter(|it| begins_so(&it["moves"]));
        replies += further.clone().count();
        if line["turns"] == "1" {
            assert_eq!(further.map(value).min(), Some(value(line)));
            let hint = lab.json(
                0,
                &format!("hint --value-only --stones 2 --moves {}", line["moves"]),
            );
            assert_eq!(hint["value"], -value(line));
        }
    }
    // Pit 5 gives an extra turn, after which each of the five other pits ends the turn.
    assert_eq!(tree.len() - replies, 10);
    for turn in run["first_turns"].as_array().unwrap() {
        let line = tree.iter().find(|line| turn["first_turn"] == line["moves"]);
        assert_eq!(
            line.unwrap()["south_score"].parse(),
            Ok(number(&turn["south_score"]))
        );
    }
}

#[test]
fn the_practice_score_is_that_of_a_run_from_the_line() {
    let lab = Lab::new();
    let line = "openings --stones 2 --player easy --against greedy --games 300";
    let found = lab.json(0, &format!("{line} --out tree"));
    let best = found["best_in_practice"][0].as_str().unwrap();
    lab.write("line.txt", best);
    let run = lab.json(
        0,
        "run --stones 2 --south easy --north greedy --games 300 --openings line.txt",
    );
    let scores = found["lines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| number(&it["practice_score"]));
    assert_eq!(
        scores.fold(0.0, f64::max),
        number(&run["outcomes"]["south_score"])
    );

    // As if it had been killed among those games.
    let journal = lab.read("tree/tallies.jsonl");
    lab.write("cut/config.toml", lab.read("tree/config.toml"));
    lab.write("cut/tallies.jsonl", &journal[..journal.len() / 2]);
    lab.ok(&format!("{line} --threads 1 --out cut --resume"));
    lab.assert_same("tree", "cut");
}

#[test]
fn what_it_cannot_know_is_said() {
    let lab = Lab::new();
    let noiseless = lab.ok("openings --stones 2 --player greedy --against greedy --games 200");
    assert_has(&noiseless.out, &["cannot tell the best in practice"]);
    lab.ok("run --stones 2 --south greedy --north greedy --games 500 --out run");
    for line in lab.json(0, "openings run --games 5")["lines"]
        .as_array()
        .unwrap()
    {
        if let Some([low, high]) = line["south_score_ci95"].as_array().map(Vec::as_slice) {
            assert!(number(high) - number(low) > 0.7, "{line}");
        }
    }
    let unsolved =
        lab.ok("openings --stones 6 --max-stones 10 --player easy --against easy --games 20");
    assert_has(
        &unsolved.out,
        &["in theory is not known", "Coverage: 0.0 %"],
    );
    lab.refuses("openings --stones 6", &["--max-stones"]);
    lab.refuses("openings --turns 8 --out none", &["limit of 20,000 lines"]);
    assert!(!lab.path("none").exists());

    lab.write("games.txt", "1 1\n1,0,0,0,0,2,9/1,1,0,0,0,0,10/s 1\n");
    let found = lab.json(0, "openings games.txt --stones 2 --games 5");
    assert!(found["games"] == 1 && found["other_starts"] == 1);
    assert!(found["lines"][0]["games"] == 1 && found["lines"][0]["south_score"].is_null());
}
