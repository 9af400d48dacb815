//! The command line, used as a user would: real processes, real files.

mod advice;
mod bad_input;
mod browser;
mod check;
mod compare;
mod configs;
mod edited;
mod edited_players;
mod expectations;
mod external;
mod false_passes;
mod first_release;
mod fit;
mod gate;
mod lab;
mod library;
mod loaded_files;
#[cfg(unix)]
mod long_runs;
mod manual;
mod maximise;
mod node;
#[cfg(target_os = "linux")]
mod openings;
mod other_machines;
mod own_folder;
mod own_process;
mod perfect;
mod pinned;
mod planted;
mod play;
mod reading;
mod reports;
mod requests;
mod review;
mod run;
mod saved_files;
mod second_release;
mod snapshot;
mod state;
mod timing;
mod tuning;
mod verdicts;
