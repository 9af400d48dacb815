//! `player.js`: the code of `scripts/players.mjs` as a plain script, with its players built in.

use serde_json::{Value, json};

use super::parameters::game_parameters;
use crate::game::Rules;
use crate::player::Player;

const TEMPLATE: &str = include_str!("player.template.js");
const MODULE: &str = include_str!("../../../scripts/players.mjs");

/// It leaves out external players and the perfect one, and is `None` if that leaves nobody.
pub fn of_players(players: &[(String, &Player)], rules: Rules) -> Option<String> {
    let is_portable =
        |(_, player): &&(String, &Player)| !player.is_external() && !player.is_perfect();
    let entry = |(name, player): &(String, &Player)| json!({ "name": name, "params": game_parameters(player) });
    let levels: Vec<Value> = players.iter().filter(is_portable).map(entry).collect();
    if levels.is_empty() {
        return None;
    }
    let code = MODULE.lines().skip_while(|line| line.starts_with("//"));
    let code = Vec::from_iter(code).join("\n");
    let code = code.replace("export function chooseMove", "function chooseWithParams");
    let rules = json!(rules);
    let script = TEMPLATE
        .replace("/* code */", code.trim())
        .replace("/* rules */ {}", &literal(&rules))
        .replace("/* levels */ []", &literal(&levels.into()));
    Some(script)
}

/// Safe even where the file is pasted into a page.
fn literal(value: &Value) -> String {
    format!("{value:#}").replace('<', "\\u003c")
}
