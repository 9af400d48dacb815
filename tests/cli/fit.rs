//! From the games of made-up people to a tuned level.

use serde_json::{Value, json};

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number};

const PEOPLE: [&str; 5] = [
    "beginner",
    "rule-follower",
    "thinker",
    "grabber",
    "late-starter",
];
const OTHER_OPPONENTS: [&str; 4] = ["random", "easy:noise=8", "medium:depth=4,noise=2", "medium"];

/// With `anna` in `person.toml`, and her model in the folder `anna`.
fn fitted(lab: &Lab, person: &str) -> Value {
    let config = format!("[players.anna]\njs = 'people.mjs'\nparams.person = '{person}'");
    lab.write("person.toml", config);
    lab.ok("run person.toml --south anna --north easy --games 300 --out games --force");
    lab.json(0, "fit games/games.csv --who anna --out anna --force")["players"][0].take()
}

/// Of the person, and of the model.
fn scores_against(lab: &Lab, opponent: &str, games: u32) -> [f64; 2] {
    ["person.toml", "anna/players.toml"].map(|config| {
        let line = format!("ladder anna {opponent} --opening-plies 0 --games {games} --seed 2");
        number(&lab.json(0, &format!("{line} --config {config}"))["cross_table"][0]["score"])
    })
}

fn assert_near_habits(one: &Value, other: &Value, most: f64) {
    for habit in ["extra_turns_taken", "captures_taken"] {
        let gap = number(&one[habit]) - number(&other[habit]);
        assert!(gap.abs() <= most, "{habit}: {one} and {other}");
    }
}

#[test]
#[ignore = "plays a fit and a whole tuning"]
fn two_commands_go_from_a_log_to_a_level_that_errs_as_the_person_does() {
    let Some(lab) = lab_with("node") else { return };
    let anna = fitted(&lab, "beginner");
    let loss = |model: &str, end: usize| number(&anna["predictions"][model]["log_loss_ci95"][end]);
    assert!(loss("model", 1) < loss("noisy_search", 0));
    assert!(loss("noisy_search", 1) < loss("random", 0));
    assert_near_habits(&anna["habits"], &anna["model_habits"], 0.05);
    assert_eq!(anna["results"][0]["agrees"], true);
    let [own, model] = scores_against(&lab, "easy:noise=8", 2000);
    assert!((own - model).abs() <= 0.06, "{own} and {model}");

    let tune = "tune --config anna/players.toml --against anna --tolerance 0.03";
    let level = lab.json(0, &format!("{tune} --opponent-wins 0.6 --out level"));
    assert!(
        level["player"]
            .as_str()
            .unwrap()
            .starts_with("casual:sharpness=")
    );
    let spec = level["player"].as_str().unwrap();
    let real = lab.json(
        0,
        &format!("run person.toml --south anna --north {spec} --games 1500"),
    );
    assert!((number(&real["outcomes"]["south_win_rate"]) - 0.6).abs() <= 0.06);

    let equal = format!("{tune} --target 0.5 --seat both");
    let humane = lab.json(0, &format!("{equal} --player casual"));
    assert_near_habits(&anna["habits"], &humane["habits"][0], 0.1);
    let noisy = lab.json(0, &format!("{equal} --player easy --vary noise=0:20"));
    assert!(number(&noisy["habits"][0]["extra_turns_taken"]) < 0.7);
}

#[test]
#[ignore = "plays 100,000 games in JavaScript"]
fn the_model_of_each_made_up_person_scores_and_rates_as_they_do() {
    let Some(lab) = lab_with("node") else { return };
    for person in PEOPLE {
        let anna = fitted(&lab, person);
        let ladder = lab.json(
            0,
            "ladder easy medium hard anna --config person.toml --seed 2",
        );
        let own_elo = number(&ladder["ratings"][3]["elo"]);
        let [low, high] = [0, 1].map(|end| number(&anna["elo_ci95"][end]));
        println!(
            "{person}: {own_elo:.0} Elo, model {:.0}",
            number(&anna["elo"])
        );
        assert!((low..=high).contains(&own_elo), "{person}");
        for opponent in OTHER_OPPONENTS {
            let [own, model] = scores_against(&lab, opponent, 4000);
            println!("  {opponent}: {own:.3}, model {model:.3}");
            assert!((own - model).abs() <= 0.06, "{person} against {opponent}");
        }
    }
}

#[test]
fn people_are_chosen_by_name_or_as_a_group_and_too_few_moves_is_said() {
    let lab = Lab::new();
    lab.ok("run --south casual --north easy --games 44 --stones 2 --out games");
    let names = ["Anna", "Ben, Jr."]
        .repeat(20)
        .into_iter()
        .chain(["<c:l>"; 4]);
    let mut log = String::from("user;level;moves\n");
    for (name, moves) in names.zip(lab.moves("games")) {
        log += &format!("{name};Leicht;{moves}\n");
    }
    lab.write("log.csv", log);
    let fit = "fit log.csv --stones 2 --columns south=user,north=level";

    let everybody = lab.json(3, &format!("{fit} --out all"));
    assert_eq!(everybody["left_out"][0], "<c-l>");
    assert_eq!(everybody["players"][1]["too_few_moves"], true);
    assert_eq!(everybody["players"][1]["results"][0]["opponent"], "easy");
    assert_has(
        &lab.read("all/report.html"),
        &["TOO FEW MOVES", "&lt;c-l&gt;"],
    );
    let ladder = lab.json(0, "ladder all/players.toml --games 20");
    assert_eq!(ladder["settings"]["stones"], 2);
    lab.exits(3, "fit --config all --threads 1 --out again");
    lab.assert_same("all", "again");

    let groups = "--who 'people=*' --who leicht --json";
    let printed = lab
        .command(&format!("{fit} {groups}"))
        .output()
        .unwrap()
        .stdout;
    let fitted = &serde_json::from_slice::<Value>(&printed).unwrap()["players"];
    assert_eq!(fitted[0]["members"], json!(["<c:l>", "Anna", "Ben, Jr."]));
    let rows = ["games", "repeated_games"].map(|key| number(&fitted[0][key]));
    assert_eq!(rows[0] + rows[1], 44.0);
    assert_eq!(fitted[1]["player"], "fitted-leicht");

    lab.refuses(&format!("{fit} --who '<c:l>'"), &["too few moves"]);
    lab.refuses(&format!("{fit} --who ana"), &["no games", "\"Anna\""]);
    lab.refuses(
        "fit log.csv --stones 2 --who anna",
        &["--columns south=user"],
    );
}

#[test]
fn a_name_in_a_log_never_runs_a_program() {
    let lab = Lab::new();
    lab.ok("run --south casual --games 8 --out games");
    let rows = lab.moves("games").into_iter();
    let rows: String = rows
        .map(|it| format!("anna,cmd:touch ran,{it}\n"))
        .collect();
    lab.write("log.csv", format!("south,north,moves\n{rows}"));
    let anna = &lab.json(3, "fit log.csv --who 'all=*'")["players"][0];
    assert_eq!(anna["members"], json!(["anna"]));
    assert!(anna["results"][0].is_null() && !lab.path("ran").exists());

    for (header, level) in [("south,level", "x"), ("south,north", "tuned")] {
        let rows = rows.replace("cmd:touch ran", level);
        lab.write("log.csv", format!("{header},moves\n{rows}"));
        let all = &lab.json(3, "fit log.csv --who 'all=*'")["players"][0];
        assert_eq!(all["members"], json!(["anna"]));
    }
}

#[test]
fn a_game_counts_once_however_often_it_was_saved() {
    let lab = Lab::new();
    lab.ok("run --south casual --north easy --games 8 --stones 3 --out games");
    let mut saved = Vec::new();
    for moves in lab.moves("games") {
        saved.extend((3..moves.len()).map(|end| moves[..end].to_owned()));
        saved.extend([moves.clone(), moves]);
    }
    let fitted = |lines: &[String]| {
        lab.write("log.txt", lines.join("\n"));
        lab.json(3, "fit log.txt --who anna=south --stones 3 --notation pits")["players"][0].take()
    };
    let again_and_again = fitted(&saved);
    assert_eq!(again_and_again["repeated_games"], saved.len() - 8);
    assert_eq!(
        again_and_again["params"],
        fitted(&lab.moves("games"))["params"]
    );
}
