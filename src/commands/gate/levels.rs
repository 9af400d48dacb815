//! A check that is repeated for each level of a game.

use crate::error::{Result, bad_input, require};
use crate::settings::Config;
use crate::settings::config::{Entry, Node, NodeValue};
use crate::text;

use crate::settings::players::LEVEL_PLACEHOLDER;

pub const LEVELS_KEY: &str = "levels";

/// The config of a check for each level, with that level's name. A check whose settings have no
/// placeholder gets one config, and no name. `is_taken` says which keys its command reads.
pub fn for_each_level(
    mut config: Config,
    is_taken: impl Fn(&str) -> bool,
) -> Result<Vec<(Option<String>, Config)>> {
    let levels = names(&config)?;
    config.remove(LEVELS_KEY);
    let is_open = |(key, entry): &(&str, &Entry)| is_taken(key) && has_placeholder(&entry.value);
    let open: Vec<_> = config.entries().filter(is_open).collect();
    let Some((key, entry)) = open.first() else {
        return Ok(vec![(None, config.clone())]);
    };
    if levels.is_empty() {
        let error = bad_input!(
            "it has {LEVEL_PLACEHOLDER}, but this check has no levels; add levels = [\"easy\", \"hard\"]"
        );
        return Err(error.at(config.place(entry.value.offset, key)));
    }
    let at_level = |level: String| {
        let mut filled = config.clone();
        for (key, entry) in &open {
            filled.set(key, with_level(&entry.value, &level));
        }
        (Some(level), filled)
    };
    Ok(levels.into_iter().map(at_level).collect())
}

fn names(config: &Config) -> Result<Vec<String>> {
    let entries = config.entry(LEVELS_KEY).map(|it| it.value.list_entries());
    let parse = |name: &str| {
        require!(!name.trim().is_empty(), "it is empty; name a level");
        text::require_short_name(name)?;
        Ok(name.trim().to_owned())
    };
    let nodes = entries.into_iter().flatten();
    nodes
        .map(|node| config.parse_value(LEVELS_KEY, node, parse))
        .collect()
}

fn has_placeholder(node: &Node) -> bool {
    match &node.content {
        NodeValue::Text(text) => text.contains(LEVEL_PLACEHOLDER),
        NodeValue::List(nodes) => nodes.iter().any(has_placeholder),
        NodeValue::Table(entries) => entries.iter().any(|it| has_placeholder(&it.value)),
        _ => false,
    }
}

fn with_level(node: &Node, level: &str) -> Node {
    let content = match &node.content {
        NodeValue::Text(text) => NodeValue::Text(text.replace(LEVEL_PLACEHOLDER, level)),
        NodeValue::List(nodes) => {
            NodeValue::List(nodes.iter().map(|it| with_level(it, level)).collect())
        }
        NodeValue::Table(entries) => {
            let mut entries = entries.clone();
            for entry in &mut entries {
                entry.value = with_level(&entry.value, level);
            }
            NodeValue::Table(entries)
        }
        other => other.clone(),
    };
    Node {
        offset: node.offset,
        content,
    }
}
