//! Getting growing files onto the disk, on a thread that no player waits for.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::error::Result;
use crate::store::file;

const INTERVAL: Duration = Duration::from_millis(250);

/// Writes something that counts on the data so far, such as a checkpoint.
type Voucher = Box<dyn FnOnce() -> Result<()> + Send>;

enum Message {
    Vouch(Voucher),
    Stop,
}

pub struct BackgroundSync {
    messages: Sender<Message>,
    thread: Option<JoinHandle<Result<()>>>,
}

#[derive(Clone)]
pub struct AfterSync(Sender<Message>);

impl AfterSync {
    /// Runs it once all that was written so far is on the disk, unless a later one comes first.
    pub fn run(&self, voucher: impl FnOnce() -> Result<()> + Send + 'static) {
        // If the thread has failed, `BackgroundSync::stop` says so.
        let _ = self.0.send(Message::Vouch(Box::new(voucher)));
    }
}

impl BackgroundSync {
    /// The files need not exist yet.
    pub fn start(paths: Vec<PathBuf>) -> Self {
        let (messages, receiver) = mpsc::channel();
        Self {
            messages,
            thread: Some(thread::spawn(move || keep_syncing(&paths, &receiver))),
        }
    }

    pub fn after_sync(&self) -> AfterSync {
        AfterSync(self.messages.clone())
    }

    /// The system reports a failed write only once, so its error here must not be dropped.
    pub fn stop(&mut self) -> Result<()> {
        let _ = self.messages.send(Message::Stop);
        let joined = self.thread.take().map(JoinHandle::join);
        joined.map_or(Ok(()), |outcome| {
            outcome.expect("the thread does not panic")
        })
    }
}

impl Drop for BackgroundSync {
    fn drop(&mut self) {
        // The work has failed already.
        let _ = self.stop();
    }
}

fn keep_syncing(paths: &[PathBuf], messages: &Receiver<Message>) -> Result<()> {
    let mut synced_lengths = vec![0; paths.len()];
    loop {
        let due = Instant::now() + INTERVAL;
        let mut voucher = None;
        while let Some(wait) = due.checked_duration_since(Instant::now()) {
            match messages.recv_timeout(wait) {
                Ok(Message::Vouch(latest)) => voucher = Some(latest),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        for (path, synced_length) in paths.iter().zip(&mut synced_lengths) {
            let length = path.metadata().map_or(0, |metadata| metadata.len());
            if length > 0 && length != *synced_length {
                file::sync(path)?;
                *synced_length = length;
            }
        }
        if let Some(voucher) = voucher {
            voucher()?;
        }
    }
}
