//! The files that the results of several commands have. Each command names its own others.

use crate::game::BySeat;

pub const CONFIG: &str = "config.toml";
/// Written last and removed first: a folder is finished when it has this file, even withdrawn.
pub const SUMMARY: &str = "summary.json";
pub const SUMMARY_TABLE: &str = "summary.csv";
pub const MARKDOWN: &str = "summary.md";
pub const REPORT: &str = "report.html";
pub const JUNIT: &str = "junit.xml";

pub const GAMES: &str = "games.csv";
/// Those of a comparison from the start position, by the seat of the candidate and the baseline.
pub const START_GAMES: BySeat<&str> = BySeat(["start-south.csv", "start-north.csv"]);
/// Those of a comparison on a slow device.
pub const SLOW_GAMES: &str = "slow-device.csv";
pub const ALL_GAMES: [&str; 4] = [GAMES, START_GAMES.0[0], START_GAMES.0[1], SLOW_GAMES];
pub const TALLIES: &str = "tallies.jsonl";
pub const ANSWERS: &str = "answers.jsonl";
pub const PLAYER_NOTES: &str = "player-notes.json";
/// Its content varies from run to run.
pub const TIMING: &str = "timing.json";
pub const PLAYER_SCRIPT: &str = "player.js";
pub const GRADES: &str = "moves.csv";

/// A copy of the config, by which an edit can be named until there is a summary.
pub const UNEDITED_CONFIG: &str = ".unedited.toml";
/// How much of an unfinished event log is whole.
pub const CHECKPOINT: &str = "checkpoint.json";
/// Of a finished result's files, by which an edit to one shows.
pub const CHECKSUMS: &str = ".checksums";
