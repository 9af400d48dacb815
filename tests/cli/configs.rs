//! Several configs at once, and players that need none.

use serde_json::json;

use crate::external::lab_with;
use crate::lab::{Lab, number};

#[test]
fn a_later_config_wins_only_the_keys_that_it_sets() {
    let lab = Lab::new();
    lab.write(
        "first.toml",
        "south = 'a'\nnorth = 'b'\ngames = 9\nopenings = 'lines.txt'
        players.a = { depth = 2, noise = 1 }
        players.b = { depth = 3, tempo = 1 }
        expect = { games = { min = 9 }, moves = { min = 1 } }",
    );
    lab.write("lines.txt", "3");
    lab.write("more/lines.txt", "4");
    lab.write(
        "more/second.json",
        r#"{ "games": 2, "players": { "a": { "noise": 3 }, "b": { "base": "random" } },
             "expect": { "games": { "max": 2 } } }"#,
    );
    let summary = lab.json(0, "run --config first.toml --config more/second.json");
    let settings = &summary["settings"];
    assert_eq!(summary["games"], 2);
    assert_eq!(settings["openings"], json!(["3"]));
    let merged = &settings["players"]["a"];
    assert_eq!([&merged["depth"], &merged["noise"]], [2, 3]);
    assert_eq!(settings["players"]["b"], json!({ "base": "random" }));
    assert_eq!(summary["expectations"].as_array().unwrap().len(), 2);
    let as_operand = lab.json(0, "run first.toml --config more/second.json");
    assert_eq!(as_operand, summary);

    lab.write("bad.toml", "\nplayers.a.depth = 99");
    for order in [
        "first.toml --config bad.toml",
        "bad.toml --config more/second.json",
    ] {
        lab.refuses(&format!("run {order}"), &["bad.toml:2:19", "limit"]);
    }
}

#[test]
fn each_config_has_its_players_files_beside_it() {
    let Some(lab) = lab_with("node") else { return };
    for (name, place) in [("old", 0), ("new", -1)] {
        let source = format!("export default ({{ legal }}) => legal.at({place});");
        lab.write(&format!("{name}/{name}.mjs"), source);
        lab.write(
            &format!("{name}/ai.toml"),
            format!("players.{name}.js = '{name}.mjs'"),
        );
    }
    for (name, pit) in [("old", 1), ("new", 6)] {
        let line = format!("hint --player {name} --config old/ai.toml --config new/ai.toml");
        assert_eq!(lab.json(0, &line)["pit"], pit);
    }
}

#[test]
fn no_default_takes_the_place_of_a_candidate() {
    let lab = Lab::new();
    lab.write("bare.toml", "seed = 2");
    lab.write("gate.toml", "baseline = 'easy'\nchecks.a.command = 'run'");
    for line in [
        "compare --baseline easy",
        "compare bare.toml",
        "gate gate.toml",
    ] {
        lab.refuses(line, &["candidate"]);
    }
}

#[test]
fn a_module_takes_parameters_inline() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "echo.mjs",
        "export default ({ params }) => { throw new Error(JSON.stringify(params)); };",
    );
    let error = lab
        .exits(4, "hint --player js:echo.mjs:a=1e-9,B=.5,url=x:y,on=true")
        .err;
    assert!(
        error.contains(r#"{"a":1e-9,"B":0.5,"url":"x:y","on":true}"#),
        "{error}"
    );
    lab.write(
        "a.toml",
        "players.a = { js = 'echo.mjs', params = { c = 1, C = 2 } }",
    );
    lab.write("b.toml", "players.a.params.C = 3");
    let error = lab
        .exits(4, "hint --player a --config a.toml --config b.toml")
        .err;
    assert!(error.contains(r#"{"c":1,"C":3}"#), "{error}");
    lab.refuses("hint --player js:echo.mjs:depth", &["has no value"]);
    lab.refuses("hint --player js:ecko.mjs:depth=1", &["no JavaScript file"]);

    lab.ok("run --south js:medium.mjs:depth=2,noise=2.5 --games 3 --out inline");
    lab.ok("run --south easy --games 3 --out easy");
    assert_eq!(lab.moves("inline"), lab.moves("easy"));
    lab.ok("run inline --out again");
    lab.assert_same("inline", "again");
}

#[test]
#[ignore = "starts Python for every trial"]
fn a_users_key_is_tuned_over_a_tiny_range() {
    let Some(lab) = lab_with("python3") else {
        return;
    };
    lab.write(
        "ai.toml",
        "[players.p]\ncmd = 'python3 small_rate.py'\nparams = { 'Again Bonus' = 1, rate = 0.00001 }",
    );
    let line =
        "tune --maximise --config ai.toml --player p --vary rate=0:0.0005 --games 1000 --json";
    let output = lab.command(line).output().unwrap().stdout;
    let tuned: serde_json::Value = serde_json::from_slice(&output).unwrap();
    let rate = number(&tuned["keys"][0]["value"]);
    assert!(0.0 < rate && rate <= 0.0005, "{rate}");

    let sweep = lab.json(
        0,
        "sweep ai.toml --player p --vary rate=1e-5:3e-5:1e-5 --games 2",
    );
    assert_eq!(sweep["cells"][2]["values"]["rate"], 0.00003);
    lab.refuses("sweep --vary noise=0:0.0005:0.0001", &["three decimals"]);
}
