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
use crate::memory;
use crate::progress::Progress;

/// The mover's haul in every position with at most `stones` in play, a byte each.
pub struct Database {
    pub stones: u8,
    pub index: Index,
    pub hauls: MmapMut,
}

impl Database {
    /// Loads it from `folder`, or builds it and saves it there. No trouble with the folder is fatal.
    pub fn open(
        rules: Rules,
        stones: u8,
        folder: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let index = Index::new(stones);
        let mut database = Self {
            stones,
            hauls: memory::zeroed(index.positions)?,
            index,
        };
        let path = folder.map(|folder| folder.join(database_name(rules.identity(), stones)));
        match path
            .as_deref()
            .map(|path| (path, database.load(path, rules)))
        {
            Some((_, Ok(()))) => return Ok(database),
            Some((path, Err(cause))) if path.is_file() => progress.notice(&format!(
                "{} is damaged ({cause}); building it again",
                path.display()
            )),
            _ => progress.notice(&format!(
                "building the endgame database for {stones} stones ({} MB)",
                ((database.hauls.len() + (1 << 19)) >> 20).max(1)
            )),
        }
        build(&database.index, rules, &mut database.hauls, progress)?;
        if let Some((path, Err(cause))) = path
            .as_deref()
            .map(|path| (path, database.save(path, rules)))
        {
            progress.notice(&format!("cannot save {} ({cause}), so the database stays in memory; --database-dir names another folder", path.display()));
        }
        Ok(database)
    }

    fn header(&self, rules: Rules) -> Vec<u8> {
        database_header(rules.identity(), self.stones, &self.hauls)
    }

    fn load(&mut self, path: &Path, rules: Rules) -> io::Result<()> {
        let (mut file, mut header) = (File::open(path)?, [0; DATABASE_HEADER_BYTES]);
        if file.metadata()?.len() != (header.len() + self.hauls.len()) as u64 {
            return Err(io::Error::other("it has the wrong size"));
        }
        file.read_exact(&mut header)?;
        file.read_exact(&mut self.hauls)?;
        if header[..] == self.header(rules) {
            Ok(())
        } else {
            Err(io::Error::other("its header or checksum does not match"))
        }
    }

    /// Two processes may both get here. They write the same bytes, and the later rename wins.
    fn save(&self, path: &Path, rules: Rules) -> io::Result<()> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(&self.header(rules))?;
        file.write_all(&self.hauls)?;
        file.commit()
    }
}
