//! The keys whose tables a config treats in a way of their own.

/// As a text this is the claim of a `compare`, and as a table it is short for the key below.
pub const EXPECT_KEY: &str = "expect";
pub const EXPECTATIONS_KEY: &str = "expectations";
pub const PLAYERS_KEY: &str = "players";
pub const PLAYER_FILES_KEY: &str = "files";
