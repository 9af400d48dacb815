//! Config files: TOML or JSON, with the place of every key and value.

mod built_in;
mod config_text;
mod file;
mod json_syntax;
mod keys;
mod merging;
mod toml_syntax;
mod tree;

pub use built_in::{could_be_config, load};
pub use file::{Config, MAX_CONFIG_MIB};
pub use json_syntax::parse_object as parse_json_object;
pub use keys::{EXPECT_KEY, EXPECTATIONS_KEY, PLAYER_FILES_KEY, PLAYERS_KEY};
pub use tree::{Entry, Node, NodeValue, field};
