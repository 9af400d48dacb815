//! `gate`.

use crate::external::lab_with;
use crate::lab::{Lab, assert_has};

const TOP: &str = "baseline = 'easy'\ncandidate = 'easy:depth=3'\nseed = 7\n";
const PASSING: &str = "[checks.strength]\ncommand = 'compare'\n";
const FAILING: &str = "[checks.moves]\ncommand = 'diff'\ngames = 4\n";
const UNDECIDED: &str = "[checks.short]\ncommand = 'compare'\ngames = 2\n";

#[test]
fn the_exit_code_is_the_worst_and_each_check_is_its_own_command() {
    let lab = Lab::new();
    for (code, checks) in [
        (0, vec![PASSING]),
        (3, vec![PASSING, UNDECIDED]),
        (1, vec![UNDECIDED, FAILING, PASSING]),
    ] {
        lab.write("gate.toml", TOP.to_owned() + &checks.concat());
        lab.exits(code, &format!("gate gate.toml --out gate-{code}"));
    }
    lab.ok("compare --baseline easy --candidate easy:depth=3 --seed 7 --out alone");
    lab.assert_same("alone", "gate-1/strength");

    let junit = lab.read("gate-1/junit.xml");
    let cases = junit.split("<testcase name=\"").skip(1);
    let names: Vec<&str> = cases.flat_map(|case| case.split('"').next()).collect();
    assert_eq!(names, ["short", "moves", "strength"]);
    assert_has(&junit, &["failures=\"2\"", "type=\"undecided\""]);
    assert_has(
        &lab.read("gate-1/summary.md"),
        &[
            "| FAIL | moves | 26 of 157 moves differ |",
            "## PASS: strength",
            "DIFFERENT",
        ],
    );

    lab.exits(1, "gate gate-1 --out again --threads 1");
    lab.assert_same("gate-1", "again");
    lab.exits(1, "gate gate.toml --out gate-1 --resume");
    lab.assert_same("gate-1", "again");
}

#[test]
fn every_kind_of_check_runs_and_a_crash_stops_no_other() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "ci/crash.mjs",
        "export default () => { throw Error('<boom>'); };",
    );
    lab.ok("snapshot easy --out ci/easy.csv");
    lab.write(
        "ci/gate.toml",
        "candidate = 'easy'
        [checks.crash]
        command = 'run'
        south = 'js:crash.mjs'
        expect = { games = 1000 }
        [checks.plugs-in]
        command = 'check'
        [checks.snapshot]
        command = 'diff'
        baseline = 'easy.csv'
        [checks.figures]
        command = 'run'
        south = 'easy'
        games = 10
        expect = { 'length.mean' = [1, 2] }",
    );
    let gate = lab.json(4, "gate ci/gate.toml --out gate");
    let checks = gate["checks"].as_array().unwrap();
    let verdicts: Vec<&str> = checks
        .iter()
        .flat_map(|it| it["verdict"].as_str())
        .collect();
    assert_eq!(verdicts, ["work-failed", "pass", "pass", "fail"]);
    assert_has(&lab.read("gate/junit.xml"), &["<error", "&lt;boom&gt;"]);
    assert_has(
        &lab.read("gate/plugs-in/summary.json"),
        &["\"passed\": true"],
    );
    assert_eq!(
        lab.json(4, "gate gate --out again")["checks"][3]["verdict"],
        "fail"
    );
}

#[test]
fn a_bad_config_is_refused_before_any_check() {
    let lab = Lab::new();
    for (last, message) in [
        ("[checks.x]\nmargin = 5", "6:9: checks.x: it has no command"),
        ("[checks.x]\ncommand = 'ladder'", "unknown check \"ladder\""),
        (
            "[checks.x]\ncommand = 'diff'\nmargin = 5",
            "8:1: checks.x: unknown key of diff",
        ),
        (
            "[checks.x]\ncommand = 'diff'\nout = 'y'",
            "for the whole gate",
        ),
        (
            "[checks.x]\ncommand = 'compare'\nmargin = 0",
            "check x: gate.toml:8:10: margin",
        ),
        (
            "[checks.x]\ncommand = 'diff'\nbaseline = 'old.csv'",
            "cannot read old.csv",
        ),
        ("[checks.x]\ncommand = 'run'", "does not play the candidate"),
        (
            "[checks.x]\ncommand = 'check'\nplayer = 'easy'\ncandidate = 'hard'",
            "only one of candidate and player",
        ),
        ("[checks]\nx = 5", "a check is a table"),
    ] {
        lab.write("gate.toml", format!("{TOP}{PASSING}{last}"));
        lab.refuses("gate gate.toml --out gate", &[message]);
        assert!(!lab.path("gate").exists());
    }
    lab.write("gate.toml", PASSING);
    lab.refuses("gate gate.toml", &["needs a baseline and a candidate"]);
    lab.refuses("gate", &["[checks.NAME]"]);
    lab.write("gate.toml", format!("margin = 5\n{TOP}{FAILING}"));
    assert_has(
        &lab.exits(1, "gate gate.toml").err,
        &["no check takes margin"],
    );
}

#[test]
fn a_checks_own_players_beat_those_at_the_top_under_any_key() {
    let lab = Lab::new();
    let top = "sources = ['easy', 'easy']\nplayer = 'easy'\n";
    let own = "baseline = 'easy'\ncandidate = 'random'";
    lab.write("gate.toml", format!("{top}{FAILING}{own}"));
    lab.exits(1, "gate gate.toml");
    let check = "[checks.x]\ncommand = 'check'\ncandidate = 'js:missing.js'";
    lab.write("gate.toml", format!("{top}{check}"));
    lab.refuses("gate gate.toml", &["missing.js"]);
}

#[test]
fn an_expectation_is_never_skipped_and_no_old_pass_stays_behind() {
    let lab = Lab::new();
    let expecting = |figure: &str| {
        let table = format!("expectations = {{ '{figure}' = [1, 2] }}");
        lab.write("gate.toml", format!("{TOP}{PASSING}{table}"));
    };
    expecting("games");
    let gate = lab.json(1, "gate gate.toml --out gate");
    let answer = gate["checks"][0]["answer"].as_str().unwrap();
    assert!(answer.starts_with("FAIL: games is"), "{answer}");

    expecting("length.mean");
    let output = lab.exits(2, "gate gate.toml --out gate --force");
    assert_has(&output.out, &["ERROR", "length.mean"]);
    assert!(!lab.path("gate/strength/summary.md").exists());
}

fn in_github(lab: &Lab, line: &str) -> crate::lab::Output {
    let mut command = lab.command(line);
    command.env("GITHUB_ACTIONS", "true");
    Lab::finish(1, command.env("GITHUB_STEP_SUMMARY", lab.path("job.md")))
}

#[test]
fn users_text_stays_text_in_every_format() {
    let lab = Lab::new();
    let name = r"../<b>a|b</b>, 100%: *x* ##[error]\n::warning::y\uffff\u001b";
    lab.write(
        "gate.toml",
        format!("{TOP}[checks.\"{name}\"]\ncommand = 'diff'\ngames = 2"),
    );
    lab.write("job.md", "earlier");
    let output = in_github(&lab, "gate gate.toml --out gate");
    let log = output.out + &output.err;
    let commands: Vec<&str> = log
        .lines()
        .filter(|it| it.trim().starts_with("::"))
        .collect();
    assert_eq!(commands.len(), 1, "{log}");
    assert_has(
        commands[0],
        &[
            "::error title=FAIL%3A ../<b>a|b</b>%2C 100%25%3A",
            r"\n%3A%3Awarning",
        ],
    );
    assert!(!log.replace(commands[0], "").contains("##["));

    let job = lab.read("job.md");
    assert_eq!(job, format!("earlier\n{}", lab.read("gate/summary.md")));
    assert_has(&job, &[r"&lt;b&gt;a\|b&lt;/b&gt;, 100%: \*x\*"]);
    let junit = lab.read("gate/junit.xml");
    assert!(!junit.contains(['\u{ffff}', '\u{1b}']) && !junit.contains("<b>"));
    assert!(
        lab.path("gate/b-a-b-b-100-x-error-warning-y/summary.json")
            .exists()
    );

    let json = in_github(&lab, "gate gate.toml --json");
    assert!(serde_json::from_str::<serde_json::Value>(&json.out).is_ok());
    assert_has(&json.err, &["::error title="]);
}

#[test]
fn the_job_summary_stays_within_its_limit() {
    const LIMIT: usize = 1 << 20;
    let lab = Lab::new();
    lab.write("gate.toml", format!("{TOP}{FAILING}"));
    for (room, shown) in [(1000, "| FAIL | moves |"), (200, "FAIL: 0 of 1"), (10, "")] {
        lab.write("job.md", "x".repeat(LIMIT - room));
        let output = in_github(&lab, "gate gate.toml");
        let job = lab.read("job.md");
        assert!(job.len() <= LIMIT);
        assert_has(&job[LIMIT - room..], &[shown]);
        assert_eq!(job.contains("does not fit"), !shown.is_empty());
        assert_eq!(output.err.contains("limit of 1 MiB"), shown.is_empty());
    }
}

#[test]
fn the_tenth_annotation_names_all_further_failures() {
    let lab = Lab::new();
    let check = |number| format!("[checks.c{number}]\ncommand = 'diff'\ngames = 2\n");
    let checks: String = (1..=12).map(check).collect();
    lab.write("gate.toml", format!("{TOP}{checks}"));
    let output = in_github(&lab, "gate gate.toml");
    let log = output.out + &output.err;
    assert_eq!(log.matches("::error").count(), 10);
    assert_has(&log, &["3 more checks did not pass::c10, c11, c12"]);
}

#[test]
fn its_players_are_not_taken_for_results_of_their_names() {
    let lab = Lab::new();
    lab.write(
        "gate.toml",
        "baseline = 'old'\ncandidate = 'new'\nplayers = { old = 'easy', new = 'random' }
        checks.same-moves = { command = 'diff', games = 4 }",
    );
    for folder in ["old", "new"] {
        lab.ok(&format!("run --south easy --games 20 --out {folder}"));
    }
    lab.exits(1, "gate gate.toml");
    lab.ok("diff old new --config gate.toml");
}
