//! A gate for all levels of a game, and the snapshots that make it quick.

use crate::external::lab_with;
use crate::lab::{Lab, assert_has, number, rows};

const GATE: &str = "levels = ['easy', 'medium']
baseline = '{level}'
candidate = '{level}:depth=2'
[checks.moves]
command = 'diff'
baseline = '{level}.csv'
[checks.strength]
command = 'compare'
levels = 'easy'
max-slowdown = 1000
[checks.rules]
command = 'check'
player = 'greedy'
";

fn lab_with_snapshots() -> Lab {
    let lab = Lab::new();
    lab.write("gate.toml", GATE);
    for level in ["easy", "medium"] {
        lab.ok(&format!(
            "snapshot {level} --positions 400 --out {level}.csv"
        ));
    }
    lab
}

#[test]
fn one_config_tests_every_level() {
    let lab = lab_with_snapshots();
    let gate = lab.json(1, "gate gate.toml --out gate");
    let checks = gate["checks"].as_array().unwrap().iter();
    let outcomes = checks.map(|it| format!("{} {}", it["name"], it["verdict"]).replace('"', ""));
    assert_eq!(
        Vec::from_iter(outcomes),
        [
            "moves-easy pass",
            "moves-medium fail",
            "strength-easy pass",
            "rules pass"
        ]
    );
    assert_eq!(lab.json(1, "gate gate.toml --out gate --resume"), gate);
    assert_eq!(
        lab.json(1, "gate gate/config.toml --out again")["checks"],
        gate["checks"]
    );

    lab.write("unused.toml", GATE.replace("{level}", "easy"));
    lab.refuses("gate unused.toml", &["no player with {level}"]);
    lab.write("none.toml", GATE.split_once('\n').unwrap().1);
    lab.refuses("gate none.toml", &["none.toml:2", "has no levels"]);
    lab.write("twice.toml", GATE.replace("'medium']", "'easy']"));
    lab.refuses("gate twice.toml", &["two checks called moves-easy"]);
}

#[test]
fn the_gates_page_leads_to_each_check() {
    let lab = lab_with_snapshots();
    lab.exits(1, "gate gate.toml --out gate");
    let page = lab.read("gate/report.html");
    assert_has(
        &page,
        &[
            "<b class=\"fail\">",
            "0 of 400 moves differ",
            "times the baseline's time",
            "<figure",
        ],
    );
    let links = page.split("<a href=\"").skip(1);
    let targets = Vec::from_iter(links.map(|it| it.split('"').next().unwrap()));
    assert_eq!(targets.len(), 4);
    assert!(targets.iter().all(|it| lab.path("gate").join(it).is_file()));

    // Jenkins's schema allows no other attributes than these.
    let junit = lab.read("gate/junit.xml");
    for (element, allowed) in [
        ("<testsuites ", "name tests failures errors time"),
        ("<testsuite ", "name tests skipped failures errors time"),
        ("<testcase ", "name classname time"),
    ] {
        let tag = junit
            .split(element)
            .nth(1)
            .unwrap()
            .split('>')
            .next()
            .unwrap();
        let names = Vec::from_iter(tag.split(' ').filter_map(|it| Some(it.split_once('=')?.0)));
        assert!(names.contains(&"time"), "{tag}");
        assert!(
            names
                .iter()
                .all(|name| allowed.split(' ').any(|it| it == *name)),
            "{tag}"
        );
    }
}

#[test]
fn a_short_snapshot_is_spread_out_and_must_be_whole() {
    let lab = lab_with_snapshots();
    lab.ok("snapshot easy --positions 1000000 --out all.csv");
    let [some, all] = ["easy.csv", "all.csv"].map(|name| rows(&lab.path(name)));
    assert_eq!([some.len(), all.len()], [400, 3042]);
    assert!(
        all[3000..]
            .iter()
            .any(|it| it["position"] == some[399]["position"])
    );
    assert_eq!(lab.json(0, "diff all.csv easy")["positions"], 3042);

    let lines = Vec::from_iter(lab.read("easy.csv").lines().map(String::from));
    lab.write("cut.csv", lines[..350].join("\n"));
    lab.refuses("diff cut.csv easy", &["349", "400"]);
    lab.refuses("snapshot easy --out easy.csv", &["other positions"]);
    lab.refuses("snapshot easy --positions 10", &["300"]);
}

#[test]
#[ignore = "slow"]
fn a_snapshot_resumes_only_for_the_same_player() {
    let Some(lab) = lab_with("node") else { return };
    // It fails on late positions while a variable is set, and tells its answers apart by that.
    let player = "export default ({ legal, game }) => {
          if (process.env.FAILS && game > 300) throw new Error('stopped');
          return { move: legal[0], scores: legal.map((_, rank) => (process.env.FAILS ? 0 : rank)) };
        };";
    lab.write("ai.mjs", player);
    let line = "snapshot js:ai.mjs --positions 400 --out ai.csv";
    let rows_of_first_try = |flags: &str, edit: &str| {
        Lab::finish(4, lab.command(line).env("FAILS", "1"));
        lab.write("ai.mjs", format!("{player}{edit}"));
        lab.ok(&format!("{line} {flags}"));
        assert!(!lab.path("ai.csv.unfinished.jsonl").exists());
        rows(&lab.path("ai.csv"))
            .iter()
            .filter(|it| it["equal_pits"].len() > 1)
            .count()
    };
    assert_eq!(rows_of_first_try("--resume", ""), 256);
    assert_eq!(rows_of_first_try("", ""), 0);
    assert_eq!(rows_of_first_try("--resume", "// edited"), 0);
}

#[test]
#[ignore = "slow"]
fn only_the_baselines_ties_are_accepted() {
    let Some(lab) = lab_with("node") else { return };
    let strict = "easy:noise=0";
    lab.write(
        "first.mjs",
        "import { chooseMove } from './medium.mjs';
        export default (it) => chooseMove({ ...it, random: () => 0, params: { depth: 2 } });",
    );
    lab.write(
        "blind.mjs",
        "export default ({ legal }) => ({ move: legal[0], scores: legal.map(() => 0) });",
    );
    lab.ok(&format!("snapshot {strict} --positions 400"));
    for baseline in [&format!("{strict} --games 10"), "snapshot.csv"] {
        let refused = lab.json(1, &format!("diff {baseline} js:first.mjs"));
        let accepted = lab.json(0, &format!("diff {baseline} js:first.mjs --accept-ties"));
        assert!(number(&accepted["accepted_ties"]) > 0.0);
        assert_eq!(accepted["accepted_ties"], refused["disagreements"]);
        let blind = lab.json(1, &format!("diff {baseline} js:blind.mjs"));
        assert_eq!(blind["examples"][0]["equal"], false);
        lab.exits(1, &format!("diff {baseline} js:blind.mjs --accept-ties"));
    }
    let unscored = lab.exits(
        1,
        &format!("diff js:first.mjs {strict} --games 10 --accept-ties"),
    );
    assert_has(&unscored.out, &["without scores"]);
    lab.ok("snapshot js:first.mjs --positions 400 --out unscored.csv");
    lab.refuses(
        "diff unscored.csv easy --accept-ties",
        &["which moves are equal"],
    );
}

#[test]
fn a_level_in_a_players_table_is_filled_in_and_never_passed_on() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ai.mjs",
        "export default (it) => it.legal.at(it.params.level === 'hard' ? -1 : 0);",
    );
    lab.write(
        "gate.toml",
        "levels = ['easy', 'hard']
        players.ai = { js = 'ai.mjs', params = { level = '{level}' } }
        checks.same = { command = 'diff', baseline = 'js:ai.mjs', candidate = 'ai', games = 10 }",
    );
    let gate = lab.json(1, "gate gate.toml");
    assert_eq!(gate["checks"][0]["verdict"], "pass");
    assert_eq!(gate["checks"][1]["verdict"], "fail");
    lab.refuses("snapshot ai --config gate.toml", &["only a gate"]);
}
