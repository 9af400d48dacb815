//! Time budgets on a device, for the built-in players and for users' programs.

use serde_json::Value;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, in_repository, number, rows};

/// `scripts/on-device.mjs` made the vectors.
#[test]
fn moves_and_depths_are_the_oracles() {
    let lab = Lab::new();
    let vectors = rows(&in_repository("tests/data/on-device.csv"));
    let same_run = |one: &_, other: &_| spec_of(one) == spec_of(other);
    for games in vectors.chunk_by(same_run) {
        let (player, count) = (spec_of(&games[0]), games.len());
        lab.ok(&format!(
            "run --south {player} --north {player} --games {count} --rng mulberry32 --out run \
             --force"
        ));
        let moves = games.iter().map(|game| game["moves"].clone());
        assert_eq!(lab.moves("run"), Vec::from_iter(moves), "{player}");
        let events = rows(&lab.path("run/events.csv"));
        let depths = events.iter().map(|event| event["depth"].as_str());
        let expected = games.iter().flat_map(|game| game["depths"].split(' '));
        assert!(depths.eq(expected), "{player}");
    }
}

fn spec_of(vector: &std::collections::HashMap<String, String>) -> String {
    let [depth, noise, budget] = Vec::from_iter(vector["player"].split(','))[..] else {
        panic!("a player has three numbers");
    };
    let device = &vector["device"];
    format!("hard:device={device},depth={depth},noise={noise},budget-ms={budget}")
}

#[test]
fn a_result_on_a_device_is_as_repeatable_as_any_other() {
    let lab = Lab::new();
    let line = "run --south hard --north easy --device 50000 --opening-plies 2";
    let summary = lab.json(0, &format!("{line} --games 40 --out whole"));
    assert_eq!(summary["reproducible"], true);
    lab.ok(&format!(
        "{line} --games 9 --out parts --threads 1 --cache-mb 0"
    ));
    lab.ok("run --games 40 --out parts --resume");
    lab.assert_same("whole", "parts");
    lab.ok("merge whole --out rebuilt");
    lab.assert_same("whole", "rebuilt");
    lab.ok("diff whole parts");

    let phases = &summary["seats"]["south"]["depths_by_phase"];
    assert_eq!(phases[0]["phase"], "opening");
    assert!(number(&phases[0]["mean"]) < number(&phases[2]["mean"]));
    assert_has(&lab.read("whole/summary.md"), &["Depths reached, by phase"]);
}

#[test]
fn the_flag_the_key_and_the_clock_agree() {
    let lab = Lab::new();
    lab.write(
        "slow.toml",
        "[players.slow]\ndevice = 'Slow Phone'\nbase = 'hard'",
    );
    let depth = |flags: &str| lab.json(0, &format!("hint --player {flags}"))["depth"].clone();
    // As in the first vector.
    assert_eq!(depth("hard --device slow-phone"), 7);
    assert_eq!(depth("hard:device=1e6 --device laptop"), 7);
    assert_eq!(depth("slow --config slow.toml"), 7);
    assert_eq!(depth("hard:budget-ms=16"), 7);
    assert_eq!(depth("hard --clock"), depth("hard --device laptop"));
    assert_eq!(depth("hard"), Value::Null);
    lab.write("plain.toml", "[players.plain]\ndepth = 3");
    let run = lab.ok("run --south plain --config plain.toml --device phone --games 2");
    assert_has(&run.err, &["plain has no time budget"]);
    assert_has(&run.out, &["Device: phone."]);
    lab.refuses("run --device fone", &["phone"]);
    lab.refuses("run --device 5", &["positions a second", "1,000"]);
    lab.refuses("run --south greedy:device=phone", &["budget-ms"]);
}

#[test]
fn a_sweep_over_devices_shows_the_loss() {
    let line = "sweep --player medium --vary device=1000,phone --against medium --games 200";
    let sweep = Lab::new().json(0, &format!("{line} --opening-plies 6"));
    assert_eq!(sweep["reproducible"], true);
    assert_eq!(sweep["cells"][1]["values"]["device"], "phone");
    assert_eq!(sweep["cells"][1]["score"], 0.5);
    assert!(number(&sweep["cells"][0]["score"]) < 0.35);
}

#[test]
fn work_that_an_earlier_release_timed_stays_labelled() {
    let lab = Lab::new();
    lab.ok("run --south easy:budget-ms=9 --north easy --games 4 --out old");
    // Such a release wrote no notes.
    std::fs::remove_file(lab.path("old/player-notes.json")).unwrap();
    assert_eq!(
        lab.json(0, "merge old --out rebuilt")["reproducible"],
        false
    );
    for games in [6, 8] {
        let longer = lab.json(0, &format!("run --games {games} --out old --resume"));
        assert_eq!(longer["doubts"][0]["cause"], "real-clock");
    }
}

#[test]
#[ignore = "slow"]
fn a_modules_clock_counts_its_work_and_not_its_waiting() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "waits.mjs",
        "export default ({ legal }) => {
          const start = Date.now();
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
          const waited = Date.now() - start;
          while (performance.now() < start + waited + 20);
          return { move: legal[0], depth: waited < 250 ? 7 : 1 };
        };",
    );
    let hint = lab.json(
        0,
        "hint --player js:waits.mjs --device laptop --freeze-clock",
    );
    assert_eq!(hint["depth"], 7);
}

#[test]
#[ignore = "slow"]
fn a_module_on_a_device_is_labelled_and_its_depths_are_logged() {
    let Some(lab) = lab_with("node") else { return };
    let line = "run --north easy --games 2 --south js:deepening.mjs";
    let slow = lab.json(0, &format!("{line}:device=10000 --out slow"));
    assert_eq!(slow["reproducible"], false);
    assert_eq!(slow["doubts"][0]["cause"], "on-device");
    assert!(number(&slow["seats"]["south"]["depths_by_phase"][0]["max"]) < 12.0);
    lab.ok("run --games 3 --out slow --resume");

    lab.ok(&format!(
        "{line}:depth=3 --freeze-clock --events jsonl --out frozen"
    ));
    assert!(
        lab.read("frozen/events.jsonl")
            .lines()
            .next()
            .unwrap()
            .ends_with(",\"depth\":3}")
    );
    assert!(rows(&lab.path("frozen/games.csv"))[0]["south_depths"].starts_with("3 "));

    lab.refuses(
        "snapshot js:deepening.mjs --device phone",
        &["--freeze-clock"],
    );
    lab.refuses("hint --player js:deepening.mjs:device=fone", &["phone"]);
    lab.write(
        "own.mjs",
        "export default (it) => ({ pit: it.params.device === 'cuda' ? 2 : 1 });",
    );
    assert_eq!(
        lab.json(0, "hint --player js:own.mjs:device=cuda")["pit"],
        2
    );
}

#[test]
#[ignore = "slow"]
fn a_command_is_told_its_scaled_budget() {
    let Some(lab) = lab_with("node").and(lab_with("python3")) else {
        return;
    };
    lab.write(
        "told.py",
        "import json, sys\nfor line in sys.stdin:\n    it = json.loads(line)\n    \
         print(json.dumps({'id': it['id'], 'pit': 1, 'scores': [it['params']['budget_ms']] * 6}), \
         flush=True)",
    );
    lab.write(
        "ai.toml",
        "[players.ai]\ncmd = ['python3', 'told.py']\nparams = { budget_ms = 1e6 }",
    );
    let told = |flags: &str| {
        number(&lab.json(0, &format!("hint --player ai --config ai.toml {flags}"))["scores"][0])
    };
    assert_eq!(told(""), 1e6);
    // Any machine visits between 100,000 and a billion positions in a second.
    assert!((1.0..=1e4).contains(&told("--device 1000")));
    lab.refuses(
        "hint --player 'cmd:python3 told.py' --device phone",
        &["budget_ms"],
    );
}

#[test]
fn the_page_for_phones_has_the_search_that_measures_this_machine() {
    let read = |path| std::fs::read_to_string(in_repository(path)).unwrap();
    let search = read("src/player/external/node/plain-search.mjs");
    let (_, code) = search.split_once('\n').unwrap();
    assert!(read("scripts/measure-device.html").contains(code));
}

#[test]
fn every_report_of_games_has_the_depths() {
    let lab = Lab::new();
    let slow = "medium:device=20000";
    let run = lab.json(0, &format!("run --south {slow} --north {slow} --games 20"));
    let sweep = lab.json(0, "sweep --vary device=20000,40000 --games 20");
    for (index, phase) in ["opening", "middlegame", "endgame"].iter().enumerate() {
        let seats = ["south", "north"].map(|seat| &run["seats"][seat]["depths_by_phase"][index]);
        let moves = seats.map(|it| number(&it["moves"]));
        let plies = moves[0] * number(&seats[0]["mean"]) + moves[1] * number(&seats[1]["mean"]);
        let in_sweep = number(&sweep["cells"][0]["mean_depths"][phase]);
        assert!((in_sweep - plies / (moves[0] + moves[1])).abs() < 1e-3);
    }

    let players = format!("easy {slow} medium:device=laptop");
    let ladder = lab.json(0, &format!("ladder {players} --games 100 --out ladder"));
    let opening = |player: &Value| player["mean_depths"]["opening"].as_f64();
    assert_eq!(opening(&ladder["ratings"][0]), None);
    assert!(opening(&ladder["ratings"][1]).unwrap() < 5.0);
    assert_eq!(opening(&ladder["ratings"][2]), Some(6.0));
    assert_has(&lab.read("ladder/summary.md"), &["Mean depths reached"]);

    let comparison = lab.json(
        1,
        &format!("compare --baseline medium:device=laptop --candidate {slow}"),
    );
    assert_eq!(opening(&comparison["baseline"]), Some(6.0));
    assert!(opening(&comparison["candidate"]).unwrap() < 5.0);
}
