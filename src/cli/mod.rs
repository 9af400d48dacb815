//! Flags and config files, progress, and exit codes.

mod built_in;
mod commands;
mod console;
mod flags;
mod invocation;
mod machine;
mod output;
mod parser;

use std::process::ExitCode;

use self::invocation::Invocation;
use crate::error::Error;
use crate::text::shell_word;

/// How a command that did its work ended.
#[derive(Clone, Copy)]
enum Exit {
    Done = 0,
    CheckFailed = 1,
    Undecided = 3,
}

impl Exit {
    fn passing_if(passed: bool) -> Self {
        if passed {
            Self::Done
        } else {
            Self::CheckFailed
        }
    }
}

/// Runs the `kalah-lab` command on this process's arguments. It takes over Ctrl-C and SIGTERM.
pub fn main() -> ExitCode {
    let matches = parser::command().get_matches();
    let (spec, matches) = parser::chosen(&matches);
    let mut has_folder = false;
    let result = Invocation::new(spec, matches).and_then(|invocation| {
        crate::interrupt::listen()
            .map_err(|cause| Error::Failed(format!("cannot handle signals: {cause}")))?;
        let result = (spec.run)(&invocation);
        invocation.console.clear();
        has_folder = invocation.has_folder.get();
        result
    });
    let (message, code) = match result {
        Ok(exit) => return ExitCode::from(exit as u8),
        Err(Error::Input(message)) => (format!("error: {message}"), 2),
        Err(Error::Failed(message)) => (format!("error: {message}"), 4),
        Err(Error::Interrupted) => ("interrupted".into(), 130),
    };
    console::say(&message);
    if has_folder && code != 2 && spec.takes(&flags::RESUME) {
        let kept = std::env::args_os()
            .skip(1)
            .map(|word| shell_word(&word.to_string_lossy()))
            .filter(|word| !matches!(word.split('=').next(), Some("--force" | "--resume")));
        console::say(&format!(
            "Finished games are kept. To continue:\n  kalah-lab {} --resume",
            kept.collect::<Vec<_>>().join(" ")
        ));
    }
    ExitCode::from(code)
}
