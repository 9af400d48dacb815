//! `scripts/players.mjs` and `player.js` against the built-in players.

use serde_json::{Value, json};

use crate::external::lab_with;
use crate::lab::{Lab, assert_has};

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
        let name = entry["name"].as_str().unwrap();
        let script = format!("js:{folder}/player.js:level={name}");
        lab.ok(&format!(
            "diff {name} {script} --config browser.json {flags}"
        ));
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

    let tune =
        "tune --against easy --tolerance 0.5 --opening-plies 2 --width 1 --force --out tuned";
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

#[test]
#[ignore = "slow"]
fn the_script_of_a_tuning_plays_in_any_package_and_as_a_plain_script() {
    let Some(lab) = lab_with("node") else { return };
    let tune =
        "tune --player easy:mobility=1 --against easy --tolerance 0.3 --empty-capture --width 1";
    lab.ok(&format!("{tune} --out tuned"));
    for package in ["{}", r#"{ "type": "module" }"#] {
        lab.write("package.json", package);
        lab.ok("diff tuned js:tuned/player.js --config tuned/players.toml --games 10");
    }

    // With no `module`, no `rules` and no `params`, as in a page.
    let page = "const window = {};
        vm.runInNewContext(fs.readFileSync('tuned/player.js', 'utf8'), window);
        const board = [1, 0, 0, 0, 0, 2, 20, 3, 0, 1, 2, 0, 0, 19];
        const cell = window.kalahPlayer.chooseMove({ board, turn: 0, random: () => 0 });
        console.log(Object.keys(window).join(), `plays pit ${cell + 1} `);";
    let printed = Lab::finish(0, lab.prepare("node").args(["-e", page])).out;
    let (globals, words) = printed.trim_end().split_once(' ').unwrap();
    assert_eq!(globals, "kalahPlayer");
    let hint = "hint 1,0,0,0,0,2,20/3,0,1,2,0,0,19/s --draws 0,0 --player tuned";
    assert_has(
        &lab.ok(&format!("{hint} --config tuned/players.toml")).out,
        &[words],
    );
}

#[test]
fn a_users_own_script_in_an_older_folder_is_kept() {
    let lab = Lab::new();
    let tune = "tune --player easy --against easy --tolerance 0.3 --width 1 --out tuned";
    lab.ok(tune);
    std::fs::remove_file(lab.path("tuned/.checksums")).unwrap();
    lab.write("tuned/player.js", "mine");
    for flags in ["", "--force"] {
        lab.refuses(&format!("{tune} {flags}"), &["player.js"]);
    }
    assert_eq!(lab.read("tuned/player.js"), "mine");
}
