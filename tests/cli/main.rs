//! The command line, used as a user would: real processes, real files.

mod advice;
mod audit;
mod bad_input;
mod browser;
mod check;
mod compare;
mod configs;
mod devices;
mod edited;
mod edited_players;
mod every_command;
mod expectations;
mod external;
mod false_passes;
mod first_release;
mod fit;
mod gate;
mod house_rules;
mod lab;
mod levels;
mod library;
mod loaded_files;
mod logs;
#[cfg(unix)]
mod long_runs;
mod manual;
mod maximise;
#[cfg(unix)]
mod mixed_rules;
mod names;
mod node;
mod nothing_lost;
mod openings;
#[cfg(target_os = "linux")]
mod other_machines;
mod own_folder;
mod own_process;
mod parquet_log;
mod perfect;
mod pinned;
mod planted;
mod play;
mod reading;
#[cfg(unix)]
mod remedies;
mod repeated_games;
mod reports;
mod requests;
mod review;
mod rote_limit;
mod rules_travel;
mod run;
mod saved_files;
mod second_release;
mod side_by_side;
mod snapshot;
mod state;
mod time_outs;
mod timing;
mod tuning;
mod unchecked;
mod verdicts;
#[cfg(unix)]
mod vouching;
