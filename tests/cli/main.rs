//! The command line, used as a user would: real processes, real files.

mod bad_input;
mod compare;
mod edited;
mod expectations;
mod external;
mod lab;
mod library;
#[cfg(unix)]
mod long_runs;
mod manual;
mod perfect;
mod release;
mod reports;
mod run;
mod saved_files;
mod tuning;
