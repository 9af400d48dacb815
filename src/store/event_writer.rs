//! Appending to the event file on a thread of its own. The system takes longer to accept the bytes
//! than we take to make them, and no player should wait for that.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use super::event_log::{EventChunk, EventLog};
use crate::error::Result;

/// A slow disk holds the players up once so many chunks wait.
const WAITING_CHUNKS: usize = 4;

pub struct EventWriter {
    /// Both are taken when it finishes.
    chunks: Option<SyncSender<EventChunk>>,
    thread: Option<JoinHandle<Result<()>>>,
}

impl EventWriter {
    pub fn start(mut log: EventLog) -> Self {
        let (chunks, receiver) = mpsc::sync_channel(WAITING_CHUNKS);
        Self {
            chunks: Some(chunks),
            thread: Some(thread::spawn(move || log.append_all(receiver))),
        }
    }

    /// It may fail for an earlier chunk.
    pub fn append(&mut self, chunk: &EventChunk) -> Result<()> {
        match &self.chunks {
            Some(chunks) if chunks.send(chunk.clone()).is_ok() => Ok(()),
            _ => self.finish(),
        }
    }

    /// Returns once all is written.
    pub fn finish(&mut self) -> Result<()> {
        self.chunks = None;
        let joined = self.thread.take().map(JoinHandle::join);
        joined.map_or(Ok(()), |it| it.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl Drop for EventWriter {
    fn drop(&mut self) {
        // The work has failed already.
        let _ = self.finish();
    }
}
