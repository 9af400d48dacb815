//! A log is believed only where it agrees with itself.

use serde_json::Value;

use crate::lab::{Lab, assert_has, rows};

const READERS: [&str; 5] = [
    "replay",
    "review --max-stones 6",
    "advice --max-stones 6",
    "openings --max-stones 6",
    "fit",
];

fn lab_with_logs() -> Lab {
    let lab = Lab::new();
    lab.copy("tests/data/logs", ".");
    lab
}

/// What all later figures rest on.
fn replayed(lab: &Lab, file: &str, game: u64) -> [Value; 5] {
    let replay = lab.json(0, &format!("replay {file} --game {game}"));
    ["south", "north", "start", "moves", "south_score"].map(|key| replay[key].clone())
}

#[test]
fn every_command_refuses_a_log_at_odds_with_itself_and_names_what_fits() {
    let lab = lab_with_logs();
    let cut_short = "south_score,north_score,moves\n20,28,4 3 5 3 4 1 6 2\n";
    lab.write("cut.csv", cut_short);
    let cases: [(&str, &[&str]); 6] = [
        (
            "no-leftovers.csv",
            &[
                ":2:",
                "19-28",
                "20-28",
                "All 6 rows agree",
                "--leftovers nobody",
            ],
        ),
        ("cut.csv", &[":2:", "cut short"]),
        (
            "north-first-pits.csv",
            &[":4:", "All 6 rows agree if North began", "column start"],
        ),
        (
            "ends-on-mover.csv",
            &["All 10 rows agree", "--ending mover"],
        ),
        (
            "ends-on-mover.csv --skip-bad-rows",
            &["No row is skipped", "--ending mover"],
        ),
        ("ends-on-mover-wrong-remedy.txt", &["--ending mover"]),
    ];
    for reader in READERS {
        for (file, parts) in cases {
            lab.refuses(&format!("{reader} {file}"), parts);
        }
    }
}

#[test]
fn rows_are_not_skipped_where_another_rule_reads_them_all() {
    let lab = Lab::new();
    lab.ok("run --south easy --north easy --games 100 --empty-capture --out r");
    lab.write("log.txt", lab.moves("r").join("\n"));
    let error = lab
        .exits(2, "review log.txt --max-stones 6 --skip-bad-rows")
        .err;
    assert_has(&error, &["All 100 rows agree with --empty-capture"]);

    // Nor does it matter whether the games happen to stay legal.
    let is_legal = |moves: &String| {
        lab.write("one.txt", moves);
        let mut command = lab.command("replay one.txt --empty-capture=false");
        let output = command.output().unwrap();
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("Unfinished")
    };
    let moves = lab.moves("r").into_iter().find(is_legal).unwrap();
    lab.write("one.txt", moves);
    lab.refuses("replay one.txt", &["unfinished", "add --empty-capture,"]);
}

#[test]
fn north_may_begin() {
    let lab = lab_with_logs();
    let cells = "north-first-cells.csv --notation cells";
    assert_eq!(replayed(&lab, cells, 3)[2], "4,4,4,4,4,4,0/4,4,4,4,4,4,0/n");
    let pits = lab.read("north-first-pits.csv");
    for (column, [south, north]) in [
        ("start", ["south", "north"]),
        ("first", ["anna", "bot"]),
        ("first", ["0", "1"]),
        ("first", ["1", "2"]),
    ] {
        let firsts = [column, south, south, north, south, south, north];
        let lines: Vec<String> = firsts
            .iter()
            .zip(pits.lines())
            .map(|(first, line)| format!("{first},{line}"))
            .collect();
        lab.write("said.csv", lines.join("\n"));
        for game in [1, 3] {
            assert_eq!(
                replayed(&lab, "said.csv", game),
                replayed(&lab, cells, game)
            );
        }
    }
}

#[test]
fn the_seat_says_where_the_person_sat() {
    let lab = Lab::new();
    lab.write(
        "log.csv",
        "user,level,seat,moves\nanna,easy,south,3+6 2+1\nanna,easy,North,3+6 2+1\n",
    );
    for columns in [
        "",
        "--columns south=user,north=level",
        "--columns south=level,north=user",
    ] {
        let file = format!("log.csv {columns}");
        assert_eq!(replayed(&lab, &file, 1)[..2], ["anna", "easy"]);
        assert_eq!(replayed(&lab, &file, 2)[..2], ["easy", "anna"]);
    }
    lab.write("log.csv", lab.read("log.csv").replace("user", "who"));
    lab.refuses(
        "replay log.csv --columns south=who,north=level",
        &["user=NAME"],
    );
    lab.refuses("replay log.csv", &["but not who", "user=NAME"]);
    assert_eq!(replayed(&lab, "log.csv --columns user=who", 2)[1], "anna");
    assert_eq!(replayed(&lab, "log.csv --columns user=", 2)[1], "user");
    lab.write("log.csv", "user,seat,moves\nanna,1,3+6 2+1\n");
    lab.refuses("replay log.csv", &["0 and 1 or 1 and 2"]);
}

#[test]
fn a_winner_must_be_the_one_that_the_moves_give() {
    let lab = Lab::new();
    lab.ok("run --south easy --north random --games 30 --out r");
    let games = rows(&lab.path("r/games.csv"));
    for [south, north, draw] in [
        ["South", "n", "Remis"],
        ["anna", "bot", "tie"],
        ["1", "2", "0"],
        ["0", "1", "-1"],
    ] {
        let row = |winner: &str, moves: &str| {
            let word = [("south", south), ("north", north), ("draw", draw)]
                .into_iter()
                .find(|it| it.0 == winner);
            format!("anna,bot,{},{moves}\n", word.unwrap().1)
        };
        let mut log = String::from("south,north,winner,moves\n");
        log.extend(
            games
                .iter()
                .map(|game| row(&game["winner"], &game["moves"])),
        );
        lab.write("log.csv", &log);
        lab.ok("replay log.csv");
        let lost = games.iter().find(|game| game["winner"] != "south").unwrap();
        lab.write("log.csv", log + &row("south", &lost["moves"]));
        lab.refuses("replay log.csv", &["log.csv:32: its winner is"]);
    }
}

#[test]
fn a_row_for_each_move_gives_the_same_games() {
    let lab = lab_with_logs();
    let file = "a-row-a-move.csv --notation zero-based --columns";
    assert_eq!(
        lab.json(0, &format!("review {file} move=choice --max-stones 6"))["games"],
        3
    );
    lab.refuses(
        &format!("replay {file} moves=choice"),
        &["--columns move=NAME"],
    );
    lab.write(
        "a-row-a-move.csv",
        lab.read("a-row-a-move.csv").replacen("1,1,4", "1,0,4", 1),
    );
    lab.refuses(
        &format!("replay {file} move=choice"),
        &["game 1: move 3: its side"],
    );

    let run = "run --south easy --north easy --games 6 --opening-plies 2";
    lab.ok(&format!("{run} --out r"));
    lab.ok(&format!("{run} --events jsonl --out j"));
    // Sorted by ply from the last, so that the games are interleaved.
    let events = lab.read("r/events.csv");
    let mut lines: Vec<&str> = events.lines().collect();
    lines[7..].sort_by_key(|line| {
        std::cmp::Reverse(line.split(',').nth(1).unwrap().parse::<u8>().unwrap())
    });
    lab.write("mixed.csv", lines.join("\n"));
    let grades = |source: &str| {
        let review = lab.json(0, &format!("review {source} --max-stones 10"));
        ["games", "chosen_moves", "stones_lost"].map(|key| review[key].clone())
    };
    for source in ["r/events.csv", "j/events.jsonl", "mixed.csv"] {
        assert_eq!(grades(source), grades("r"), "{source}");
    }
    lines.remove(3);
    lab.write("gap.csv", lines.join("\n"));
    lab.refuses("replay gap.csv", &["ply 2 is followed by ply 4"]);

    lab.write(
        "named.csv",
        "game,player,move\na,anna,3\na,anna,6\na,bot,2\n",
    );
    assert_eq!(replayed(&lab, "named.csv", 1)[..2], ["anna", "bot"]);
}

#[test]
fn marks_and_floats_are_read() {
    let lab = lab_with_logs();
    assert_eq!(
        replayed(&lab, "marked-letters.txt --notation letters", 1)[3],
        "3+6 2+1"
    );
    lab.write("floats.json", r#"[{"moves": [3.0, 6.0]}]"#);
    assert_eq!(replayed(&lab, "floats.json", 1)[3], "3+6");
    lab.write("floats.json", r#"[{"moves": [3.05]}]"#);
    lab.refuses("replay floats.json", &["is not a pit"]);
}

#[test]
fn no_encoding_is_guessed() {
    let lab = Lab::new();
    let mut log = "south,moves\nJörg,3+6 2+1\n".as_bytes().to_vec();
    log.extend(b"J\xf6rg,3+6 2+1\n");
    lab.write("mixed.csv", log);
    for command in READERS.into_iter().chain(["hint", "run --openings"]) {
        lab.refuses(
            &format!("{command} mixed.csv"),
            &["mixed.csv:3:", "not UTF-8", "--encoding"],
        );
    }
    lab.write("old.csv", b"south,moves\nJ\xf6rg,3+6 2+1\n");
    assert_eq!(replayed(&lab, "old.csv --encoding latin1", 1)[0], "Jörg");
    lab.write("marked.csv", "\u{feff}south,moves\nJörg,3+6 2+1\n");
    assert_eq!(replayed(&lab, "marked.csv --encoding latin1", 1)[0], "Jörg");
    lab.write("old.toml", b"games = 2\n# Gr\xf6\xdfe\n");
    lab.refuses("run old.toml", &["old.toml:2:", "save the file as UTF-8"]);
}
