//! A player's parameters as a game wants them.

use serde_json::{Map, Value};

use crate::player::{DEVICE_KEY, Player};

pub fn game_parameters(player: &Player) -> Map<String, Value> {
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
    params
}
