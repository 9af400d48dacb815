//! Games and positions as people have them: read right, or refused with the cause and the remedy.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_has, rows};

const START: &str = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s";
const WITH_EMPTY_CAPTURE: &str =
    "4 1 6 1 2 6 3 2 5 3 2 5 4 2 6 6 5 3 1 4 1 3 1 2 3 3 4 6 2 1 1 2 5 5 1 6";

/// The position that a file's first line leads to, which all readers of a line must agree on.
fn position_after(lab: &Lab, line: &str, flags: &str) -> String {
    lab.write("one.txt", line);
    let run = format!("run --openings one.txt --games 1 {flags} --out one --force");
    let opening = lab.json(0, &run)["settings"]["openings"][0].clone();
    let hint = match opening.as_str().unwrap() {
        position if position.contains('/') => format!("hint {position}"),
        moves => format!("hint --moves '{moves}'"),
    };
    let position = lab.json(0, &format!("{hint} --player easy"))["position"].clone();
    position.as_str().unwrap().into()
}

fn refuses_everywhere(lab: &Lab, content: &str, parts: &[&str]) {
    lab.write("games.txt", content);
    for line in ["review", "replay", "fit", "run --openings"] {
        lab.refuses(&format!("{line} games.txt"), parts);
    }
}

/// Its players and its moves.
fn replayed(lab: &Lab, line: &str) -> Value {
    let game = lab.json(0, &format!("replay {line}"));
    json!([game["south"], game["north"], game["moves"]])
}

#[test]
fn another_notation_is_named_and_read_with_its_flag() {
    let lab = Lab::new();
    let two_turns = position_after(&lab, "3+6 2+1", "");
    for (line, cause, notation, position) in [
        (
            "3, 6, 12",
            "one cell or two pits",
            "cells-from-1",
            "5,5,0,5,5,0,2/5,5,5,5,0,5,1/s",
        ),
        (
            "2+5 1",
            "the + at character 2",
            "zero-based",
            "4,4,0,5,5,0,2/5,0,6,6,5,5,1/n",
        ),
        ("2 5 1 0", "'0' at character 7", "zero-based", &two_turns),
        ("2,5,8,7", "'8' at character 5", "cells", &two_turns),
        ("c f B A", "'c' at character 1", "letters", &two_turns),
        (
            "[3, 6, 9, 8]",
            "'9' at character 8",
            "cells-from-1",
            &two_turns,
        ),
    ] {
        let flag = format!("--notation {notation}");
        refuses_everywhere(&lab, line, &["games.txt:1", cause, &flag]);
        lab.refuses(&format!("hint --moves '{line}'"), &[cause, &flag]);
        assert_eq!(position_after(&lab, line, &flag), position);
        let hint = lab.json(0, &format!("hint --moves '{line}' {flag} --player easy"));
        assert_eq!(hint["position"], position);
    }
    lab.refuses("hint --moves '3 12'", &["--notation pits"]);
    lab.refuses("hint --moves '2 5 1 0'", &["as 3+6 2+1"]);
    lab.refuses("hint --moves 'c F' --notation letters", &["North's side"]);
    assert_eq!(
        position_after(&lab, "3, 6, 12", "--notation pits"),
        position_after(&lab, "3+6 1 2", "")
    );
    for bare in ["3621", "36 21", "3-6-2-1", "3;6;2;1", "3+ 6, 2+ 1"] {
        assert_eq!(position_after(&lab, bare, ""), two_turns);
    }
}

#[test]
fn another_rule_is_named() {
    let lab = Lab::new();
    let message = [
        "move 34",
        "legal with --empty-capture; South then wins 28-20",
    ];
    lab.write("games.txt", WITH_EMPTY_CAPTURE);
    lab.refuses("review games.txt", &message);
    assert_eq!(
        lab.json(0, "replay games.txt --empty-capture")["south_score"],
        28
    );

    lab.ok("run --south easy --north easy --games 40 --empty-capture --out other-rule");
    let is_legal = |moves: &String| {
        let output = lab
            .command(&format!("hint --player random --moves '{moves}'"))
            .output();
        output.unwrap().status.success()
    };
    let looks_unfinished = lab.moves("other-rule").into_iter().find(is_legal);
    lab.write("games.txt", looks_unfinished.unwrap());
    lab.refuses("replay games.txt", &["unfinished", "add --empty-capture,"]);
    let replay = lab.ok("replay games.txt --empty-capture=false");
    assert_has(&replay.out, &["Unfinished"]);

    lab.ok("run --games 1 --stones 3 --out three");
    lab.write("games.txt", lab.moves("three").join("\n"));
    lab.refuses("review games.txt", &["legal with --stones 3;"]);
}

#[test]
fn no_line_vanishes_and_no_row_number_is_a_move() {
    let lab = Lab::new();
    for (content, cause) in [
        ("Anna: 1 2 3\nBen: 2 1 3\n1 2 4", "holds a game"),
        ("c f B A\n3+1 4", "--notation letters"),
        ("1;3+6\n2;3+1 4\n3;2 5", "a header such as game,moves"),
        ("1 2 3\n2 1 3\n3 6 2", "count up"),
        ("1;3+6\n2;3+1", "--notation pits"),
        ("4;3621\n5;214\n6;125", "a column of its own"),
        (
            "south,opening,history\nanna,3,3+6 2",
            "--columns moves=NAME",
        ),
        ("user,line\nanna,3+6 2", "--columns moves=NAME"),
    ] {
        refuses_everywhere(&lab, content, &["games.txt:", cause]);
    }
    for (content, cause) in [
        ("{\"turn\": 1, \"moves\": [1, 2, 3]}", "0 and 1 or 1 and 2"),
        ("3\n1\n1\n", "Write a game on one line"),
    ] {
        lab.write("games.txt", content);
        lab.refuses("review games.txt", &[cause]);
    }
    lab.write("games.txt", "Club night\n3+6 2+1");
    assert_has(
        &lab.ok("review games.txt --max-stones 4").err,
        &["games.txt:1: \"Club night\" is skipped"],
    );
    // As the first release read them.
    for list in [
        "Good openings # name, moves\n3,6\n3,1",
        "Test 124\n3,6\n3,1",
        "Openings, start\n3 6\n3 1",
        "3,6 2\n3,1 4",
    ] {
        lab.write("games.txt", list);
        assert_eq!(
            replayed(&lab, "games.txt")[2].as_str().unwrap()[..3],
            *"3+6"
        );
    }
    lab.write("games.txt", "game;moves\n1;3+6\n2;3+1 4\n3;2 5");
    assert_eq!(replayed(&lab, "games.txt --game 2")[2], "3+1 4");
}

#[test]
fn a_table_is_the_same_in_every_form() {
    let lab = Lab::new();
    let first = r#"{"user": "Jörg", "level": "easy", "moves": [2, 4], "at": {"day": 3}}"#;
    let second = r#"{"Moves": "2+5 8+7", "level": "hard", "user": "anna"}"#;
    let forms = [
        "user,level,moves\nJörg,easy,2 4\nanna,hard,2+5 8+7\n".to_owned(),
        "Log\n\n#;Moves;User;Level;;\n1;2,4;Jörg;easy;;\n;;\n2; \"[2, 5, 8, 7]\";anna ;hard".into(),
        "note\tuser\tlevel\tmoves\n\"a\nb\"\tJörg\teasy\t2+4\n\tanna\thard\t2 5 8 7".into(),
        format!("{first}\n\n{second}\n"),
        format!("[\n  {first},\n  {second}\n]"),
        format!("{{\"versions\": [2], \"games\": [{first}, {second}]}}"),
    ];
    let flags = "--notation cells --columns south=user,north=level";
    for (number, form) in forms.iter().enumerate() {
        lab.write("log", form);
        assert_eq!(
            replayed(&lab, &format!("log {flags}")),
            json!(["Jörg", "easy", "3+5"])
        );
        let game = replayed(&lab, &format!("log {flags} --game 2"));
        assert_eq!(game, json!(["anna", "hard", "3+6 2+1"]));
        lab.ok(&format!(
            "review log {flags} --max-stones 4 --out review{number}"
        ));
        lab.assert_same("review0", &format!("review{number}"));
        lab.ok(&format!(
            "run --openings log {flags} --games 2 --out run{number}"
        ));
        lab.assert_same("run0", &format!("run{number}"));
    }
    lab.write("log", "user,level,moves\nanna,easy,3+6 2+1");
    assert_eq!(replayed(&lab, "log"), json!(["South", "North", "3+6 2+1"]));
    lab.refuses("replay log --columns south=usr", &["did you mean \"user\""]);

    for (content, cause) in [
        ("south,moves\nanna,3,6,2", "games.txt:2: it has 4 fields"),
        ("south,moves\nanna", "games.txt:2: it ends before its moves"),
        ("moves,south,Moves\n3,anna,2", "two columns moves"),
        ("moves,south\n3,\"anna\n2,ben\n", "close that quote"),
        (
            "empty_capture,moves\n0,3+6 2\n1,3+6 1",
            "with --empty-capture",
        ),
        ("south,moves\nanna,3.62154E+11", "a spreadsheet has rounded"),
        ("start,moves\n2026-01-01,3", "--columns start="),
        (
            "[\n{\"moves\": \"3\"},\n{\"line\": \"3\"}]",
            "games.txt:3: there is no column",
        ),
        (
            "// mine\n{\"moves\": \"3\"}",
            "games.txt:2: JSON begins here",
        ),
        ("{\"moves\": [3, -1]}", "'-' at character 4"),
        (
            "{\"south\": \"anna\", \"history\": [3, 6]}",
            "--columns moves=NAME",
        ),
        ("{\"moves\": [36]}", "'36' at character 2"),
        ("[{\"moves\": \"3\"},", "not valid JSON"),
    ] {
        refuses_everywhere(&lab, content, &[cause]);
    }
}

#[test]
fn our_own_table_of_games_is_reviewed_like_its_folder() {
    let lab = Lab::new();
    lab.ok("run --south easy --games 6 --opening-plies 30 --csv-dialect excel-de --out run");
    lab.ok("review run --max-stones 14 --out of-folder");
    lab.ok("review run/games.csv --max-stones 14 --out of-table");
    assert!(rows(&lab.path("of-table/moves.csv")).len() > 10);
    assert_eq!(
        lab.read("of-folder/moves.csv"),
        lab.read("of-table/moves.csv")
    );
}

#[test]
fn a_position_has_its_usual_spellings() {
    let lab = Lab::new();
    let position = "2,4,4,4,4,4,0/4,4,4,4,4,5,1/s";
    for (line, meant) in [
        ("{2,4,4,4,4,4,0,4,4,4,4,4,5,1},", position),
        ("2,4,4,4,4,4,0,4,4,4,4,4,5,1", position),
        ("[2, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 5, 1]", position),
        (
            "2 4 4 4 4 4 0 4 4 4 4 4 5 1 north",
            "2,4,4,4,4,4,0/4,4,4,4,4,5,1/n",
        ),
        ("<6,0,0,4,4,4,4,4,4,4,4,4,4,4,4>", START),
        (
            "<6,1,2,3,4,5,6,7,8,1,2,3,1,2,3>",
            "3,4,5,6,7,8,1/1,2,3,1,2,3,2/s",
        ),
    ] {
        assert_eq!(position_after(&lab, line, ""), meant);
        let hint = lab.json(0, &format!("hint '{line}' --player easy"));
        assert_eq!(hint["position"], meant);
    }
    for (line, cause) in [
        ("<8,0,0,4,4,4,4,4,4,4,4,4,4,4,4,4,4,4,4>", "size is \"8\""),
        ("{4,4,4,4,4,4,4,4,4,4,4,4}", "12 numbers"),
        ("3,3,3,3,3,3,6,3,3,3,3,3,3,6", "put them in braces"),
    ] {
        refuses_everywhere(&lab, line, &[cause]);
    }
}

#[test]
#[ignore = "builds the database for four stones"]
fn a_position_in_braces_has_its_known_value() {
    let line = "hint '{2,4,4,4,4,4,0,4,4,4,4,4,5,1},' --empty-capture --value-only";
    assert_eq!(Lab::new().json(0, line)["value"], 0);
}

#[test]
fn bad_rows_are_skipped_only_on_request_and_are_listed() {
    let lab = Lab::new();
    let good = "{\"south\": \"=anna\", \"moves\": \"3+6 2+1\"}\n";
    lab.write(
        "log",
        format!("{good}{{\"moves\": \"3 3 3\"}}\n{{\"moves\": \"3+\n{good}{good}"),
    );
    lab.refuses("review log", &["log:2", "--skip-bad-rows"]);

    let line = "review log --skip-bad-rows --max-stones 4 --out review";
    assert_has(&lab.ok(line).err, &["log:2 is", "log:3 is", "2 of 5"]);
    let review = lab.json(0, line);
    assert_eq!([&review["games"], &review["skipped_rows"]["count"]], [3, 2]);
    assert_eq!(review["skipped_rows"]["first"][1]["line"], 3);
    assert_has(
        &lab.read("review/report.html"),
        &["log:3", "not valid JSON"],
    );
    assert_eq!(replayed(&lab, "log --skip-bad-rows --game 4")[0], "=anna");
    lab.refuses("replay log --skip-bad-rows --game 2", &["was skipped"]);

    lab.write("log", "2 5 1 0\n2 5 0\n1 1");
    lab.refuses(
        "review log --skip-bad-rows",
        &["No row is skipped", "zero-based"],
    );
}
