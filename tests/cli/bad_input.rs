//! Errors name the cause, the place and the remedy, come before any work, and damage nothing.

use crate::lab::{Lab, assert_has};

#[test]
fn bad_flags_are_refused_before_any_folder_is_made() {
    let lab = Lab::new();
    let cases: &[(&str, &[&str])] = &[
        (
            "run --south mediun",
            &["--south", "did you mean \"medium\""],
        ),
        (
            "run --north medium:dept=3",
            &["--north", "did you mean \"depth\""],
        ),
        (
            "run --south medium:noise=0,9",
            &["decimal comma", "noise=0.9"],
        ),
        ("run --south medium:noise=0.0001", &["three decimals"]),
        ("run --south random:depth=2", &["takes no keys"]),
        ("run --south js:missing.js", &["missing.js"]),
        ("run --games 1,000", &["--games", "digits only"]),
        ("run --rng mulberry", &["mulberry32"]),
        ("run --shard 3/2", &["--shard", "1 to 2"]),
        ("run strategy-pages", &["did you mean \"strategy-page\""]),
        ("run missing.toml", &["cannot read missing.toml"]),
        ("hint 4,4,4/4,4,4/s", &["South has 3 numbers"]),
        ("hint 0,0,0,0,0,0,24/4,4,4,4,4,4,0/s", &["the game is over"]),
        (
            "hint --moves 3+3",
            &["--moves", "move 2", "pit 3 is empty", "1, 2, 4, 5, 6"],
        ),
        ("hint --moves 37", &["'7' at character 2"]),
        ("replay nowhere", &["cannot read nowhere"]),
        ("replay .", &["not a result folder"]),
        ("compare --games 7", &["even number"]),
        ("compare --games 8 --max-games 8", &["give only one"]),
        ("run --gzip false", &["--gzip=false"]),
        ("run --gzip=perhaps", &["--gzip", "neither true nor false"]),
        (
            "sweep --player cmd:true --vary Noise=1 --vary noise=2",
            &["varied twice"],
        ),
        ("compare --margin -5", &["--margin", "limit"]),
        ("ladder easy leicht", &["named twice"]),
        ("sweep --vary noise=3:0:1", &["--vary", "backwards"]),
        ("sweep --vary noise=0:3", &["needs a step"]),
        ("sweep --vary noise=0:3:0,5", &["decimal comma"]),
        ("sweep --vary nois=1,2", &["did you mean \"noise\""]),
        ("tune --target 1", &["--target", "between 0 and 1"]),
        ("tune --vary depth=0:4", &["1 to 30"]),
        ("tune --levels 4 --target 0.3", &["no meaning"]),
        // The limits.
        ("run --stones 7", &["--stones", "1 to 6"]),
        ("hint 40,0,0,0,0,0,0/33,0,0,0,0,0,0/s", &["73 stones", "72"]),
        ("run --south hard:depth=31", &["1 to 30"]),
        ("run --south hard:noise=1000.5", &["0 to 1000"]),
        ("run --south hard:pit-weight=2.1", &["0 to 2"]),
        ("run --games 0", &["limit"]),
        ("run --games 1099511627777", &["1,099,511,627,776"]),
        (
            "run --games 4294967297 --rng mulberry32",
            &["4,294,967,296"],
        ),
        ("run --threads 1025", &["1,024"]),
        (
            "sweep --vary noise=0:10:0.001 --vary depth=1:10",
            &["100,010 cells", "100,000"],
        ),
        (
            "run --south perfect --stones 6",
            &["too large to solve", "--insist"],
        ),
    ];
    cases
        .iter()
        .for_each(|(line, parts)| lab.refuses(line, parts));
    assert!(!lab.path("reports").exists());
}

#[test]
fn bad_files_are_refused_with_their_line() {
    let lab = Lab::new();
    lab.write("table.csv", "game,moves\n1,2,3\n");
    lab.write("openings.txt", "3+6\n\n3 3\n");
    let cases: &[(&str, &[&str])] = &[
        (
            "seed = 1\ngame = 5\ngams = 5",
            &["bad.toml:3", "did you mean"],
        ),
        ("\nstones = 9", &["bad.toml:2", "1 to 6"]),
        ("south = “hard”", &["bad.toml:1", "curly quotes"]),
        ("games = [1]", &["bad.toml:1", "single value"]),
        (
            "[players.a]\ndepth = 3\nnoise = 0,9",
            &["bad.toml:3", "0.9"],
        ),
        (
            "[players.a]\ndepth = 3\nnose = 1",
            &["bad.toml:3", "did you mean \"noise\""],
        ),
        ("[players.hard]\ndepth = 3", &["bad.toml:1", "taken"]),
        (
            "[expect]\n'captures.rat' = '1%'",
            &["did you mean \"captures.rate\""],
        ),
        (
            "{\n\"games\": 5,\n\"rng\": \"x\"}",
            &["bad.toml:3", "chacha8"],
        ),
        ("openings = 'table.csv'", &["table.csv:2", "3 fields"]),
        ("openings = 'openings.txt'", &["openings.txt:3", "move 2"]),
        (&"#".repeat((1 << 20) + 1), &["limit of 1 MiB"]),
    ];
    for (config, parts) in cases {
        lab.write("bad.toml", config);
        lab.refuses("run bad.toml", parts);
    }
}

#[test]
fn no_existing_file_is_damaged() {
    let lab = Lab::new();
    lab.ok("run --games 9 --out run");
    let before = lab.files("run");
    lab.ok("run --games 9 --out run");
    lab.refuses(
        "run --games 9 --seed 2 --out run",
        &["seed (1 there, 2 here)", "--force"],
    );
    lab.refuses(
        "run --games 8 --out run --resume",
        &["games (9 there, 8 here)"],
    );
    lab.refuses("run --south nobody --out run --force", &["unknown player"]);
    lab.exits(4, "run --south cmd:no-such-program --out run --force");
    assert!(lab.files("run") == before);
    lab.ok("run --games 9 --out run");
    assert!(lab.files("run") == before);

    let mine = [
        "run/notes.txt",
        "run/players.toml",
        "run/moves.csv",
        "run/events.csv.gz",
    ];
    mine.iter().for_each(|name| lab.write(name, "mine"));
    lab.ok("run --games 5 --events none --out run --force");
    lab.ok("merge run");
    assert!(!lab.path("run/events.csv").exists() && lab.moves("run").len() == 5);
    lab.refuses(
        "merge run --events csv --gzip",
        &["run/events.csv.gz", "may be yours"],
    );
    lab.refuses(
        "tune --out run --force",
        &["run/players.toml", "may be yours"],
    );
    assert!(mine.iter().all(|name| lab.read(name) == "mine"));

    lab.write("lists/openings.csv", "3+6");
    lab.refuses(
        "run --out lists --force",
        &["lists/openings.csv", "may be yours"],
    );
    lab.write("other/notes.txt", "mine");
    lab.refuses("run --out other", &["notes.txt", "--force"]);
    lab.write("other/config.toml", "games = 3");
    lab.refuses(
        "run --games 3 --out other --force",
        &["not written by kalah-lab"],
    );
    assert_eq!(std::fs::read_dir(lab.path("other")).unwrap().count(), 2);
}

#[test]
fn a_review_goes_with_the_games_that_it_graded() {
    let lab = Lab::new();
    lab.ok("run --games 4 --stones 2 --out run");
    lab.ok("review run");
    lab.ok("run --games 6 --stones 2 --out run --resume");
    assert!(lab.path("run/review/moves.csv").exists());
    lab.ok("run --games 6 --stones 2 --seed 2 --out run --force");
    assert!(!lab.path("run/review").exists());
}

#[test]
fn a_diff_that_cannot_be_made_names_the_culprit_and_leaves_nothing() {
    let lab = Lab::new();
    for out in ["whole", "cut"] {
        lab.ok(&format!(
            "compare --candidate easy --baseline easy --games 20 --stones 2 --out {out}"
        ));
    }
    lab.refuses("diff whole nosuch", &["nosuch is not a result folder"]);
    let games = lab.read("cut/games.csv");
    lab.write("cut/games.csv", &games[..=games.find("\n8,").unwrap()]);
    for line in ["diff whole cut --out result", "review cut --out result"] {
        lab.refuses(line, &["cut/games.csv has 7 games", "had 20"]);
        assert!(!lab.path("result").exists());
    }
    lab.exits(4, "diff whole cut --out whole/games.csv/below");
}

#[test]
fn every_operand_is_used_or_refused() {
    let lab = Lab::new();
    let start = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s";
    let after_moves = lab.json(0, "hint --player easy --moves '3+6 2'");
    for moves in ["3+6 2", "'3+6 2'", "3 6 2"] {
        assert_eq!(
            lab.json(0, &format!("hint {start} {moves} --player easy")),
            after_moves
        );
    }

    lab.ok("run --games 2 --stones 2 --out run");
    lab.write("a.txt", "5+6 1\n1 2");
    lab.write("b.txt", "2 3 4");
    lab.write("both.txt", "5+6 1\n1 2\n2 3 4");
    let apart = lab.json(0, "review a.txt b.txt --stones 2 --out apart");
    lab.ok("review both.txt --stones 2 --out together");
    assert_eq!(lab.read("apart/moves.csv"), lab.read("together/moves.csv"));
    assert_eq!(apart["files"][1]["first_game"], 3);
    assert_has(&lab.read("apart/report.html"), &["3 to 3 in b.txt"]);

    let refusals: &[(&str, &[&str])] = &[
        (&format!("hint {start} 3+3"), &["move 2", "pit 3 is empty"]),
        (&format!("hint {start} {start}"), &["three parts"]),
        (
            &format!("hint {start} 3 --moves 6"),
            &["--moves has no meaning"],
        ),
        ("hint 4,4,4", &["is no position", "--moves"]),
        ("review a.txt run", &["run is a folder", "alone"]),
        ("review a.txt ./a.txt", &["named twice"]),
        (
            "review a.txt missing.txt --stones 2",
            &["cannot read missing.txt"],
        ),
        ("replay run other", &["unexpected", "other"]),
        (
            "run strategy-page million-games",
            &["unexpected", "million-games"],
        ),
        ("diff run run run", &["two run folders", "not 3"]),
        ("completions bash zsh", &["unexpected", "zsh"]),
        ("bench quickly", &["quickly"]),
        (
            "hint --player cmd:x --params '{\"a\":1,\"a\":2}'",
            &["duplicate key"],
        ),
    ];
    for (line, parts) in refusals {
        lab.refuses(line, parts);
    }
}

#[test]
fn a_flag_that_cannot_apply_is_named() {
    let lab = Lab::new();
    lab.exits(
        3,
        "compare --candidate medium --games 2 --stones 2 --out match",
    );
    let warnings = lab.ok("diff match match --games 5 --threads 1").err;
    assert_eq!(
        warnings,
        "warning: --games has no meaning here, and is ignored\n"
    );
    assert_has(
        &lab.exits(3, "merge match --gzip").err,
        &["--gzip has no meaning"],
    );
}

#[test]
fn staged_work_is_named_and_strangers_in_it_stay() {
    let lab = Lab::new();
    lab.ok("run --games 9 --out run");
    lab.ok("run --games 5 --seed 2 --out run/.next");
    lab.write("run/.next/notes.txt", "inner");
    lab.write("run/notes.txt", "outer");
    lab.refuses(
        "run --games 9 --out run",
        &["run/.next holds unfinished work", "delete"],
    );
    lab.ok("run --games 7 --out run --force");
    assert_eq!(
        [lab.read("run/notes.txt"), lab.read("run/.next/notes.txt")],
        ["outer", "inner"]
    );
    assert_eq!(lab.moves("run").len(), 7);
}

#[test]
fn a_config_for_another_command_is_pointed_out() {
    let lab = Lab::new();
    lab.write("empty.toml", "");
    lab.write("run.toml", "south = 'easy'\ngames = 2");
    let warnings = |code, line| lab.exits(code, line).err;
    assert_has(
        &warnings(0, "run shipped-ladder --games 2"),
        &["run ignores ladder"],
    );
    assert_has(
        &warnings(2, "compare run.toml"),
        &["compare ignores south", "fixes the match"],
    );
    lab.refuses("run empty.toml --games 2", &["holds no settings"]);
    lab.write("match.toml", "candidate = 'easy'");
    lab.refuses("run match.toml", &["run ignores candidate"]);
    for line in [
        "run run.toml",
        "run strategy-page",
        "ladder easy random --config run.toml",
    ] {
        assert!(!warnings(0, line).contains("warning"), "{line}");
    }
}
