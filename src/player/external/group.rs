//! Ending a program together with whatever it started, also when we are killed outright.

use std::io;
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

    /// Starts `command` in a new group, where Ctrl-C does not look like its crash.
    /// `temporary_folder` is removed if we are killed.
    pub fn spawn(
        command: &mut Command,
        temporary_folder: Option<&Path>,
    ) -> io::Result<(Child, Self)> {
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
        let group = Self { guard };
        Ok((command.spawn()?, group))
    }

    /// Failure means that they are gone already.
    pub fn kill(&mut self, program: &Child) {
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

/// A job object. Windows ends all its processes once our handle is closed, however we end.
#[cfg(windows)]
pub struct ProcessGroup(Option<win32job::Job>);

#[cfg(windows)]
impl ProcessGroup {
    /// Keeps Ctrl-C from the program, where it would look like its crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Nothing is left to remove the temporary folder if we are killed.
    pub fn spawn(
        command: &mut Command,
        _temporary_folder: Option<&Path>,
    ) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command
            .creation_flags(Self::CREATE_NEW_PROCESS_GROUP)
            .spawn()?;
        // That fails for a program that has ended already, which its missing reply then shows.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Self(Some(job))))
    }

    pub fn kill(&mut self, _program: &Child) {
        self.0 = None;
    }
}
