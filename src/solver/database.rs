//! The endgame database and its file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use memmap2::MmapMut;

use super::build::build;
use super::files::{DATABASE_HEADER_BYTES, database_header, database_name};
use super::index::Index;
use crate::error::Result;
use crate::game::Rules;
use crate::memory::{self, MEGABYTE};
use crate::progress::Progress;

/// Up to this size it mostly serves searches of seconds, which do not repay a copy on huge pages.
const MOST_STONES_MAPPED: u8 = 20;

/// The mover's winnings in every position with at most `stones` in play, a byte each.
pub struct Database {
    pub stones: u8,
    pub index: Index,
    pub winnings: MmapMut,
}

impl Database {
    /// Loads it from `folder`, or builds it and saves it there. Trouble there is never fatal.
    pub fn open(
        rules: Rules,
        stones: u8,
        folder: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let index = Index::new(stones);
        let path = folder.map(|folder| folder.join(database_name(rules.identity(), stones)));
        let mut notice = format!(
            "building the endgame database for {stones} stones ({} MB)",
            rounded_megabytes(index.positions)
        );
        if let Some(path) = &path {
            match load(path, rules, stones, memory::zeroed(index.positions)?) {
                Ok(winnings) => return Ok(Self::new(stones, index, winnings)),
                Err(cause) if path.is_file() => {
                    notice = format!("{} is damaged ({cause}); building it again", path.display());
                }
                Err(_) => {}
            }
        }
        progress.notice(&notice);
        let winnings = build(&index, rules, progress)?;
        let database = Self::new(stones, index, winnings);

        if let Some(path) = &path {
            let saved = database.save(path, rules);
            if let Err(cause) = saved {
                progress.notice(&format!(
                    "cannot save {} ({cause}), so the database stays in memory; \
                     --database-dir names another folder",
                    path.display()
                ));
            }
        }
        Ok(database)
    }

    fn new(stones: u8, index: Index, winnings: MmapMut) -> Self {
        Self {
            stones,
            index,
            winnings,
        }
    }

    /// Two processes may both get here. They write the same bytes, and the later rename wins.
    fn save(&self, path: &Path, rules: Rules) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(&database_header(
            rules.identity(),
            self.stones,
            &self.winnings,
        ))?;
        file.write_all(&self.winnings)?;
        file.commit()
    }
}

/// `room` is of the right size, and costs nothing if it stays unused.
fn load(path: &Path, rules: Rules, stones: u8, mut room: MmapMut) -> io::Result<MmapMut> {
    let mut file = File::open(path)?;
    let mut header = [0; DATABASE_HEADER_BYTES];
    if file.metadata()?.len() != (header.len() + room.len()) as u64 {
        return Err(io::Error::other("it has the wrong size"));
    }
    file.read_exact(&mut header)?;
    // Windows lets nobody replace or delete a mapped file.
    let winnings = if cfg!(unix) && stones <= MOST_STONES_MAPPED {
        memory::mapped(&file, header.len())?
    } else {
        file.read_exact(&mut room)?;
        room
    };
    if header[..] == database_header(rules.identity(), stones, &winnings) {
        Ok(winnings)
    } else {
        Err(io::Error::other("its header or checksum does not match"))
    }
}

fn rounded_megabytes(bytes: usize) -> u64 {
    let nearest = (bytes as u64 + MEGABYTE / 2) / MEGABYTE;
    nearest.max(1)
}
