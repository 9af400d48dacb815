//! Lines from standard input, awaited in a way that Ctrl-C can end.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::error::Result;
use crate::interrupt;

/// A longer line is taken in pieces.
const MAX_LINE_BYTES: u64 = 64 << 10;
const LOOK_FOR_INTERRUPT: Duration = Duration::from_millis(50);

pub struct Keyboard(Receiver<String>);

impl Keyboard {
    pub fn listen() -> Self {
        let (sender, receiver) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            while let Some(line) = read_line()
                && sender.send(line).is_ok()
            {}
        });
        Self(receiver)
    }

    /// `None` at the end of the input.
    pub fn next_line(&self) -> Result<Option<String>> {
        loop {
            interrupt::check()?;
            match self.0.recv_timeout(LOOK_FOR_INTERRUPT) {
                Ok(line) => return Ok(Some(line)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

fn read_line() -> Option<String> {
    let mut line = Vec::new();
    let mut input = io::stdin().lock().take(MAX_LINE_BYTES);
    input.read_until(b'\n', &mut line).ok()?;
    (!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned())
}
