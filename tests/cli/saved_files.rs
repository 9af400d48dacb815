//! Files as people save them, and damaged files.

use crate::lab::Lab;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

/// Forms that every kind of file may take.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    vec![
        utf16(&crlf),
        format!("\u{feff}{crlf}").into(),
        format!("\n{}", text.replace('\n', "  \n\n")).into(),
        text.trim_end().into(),
    ]
}

#[test]
fn configs_and_openings_give_the_same_result() {
    let (lab, config, openings) = (
        Lab::new(),
        "games = 6\nopening-plies = 1\nsouth = \"easy\"\nopenings = \"list.txt\"\n",
        "3+6 2\n2,3,0,4,4,4,4/4,4,4,5,4,4,2/n\n",
    );
    let run = |config: &[u8], openings: &[u8], out: &str| {
        lab.write("in/config.txt", config);
        lab.write("in/list.txt", openings);
        lab.ok(&format!("run in/config.txt --force --out {out}"));
        lab.assert_same("plain", out);
    };
    run(config.as_bytes(), openings.as_bytes(), "plain");
    let configs = [
        r#"{"Games": 6, "opening_plies": "1", "SOUTH": " Leicht ", "openings": "list.txt"}"#.into(),
    ];
    resaved(config)
        .iter()
        .chain(&configs)
        .for_each(|config| run(config, openings.as_bytes(), "other"));
    let lists = [
        Vec::from("Eröffnungen 2026\n3;6;2;;\n\"2,3,0,4,4,4,4/4,4,4,5,4,4,2/N\"\n"),
        "3\t6\t2\n;;;\n2;3;0;4;4;4;4 / 4;4;4;5;4;4;2 / n".into(),
    ];
    resaved(openings)
        .iter()
        .chain(&lists)
        .for_each(|openings| run(config.as_bytes(), openings, "other"));
}

#[test]
fn a_resaved_games_file_rebuilds_the_same_folder() {
    let lab = Lab::new();
    lab.ok("run --games 12 --out plain");
    let games = lab.read("plain/games.csv");
    let sheets = [
        format!("My games, 2026\n\n{games},,,,\n"),
        format!("sep=;\n{}", games.replace(',', " ; ")),
        games.replace(',', "\t").to_uppercase(),
        games.replace('_', "-"),
    ];
    for variant in resaved(&games).into_iter().chain(sheets.map(Vec::from)) {
        let _ = std::fs::remove_dir_all(lab.path("other"));
        lab.write("other/config.toml", lab.read("plain/config.toml"));
        lab.write("other/games.csv", variant);
        lab.ok("merge other");
        lab.assert_same("plain", "other");
    }
}

#[test]
fn a_damaged_game_is_reported_with_its_line_and_never_counted() {
    let lab = Lab::new();
    lab.copy("reports/strategy-page", "whole");
    let (games, second) = (
        lab.read("whole/games.csv"),
        "2,medium,medium,15,33,north,14,3,1,,0,3+1 3+2 2+3 1 4 1 6 1 5 1 6\n",
    );
    for (row, cause) in [
        (second.replace("3+1", "3+3"), "pit 3 is empty"),
        (second.replace(" 1 6\n", "\n"), "cut short"),
        (second.replace(" 1 6\n", " 1 6 1\n"), "already over"),
        (second.replace("15,33", "16,32"), "south_score is 16"),
        (second.replace("north", "south"), "winner"),
        (String::new(), "game 3 stands where game 2 belongs"),
    ] {
        for (ending, blank, line) in [("\n", "", 3), ("\r\n", "", 3), ("\n", "\n\n", 5)] {
            lab.copy("reports/strategy-page", "damaged");
            lab.write(
                "damaged/games.csv",
                games
                    .replacen(second, &format!("{blank}{row}"), 1)
                    .replace('\n', ending),
            );
            let before = lab.files("damaged");
            for command in [
                "merge damaged",
                "diff whole damaged",
                "replay damaged --game 2",
                "review damaged --max-stones 8",
            ] {
                lab.refuses(command, &[&format!("games.csv:{line}:"), cause]);
            }
            assert!(lab.files("damaged") == before);
        }
    }
}

#[test]
fn umlauts_survive_every_encoding() {
    let lab = Lab::new();
    let config = "south = 'Jörg'\ngames = 2\nopenings = 'Eröffnung.txt'\nplayers.'Jörg' = 'easy'\n";
    let encodings: [fn(&str) -> Vec<u8>; 2] = [|text| text.into(), utf16];
    for (number, encode) in encodings.into_iter().enumerate() {
        lab.write("config.txt", encode(config));
        lab.write("Eröffnung.txt", encode("Züge\n3+6\n"));
        let summary = lab.json(0, &format!("run config.txt --out {number}"));
        assert_eq!(summary["seats"]["south"]["player"], "Jörg");
        lab.assert_same("0", &number.to_string());
    }
    let in_latin_1: Vec<u8> = config.chars().map(|symbol| symbol as u8).collect();
    for bytes in [&utf16(config)[2..], &in_latin_1] {
        lab.write("config.txt", bytes);
        lab.refuses("run config.txt", &["config.txt", "UTF-8"]);
    }
}
