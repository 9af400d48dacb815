//! A child process as three threads share it: a worker, a watchdog and a reader of error output.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Child, ChildStderr, ChildStdout, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::group::ProcessGroup;
use crate::interrupt::Halt;

const KEPT_ERROR_BYTES: usize = 4000;
const ERROR_BUFFER_BYTES: usize = 8 << 10;
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// What the watchdog sleeps beyond this, it has spent suspended, as by Ctrl-Z.
const LONGEST_NORMAL_SLEEP: Duration = WATCH_INTERVAL.saturating_mul(10);

struct ChildState {
    child: Child,
    group: ProcessGroup,
    /// Set while a reply is awaited.
    deadline: Option<Instant>,
    timed_out: bool,
    killed: bool,
    /// Only the end of it.
    error_output: VecDeque<u8>,
}

impl ChildState {
    /// Kills the child and whatever it started. Failure means that they are gone already.
    fn kill(&mut self) {
        if self.killed {
            return;
        }
        self.killed = true;
        self.group.kill(&self.child);
        let _ = self.child.kill();
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

/// Its clones are handles on the same child.
#[derive(Clone)]
pub struct WatchedChild(Arc<Mutex<ChildState>>);

impl WatchedChild {
    pub fn new(child: Child, group: ProcessGroup) -> Self {
        let state = ChildState {
            child,
            group,
            deadline: None,
            timed_out: false,
            killed: false,
            error_output: VecDeque::new(),
        };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Starts the watchdog and the reader of error output, and gives the reader's thread.
    pub fn start_threads(&self, errors: ChildStderr, halt: Halt) -> io::Result<JoinHandle<()>> {
        let for_watchdog = self.clone();
        thread::Builder::new().spawn(move || for_watchdog.watch(&halt))?;
        let for_reader = self.clone();
        thread::Builder::new().spawn(move || for_reader.keep_error_output(errors))
    }

    pub fn set_deadline(&self, deadline: Instant) {
        self.lock().deadline = Some(deadline);
    }

    /// Lifts the deadline, and says whether the child had missed it.
    pub fn lift_deadline(&self) -> bool {
        let mut state = self.lock();
        state.deadline = None;
        state.timed_out
    }

    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.lock().exit_status()
    }

    pub fn was_killed(&self) -> bool {
        self.lock().killed
    }

    pub fn kill(&self) {
        self.lock().kill();
    }

    /// Leaves no zombie behind.
    pub fn kill_and_wait(&self) {
        let mut state = self.lock();
        state.kill();
        let _ = state.child.wait();
    }

    /// The end of what it has written to standard error.
    pub fn error_output(&self) -> String {
        let mut state = self.lock();
        String::from_utf8_lossy(state.error_output.make_contiguous()).into_owned()
    }

    fn lock(&self) -> MutexGuard<'_, ChildState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Kills the child when waiting for its reply has become pointless.
    fn watch(&self, halt: &Halt) {
        loop {
            let fell_asleep = Instant::now();
            thread::sleep(WATCH_INTERVAL);
            let mut state = self.lock();
            if state.killed {
                return;
            }
            let Some(deadline) = &mut state.deadline else {
                continue;
            };
            // Time spent suspended is not the player's.
            *deadline += fell_asleep.elapsed().saturating_sub(LONGEST_NORMAL_SLEEP);
            state.timed_out = Instant::now() >= *deadline;
            // A dead child's own children could hold the pipe open.
            if state.timed_out || halt.is_set() || state.exit_status().is_some() {
                state.kill();
                return;
            }
        }
    }

    fn keep_error_output(&self, mut errors: ChildStderr) {
        let mut buffer = [0; ERROR_BUFFER_BYTES];
        while let Ok(count @ 1..) = errors.read(&mut buffer) {
            let kept = &mut self.lock().error_output;
            kept.extend(&buffer[..count]);
            let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
            kept.drain(..excess);
        }
    }
}

/// The child's output. It ends with the kill, even if a process outside the group holds it open.
/// On Windows no process can leave the group.
pub struct ReplyPipe {
    pipe: ChildStdout,
    #[cfg_attr(not(unix), expect(dead_code))]
    child: WatchedChild,
}

impl ReplyPipe {
    pub fn new(pipe: ChildStdout, child: WatchedChild) -> Self {
        Self { pipe, child }
    }

    /// Waits a short while for output or its end, and says whether either came.
    #[cfg(unix)]
    fn becomes_readable(&self) -> io::Result<bool> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        const TENTH_OF_A_SECOND: Timespec = Timespec {
            tv_sec: 0,
            tv_nsec: 100_000_000,
        };
        let mut pipes = [PollFd::new(&self.pipe, PollFlags::IN)];
        let ready = poll(&mut pipes, Some(&TENTH_OF_A_SECOND))?;
        Ok(ready > 0)
    }
}

impl Read for ReplyPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        while !self.becomes_readable()? {
            if self.child.was_killed() {
                return Ok(0);
            }
        }
        self.pipe.read(buffer)
    }
}
