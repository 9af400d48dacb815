//! The files that the results of several commands have. Each command names its own others.

pub const CONFIG: &str = "config.toml";
/// Written last and removed first: a folder is finished exactly when it has this file.
pub const SUMMARY: &str = "summary.json";
pub const SUMMARY_TABLE: &str = "summary.csv";
pub const MARKDOWN: &str = "summary.md";
pub const REPORT: &str = "report.html";

pub const GAMES: &str = "games.csv";
pub const TALLIES: &str = "tallies.jsonl";
pub const ANSWERS: &str = "answers.jsonl";
pub const PLAYER_NOTES: &str = "player-notes.json";
/// The one file whose content varies from run to run.
pub const TIMING: &str = "timing.json";
pub const GRADES: &str = "moves.csv";
pub const CROSS_TABLE: &str = "ladder.csv";

/// A copy of the config, by which an edit can be named until there is a summary.
pub const UNEDITED_CONFIG: &str = ".unedited.toml";
/// How much of an unfinished event log is whole.
pub const CHECKPOINT: &str = "checkpoint.json";
