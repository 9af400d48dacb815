//! `play`, through a pipe.

use std::fs::File;

use serde_json::Value;

use crate::lab::{Lab, Output, assert_has, number, rows};

fn play(lab: &Lab, code: i32, flags: &str, typed: &str) -> Output {
    lab.write("typed.txt", typed);
    let mut command = lab.command(&format!("play --log log.csv {flags}"));
    Lab::finish(
        code,
        command.stdin(File::open(lab.path("typed.txt")).unwrap()),
    )
}

fn first_game(lab: &Lab, flags: &str, typed: &str) -> Value {
    let printed = play(lab, 0, &format!("{flags} --json"), typed).out;
    serde_json::from_str::<Value>(&printed).unwrap()["games"][0].take()
}

/// Every pit in turn, of which the empty ones are asked for again.
fn whole_game() -> String {
    "6\n5\n4\n3\n2\n1\n".repeat(60)
}

#[test]
fn a_seed_gives_the_computers_moves_of_a_run() {
    let lab = Lab::new();
    for (seat, own, level) in [("south", "--north", "easy"), ("north", "--south", "casual")] {
        lab.ok(&format!(
            "run --{seat} greedy {own} {level} --seed 7 --games 1 --out {seat}"
        ));
        let events = rows(&lab.path(&format!("{seat}/events.csv")));
        let ours = events.iter().filter(|event| event["seat"] == seat);
        // Mistakes, hints and moves that are taken back change nothing.
        let typed: String = ours
            .map(|it| format!("7\nh\n{0}\nundo\n{0}\n", it["pit"]))
            .collect();
        let typed = typed.rsplit_once("undo").unwrap().0;
        let game = first_game(
            &lab,
            &format!("--level {level} --seat {seat} --seed 7"),
            typed,
        );
        let moves = game["moves"].as_str().unwrap().replace(['+', ' '], "");
        assert!(lab.moves(seat)[0].starts_with(&moves) && moves.len() + 1 >= events.len());
    }
}

#[test]
fn each_move_is_explained_and_a_slip_asks_again() {
    let lab = Lab::new();
    let typed = "u\nhint\nthree 3\n\n3\n3\n6 u q\n";
    let dialogue = play(&lab, 0, "--level easy", typed).out;
    let hint = lab.json(0, "hint");
    assert_has(
        &dialogue,
        &[
            "no move to undo",
            &format!(
                "Hint: pit {}, {}.",
                hint["pit"],
                hint["reason"].as_str().unwrap()
            ),
            "\"three\" is no move",
            "South (you) sows 4 from pit 3; extra turn.",
            "Your pit 3 is empty",
            "North (easy) sows",
            "from pit 6 is taken back",
            "not logged",
        ],
    );
    assert_eq!(first_game(&lab, "--level easy", typed)["moves"], "3");
    assert_eq!(lab.read("log.csv"), "");
}

#[test]
fn finished_games_make_a_log_and_a_record() {
    let lab = Lab::new();
    for level in ["random", "hard:depth=6", "random", "random", "random"] {
        play(
            &lab,
            0,
            &format!("--level {level} --name =Jörg"),
            &whole_game(),
        );
    }
    play(
        &lab,
        0,
        "--level random --name ben --seat north",
        &whole_game(),
    );
    let games = rows(&lab.path("log.csv"));
    let seeds: Vec<&str> = games.iter().map(|game| &*game["seed"]).collect();
    assert_eq!(seeds, ["1", "2", "3", "4", "5", "6"]);
    assert_eq!([&games[0]["south"], &games[5]["north"]], ["'=Jörg", "ben"]);

    let stones = |game: usize| games[game]["south_score"].parse::<i32>().unwrap();
    let leads = [0, 1, 2, 3, 4].map(|game| 2 * stones(game) - 48);
    let printed = play(&lab, 0, "--level random --name =jörg --json", "q").out;
    let practice: Value = serde_json::from_str(&printed).unwrap();
    let figure = |key: &str| number(&practice["record"][key]) as usize;
    assert_eq!(
        figure("wins"),
        leads.iter().filter(|&&lead| lead > 0).count()
    );
    assert_eq!(
        figure("losses"),
        leads.iter().filter(|&&lead| lead < 0).count()
    );
    assert_eq!(
        figure("streak"),
        leads.iter().rev().take_while(|&&lead| lead > 0).count()
    );
    assert_eq!(figure("best_lead") as i32, leads.into_iter().max().unwrap());
    assert!(figure("wins") > 0 && practice["record"] != practice["record_at_level"]);
    assert_eq!(
        lab.json(3, "fit log.csv --who =jörg")["players"][0]["games"],
        5
    );
}

#[test]
fn a_log_keeps_its_own_columns_and_its_rules() {
    let lab = Lab::new();
    lab.write(
        "log.csv",
        "\u{feff}Moves;Note;North;South\r\n3+6;x;easy;anna",
    );
    let moves = first_game(&lab, "--level easy", &whole_game())["moves"].take();
    let added = format!("anna\r\n{};;easy;you\r\n", moves.as_str().unwrap());
    assert!(lab.read("log.csv").ends_with(&added));

    for (content, flags, cause) in [
        (
            &b"south,north,moves\n"[..],
            "--empty-capture",
            "other rules",
        ),
        (b"south,north,moves\n", "--stones 3", "other rules"),
        (b"south,north,moves\nJ\xf6rg,easy,3", "", "not UTF-8"),
        (b"south,north,moves,note\na,b,3,\"nice", "", "never closed"),
        (b"my notes", "", "no CSV table"),
    ] {
        lab.write("log.csv", content);
        assert_has(&play(&lab, 2, flags, &whole_game()).err, &[cause]);
        assert_eq!(std::fs::read(lab.path("log.csv")).unwrap(), content);
    }
}
