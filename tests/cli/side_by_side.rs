//! A module without state is asked about several games at once, and nothing else shows it.

use std::collections::{BTreeSet, HashMap};

use serde_json::Value;

use crate::external::{lab_with, witnessed};
use crate::lab::{Lab, assert_has, rows};

/// Enough for groups to form, since the first batches are small.
const RUN: &str = "run --north random --games 200 --threads 1";

/// It plays by its draws, and logs how many stones are stored in each request.
fn logging_module(more_keys: &str) -> String {
    format!(
        "import {{ writeFileSync }} from 'node:fs';
        const stored = [];
        process.on('exit', () => stored.length > 2000 && writeFileSync('stored.json', `[${{stored}}]`));
        export default ({{ legal, random, ownStore, otherStore, {more_keys} }}) => {{
          stored.push(ownStore + otherStore);
          return legal[Math.floor(random() * legal.length)];
        }};"
    )
}

/// Within a game the stores only grow, so each fall is a change of game.
fn changes_of_game(lab: &Lab) -> usize {
    let stored: Vec<u8> = serde_json::from_str(&lab.read("stored.json")).unwrap();
    stored.windows(2).filter(|pair| pair[1] < pair[0]).count()
}

#[test]
fn a_module_that_could_tell_games_apart_gets_one_at_a_time_and_plays_the_same() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("reads.mjs", logging_module("game"));
    lab.write("plain.mjs", logging_module(""));
    lab.write(
        "ai.toml",
        "[players.kept]\njs = 'plain.mjs'\nrestart = false",
    );
    // The probe and the spot checks change games too.
    let most_changes = 2 * 200 + 200;
    for (player, folder) in [("js:reads.mjs", "reads"), ("kept --config ai.toml", "kept")] {
        lab.ok(&format!("{RUN} --south {player} --out {folder}"));
        assert!(changes_of_game(&lab) < most_changes, "{player}");
    }
    lab.ok(&format!("{RUN} --south js:plain.mjs --out plain"));
    assert!(changes_of_game(&lab) > most_changes);
    assert_eq!(lab.moves("plain"), lab.moves("reads"));
    assert_eq!(lab.moves("plain"), lab.moves("kept"));
}

#[test]
fn a_fault_names_its_game_and_keeps_those_before_it() {
    let Some(lab) = lab_with("node") else { return };
    let module = |fault: &str| {
        format!(
            "export default ({{ legal, position, random }}) => {{
              {fault};
              return legal[Math.floor(random() * legal.length)];
            }};"
        )
    };
    lab.write("sound.mjs", module(""));
    lab.ok(&format!("{RUN} --south js:sound.mjs --out sound"));
    let events = rows(&lab.path("sound/events.csv"));
    let is_before_south = |pair: &&[HashMap<String, String>]| {
        pair[0]["game"] == "150" && pair[0]["ply"].len() == 2 && pair[1]["seat"] == "south"
    };
    let event = &events.windows(2).find(is_before_south).unwrap()[0];
    let side = |initial: &str, store: &str| {
        let pits = (1..=6).map(|pit| event[&format!("{initial}{pit}")].clone() + ",");
        pits.collect::<String>() + &event[store]
    };
    let position = format!(
        "{}/{}/s",
        side("s", "south_store"),
        side("n", "north_store")
    );

    for (name, fault, words) in [
        ("throws", "throw new Error('ouch')", "ouch"),
        ("illegal", "return 99", "illegal move 99"),
        ("hangs", "for (;;)", "no answer within 1 s"),
    ] {
        let file = format!("{name}.mjs");
        lab.write(
            &file,
            module(&format!("if (position === '{position}') {fault}")),
        );
        let line = format!("{RUN} --south js:{file} --move-timeout 1 --out {name}");
        assert_has(&lab.exits(4, &line).err, &["game 150", &position, words]);
        assert_eq!(lab.moves(name), lab.moves("sound")[..149]);
    }
}

#[test]
fn a_fault_that_does_not_come_again_still_stops_the_work() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "tires.mjs",
        "let moves = 0;
        export default ({ legal }) => { if (++moves > 1500) throw new Error('tired'); return legal[0]; };",
    );
    let error = lab.exits(4, &format!("{RUN} --south js:tires.mjs")).err;
    assert_has(&error, &["tired"]);
}

#[test]
fn a_module_gets_what_a_command_gets_and_may_change_it() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "spoils.cjs",
        "const witness = require('./witness.cjs');
        module.exports = (request) => {
          const move = witness(request);
          request.params.list.push(1);
          request.rules.stones = request.board[0] = request.moves[0] = 99;
          return move;
        };",
    );
    lab.write(
        "lines.cjs",
        "const witness = require('./witness.cjs');
        require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
          const request = JSON.parse(line);
          console.log(JSON.stringify({ id: request.id, move: witness(request) }));
        });",
    );
    let params = "params = { list = [0.1], name = 'Zoë' }";
    let module = format!("[players.module]\njs = 'spoils.cjs'\n{params}\n");
    let command = format!("[players.command]\ncmd = ['node', 'lines.cjs']\n{params}\n");
    lab.write("ai.toml", module + &command);

    let requests_of = |player: &str| {
        let flags = "--games 2 --stones 6 --skip-origin --opening-plies 3";
        lab.ok(&format!(
            "run ai.toml --south {player} --north {player} {flags}"
        ));
        witnessed(&lab)
            .into_iter()
            .map(as_in_the_protocol)
            .collect::<BTreeSet<_>>()
    };
    let of_command = requests_of("command");
    let missing: Vec<_> = of_command
        .difference(&requests_of("module"))
        .cloned()
        .collect();
    assert!(of_command.len() > 100 && missing.is_empty(), "{missing:?}");
}

/// Without what depends on the process, and without the spellings that only a module gets.
fn as_in_the_protocol(mut request: Value) -> String {
    let is_shared = |key: &String, _: &mut Value| {
        key != "pid" && key != "id" && !key.contains(char::is_uppercase)
    };
    request["rules"].as_object_mut().unwrap().retain(is_shared);
    request.as_object_mut().unwrap().retain(is_shared);
    request.to_string()
}
