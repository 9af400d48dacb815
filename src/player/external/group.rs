//! Ending a program together with whatever it started, also when we are killed outright.

use std::path::Path;
use std::process::{Child, Command};

/// A process group, led by a shell that waits for the end of a pipe from us. However we end, the
/// system closes that pipe, and the shell ends the group. A signal on our death would reach only
/// the program itself, and so miss the real player behind a wrapper script.
#[cfg(unix)]
pub struct ProcessGroup {
    /// `None` where there is no shell. The program then leads the group itself.
    guard: Option<Child>,
}

#[cfg(unix)]
impl ProcessGroup {
    const GUARD_SCRIPT: &str = r#"read -r _; [ -z "$1" ] || rm -rf -- "$1"; kill -s KILL 0"#;

    /// Makes `command` start in a new group, where Ctrl-C does not look like its crash.
    /// `temporary_folder` is removed if we are killed.
    pub fn around(command: &mut Command, temporary_folder: Option<&Path>) -> Self {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let guard = Command::new("/bin/sh")
            .args(["-c", Self::GUARD_SCRIPT, "kalah-lab-guard"])
            .args(temporary_folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .ok();
        command.process_group(guard.as_ref().map_or(0, |guard| guard.id() as i32));
        Self { guard }
    }

    /// Failure means that they are gone already.
    pub fn kill(&self, program: &Child) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let leader = self.guard.as_ref().unwrap_or(program);
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
        // A program may have made a group of its own.
        let _ = kill_process_group(Pid::from_child(program), Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if let Some(guard) = &mut self.guard {
            // Waiting closes the pipe first, so this cannot block.
            let _ = guard.wait();
        }
    }
}

/// Elsewhere only the program itself is ended.
#[cfg(not(unix))]
pub struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn around(_command: &mut Command, _temporary_folder: Option<&Path>) -> Self {
        Self
    }

    pub fn kill(&self, _program: &Child) {}
}
