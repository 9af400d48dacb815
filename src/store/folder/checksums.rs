//! `.checksums`, by which a file that somebody has edited is told from one that we wrote.

use std::io::{self, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::older_releases::is_much_newer;
use super::withdrawn::current_path;
use crate::error::{Error, Result};
use crate::settings::file_names::{
    ANSWERS, CHECKPOINT, CHECKSUMS, PLAYER_NOTES, SUMMARY, TALLIES, TIMING, UNEDITED_CONFIG,
};
use crate::store::file;

/// Of a longer file, the length and this much are hashed. A log may take minutes to read.
const HASHED_BYTES: u64 = 16 << 20;
/// Nobody would edit these for their own use, and some differ between equal results.
const UNWATCHED: [&str; 7] = [
    ANSWERS,
    CHECKPOINT,
    CHECKSUMS,
    PLAYER_NOTES,
    TALLIES,
    TIMING,
    UNEDITED_CONFIG,
];

/// Finishes a folder: puts the files with these `names` on the disk, and then the summary that
/// vouches for them.
pub fn seal(
    folder: &Path,
    names: &[String],
    write_summary: impl Fn(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut lines = String::new();
    for name in names.iter().filter(|name| *name != SUMMARY) {
        let path = folder.join(name);
        if !path.exists() {
            continue;
        }
        file::sync(&path)?;
        if !UNWATCHED.contains(&name.as_str()) {
            let checksum = checksum(&path).map_err(|cause| Error::reading(&path, &cause))?;
            lines += &format!("{checksum}  {name}\n");
        }
    }
    let mut summary = Checksum::default();
    write_summary(&mut summary).expect("hashing cannot fail");
    lines += &format!("{}  {SUMMARY}\n", summary.text());
    file::write_whole(&folder.join(CHECKSUMS), lines.as_bytes())?;
    file::write_whole_with(&folder.join(SUMMARY), write_summary)
}

/// Those of a finished result's files that are no longer as they were written.
pub fn edited_files(folder: &Path, names: &[String]) -> Vec<String> {
    let listed = std::fs::read_to_string(folder.join(CHECKSUMS)).ok();
    let is_edited = |name: &&String| {
        let path = current_path(folder, name);
        match &listed {
            _ if UNWATCHED.contains(&name.as_str()) || !path.exists() => false,
            Some(listed) => {
                let line = checksum(&path).map(|checksum| format!("{checksum}  {name}"));
                !line.is_ok_and(|line| listed.lines().any(|it| it == line))
            }
            None => is_much_newer(&path, &current_path(folder, SUMMARY)),
        }
    };
    names.iter().filter(is_edited).cloned().collect()
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut checksum = Checksum::default();
    file::hash_start(path, HASHED_BYTES, &mut checksum.hash)?;
    checksum.length = path.metadata()?.len();
    Ok(checksum.text())
}

#[derive(Default)]
struct Checksum {
    hash: Xxh3,
    length: u64,
}

impl Checksum {
    fn text(&self) -> String {
        format!("{:016x} {}", self.hash.digest(), self.length)
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = HASHED_BYTES.saturating_sub(self.length) as usize;
        self.hash.update(&bytes[..bytes.len().min(room)]);
        self.length += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
