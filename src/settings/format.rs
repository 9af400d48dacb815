//! The version of our files, and the keys that head them.

/// The version of every file and JSON document that this program writes.
pub const FORMAT: u64 = 1;

pub const FORMAT_KEY: &str = "format";
pub const COMMAND_KEY: &str = "command";
pub const IDENTITY_KEY: &str = "identity";

/// What a stored config has besides its settings.
pub const HEADER_KEYS: [&str; 3] = [FORMAT_KEY, COMMAND_KEY, IDENTITY_KEY];
