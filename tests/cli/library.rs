//! The library gives the command's answers.

use kalah_lab::{Engine, Error, JobRequest, PerfectPlay, Position, Rules, Status};
use serde_json::json;

use crate::lab::{Lab, assert_has};

#[test]
fn a_job_writes_the_commands_files() {
    let lab = Lab::new();
    let printed = lab.ok("sweep --vary depth=1,2 --vary noise=1,2 --games 6 --out command --json");
    let result = JobRequest::new("sweep")
        .set("vary", "depth=1,2")
        .set("vary", "noise=1,2")
        .set("games", 6)
        .set("out", lab.path("library").display())
        .run()
        .unwrap();
    lab.assert_same("command", "library");
    assert_eq!(result.json(), printed.out);
    assert_eq!(result.status(), Status::Passed);
    assert_eq!(result.figure("cells.4.games"), Some(6.0));
    assert_eq!(result.folder(), Some(&*lab.path("library")));
    assert_has(result.text(), &["Over 4 cells"]);
    assert_has(
        &result.messages().join("\n"),
        &["warning: noise=1,2 is read as two values"],
    );

    let merge = JobRequest::new("merge").operand(lab.path("library").display());
    assert_eq!(merge.run().unwrap().json(), printed.out);
}

#[test]
fn a_bad_request_is_refused_by_name() {
    for (request, words) in [
        (
            JobRequest::new("replay").operand("a").operand("b"),
            "cannot use \"b\"",
        ),
        (JobRequest::new("compar"), "did you mean \"compare\""),
        (
            JobRequest::new("run").set("gams", 1),
            "did you mean \"games\"",
        ),
        (
            JobRequest::new("run").set("games", 0),
            "--games: 0 is outside",
        ),
        (
            JobRequest::new("bench").operand("quickly"),
            "takes no operands",
        ),
    ] {
        let Err(Error::Input(message)) = request.run() else {
            panic!("{request:?} is not refused");
        };
        assert_has(&message, &[words]);
    }
}

#[test]
fn an_engine_chooses_and_scores_as_hint_does() {
    let lab = Lab::new();
    let rules = Rules::new(4, true).unwrap();
    for spec in ["easy", "random", "hard:depth=9", "perfect:noise=9"] {
        let mut engine = Engine::new(spec.parse().unwrap(), rules).unwrap();
        for text in [
            "1,0,2,0,1,1,15/0,3,0,1,0,2,17/s",
            "3,0,4,2,0,5,9/4,0,6,1,0,2,12/n",
        ] {
            let position: Position = text.parse().unwrap();
            let flags = "--empty-capture --draws 7,4000000000,9,2000000000";
            let hint = lab.json(0, &format!("hint {text} --player {spec} {flags}"));
            let draws = [7, 4_000_000_000, 9, 2_000_000_000];
            let pit = engine.choose(position, &draws).unwrap();
            assert_eq!(hint["pit"], pit.number(), "{spec} in {text}");
            assert_eq!(hint["scores"], json!(engine.scores(position).unwrap()));
            assert!(engine.choose(position, &draws[..3]).is_err());
        }
        let over = "0,0,0,0,0,0,24/0,0,0,0,0,0,24/s".parse().unwrap();
        assert!(engine.choose(over, &[0; 6]).is_err() && engine.scores(over).is_err());
    }
}

#[test]
fn the_solver_keeps_its_database_and_its_limit() {
    let lab = Lab::new();
    let solver = PerfectPlay::new(Rules::default()).unwrap();
    let mut solver = solver.database_dir(lab.path("database"));
    let start = |stones| Position::start(Rules::new(stones, false).unwrap());
    for (stones, value) in [(1, 2), (2, 6)] {
        assert_eq!(solver.value(start(stones)), Ok(value));
    }
    assert_eq!(lab.ok("hint --value-only --stones 2").err, "");
    assert_eq!(
        solver.value("0,0,0,0,0,0,20/1,0,0,0,0,2,25/n".parse().unwrap()),
        Ok(8)
    );
    assert_has(
        &solver.value(start(6)).unwrap_err().to_string(),
        &["limit is 60"],
    );
}
