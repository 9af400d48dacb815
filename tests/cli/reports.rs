//! What the reports do with users' text, with German, and with large results.

use crate::lab::{Lab, assert_has, in_repository, rows};

#[test]
fn a_hostile_name_stays_text() {
    let (lab, name) = (Lab::new(), "=1+1 <script>|*x*, \"y\"");
    lab.write(
        "names.toml",
        format!("south = '{name}'\ngames = 40\n[players]\n'{name}' = 'easy'\n"),
    );
    lab.ok("run names.toml --out run");
    assert_eq!(
        rows(&lab.path("run/games.csv"))[0]["south"],
        format!("'{name}")
    );
    assert!(
        rows(&lab.path("run/summary.csv"))
            .iter()
            .all(|row| !row["value"].starts_with('='))
    );
    assert_has(&lab.read("run/margins.csv"), &["\n-"]);
    assert_has(&lab.read("run/summary.md"), &[r"&lt;script&gt;\|\*x\*"]);
    lab.ok(&format!(
        "ladder '{name}' greedy --config names.toml --out ladder"
    ));
    let quick = "--config names.toml --max-stones 8";
    lab.ok(&format!("review run {quick} --ask '{name}' --out review"));
    lab.ok("replay run --max-stones 8 --out replay");
    lab.ok(&format!(
        "openings {quick} --against '{name}' --games 20 --out openings"
    ));
    for folder in ["run", "ladder", "review", "replay", "openings"] {
        let page = lab.read(&format!("{folder}/report.html"));
        let own_scripts = usize::from(page.contains("class=\"stepper\""));
        assert_eq!(page.matches("<script").count(), own_scripts);
        assert!(page.contains("&lt;script&gt;") && !page.contains("http"));
    }
    lab.ok("replay run");
}

#[test]
fn german_files_are_written_and_read_back() {
    let lab = Lab::new();
    lab.ok("run strategy-page --out plain");
    lab.ok("run strategy-page --lang de --csv-dialect excel-de --out german");
    assert_has(
        &lab.read("german/summary.md"),
        &[
            "| Süd gewinnt | 51 | 42,5 % (34,0 bis 51,4) |",
            "4.514",
            "| Anteil von 2 | 59,7 % | 59,2 % |",
        ],
    );
    assert_has(
        &lab.read("german/summary.csv"),
        &["\u{feff}figure;value;", "outcomes.south_win_rate;0,425;"],
    );
    assert!(
        lab.files("german")
            .iter()
            .filter(|(name, _)| name.ends_with(".csv"))
            .all(|(_, bytes)| bytes.starts_with("\u{feff}".as_bytes()))
    );
    lab.ok("diff plain german");
    lab.ok("merge german --lang en --csv-dialect standard");
    lab.assert_same("plain", "german");
}

#[test]
fn the_largest_reports_stay_under_a_megabyte() {
    let lab = Lab::new();
    let players: Vec<String> = (1..=32)
        .map(|noise| format!("easy:noise={noise}"))
        .collect();
    lab.ok(&format!(
        "ladder {} --games 2 --out ladder",
        players.join(" ")
    ));
    lab.ok("sweep --player greedy --vary noise=0:5:0.1 --vary pit-weight=0:2:0.04 --games 1 --out sweep");
    lab.ok("run --south random --north random --stones 6 --games 50000 --events none --out run");
    for folder in ["ladder", "sweep", "run"] {
        let page = lab.read(&format!("{folder}/report.html"));
        assert!(
            page.len() < 1_000_000 && page.contains("<svg") && !page.contains("NaN"),
            "{folder}: {} bytes",
            page.len()
        );
    }
}

#[test]
fn the_manual_names_every_column() {
    let lab = Lab::new();
    lab.ok("sweep --player easy --vary noise=1,2 --against greedy --games 20 --out sweep");
    lab.ok("ladder easy random --games 2 --out ladder");
    lab.exits(
        1,
        "tune --player easy --vary depth=1 --against easy --target 0.99 --tolerance 0.2 --stones 1 --out tune",
    );
    lab.ok("run strategy-page --out run");
    lab.ok("review run --max-stones 4");
    lab.ok("advice run --max-stones 8 --out advice");
    lab.ok("openings --stones 1 --games 10 --out openings");
    lab.ok("hint advice/puzzles.csv --player easy --out hints");
    let manual = std::fs::read_to_string(in_repository("docs/files.md")).unwrap();
    for folder in [
        "sweep",
        "ladder",
        "tune",
        "run",
        "run/review",
        "advice",
        "openings",
        "hints",
    ] {
        for (name, bytes) in lab
            .files(folder)
            .into_iter()
            .filter(|(name, _)| name.ends_with(".csv"))
        {
            let header = String::from_utf8(bytes)
                .unwrap()
                .lines()
                .next()
                .unwrap()
                .to_owned();
            let is_named = |column: &str| {
                let figure = column.split("_ci95").next().unwrap();
                let numbered = figure.trim_end_matches(|it: char| it.is_ascii_digit());
                manual.contains(&format!("`{figure}`"))
                    || manual.contains(&format!("`{numbered}1`"))
            };
            for column in header.split(',') {
                assert!(is_named(column), "docs/files.md lacks {column} of {name}");
            }
        }
    }
}

#[test]
fn the_analyses_speak_german_in_every_form() {
    let lab = Lab::new();
    lab.ok("run --south easy --north easy --stones 2 --games 200 --out run");
    for (command, words) in [
        (
            "advice run",
            &["Zusatzzug", "Fang", "Grube", "Speicher"][..],
        ),
        ("review run --ask greedy", &["Zusatzzug", "Fang", "Grube"]),
        ("replay run", &["Zusatzzug", "Grube", "Speicher"]),
        ("openings run --games 50", &["Endabstand", "Süd"]),
    ] {
        let text = lab.ok(&format!("{command} --lang de --out de --force")).out;
        let page = lab.read("de/report.html");
        let (_, body) = page.split_once("<body>").unwrap();
        let (body, _) = body.split_once("<script>").unwrap();
        assert!(page.contains("<html lang=\"de\">"));
        // Its last line says where the results are.
        let (text, _) = text.trim_end().rsplit_once('\n').unwrap();
        for form in [text, &lab.read("de/summary.md"), body] {
            assert_has(form, words);
            for english in [" the ", "South", "North", " and ", "Move", " of "] {
                assert!(
                    !form.contains(english),
                    "{command} has {english:?}:\n{form}"
                );
            }
        }
    }
}

#[test]
fn a_run_lists_its_most_common_games_and_bins_long_histograms_in_markdown() {
    let lab = Lab::new();
    let summary = lab.json(
        0,
        "run --south easy --north easy --games 6000 --events none --out run",
    );
    let mut times = std::collections::HashMap::new();
    for row in rows(&lab.path("run/games.csv")) {
        *times.entry(row["moves"].clone()).or_insert(0) += 1;
    }
    let mut counts: Vec<u64> = times.values().copied().collect();
    counts.sort();
    let listed = summary["common_games"].as_array().unwrap();
    assert_eq!(listed.len(), 5);
    for (game, count) in listed.iter().zip(counts.into_iter().rev()) {
        assert!(game["games"] == count && times[game["moves"].as_str().unwrap()] == count);
    }

    assert!(rows(&lab.path("run/lengths.csv")).len() > 20);
    assert_has(
        &lab.read("run/summary.md"),
        &["| 30 to 3", "The most common games"],
    );
}

#[test]
fn a_csv_that_excel_would_cut_short_is_warned_of() {
    let lab = Lab::new();
    let line = "run --south random --north random --games 30000 --out run --force";
    let warnings = lab.ok(&format!("{line} --csv-dialect excel-de")).err;
    assert_has(&warnings, &["events.csv has 1,", "1,048,576"]);
    assert!(!warnings.contains("games.csv") && !lab.ok(line).err.contains("Excel"));
}

#[test]
fn replay_writes_a_page_and_each_board_and_keeps_the_users_files() {
    let lab = Lab::new();
    lab.ok("run --stones 2 --games 3 --out run");
    lab.write("page/board-999.svg", "mine");
    let game = lab.json(0, "replay run --game 2 --out page --force");
    let events = game["events"].as_array().unwrap();
    assert!(events.iter().all(|event| event["grade"].is_object()));
    let last_board = lab.read(&format!("page/board-{:03}.svg", events.len()));
    assert_has(
        &last_board,
        &[
            "xmlns",
            events.last().unwrap()["position"].as_str().unwrap(),
        ],
    );
    assert_eq!(
        lab.read("page/report.html").matches("<li ").count(),
        events.len()
    );

    lab.write("short.txt", "1");
    lab.ok("replay short.txt --stones 2 --out page --force");
    let boards = lab
        .files("page")
        .into_keys()
        .filter(|it| it.ends_with(".svg"));
    assert_eq!(
        Vec::from_iter(boards),
        ["board-000.svg", "board-001.svg", "board-999.svg"]
    );
    for command in ["replay", "advice", "openings", "review"] {
        lab.refuses(
            &format!("{command} run --out run --force"),
            &["run is an input of this command"],
        );
    }
}
