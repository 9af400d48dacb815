//! The event file as text: optional gzip, and a checkpoint to continue from.
//!
//! A gzip file has one member for each [`BLOCK`] of games. That lets workers compress, and keeps
//! the bytes independent of batches and interruptions.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::events::{self, COLUMNS};
use super::file::{self, Appender};
use super::folder::Folder;
use super::json;
use crate::arena::BLOCK;
use crate::error::Result;
use crate::game::Game;
use crate::settings::file_names::CHECKPOINT;
use crate::settings::{EventFormat, EventStyle};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

/// The events of consecutive games within one block.
#[derive(Default)]
pub struct EventChunk {
    bytes: Vec<u8>,
    games: u64,
    last_game: u64,
}

impl EventChunk {
    pub fn add(&mut self, style: EventStyle, number: u64, game: &Game) {
        events::write(style, number, game, &mut self.bytes);
        self.games += 1;
        self.last_game = number;
        if style.gzip && self.games == BLOCK {
            self.bytes = compressed(&self.bytes);
        }
    }
}

/// The event file's length when it held the games up to this one.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Checkpoint {
    last_game: u64,
    event_bytes: u64,
}

impl Checkpoint {
    /// The saved checkpoint, if it can be read and the event file is long enough to back it.
    fn load(path: &Path, event_file: &Path) -> Option<Self> {
        let bytes = std::fs::read(path).ok()?;
        let saved: Self = serde_json::from_slice(&bytes).ok()?;
        let length = event_file.metadata().ok()?.len();
        (length >= saved.event_bytes).then_some(saved)
    }

    fn save(&self, path: &Path) -> Result<()> {
        let document = json::document(None, self);
        file::write_whole(path, json::text(&document).as_bytes())
    }
}

pub struct EventLog {
    file: Appender,
    gzip: bool,
    /// The start of a block that is not yet compressed.
    pending: Vec<u8>,
    written: Checkpoint,
    checkpoint_path: PathBuf,
    checkpoint_time: Instant,
}

impl EventLog {
    /// Continues from the checkpoint if the file still backs it, and else starts afresh.
    pub fn open(folder: &Folder, style: EventStyle) -> Result<Option<Self>> {
        let is_text = style.format != EventFormat::Parquet;
        let Some(name) = style.file_name().filter(|_| is_text) else {
            return Ok(None);
        };
        let path = folder.path(&name);
        let checkpoint_path = folder.path(CHECKPOINT);
        let written = Checkpoint::load(&checkpoint_path, &path).unwrap_or_default();
        let file = Appender::open(&path, written.event_bytes)?;
        let mut log = Self {
            file,
            gzip: style.gzip,
            pending: Vec::new(),
            written,
            checkpoint_path,
            checkpoint_time: Instant::now(),
        };
        if written.event_bytes == 0 && style.format == EventFormat::Csv {
            log.pending = style.dialect.header(COLUMNS);
            log.flush()?;
        }
        Ok(Some(log))
    }

    /// The last game whose events are in the file.
    pub fn last_game(&self) -> u64 {
        self.written.last_game
    }

    pub fn append(&mut self, chunk: &EventChunk) -> Result<()> {
        if chunk.games == 0 {
            return Ok(());
        }
        if self.gzip && chunk.games < BLOCK {
            self.pending.extend(&chunk.bytes);
            if !chunk.last_game.is_multiple_of(BLOCK) {
                return Ok(());
            }
            self.flush()?;
        } else {
            self.file.append(&chunk.bytes)?;
        }
        self.written = Checkpoint {
            last_game: chunk.last_game,
            event_bytes: self.file.length(),
        };
        if self.checkpoint_time.elapsed() >= CHECKPOINT_INTERVAL {
            self.written.save(&self.checkpoint_path)?;
            self.checkpoint_time = Instant::now();
        }
        Ok(())
    }

    /// Ends the current gzip member.
    pub fn flush(&mut self) -> Result<()> {
        let mut bytes = std::mem::take(&mut self.pending);
        if bytes.is_empty() {
            return Ok(());
        }
        if self.gzip {
            bytes = compressed(&bytes);
        }
        self.file.append(&bytes)
    }
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder
        .write_all(bytes)
        .expect("writing to memory cannot fail");
    encoder.finish().expect("writing to memory cannot fail")
}
