//! `scripts/players.mjs` against the built-in players.

use serde_json::{Value, json};

use crate::external::lab_with;
use crate::lab::Lab;

/// Gives the module each entry's `params`, as a game would.
fn assert_plays_every_entry(lab: &Lab, folder: &str, flags: &str) {
    let file: Value = serde_json::from_str(&lab.read(&format!("{folder}/players.json"))).unwrap();
    let mut config: Value = toml::from_str(&lab.read(&format!("{folder}/players.toml"))).unwrap();
    for entry in file["players"].as_array().unwrap() {
        config["players"]["browser"] = json!({ "js": "players.mjs", "params": entry["params"] });
        lab.write("browser.json", config.to_string());
        let line = format!(
            "diff {} browser --config browser.json {flags}",
            entry["name"]
        );
        assert_eq!(lab.json(0, &line)["identical"], true);
    }
}

#[test]
#[ignore = "plays hundreds of games in JavaScript"]
fn it_plays_fitted_and_tuned_players_move_for_move() {
    let Some(lab) = lab_with("node") else { return };
    // Fitted to so few moves, every weight is far from 0.
    lab.ok("run --south medium:depth=3 --north random --games 8 --out games");
    lab.exits(
        3,
        "fit games --who 'one=medium:depth=3' --who two=random --out fit",
    );
    assert_plays_every_entry(&lab, "fit", "--games 30");
    assert_plays_every_entry(&lab, "fit", "--games 10 --empty-capture --stones 6");

    let tune = "tune --against easy --tolerance 0.5 --opening-plies 2 --force --out tuned";
    for player in [
        "casual --vary sharpness=1.234:2",
        "easy --vary noise=0:1",
        "easy:depth=3,weight-2=-0.123,weight-6=1.5,mobility=1.8,ready-pits=-0.96 \
         --vary tempo=0.491:1",
        "medium:depth=4,pit-weight=0.333,free-extra-turns=true --vary noise=0.777:1",
    ] {
        lab.ok(&format!("{tune} --player {player}"));
        assert_plays_every_entry(&lab, "tuned", "--games 10");
    }
    lab.ok("diff random js:players.mjs --games 10");
}
