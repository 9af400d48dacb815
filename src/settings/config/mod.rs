//! Config files: TOML or JSON, with the place of every key and value.

mod built_in;
mod file;
mod json_syntax;
mod toml_syntax;
mod tree;

pub use built_in::{could_be_config, load};
pub use file::{Config, EXPECT_KEY, EXPECTATIONS_KEY, MAX_CONFIG_MIB};
pub use json_syntax::parse_object as parse_json_object;
pub use tree::{Entry, Node, NodeValue, field};
