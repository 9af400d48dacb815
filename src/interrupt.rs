//! Stopping long work early.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag, low_level};

use crate::error::{Error, Result};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WAS_CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C and SIGTERM stop the work in good order, instead of killing the process.
pub fn listen() -> io::Result<()> {
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register(signal, Arc::clone(&INTERRUPTED))?;
    }
    flag::register(consts::SIGINT, Arc::clone(&WAS_CTRL_C))?;
    // With a handler, a file size limit is a write error that can be reported.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// Ends the process if it got Ctrl-C. A shell leaves its loop only for a child that dies of that.
pub fn die_of_ctrl_c() {
    if cfg!(unix) && WAS_CTRL_C.load(Relaxed) {
        // If that fails, the exit code says it.
        let _ = low_level::emulate_default_handler(consts::SIGINT);
    }
}

/// Fails once the process has been interrupted.
#[inline]
pub fn check() -> Result<()> {
    if INTERRUPTED.load(Relaxed) {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}

/// Stops the workers that share it. An interrupt of the process sets every one.
#[derive(Clone, Debug, Default)]
pub struct Halt(Arc<AtomicBool>);

impl Halt {
    pub fn set(&self, halted: bool) {
        self.0.store(halted, Relaxed);
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed) || INTERRUPTED.load(Relaxed)
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.is_set() {
            Err(Error::Interrupted)
        } else {
            Ok(())
        }
    }
}
