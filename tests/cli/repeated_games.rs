//! One rule for repeated games serves every command.

use serde_json::Value;

use crate::lab::{Lab, number};

fn width(figure: &Value) -> f64 {
    number(&figure[1]) - number(&figure[0])
}

/// Every interval in a document, by its path.
fn intervals(path: &str, value: &Value, found: &mut Vec<(String, f64)>) {
    match value {
        _ if path.ends_with("_ci95") => found.push((path.into(), width(value))),
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, it)| intervals(&format!("{path}.{key}"), it, found)),
        Value::Array(entries) => (1..)
            .zip(entries)
            .for_each(|(place, it)| intervals(&format!("{path}.{place}"), it, found)),
        _ => {}
    }
}

/// Fifty copies that counted as samples would leave an interval 0.14 of its width.
const OF_COPIES: f64 = 0.95;
/// Ties vary replayed games a little, and with them the spread of so few samples.
const OF_REPLAYS: f64 = 0.5;

/// Each interval of the second has at least this `share` of its width in the first.
#[track_caller]
fn assert_as_wide(lab: &Lab, share: f64, once: &str, repeated: &str) {
    let [once, repeated] = [once, repeated].map(|line| {
        let document = serde_json::from_str(&lab.works(&format!("{line} --json")).out).unwrap();
        let mut found = Vec::new();
        intervals("", &document, &mut found);
        found
    });
    let mut compared = 0;
    for (path, narrowest) in &once {
        if let Some((_, width)) = repeated.iter().find(|(other, _)| other == path) {
            assert!(
                *width >= share * narrowest,
                "{path}: {width} for {narrowest}"
            );
            compared += 1;
        }
    }
    assert!(compared > 1);
}

#[test]
fn copies_in_a_file_narrow_no_interval() {
    let lab = Lab::new();
    lab.ok("run --south random --north random --games 20 --out r");
    let games = lab.moves("r").join("\n") + "\n";
    lab.write("once.txt", &games);
    lab.write("often.txt", games.repeat(50));
    let commands = [
        "review --max-stones 12",
        "advice --max-stones 12",
        "openings --max-stones 6 --player easy --against easy --games 5",
        "fit --who south",
    ];
    for command in commands {
        assert_as_wide(
            &lab,
            OF_COPIES,
            &format!("{command} once.txt"),
            &format!("{command} often.txt"),
        );
    }
}

#[test]
fn replays_without_noise_narrow_no_interval() {
    let lab = Lab::new();
    let openings: Vec<String> = [1, 2, 4, 5]
        .iter()
        .flat_map(|first| [3, 4, 5, 6].map(|reply| format!("{first} {reply}")))
        .collect();
    lab.write("openings.txt", openings.join("\n"));
    let [one, other] = [
        "medium:depth=2,noise=0,weight-1=0.011,weight-2=0.037,weight-3=0.101,weight-4=0.313",
        "medium:depth=3,noise=0,weight-2=0.013,weight-3=0.041,weight-4=0.107,weight-5=0.311",
    ];
    let commands = [
        (16, format!("run --south {one} --north {other}")),
        (32, format!("ladder {one} {other}")),
        (
            32,
            format!("sweep --player {one} --vary depth=2,3 --against {other}"),
        ),
        (32, format!("compare --candidate {one} --baseline {other}")),
    ];
    for (games, command) in commands {
        let name = command.split(' ').next().unwrap();
        let [once, often] = [games, 50 * games].map(|games| {
            format!("{command} --openings openings.txt --games {games} --out {name}-{games}")
        });
        assert_as_wide(&lab, OF_REPLAYS, &once, &often);
    }
    assert_as_wide(
        &lab,
        OF_REPLAYS,
        "review run-16 --max-stones 12",
        "review run-800 --max-stones 12",
    );
    assert_as_wide(
        &lab,
        OF_REPLAYS,
        "diff run-16 run-16",
        "diff run-800 run-800",
    );
}

#[test]
fn games_of_players_with_noise_count_in_full_although_some_recur() {
    let lab = Lab::new();
    let run = lab.json(0, "run --games 2000 --events none --out r");
    assert!(number(&run["distinct_games"]) < 1800.0 && run["evidence"].is_null());
    assert_eq!(lab.json(0, "review r --max-stones 4")["repeated_games"], 0);
}
