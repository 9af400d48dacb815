//! The event file as text: optional gzip, and a checkpoint to continue from.
//!
//! A gzip file has one member for each [`BLOCK`] of games. That lets workers compress, and keeps
//! the bytes independent of batches and interruptions.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::events;
use super::file::{self, Appender};
use super::folder::{AfterSync, Folder};
use super::json;
use crate::arena::BLOCK;
use crate::error::Result;
use crate::game::Rules;
use crate::player::Record;
use crate::settings::file_names::CHECKPOINT;
use crate::settings::{EventFormat, EventStyle};

/// For a block of Medium games as CSV. Growing to that would copy them several times.
const USUAL_CHUNK_BYTES: usize = 3 << 19;

/// The events of consecutive games within one block.
#[derive(Clone, Default)]
pub struct EventChunk {
    /// Shared, so that the writer's thread gets them without a copy.
    bytes: Arc<Vec<u8>>,
    games: u64,
    last_game: u64,
}

impl EventChunk {
    pub fn add(&mut self, style: EventStyle, number: u64, record: &Record) {
        let bytes = Arc::make_mut(&mut self.bytes);
        if self.games == 0 {
            bytes.reserve(USUAL_CHUNK_BYTES);
        }
        events::write(style, number, record, bytes);
        self.games += 1;
        self.last_game = number;
        if style.gzip && self.games == BLOCK {
            *bytes = compressed(bytes);
        }
    }
}

/// The event file as it was when it held the games up to this one.
#[derive(Default, Serialize, Deserialize)]
struct Checkpoint {
    last_game: u64,
    event_bytes: u64,
    event_hash: String,
}

impl Checkpoint {
    /// The saved checkpoint and the hash so far, if the event file still backs it. Those of the
    /// first two releases have no hash, so their events are made again.
    fn load(path: &Path, event_file: &Path) -> Option<(Self, Xxh3)> {
        let bytes = std::fs::read(path).ok()?;
        let saved: Self = serde_json::from_slice(&bytes).ok()?;
        let mut hash = Xxh3::new();
        let length = file::hash_start(event_file, saved.event_bytes, &mut hash).ok()?;
        let is_backed = length == saved.event_bytes && hash_text(&hash) == saved.event_hash;
        is_backed.then_some((saved, hash))
    }

    fn save(&self, path: &Path) -> Result<()> {
        let document = json::document(None, self);
        file::write_whole(path, json::text(&document).as_bytes())
    }
}

fn hash_text(hash: &Xxh3) -> String {
    format!("{:016x}", hash.digest())
}

pub struct EventLog {
    file: Appender,
    gzip: bool,
    /// The start of a block that is not yet compressed.
    pending: Vec<u8>,
    /// Of all that is in the file.
    hash: Xxh3,
    last_game: u64,
    checkpoint_path: PathBuf,
    after_sync: AfterSync,
}

impl EventLog {
    /// Continues from the checkpoint if the file still backs it, and else starts afresh.
    pub fn open(folder: &Folder, style: EventStyle, rules: Rules) -> Result<Option<Self>> {
        let is_text = style.format != EventFormat::Parquet;
        let Some(name) = style.file_name().filter(|_| is_text) else {
            return Ok(None);
        };
        let path = folder.path(&name);
        let checkpoint_path = folder.path(CHECKPOINT);
        let (written, hash) = Checkpoint::load(&checkpoint_path, &path).unwrap_or_default();
        let file = Appender::open(&path, written.event_bytes)?;
        let mut log = Self {
            file,
            gzip: style.gzip,
            pending: Vec::new(),
            hash,
            last_game: written.last_game,
            checkpoint_path,
            after_sync: folder.after_sync(),
        };
        if written.event_bytes == 0 && style.format == EventFormat::Csv {
            log.pending = style.dialect.header(events::columns(style, rules));
            log.flush()?;
        }
        Ok(Some(log))
    }

    /// The last game whose events are in the file.
    pub fn last_game(&self) -> u64 {
        self.last_game
    }

    /// Whatever follows the last checkpoint is cut off again if the work is resumed.
    pub fn append_all(&mut self, chunks: impl IntoIterator<Item = EventChunk>) -> Result<()> {
        for chunk in chunks {
            self.append(&chunk)?;
        }
        self.flush()
    }

    fn append(&mut self, chunk: &EventChunk) -> Result<()> {
        if chunk.games == 0 {
            return Ok(());
        }
        if self.gzip && chunk.games < BLOCK {
            self.pending.extend_from_slice(&chunk.bytes);
            if !chunk.last_game.is_multiple_of(BLOCK) {
                return Ok(());
            }
            self.flush()?;
        } else {
            self.write(&chunk.bytes)?;
        }
        self.last_game = chunk.last_game;
        let checkpoint = Checkpoint {
            last_game: chunk.last_game,
            event_bytes: self.file.length(),
            event_hash: hash_text(&self.hash),
        };
        let path = self.checkpoint_path.clone();
        self.after_sync.run(move || checkpoint.save(&path));
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.append(bytes)?;
        self.hash.update(bytes);
        Ok(())
    }

    /// Ends the current gzip member.
    fn flush(&mut self) -> Result<()> {
        let mut bytes = std::mem::take(&mut self.pending);
        if bytes.is_empty() {
            return Ok(());
        }
        if self.gzip {
            bytes = compressed(&bytes);
        }
        self.write(&bytes)
    }
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder
        .write_all(bytes)
        .expect("writing to memory cannot fail");
    encoder.finish().expect("writing to memory cannot fail")
}
