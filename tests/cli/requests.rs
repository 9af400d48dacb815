//! A request carries the game so far.

use kalah_lab::{Pit, Position, Rules};
use serde_json::Value;

use crate::external::{lab_with, witnessed};
use crate::lab::{assert_has, rows};

#[track_caller]
fn assert_leads_to_its_position(request: &Value) {
    let mut position: Position = request["start"].as_str().unwrap().parse().unwrap();
    let cells = request["moves"].as_array().unwrap();
    for cell in cells {
        let pit = Pit::new(cell.as_u64().unwrap() as u8 % 7 + 1).unwrap();
        position = position.play(pit, Rules::default()).unwrap().after;
    }
    assert_eq!(position.to_string(), request["position"], "{request}");
    assert_eq!(request["ply"], cells.len());
}

#[test]
fn its_moves_lead_from_its_start_and_its_game_has_the_stored_number() {
    let Some(lab) = lab_with("node") else { return };
    let line = "compare --candidate js:witness.cjs --games 4 --start-opponent none --out match";
    lab.command(line).output().unwrap();
    let requests = witnessed(&lab);
    requests.iter().for_each(assert_leads_to_its_position);
    let last_game = &rows(&lab.path("match/games.csv"))[3];
    let of_last_game = requests.iter().rfind(|it| it["game"] == 4).unwrap();
    let cells = of_last_game["moves"].as_array().unwrap().iter();
    let pits: String = cells
        .map(|it| (it.as_u64().unwrap() % 7 + 1).to_string())
        .collect();
    assert!(
        last_game["moves"]
            .replace(['+', ' '], "")
            .starts_with(&pits)
    );

    let position = "0,0,1,0,2,0,20/1,0,0,4,0,0,20/s";
    lab.ok(&format!(
        "hint {position} --player js:witness.cjs --samples 0"
    ));
    let [alone] = &witnessed(&lab)[..] else {
        panic!("a hint is one request");
    };
    assert!(alone["start"] == position && alone["ply"] == 0);
}

#[test]
#[ignore = "slow"]
fn an_engine_that_can_only_replay_from_the_start_plugs_in() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "replaying.mjs",
        "import { play } from './stone-pits.mjs';
        export default ({ moves }) => {
          let position = { board: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], turn: 0 };
          for (const cell of moves) position = play(position, cell);
          const move = position.board.findIndex((stones, cell) => stones && cell >= 7 * position.turn);
          return { move, board: play(position, move).board };
        };",
    );
    let check = lab.ok("check js:replaying.mjs").out;
    assert_has(&check, &["Positions without a game", "PASS"]);
    let line =
        "compare --baseline js:witness.cjs --candidate js:replaying.mjs --out match --resume";
    assert_eq!(lab.json(0, line)["identical"], true);
    lab.ok(line);
}
