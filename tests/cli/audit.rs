//! `audit`, and the probabilities of moves.

use serde_json::{Value, json};

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number, rows};

const SMALL: &str = "--stones 3 --width 100 --games 200";

fn surest_known(rote: &Value) -> f64 {
    let lines = rote["by_length"].as_array().unwrap();
    lines.last().map_or(0.0, |line| number(&line["win_rate"]))
}

/// The known lines against Medium win every game as South, and 92 % as North.
#[test]
#[ignore = "slow"]
fn the_lines_against_medium_are_sure_and_win_the_oracles_games() {
    let Some(lab) = lab_with("node") else { return };
    let audit = lab.json(
        0,
        "audit medium --width 3000 --games 100 --rng mulberry32 --out audit",
    );
    for (seat, known) in [("south", 0.999_999), ("north", 0.92)] {
        let rote = &audit["rote"][seat];
        assert!(surest_known(rote) >= known, "{rote}");
        let pits = rote["pits"].as_str().unwrap();
        let mut oracle = lab.prepare("node");
        oracle.args(["rote.mjs", "--pits", pits, "--seat", seat, "--games", "100"]);
        let wins = (100.0 * number(&rote["win_rate"])).round();
        assert_eq!(
            Lab::finish(0, &mut oracle).out,
            format!("games,wins\n100,{wins}\n")
        );
    }
    assert_eq!(audit["seats"]["perfect_margin"], 8);
    assert_has(
        &lab.read("audit/report.html"),
        &["best line found", "data-position"],
    );
}

#[test]
#[ignore = "takes minutes"]
fn the_usual_search_finds_the_other_known_lines() {
    let Some(lab) = lab_with("node") else { return };
    let hard = lab.json(0, "audit hard");
    assert_eq!(hard["rote"]["south"]["win_rate"], 1.0);
    assert_eq!(hard["rote"]["north"]["win_rate"], 1.0);
    assert!(surest_known(&lab.json(0, "audit easy")["rote"]["south"]) > 0.925);
    let module = lab.json(0, "audit js:medium.mjs");
    assert!(number(&module["rote"]["south"]["win_rate_ci95"][0]) > 0.9);
}

#[test]
#[ignore = "slow"]
fn a_line_wins_as_often_as_the_odds_say() {
    let lab = Lab::new();
    for player in [
        "easy --stones 3 --empty-capture",
        "casual --stones 3",
        "random --stones 2",
        "perfect:noise=3 --stones 2",
        "hard:noise=2 --stones 3 --device 2000",
    ] {
        let audit = lab.json(
            0,
            &format!("audit {player} --width 200 --max-pits 12 --games 1500"),
        );
        assert!(surest_known(&audit["rote"]["south"]) > 0.0, "{player}");
        for rote in [&audit["rote"]["south"], &audit["rote"]["north"]] {
            let (expected, measured) = (surest_known(rote), number(&rote["win_rate"]));
            let error = (expected * (1.0 - expected) / 1500.0).abs().sqrt();
            assert!(
                (measured - expected).abs() < 4.0 * error + 1e-4,
                "{player}: {rote}"
            );
            assert!(rote["pits"].as_str().unwrap().len() <= 12);
        }
    }
}

#[test]
fn nothing_beats_perfect_play_from_the_losing_seat() {
    let lab = Lab::new();
    let audit = lab.json(0, "audit perfect --stones 2 --games 40 --out audit");
    assert_eq!(audit["rote"]["north"]["pits"], "");
    assert_eq!(audit["rote"]["north"]["win_rate"], 0.0);
    assert_eq!(audit["seats"]["south_score"], 1.0);
    let page = lab.read("audit/summary.md");
    assert!(page.contains("none found") && !page.contains("safe"));
}

#[test]
fn threads_and_resuming_change_no_byte() {
    let lab = Lab::new();
    lab.ok(&format!("audit easy {SMALL} --threads 3 --out whole"));
    lab.ok(&format!(
        "audit easy {SMALL} --threads 1 --cache-mb 0 --out parts"
    ));
    lab.assert_same("whole", "parts");
    let first_stages: Vec<String> = lab
        .read("parts/tallies.jsonl")
        .lines()
        .take(3)
        .map(|line| format!("{line}\n"))
        .collect();
    lab.write("parts/tallies.jsonl", first_stages.concat());
    std::fs::remove_file(lab.path("parts/summary.json")).unwrap();
    lab.ok("audit --out parts --resume");
    lab.assert_same("whole", "parts");
    lab.ok("audit easy --stones 3 --width 100 --games 60 --out grown");
    lab.ok("audit --out grown --resume --games 200");
    lab.assert_same("whole", "grown");
}

#[test]
fn seats_and_shape_are_those_of_a_runs_events() {
    let lab = Lab::new();
    let audit = lab.json(0, &format!("audit casual {SMALL}"));
    let run = "run --south casual --north casual --stones 3 --games 200";
    for (flags, key) in [
        ("--opening-plies 6", "south_score_after_openings"),
        ("--out run", "south_score"),
    ] {
        let score = &lab.json(0, &format!("{run} {flags}"))["outcomes"]["south_score"];
        assert_eq!(audit["seats"][key], *score);
    }

    let events = rows(&lab.path("run/events.csv"));
    let [mut changes, mut comebacks, mut forced, mut after_settled] = [0.0; 4];
    for game in events.chunk_by(|one, other| one["game"] == other["game"]) {
        let stones = |ply: usize, cell: &str| game[ply][cell].parse::<i32>().unwrap();
        let lead = |ply| stones(ply, "south_store") - stones(ply, "north_store");
        let (mut leader, mut has_come_back) = (0, false);
        for ply in (0..game.len()).filter(|&ply| game[ply]["extra_turn"] == "false") {
            changes += f64::from(leader * lead(ply) < 0);
            leader = if lead(ply) == 0 { leader } else { lead(ply) };
            // An eighth of 36 stones is four and a half.
            has_come_back |= lead(ply) * lead(game.len() - 1).signum() <= -5;
        }
        comebacks += f64::from(has_come_back);
        for (ply, event) in game.iter().enumerate().skip(1) {
            let row = &event["seat"][..1];
            let filled = (1..=6).filter(|pit| stones(ply - 1, &format!("{row}{pit}")) > 0);
            forced += f64::from(filled.count() == 1);
            let fuller = stones(ply - 1, "south_store").max(stones(ply - 1, "north_store"));
            after_settled += f64::from(fuller > 18);
        }
    }
    for (key, expected) in [
        ("lead_changes", changes / 200.0),
        ("comebacks", comebacks / 200.0),
        ("forced_moves", forced / events.len() as f64),
        ("moves_after_settled", after_settled / 200.0),
    ] {
        assert!(
            expected > 0.0 && (number(&audit["shape"][key]) - expected).abs() < 1e-6,
            "{key}"
        );
    }
}

/// It refuses a request whose moves do not lead to its board.
const EASY_FROM_HISTORY: &str = "
    import * as game from './stone-pits.mjs';
    export default ({ board, turn, moves, random }) => {
      const reached = moves.reduce((position, cell) => game.play(position, cell), { board: [3,3,3,3,3,3,0,3,3,3,3,3,3,0], turn: 0 });
      if (moves.length > 0 && String(reached.board) !== String(board)) throw new Error('another history');
      return game.chooseMove({ board, turn }, { depth: 2, noise: 2.5 }, random);
    };";

#[test]
#[ignore = "slow"]
fn an_external_player_is_audited_by_asking_it() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("easy.mjs", EASY_FROM_HISTORY);
    let flags = "--stones 3 --width 40 --max-pits 10 --games 200";
    let built_in = lab.json(0, &format!("audit easy {flags}"));
    let external = lab.json(0, &format!("audit js:easy.mjs {flags}"));
    for part in ["variety", "seats", "shape"] {
        assert_eq!(external[part], built_in[part]);
    }
    let rate = |audit: &Value| number(&audit["rote"]["south"]["win_rate"]);
    assert!(rate(&built_in) > 0.3 && rate(&external) > rate(&built_in) - 0.2);
    assert_eq!(external["reproducible"], true);
}

#[test]
fn a_gate_sees_variety_collapse() {
    let lab = Lab::new();
    let gate = |candidate: &str, expect: &str| {
        let check = format!("command = 'audit'\nwidth = 10\ngames = 400\n{expect}");
        let top = format!("stones = 3\nbaseline = 'easy'\ncandidate = '{candidate}'");
        lab.write("gate.toml", format!("{top}\n[checks.varied]\n{check}"));
        "gate gate.toml --out gate --force"
    };
    let varied = "expect = { 'variety.distinct_games' = { min = 10 } }";
    lab.ok(gate("easy", varied));
    let failed = lab.exits(1, gate("easy:noise=0", varied)).out;
    assert_has(&failed, &["FAIL: variety.distinct_games is"]);
    let in_percent = "expect = { 'rote.south.win_rate' = { max = 50 } }";
    assert_has(
        &lab.exits(2, gate("easy", in_percent)).out,
        &["a rate is at most 1"],
    );
    lab.refuses(
        gate("easy", ""),
        &["expects nothing", "rote.south.win_rate"],
    );
}

#[test]
fn hint_gives_each_moves_probability() {
    let Some(lab) = lab_with("node") else { return };
    let hint = |flags: &str| lab.json(0, &format!("hint {flags}"));
    // Pit 2 scores 0.9 less than pit 3, which is Medium's noise: an eighth, but for pit 4.
    let medium = hint("--player medium");
    assert!((number(&medium["probability"][1]) - 0.125).abs() < 0.001);
    assert_eq!(hint("--moves 3")["probability"][2], Value::Null);
    let perfect = hint("--player perfect --stones 2")["probability"].clone();
    assert_eq!(perfect, json!([0.0, 0.0, 0.0, 0.0, 1.0, 0.0]));

    // In one process, it would always repeat its first answer.
    let module = "let first; export default ({ legal, random }) => (first ??= legal[random() < 0.5 ? 0 : 5]);";
    lab.write("coin.mjs", module);
    let coin = hint("--player js:coin.mjs --samples 12");
    let [first, last] = [0, 5].map(|pit| number(&coin["probability"][pit]));
    assert!(first > 0.0 && last > 0.0 && (first + last - 1.0).abs() < 1e-5);
    assert_eq!(coin["samples"], 12);
}
