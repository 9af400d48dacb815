//! What becomes of a key that two configs set. The later wins, and tables merge key by key.

use super::keys::{EXPECT_KEY, EXPECTATIONS_KEY, PLAYER_FILES_KEY, PLAYERS_KEY};
use super::tree::{Entry, NodeValue, field};
use crate::text;

/// A player's table with one of these says who the player is, and so changes no earlier one.
const DEFINING_KEYS: [&str; 3] = ["js", "cmd", "base"];

/// For an entry at the top. A config that `is_generated` defines each of its players in full.
pub fn merge_entry(key: &str, earlier: &mut Entry, later: Entry, is_generated: bool) {
    match (&mut earlier.value.content, &later.value.content) {
        (NodeValue::List(known), NodeValue::List(more)) if key == PLAYER_FILES_KEY => {
            known.extend(more.iter().cloned());
        }
        _ if key == PLAYERS_KEY => merge_tables(earlier, later, text::key, &|earlier, later| {
            if is_generated || defines_a_player(&later) {
                *earlier = later;
            } else {
                merge_deeply(earlier, later);
            }
        }),
        _ => merge_deeply(earlier, later),
    }
}

/// A given value is whole. Only the players that it lacks, and their files, are added to it.
pub fn inherit_entry(key: &str, given: &mut Entry, stored: Entry) {
    match (&mut given.value.content, stored.value.content) {
        (NodeValue::List(files), NodeValue::List(more)) if key == PLAYER_FILES_KEY => {
            files.extend(more);
        }
        (NodeValue::Table(players), NodeValue::Table(mut more)) if key == PLAYERS_KEY => {
            more.retain(|player| field(players, &text::key(&player.key)).is_none());
            players.extend(more);
        }
        _ => {}
    }
}

fn defines_a_player(entry: &Entry) -> bool {
    let fields = entry.value.as_table().unwrap_or_default();
    DEFINING_KEYS.iter().any(|key| field(fields, key).is_some())
}

fn merge_deeply(earlier: &mut Entry, later: Entry) {
    match &*text::key(&later.key) {
        // An expectation such as `{ min = 1 }` is one value.
        EXPECT_KEY | EXPECTATIONS_KEY => {
            merge_tables(earlier, later, text::key, &|earlier, later| {
                *earlier = later
            });
        }
        "params" => merge_parameters(earlier, later),
        _ => merge_tables(earlier, later, text::key, &merge_deeply),
    }
}

/// To a user's program, `c` and `C` are two keys.
fn merge_parameters(earlier: &mut Entry, later: Entry) {
    merge_tables(earlier, later, str::to_owned, &merge_parameters);
}

/// Unless both are tables, the later takes the place of the earlier.
fn merge_tables(
    earlier: &mut Entry,
    later: Entry,
    spelling: fn(&str) -> String,
    merge_field: &dyn Fn(&mut Entry, Entry),
) {
    let (NodeValue::Table(fields), Some(later_fields)) =
        (&mut earlier.value.content, later.value.as_table())
    else {
        *earlier = later;
        return;
    };
    // A key that the later table has twice stays twice, to be refused when it is read.
    let mut unmerged: Vec<Option<String>> =
        fields.iter().map(|it| Some(spelling(&it.key))).collect();
    for later_field in later_fields.iter().cloned() {
        let key = Some(spelling(&later_field.key));
        match unmerged.iter().position(|known| *known == key) {
            Some(place) => {
                unmerged[place] = None;
                merge_field(&mut fields[place], later_field);
            }
            None => fields.push(later_field),
        }
    }
}
