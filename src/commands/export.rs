//! Tuned players as a config for other commands, and as JSON for a game.

use serde_json::{Map, Value, json};

use crate::error::Result;
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::player::Player;
use crate::report::{Content, Document};
use crate::settings::players::players_config;
use crate::store::json;

use crate::player::DEVICE_KEY;

pub const PLAYERS_CONFIG: &str = "players.toml";
pub const PLAYERS_JSON: &str = "players.json";
/// Under which `ladder` finds its players in a config.
pub const LADDER_KEY: &str = "ladder";

/// The page with the files that define these players under these names. Other commands
/// that take its config get the result's rules.
pub fn with_players(
    mut page: Document,
    players: &[(String, &Player)],
    context: &PageContext,
) -> Result<Content> {
    let rules = context.rules[0];
    let names: Vec<&str> = players.iter().map(|(name, _)| name.as_str()).collect();
    page.notes.push(format!(
        "{PLAYERS_CONFIG} defines {} for --config, and {PLAYERS_JSON} has the parameters for a \
         game.",
        names.join(", ")
    ));
    let entries: Vec<Value> = players.iter().map(entry).collect();
    let document = json::document(None, &json!({ "rules": rules, "players": entries }));
    Ok(checked(page, context)
        .with_file(PLAYERS_CONFIG, players_config(players, rules, LADDER_KEY)?)
        .with_file(PLAYERS_JSON, json::text(&document)))
}

fn entry((name, player): &(String, &Player)) -> Value {
    let mut params = Map::new();
    for (mut key, value) in player.parameters() {
        // In a game, the real device takes its place.
        if key == DEVICE_KEY && player.device().is_some() {
            continue;
        }
        // A user's program chooses its own spelling.
        if !player.is_external() {
            key = key.replace('-', "_");
        }
        params.insert(key, value);
    }
    json!({ "name": name, "spec": player.to_string(), "params": params })
}
