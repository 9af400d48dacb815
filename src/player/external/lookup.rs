//! Finding a program by its name, as the system's shell would.

use std::ffi::OsStr;
use std::process::Command;

#[cfg(unix)]
pub fn command_for(program: impl AsRef<OsStr>) -> Command {
    Command::new(program)
}

/// Rust tries only the ending `.exe`, and so would miss `npx.cmd`.
#[cfg(windows)]
pub fn command_for(program: impl AsRef<OsStr>) -> Command {
    match which::which(&program) {
        Ok(path) => Command::new(path),
        // Starting it then gives the system's own reason.
        Err(_) => Command::new(program),
    }
}
