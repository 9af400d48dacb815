//! The two ways in which our files are written: whole, or by appending.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use xxhash_rust::xxh3::Xxh3;

use crate::error::{Error, Result};

/// The random letters that end the name of an [`AtomicWriteFile`] until it is committed.
const TEMPORARY_SUFFIX_LENGTH: usize = 6;
/// No text has this, even in UTF-16. A crash leaves it where data had not reached the disk.
const HOLE: [u8; 4] = [0; 4];
const READ_BYTES: usize = 256 << 10;

/// The names in a folder, or none if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<String> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    entries
        .filter_map(Result::ok)
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect()
}

/// The file that this one was to become, if a kill left it of [`write_whole`].
pub fn temporary_for(name: &str) -> Option<&str> {
    let (original, suffix) = name.strip_prefix('.')?.rsplit_once('.')?;
    (suffix.len() == TEMPORARY_SUFFIX_LENGTH).then_some(original)
}

/// Replaces a file in one step, so that it is never seen half written.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole_with(path, |file| file.write_all(bytes))
}

/// The same, for contents that are made as they are written.
pub fn write_whole_with(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    write_atomically(path, contents).map_err(|cause| Error::writing(path, &cause))
}

fn write_atomically(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut file = BufWriter::new(AtomicWriteFile::open(link_target(path))?);
    contents(&mut file)?;
    file.into_inner()?.commit()
}

/// The crate would replace a link itself. Its target need not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let of_dangling_link = || Some(path.parent()?.join(path.read_link().ok()?));
    let target = path.canonicalize().ok().or_else(of_dangling_link);
    target.unwrap_or_else(|| path.into())
}

/// Returns once all that was written to the file is on the disk.
pub fn sync(path: &Path) -> Result<()> {
    // Windows syncs only what is open for writing.
    let file = File::options().append(true).open(path);
    file.and_then(|file| file.sync_all())
        .map_err(|cause| Error::writing(path, &cause))
}

/// Feeds the first `length` bytes of a file to a hash, and says how many there were.
pub fn hash_start(path: &Path, length: u64, hash: &mut Xxh3) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(READ_BYTES, File::open(path)?.take(length));
    let mut hashed = 0;
    loop {
        let bytes = file.fill_buf()?;
        let count = bytes.len();
        if count == 0 {
            return Ok(hashed);
        }
        hash.update(bytes);
        file.consume(count);
        hashed += count as u64;
    }
}

/// Removes a file if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::writing(path, &cause)),
        _ => Ok(()),
    }
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|cause| Error::writing(to, &cause))
}

/// A file that grows. Nothing is buffered, so a killed process loses nothing it has appended.
pub struct Appender {
    path: PathBuf,
    file: File,
    length: u64,
}

impl Appender {
    /// Keeps the first `length` bytes.
    pub fn open(path: &Path, length: u64) -> Result<Self> {
        let file = open_cut_to(path, length).map_err(|cause| Error::writing(path, &cause))?;
        Ok(Self {
            path: path.into(),
            file,
            length,
        })
    }

    /// Keeps all whole lines, and drops what a kill, a crash or a full disk left of others.
    pub fn open_after_last_line(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Self::open(path, 0);
        }
        let length = length_of_whole_lines(path).map_err(|cause| Error::reading(path, &cause))?;
        Self::open(path, length)
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        if let Err(cause) = self.file.write_all(bytes) {
            // A later append must not land behind half a line.
            let _ = self.drop_partial_write();
            return Err(Error::writing(&self.path, &cause));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    fn drop_partial_write(&mut self) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length))?;
        Ok(())
    }

    pub fn length(&self) -> u64 {
        self.length
    }
}

/// Opens or creates a file, ready for writing after its first `length` bytes.
fn open_cut_to(path: &Path, length: u64) -> io::Result<File> {
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    if file.metadata()?.len() != length {
        file.set_len(length)?;
    }
    file.seek(SeekFrom::Start(length))?;
    Ok(file)
}

/// Up to the first hole.
fn length_of_whole_lines(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(READ_BYTES, File::open(path)?);
    let mut offset = 0;
    let mut length = 0;
    loop {
        let bytes = file.fill_buf()?;
        let count = bytes.len();
        let find_hole = || bytes.windows(HOLE.len()).position(|window| window == HOLE);
        let hole = bytes.contains(&0).then(find_hole).flatten();
        let text = &bytes[..hole.unwrap_or(count)];
        if let Some(newline) = text.iter().rposition(|&byte| byte == b'\n') {
            length = offset + newline as u64 + 1;
        }
        if count == 0 || hole.is_some() {
            return Ok(length);
        }
        file.consume(count);
        offset += count as u64;
    }
}
