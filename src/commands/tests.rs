//! What must hold for every declaration, and the places of errors.

use std::collections::BTreeMap;
use std::path::Path;

use crate::commands::COMMANDS;
use crate::job::Job;
use crate::progress::Silent;
use crate::settings::setting::Role;
use crate::settings::{Agreement, AnySetting, Arguments, Config, Form, Heading, StoredConfig};
use crate::store::KnownCommands;
use crate::testing::jobs;

/// Each way to use each command that stores a result.
const JOBS: [&str; 21] = [
    "run",
    "compare --candidate medium",
    "compare --candidate medium --games 10",
    "sweep",
    "ladder",
    "tune",
    "tune --levels 4",
    "diff easy hard",
    "review games.txt",
    "gate tests/data/gate.toml",
    "tune --opponent-wins 0.6",
    "fit games.txt",
    "tune --maximise",
    "review games.txt --ask easy",
    "advice",
    "advice games.txt",
    "openings",
    "openings games.txt",
    "hint positions.txt",
    "replay games.txt --max-stones 36",
    "audit medium",
];

const OPENINGS_FILE: &str = "tests/data/format-1/inputs/position.txt";

/// For each placeholder, values of which one is valid and is no default.
fn other_values(setting: &dyn AnySetting) -> Vec<&'static str> {
    let declaration = setting.declaration();
    match declaration.form {
        Form::Switch => vec!["true"],
        Form::Value("N" | "ELO" | "SECONDS" | "RATIO") => vec!["2", "6", "64"],
        Form::Value("SCORE" | "RATE") => vec!["0.25"],
        Form::Value("PLAYER") => vec!["hard:depth=3", "easy"],
        Form::Value("DEVICE") => vec!["phone"],
        Form::Value("I/N") => vec!["1/2"],
        Form::Value("DIR") => vec!["elsewhere"],
        Form::Value("FILE") => vec![OPENINGS_FILE],
        Form::Value("NAMES") => vec!["south=user"],
        Form::Value("NAME") if declaration.name == "encoding" => vec!["latin1"],
        Form::Repeated("PLAYER") => vec!["easy"],
        Form::Repeated(_) => vec!["noise=1:2:1", "noise=1:2"],
        _ => (declaration.options)(),
    }
}

/// The job with one more flag, for each value of it that is valid there.
fn with_flag(line: &str, setting: &dyn AnySetting) -> Vec<Job> {
    let name = setting.declaration().name;
    let read = |value: &str| {
        let mut input = jobs::input(line);
        input.arguments.insert(name, vec![value.into()]);
        COMMANDS.reader().read(&input, &Silent).ok()
    };
    other_values(setting).into_iter().filter_map(read).collect()
}

fn is_flag(setting: &dyn AnySetting) -> bool {
    let declaration = setting.declaration();
    declaration.form.is_flag() && declaration.is_config_key
}

/// This fails for a setting that is declared and never read, or that has the wrong role.
#[test]
fn every_flag_changes_what_its_role_says_and_nothing_else() {
    let mut has_shown_its_role = BTreeMap::new();
    // Some flags apply only to given openings.
    let with_openings = JOBS.map(|line| format!("{line} --openings {OPENINGS_FILE}"));
    let takes_openings = |line: &&String| {
        let name = line.split(' ').next().unwrap();
        COMMANDS
            .specs()
            .named(name)
            .unwrap()
            .setting("openings")
            .is_some()
    };
    let with_openings = with_openings.iter().filter(takes_openings);
    for line in JOBS.into_iter().chain(with_openings.map(String::as_str)) {
        let plain = jobs::read(line).unwrap().settings;
        let command = plain.command();
        for setting in command.all_settings().filter(|it| is_flag(*it)) {
            let declaration = setting.declaration();
            let key = (command.name, declaration.name);
            let shown = has_shown_its_role.entry(key).or_insert(false);
            for job in with_flag(line, setting) {
                let changes_identity = job.settings.identity() != plain.identity();
                let changes_config = job.settings.to_toml() != plain.to_toml();
                match declaration.role {
                    Role::Defines => *shown |= changes_identity,
                    Role::Presents | Role::Checks => {
                        assert!(!changes_identity, "{key:?}");
                        *shown |= changes_config;
                    }
                    Role::Computes => {
                        assert!(!changes_config, "{key:?}");
                        *shown = true;
                    }
                }
            }
        }
    }
    // These are for a single position, of which nothing is stored.
    for flag in ["moves", "samples", "draws", "params", "dir", "value-only"] {
        has_shown_its_role.remove(&("hint", flag));
    }
    // This one needs a JavaScript player.
    has_shown_its_role.remove(&("compare", "slow-device"));
    has_shown_its_role.retain(|_, shown| !*shown);
    assert_eq!(has_shown_its_role, BTreeMap::new());
}

#[test]
fn a_stored_config_is_read_back_as_the_same_job() {
    for line in JOBS {
        let command = jobs::input(line).command;
        let flags = command.all_settings().filter(|it| is_flag(*it));
        for job in flags.flat_map(|setting| with_flag(line, setting)) {
            let text = job.settings.to_toml().unwrap();
            let config = Config::parse(Path::new("config.toml"), text.clone()).unwrap();
            let stored = StoredConfig::new(config, COMMANDS.specs())
                .unwrap()
                .unwrap();
            assert_eq!(stored.identity, Some(stored.settings.identity()), "{text}");

            let again = COMMANDS
                .reader()
                .read(&stored.input(Arguments::new()), &Silent)
                .unwrap()
                .settings;
            assert_eq!(again.to_toml().unwrap(), text);
            let differences = again.differences(&job.settings, Agreement::DefinitionAndFiles);
            assert_eq!(differences, []);
        }
    }
}

#[test]
fn every_command_with_a_folder_is_among_those_jobs() {
    for command in COMMANDS
        .specs()
        .iter()
        .filter(|command| command.folder.is_some())
    {
        assert!(JOBS.iter().any(|line| line.starts_with(command.name)));
    }
}

/// Stored results hold these, and default folders are named after their first halves. So a new
/// setting at its default must leave them as they are.
#[test]
fn identities_are_pinned() {
    let identities = JOBS.map(|line| jobs::read(line).unwrap().settings.identity());
    let pinned = [
        "0308fe632b7004b0",
        "d8e65a03527ed653",
        "52943f52b83eed88",
        "4b375c8ba6f4448f",
        "af77c5209ab235c6",
        "c62a2cb517e78350",
        "364553251d22ae70",
        "d4d3362d644c7e67",
        "f594414076941eb0",
        "46ec6e7368a09d69",
        "01c75cf9e705ddc3",
        "3168a96b6e923ae1",
        "209389286d9917b8",
        "7b1f0378181d164e",
        "a82df3921e7d2b1c",
        "f8496fb2f9f960c2",
        "c2ef01c6387f9920",
        "0472d797b9ac1bf2",
        "4fc8ccf0afdd2b6b",
        "ce5ce54bfa6a8524",
        "5fcd305836839b92",
    ];
    assert_eq!(identities, pinned);
}

#[test]
fn a_key_has_one_role_in_all_commands() {
    let mut roles = BTreeMap::new();
    for setting in COMMANDS
        .specs()
        .iter()
        .flat_map(|command| command.all_settings())
    {
        let declaration = setting.declaration();
        let role = roles.entry(declaration.name).or_insert(declaration.role);
        // A result stores its openings themselves, and of files of games only their names.
        let reads_a_file = declaration.heading == Heading::Files;
        assert!(
            *role == declaration.role || reads_a_file,
            "{}",
            declaration.name
        );
        assert!(
            !declaration.help.contains("[default"),
            "{}",
            declaration.name
        );
    }
}

#[test]
fn an_error_in_a_config_names_its_line_and_column() {
    let cases = [
        ("seed = 1\n  gams = 5", "2:3: gams: unknown key"),
        ("stones   =   9", "1:14: stones: 9 is outside"),
        (
            "# stones = 1\nsouth = 'stones = 2'\nstones = 9",
            "3:10: stones",
        ),
        ("games = 2\nGames = 3", "2:1: Games: it is given twice"),
        ("games = 2\ngames = 3", "2:1: duplicate key"),
        ("games = 10.000", "1:9: games: 10.000 could have"),
        ("games = nan", "1:9: the number is not finite"),
        ("games\u{a0}=\u{a0}0", "1:9: games: 0 is outside"),
        (
            "openings = [\n  '3+6',\n  '3 3',\n]",
            "3:3: openings: \"3 3\"",
        ),
        (
            "[players]\n'Jörg' = 'mediun'",
            "2:10: players.Jörg: unknown player",
        ),
        (
            "[players.a]\ndepth = 3\n[players.b]\ndepth = 31",
            "4:9: players.b: depth",
        ),
        ("[players.a]\nnose = 1", "2:1: players.a.nose: unknown key"),
        (
            "[players.a]\nbudget-ms = 1.000",
            "2:13: players.a: budget-ms",
        ),
        (
            "[players.a]\npit_weight = 1\npit-weight = 2",
            "3:1: pit-weight: it is given twice",
        ),
        (
            "players.a = { js = 'no.js' }",
            "1:20: players.a.js: there is no",
        ),
        (
            "players.a = { cmd = 'x', depth = 2 }",
            "1:26: players.a.depth: unknown key",
        ),
        ("games = 3\nshard = '5/5'", "2:9: shard: 5 shards are more"),
        (
            "expect = 'same'\n[expect]",
            "2:2: duplicate key in \"[expect]\"; beside the claim",
        ),
        (
            r#"{"players": {"a": {"cmd": "x", "params": {"b": [null]}}}}"#,
            "1:49: players.a.params",
        ),
        ("players = 3", "1:11: players: it must be a table"),
        (
            "{\"games\": 4, \"games\": 6}",
            "1:14: duplicate key \"games\"",
        ),
        (
            "{\"players\": {\"a\": {\"depth\": 1,\n \"depth\": 2}}}",
            "2:2: duplicate key",
        ),
        ("{\"seed\": 1,\n \"games\": 4,5}", "2:13:"),
        (
            "{\"south\": \"easy\", \"rng\": \"x\"}",
            "1:26: rng: unknown generator",
        ),
        ("{\"games\": null}", "1:11: games: it takes a single value"),
    ];
    for (config, expected) in cases {
        let error = jobs::read_with_config("run", config).err().unwrap();
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("given.toml:{expected}")),
            "{message}"
        );
    }
}

#[test]
fn so_does_an_error_about_several_settings() {
    for (command, config, expected) in [
        (
            "ladder",
            "ladder = ['easy']",
            "1:10: ladder: a ladder takes 2",
        ),
        (
            "tune",
            "levels = 3\nfrom = 'hard'",
            "2:8: from: from and to",
        ),
        (
            "sweep",
            "vary = 'noise=1'\nshard = '1/2'",
            "2:9: shard: 2 shards",
        ),
        (
            "compare",
            "max-games = 2\ngames = 2",
            "2:9: games: games fixes",
        ),
        (
            "diff",
            "sources = ['easy']",
            "1:11: sources: diff needs two",
        ),
    ] {
        let error = jobs::read_with_config(command, config).err().unwrap();
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("given.toml:{expected}")),
            "{message}"
        );
    }
}

#[test]
fn other_spellings_give_the_same_identity() {
    let identity = |config: &str| {
        let job = jobs::read_with_config("run", config).unwrap();
        job.settings.identity()
    };
    let plain = identity("games = 1000000\nseed = 12\nsouth = 'a'\nplayers.a.depth = 3");
    for config in [
        "games = 1e6\nseed = 12.0\nsouth = 'a'\nplayers.a.depth = 3.0",
        "Games = 1_000_000\nSEED = 0xc\nsouth\u{a0}=\u{202f}'A'\nplayers.a.Depth = '3'",
        r#"{"games": 1E+6, "seed": 12.0, "south": "a", "players": {"a": {"depth": 3}}}"#,
        "// A comment\n{\"games\": \"1e6\", \"seed\": 12, \"south\": \"a\",\n\
         \"players\": {\"a\": \"medium:depth=3\"},}",
    ] {
        assert_eq!(identity(config), plain, "{config}");
    }
}

#[test]
fn an_umlaut_may_be_a_letter_and_its_dots() {
    let config = "south = 'Jo\u{308}rg'\nplayers.'Jörg' = 'easy'";
    let job = jobs::read_with_config("run", config).unwrap();
    assert_eq!(job.settings.to_json()["south"], "Jörg");
}

#[test]
fn a_no_break_space_within_a_name_stays() {
    let config = "south\u{a0}= 'a\u{a0}b'\nplayers.'a\u{a0}b' = 'easy'";
    let job = jobs::read_with_config("run", config).unwrap();
    assert_eq!(job.settings.to_json()["south"], "a\u{a0}b");
}
