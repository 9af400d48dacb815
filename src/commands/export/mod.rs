//! Tuned players as a config for other commands, and as JSON and a script for a game.

mod parameters;
mod script;

use serde_json::{Value, json};

use self::parameters::game_parameters;
use crate::error::Result;
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::player::Player;
use crate::report::{Content, Document};
use crate::settings::file_names::PLAYER_SCRIPT;
use crate::settings::players::players_config;
use crate::store::json;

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
    let script = script::of_players(players, rules);
    if script.is_some() {
        let note = format!("{PLAYER_SCRIPT} plays in a browser, and as js:{PLAYER_SCRIPT}.");
        page.notes.push(note);
    }
    let entries: Vec<Value> = players.iter().map(entry).collect();
    let document = json::document(None, &json!({ "rules": rules, "players": entries }));
    let mut content = checked(page, context)
        .with_file(PLAYERS_CONFIG, players_config(players, rules, LADDER_KEY)?)
        .with_file(PLAYERS_JSON, json::text(&document));
    if let Some(script) = script {
        content = content.with_file(PLAYER_SCRIPT, script);
    }
    Ok(content)
}

fn entry((name, player): &(String, &Player)) -> Value {
    json!({ "name": name, "spec": player.to_string(), "params": game_parameters(player) })
}
