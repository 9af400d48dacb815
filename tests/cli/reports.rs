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
    for page in ["run/report.html", "ladder/report.html"].map(|page| lab.read(page)) {
        assert!(
            page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("http")
        );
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
fn the_manuals_examples_begin_real_files() {
    let lab = Lab::new();
    lab.ok("sweep --player easy --vary noise=1,2 --against greedy --games 20 --out sweep");
    lab.ok("ladder easy random --games 2 --out ladder");
    lab.exits(
        1,
        "tune --player easy --vary depth=1 --against easy --target 0.99 --tolerance 0.2 --stones 1 --out tune",
    );
    lab.ok("run strategy-page --out run");
    lab.ok("review run --max-stones 4");
    let manual = std::fs::read_to_string(in_repository("docs/files.md")).unwrap();
    for folder in ["sweep", "ladder", "tune", "run", "run/review"] {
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
            assert!(
                manual.contains(&format!("```csv\n{header}\n")),
                "docs/files.md lacks the columns of {name}: {header}"
            );
        }
    }
}
