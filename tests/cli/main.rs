//! The command line, used as a user would: real processes, real files.

mod advice;
mod bad_input;
mod browser;
mod check;
mod compare;
mod edited;
mod edited_players;
mod expectations;
mod external;
mod first_release;
mod fit;
mod gate;
mod lab;
mod library;
#[cfg(unix)]
mod long_runs;
mod manual;
mod maximise;
mod node;
#[cfg(target_os = "linux")]
mod openings;
mod other_machines;
mod perfect;
mod pinned;
mod planted;
mod play;
mod reading;
mod reports;
mod review;
mod run;
mod saved_files;
mod second_release;
mod snapshot;
mod timing;
mod tuning;
mod verdicts;
