//! The time that a program takes to start, which is no part of its first move.

use std::process::ChildStdin;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

/// For loading the program, until it reads its first request.
pub const START_UP_LIMIT: Duration = Duration::from_secs(10);
/// For the first move besides, which often loads or compiles more.
pub const WARM_UP_TIME: Duration = Duration::from_secs(2);

static STARTING: Mutex<usize> = Mutex::new(0);
static ONE_HAS_STARTED: Condvar = Condvar::new();

/// The right to start a program. There is one for each core, since more programs at once would
/// take the time of each other's start-up, and of the moves of those that are ready.
pub struct StartPermit(());

impl StartPermit {
    pub fn wait_for_one() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let starting = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut starting = ONE_HAS_STARTED
            .wait_while(starting, |starting| *starting >= cores)
            .unwrap_or_else(PoisonError::into_inner);
        *starting += 1;
        Self(())
    }
}

impl Drop for StartPermit {
    fn drop(&mut self) {
        *STARTING.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        ONE_HAS_STARTED.notify_one();
    }
}

/// Whether the program has read all that was written to it. Only Linux tells.
#[cfg(target_os = "linux")]
pub fn has_read_all(input: &ChildStdin) -> Option<bool> {
    let unread = rustix::io::ioctl_fionread(input).ok()?;
    Some(unread == 0)
}

#[cfg(not(target_os = "linux"))]
pub fn has_read_all(_input: &ChildStdin) -> Option<bool> {
    None
}
