//! No pass without evidence, and none for a fault in the first moves.

use serde_json::json;

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number, rows};

/// Two AIs without any chance. The second plays its lowest pit as North's first reply.
fn lab_with_a_broken_first_reply() -> Option<Lab> {
    let lab = lab_with("node")?;
    lab.write(
        "old.mjs",
        "import { chooseMove } from './medium.mjs';
        export default (it) => chooseMove({ ...it, random: () => 0 });",
    );
    lab.write(
        "new.mjs",
        "import old from './old.mjs';
        const isFirstReply = (it) => it.turn && !it.ownStore && it.own.every((pit) => pit >= 4);
        export default (it) => (isFirstReply(it) ? it.legal[0] : old(it));",
    );
    Some(lab)
}

const OLD_AND_NEW: &str = "--baseline js:old.mjs --candidate js:new.mjs";

#[test]
#[ignore = "starts many processes"]
fn a_broken_first_reply_fails_from_the_start_and_shows_in_a_diff() {
    let Some(lab) = lab_with_a_broken_first_reply() else {
        return;
    };
    let result = lab.json(1, &format!("compare {OLD_AND_NEW} --out match"));
    let seats = &result["from_start"]["seats"];
    assert_eq!(result["identical"], false);
    assert_eq!(result["match_verdict"], "pass");
    assert_eq!(seats["south"]["verdict"], "pass");
    assert_eq!(seats["north"]["verdict"], "fail");
    assert_eq!(seats["north"]["worse_pairs"][0]["candidate"], 1);
    let played = rows(&lab.path("match/start-north.csv"));
    assert_eq!(played.len() as f64, 2.0 * number(&seats["north"]["pairs"]));
    assert_eq!(played[1]["north"], "js:old.mjs");
    assert_has(
        &lab.read("match/summary.md"),
        &["FAIL: From the start position", "as North", "North to move"],
    );
    lab.exits(1, "merge match --out rebuilt");
    lab.assert_same("match", "rebuilt");
    assert_eq!(
        lab.read("match/timing.json"),
        lab.read("rebuilt/timing.json")
    );

    let diff = lab.json(1, "diff js:old.mjs js:new.mjs --games 8");
    assert_eq!(diff["disagreements_by_seat"]["south"], 0);
    assert!(number(&diff["examples"][0]["ply"]) <= 3.0);

    for openings in ["--opening-plies 8", "--start-opponent none"] {
        let result = lab.json(0, &format!("compare {OLD_AND_NEW} {openings} --games 20"));
        assert!(result["identical"] == false && result["from_start"].is_null());
    }
}

#[test]
#[ignore = "plays thousands of games in JavaScript"]
fn a_gain_elsewhere_does_not_hide_a_broken_first_reply() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "steadier.mjs",
        "import { chooseMove } from './medium.mjs';
        const isFirstReply = (it) => it.turn && !it.ownStore && it.own.every((pit) => pit >= 4);
        export default (it) => (isFirstReply(it) ? it.legal[0] : chooseMove(it));",
    );
    let line = "compare --baseline medium:noise=2 --candidate js:steadier.mjs";
    for seed in 1..=3 {
        let result = lab.json(1, &format!("{line} --seed {seed}"));
        assert_eq!(result["from_start"]["seats"]["north"]["verdict"], "fail");
    }
}

#[test]
#[ignore = "slow"]
fn what_the_opponent_from_the_start_cannot_show_is_said() {
    let Some(lab) = lab_with_a_broken_first_reply() else {
        return;
    };
    lab.write(
        "rare.mjs",
        "import old from './old.mjs';
        const followsPitOne = (it) => it.turn && it.other.join() === '0,5,5,5,5,4';
        export default (it) => (followsPitOne(it) ? it.legal[0] : old(it));",
    );
    let line = "compare --baseline js:old.mjs --candidate js:rare.mjs --games 40";
    let rare = lab.json(0, &format!("{line} --start-opponent medium --out rare"));
    assert_eq!(rare["from_start"]["seats"]["north"]["differing_pairs"], 0);
    assert_eq!(rare["identical"], false);
    assert_has(
        &lab.read("rare/summary.md"),
        &["we cannot say what that costs"],
    );
    lab.ok("merge rare --out rebuilt");
    lab.assert_same("rare", "rebuilt");
    std::fs::remove_file(lab.path("rare/start-south.csv")).unwrap();
    lab.refuses("merge rare --out lost", &["--resume"]);

    lab.write("weak.mjs", "export default (it) => it.legal[0];");
    lab.write(
        "other.mjs",
        "export default (it) => it.legal[+(it.board.join('') === '44444404444440')];",
    );
    let blind = lab.exits(3, "compare --baseline js:weak.mjs --candidate js:other.mjs");
    assert_has(&blind.out, &["weaker --start-opponent"]);
}

#[test]
#[ignore = "starts many processes"]
fn an_edit_to_the_first_moves_alone_is_seen_on_resuming() {
    let Some(lab) = lab_with_a_broken_first_reply() else {
        return;
    };
    // It loads both versions, and a variable that is no part of its identity picks one.
    lab.write(
        "loader.mjs",
        "import old from './old.mjs'; import edited from './new.mjs';
        export default process.env.EDITED ? edited : old;",
    );
    let line = "compare --baseline js:old.mjs --candidate js:loader.mjs --games 40 --out match";
    lab.ok(line);
    let mut resumed = lab.command(&format!("{line} --resume"));
    let error = Lab::finish(2, resumed.env("EDITED", "1")).err;
    assert_has(&error, &["has changed since"]);
}

#[test]
#[ignore = "plays thousands of games in JavaScript"]
fn an_external_player_shows_by_its_games_whether_it_has_noise() {
    let Some(lab) = lab_with_a_broken_first_reply() else {
        return;
    };
    lab.write("two.txt", "3+6\n2\n");
    let noisy = "--config players.toml --baseline mine:noise=3 --candidate mine:noise=3,x=1";
    for openings in ["--opening-plies 0", "--openings two.txt"] {
        let line = format!("compare {OLD_AND_NEW} {openings} --games 60");
        assert_has(&lab.exits(3, &line).out, &["UNDECIDED", "--opening-plies"]);
        let result = lab.json(0, &format!("compare {noisy} {openings} --games 60"));
        assert_eq!(result["evidence"]["samples"], 30);
    }
    lab.exits(
        3,
        "diff js:old.mjs js:./old.mjs --opening-plies 0 --games 20",
    );
    lab.exits(
        3,
        "ladder js:old.mjs js:new.mjs --openings two.txt --games 40",
    );
    // The built-in player's ties vary these games.
    let ties = "--config players.toml --opening-plies 0 --games 60 medium:noise=0,depth=3";
    lab.exits(3, &format!("ladder {ties} js:old.mjs"));
    lab.ok(&format!("ladder {ties} mine:noise=3"));
    lab.ok("ladder mine:noise=3 mine:noise=4 --config players.toml --openings two.txt --games 40");
}

#[test]
#[ignore = "slow"]
fn games_without_choices_give_no_pass() {
    let lab = Lab::new();
    for plies in [60, 100] {
        for line in [
            "compare --baseline hard --candidate random",
            "compare --baseline hard --candidate random --games 2000",
            "ladder hard random --games 100",
            "sweep --against random --games 20",
            "tune --player easy --against easy --seat both --tolerance 0.2",
        ] {
            let out = lab.exits(3, &format!("{line} --opening-plies {plies}")).out;
            assert_has(&out, &["UNDECIDED", "fewer --opening-plies"]);
        }
    }
    lab.exits(1, "compare --candidate random --opening-plies 35");
    // Level games would make this loss look smaller than it is.
    let over = "4,4,4,0,0,0,25/4,4,3,0,0,0,0/s";
    lab.write("mixed.txt", format!("3+6\n2\n4\n{over}\n"));
    lab.exits(
        3,
        "compare --baseline easy --candidate easy:noise=2.6 --openings mixed.txt",
    );
    lab.exits(1, "diff easy medium --opening-plies 100 --games 4");

    for player in ["easy", "hard"] {
        let line = format!("run --south {player} --opening-plies 100 --games 50 --out {player}");
        lab.ok(&line);
    }
    assert_has(&lab.exits(3, "diff easy hard").out, &["0 real choices"]);
    let close = "diff easy easy:noise=2.501 --games 1";
    assert_has(&lab.exits(3, close).out, &["Raise --games"]);
}

#[test]
#[ignore = "slow"]
fn without_noise_two_openings_are_two_samples() {
    let lab = Lab::new();
    lab.write("two.txt", "3+6\n2\n");
    let line = "compare --baseline hard --candidate hard:depth=11 --openings two.txt";
    let fixed = lab.json(3, &format!("{line} --games 200"));
    assert_eq!(fixed["evidence"]["samples"], 2);
    assert!(number(&fixed["elo_ci95"][0]) < -50.0);
    assert_has(&lab.exits(3, line).out, &["2 samples", "more --openings"]);

    let trace = "--baseline medium:noise=0.001 --candidate medium:depth=5,noise=0.001";
    lab.exits(3, &format!("compare {trace} --opening-plies 0 --games 200"));

    let ladder = lab.json(
        3,
        "ladder hard hard:depth=11 --openings two.txt --games 200",
    );
    assert!(number(&ladder["ratings"][1]["elo_ci95"][0]) < -50.0);

    let sweep = "sweep --player easy --vary noise=0,1 --against greedy --openings two.txt";
    let cells = &lab.json(0, sweep)["cells"];
    assert_eq!([&cells[0]["samples"], &cells[1]["samples"]], [2, 1000]);
    assert_eq!(
        [&cells[0]["undecided"], &cells[1]["undecided"]],
        [true, false]
    );
    assert_has(&lab.ok(sweep).out, &["Undecided: easy:noise=0."]);

    lab.write("sure.toml", "[expect]\n'cells.1.score' = [0, 1]");
    lab.exits(
        3,
        "sweep sure.toml --player hard --vary depth=2 --against greedy",
    );
    let tune = "tune --player hard:depth=3 --vary pit-weight=0:1 --against greedy --tolerance 0.2";
    assert_eq!(lab.json(3, tune)["outcome"], "undecided");
}

#[test]
fn a_match_that_stops_early_in_its_openings_says_so_and_can_shuffle() {
    let lab = Lab::new();
    lab.ok("run --south random --north random --games 400 --out random");
    let mut lines: Vec<String> = lab
        .moves("random")
        .iter()
        .map(|it| it[..5].into())
        .collect();
    lines.sort();
    lab.write("sorted.txt", lines.join("\n"));
    let line = "compare --candidate easy --openings sorted.txt";
    assert_has(
        &lab.exits(1, &format!("{line} --out in-turn")).out,
        &["of the 400 openings", "--shuffle-openings"],
    );
    let shuffled = lab.exits(1, &format!("{line} --shuffle-openings --out shuffled"));
    assert!(!shuffled.out.contains("--shuffle-openings"));
    let first_pits = |folder| {
        let mut pits: Vec<char> = lab
            .moves(folder)
            .iter()
            .flat_map(|it| it.chars().next())
            .collect();
        pits.sort();
        pits.dedup();
        pits.len()
    };
    assert!(first_pits("in-turn") <= 2 && first_pits("shuffled") == 6);
    lab.exits(1, "compare shuffled --out again");
    lab.assert_same("shuffled", "again");
}

#[test]
#[ignore = "plays a hundred matches"]
fn intervals_of_twenty_real_games_cover_the_truth() {
    let lab = Lab::new();
    let truth = "ladder easy easy:noise=2.9 --games 200000 --seed 999";
    let truth = number(&lab.json(0, truth)["ratings"][1]["elo"]);
    let mut covered = 0;
    for seed in 1..=100 {
        let line = format!(
            "compare --baseline easy --candidate easy:noise=2.9 --games 20 --seed {seed} \
             --start-opponent none --threads 1 --json"
        );
        let output = lab.command(&line).output().unwrap();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let [low, high] = [0, 1].map(|end| number(&result["elo_ci95"][end]));
        covered += usize::from((low..=high).contains(&truth));
    }
    assert!(covered >= 95, "{covered}");
}

#[test]
fn alpha_and_beta_set_the_bounds() {
    let lab = Lab::new();
    let result = lab.json(1, "compare --candidate easy --alpha 0.01 --beta 0.2");
    let expected = [libm::log(0.2 / 0.99), libm::log(0.8 / 0.01)];
    for (end, expected) in expected.into_iter().enumerate() {
        assert!((number(&result["llr_bounds"][end]) - expected).abs() < 1e-12);
    }
    let fixed = "compare --baseline easy --candidate easy:depth=3 --games 100";
    lab.ok(fixed);
    lab.exits(3, &format!("{fixed} --alpha 0.000001"));
    lab.refuses("compare --alpha 5", &["--alpha", "0.4"]);
}

#[test]
#[cfg(all(target_env = "gnu", target_arch = "x86_64"))]
fn floats_do_not_depend_on_the_processor() {
    let lab = Lab::new();
    let line =
        "ladder random easy greedy easy:noise=1 easy:noise=4 easy:noise=8 --games 40 --seed 30";
    lab.ok(&format!("{line} --out with"));
    let mut without = lab.command(&format!("{line} --out without"));
    let tunables = "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2";
    Lab::finish(0, without.env("GLIBC_TUNABLES", tunables));
    lab.assert_same("with", "without");
}

#[test]
fn worse_pairs_name_the_first_differing_move_and_its_exact_cost() {
    let lab = Lab::new();
    let result = lab.json(1, "compare --candidate medium:noise=2.5 --out match");
    let games = rows(&lab.path("match/games.csv"));
    let moves = lab.moves("match");
    let mut priced = 0;
    for pair in result["worse_pairs"].as_array().unwrap() {
        let [game, other] = ["game", "baseline_game"].map(|key| number(&pair[key]) as usize - 1);
        let points = |game: usize| match games[game].get(&games[game]["winner"]) {
            Some(winner) => 2 * usize::from(winner != "medium"),
            None => 1,
        };
        assert!(points(game) + points(other) < 2);
        assert_eq!(
            games[game][pair["seat"].as_str().unwrap()],
            "medium:noise=2.5"
        );

        let ply = number(&pair["ply"]) as usize;
        assert_eq!(moves[game][..ply - 1], moves[other][..ply - 1]);
        assert_eq!(moves[game][ply - 1..ply], pair["candidate"].to_string());
        assert_eq!(moves[other][ply - 1..ply], pair["baseline"].to_string());
        if !pair["stones_lost"].is_null() && priced < 2 {
            let hint = format!(
                "hint {} --player perfect --database-stones 8",
                pair["position"]
            );
            let margins = &lab.json(0, &hint)["scores"];
            let margin = |side: &str| number(&margins[number(&pair[side]) as usize - 1]);
            assert_eq!(
                number(&pair["stones_lost"]),
                margin("baseline") - margin("candidate")
            );
            priced += 1;
        }
    }
    assert_eq!(priced, 2);
}

#[test]
#[ignore = "slow"]
fn a_diff_shows_scores_and_counts_equal_moves_apart() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "last.mjs",
        "import { chooseMove } from './medium.mjs';
        let draw = 0;
        const params = { depth: 2, noise: 0 };
        export default (it) => chooseMove({ ...it, random: () => draw++, params });",
    );
    let ties = lab.json(1, "diff easy:noise=0 js:last.mjs --games 6");
    assert_eq!(ties["equal_disagreements"], ties["disagreements"]);

    let mixed = lab.json(1, "diff easy:noise=0 easy:noise=1 --games 100");
    assert!(number(&mixed["equal_disagreements"]) < number(&mixed["disagreements"]));
    assert_eq!(mixed["examples"][0]["equal"], json!(false));

    let line = "diff js:planted.mjs easy --games 2";
    assert_has(&lab.exits(1, line).out, &["A scores them", "B scores them"]);
    let hint = lab.json(0, "hint --player js:planted.mjs");
    let built_in = lab.json(0, "hint --player medium:depth=5");
    assert_eq!(hint["scores"], built_in["scores"]);
}

#[test]
fn a_ladder_is_sorted_anchored_and_can_keep_its_games() {
    let lab = Lab::new();
    let line = "ladder easy medium:depth=4 random --games 40";
    let plain = lab.json(0, &format!("{line} --out plain"));
    assert_has(
        &lab.read("plain/summary.md"),
        &["| 1 medium:depth=4 |", "| 2 easy | 0 |\n| 3 random |"],
    );
    lab.refuses("replay plain", &["--keep-games"]);

    let kept = lab.json(
        0,
        &format!("{line} --anchor random --keep-games --out kept"),
    );
    assert_eq!(kept["cross_table"], plain["cross_table"]);
    assert_eq!(kept["ratings"][2]["elo"], 0.0);
    assert_eq!(
        number(&kept["ratings"][0]["elo"]),
        -number(&plain["ratings"][2]["elo"])
    );
    assert_eq!(rows(&lab.path("kept/games.csv")).len(), 120);
    let game = lab.json(0, "replay kept --game 12");
    assert_eq!(
        [&game["south"], &game["north"]],
        ["medium:depth=4", "random"]
    );
    let review = lab.json(0, "review kept --max-stones 6");
    assert_eq!(review["players"].as_array().unwrap().len(), 3);

    let more = "ladder --config kept --games 60";
    lab.ok(&format!("{more} --out at-once"));
    lab.ok(&format!("{more} --out kept --resume"));
    lab.assert_same("kept", "at-once");
    lab.refuses(&format!("{line} --anchor hard"), &["--anchor", "hard"]);
}
