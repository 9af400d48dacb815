//! The source files in a command's folder, any of which it may import.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Of code that is run as it is, or compiled by the command that runs it.
const SOURCE_ENDINGS: [&str; 34] = [
    "py", "pyx", "pyd", "js", "mjs", "cjs", "ts", "mts", "cts", "wasm", "rb", "php", "pl", "pm",
    "lua", "r", "jl", "sh", "java", "class", "jar", "kt", "scala", "go", "rs", "c", "h", "cpp",
    "hpp", "cs", "hs", "so", "dll", "dylib",
];
/// Installed packages, and what compilers make.
const SKIPPED_FOLDERS: [&str; 3] = ["node_modules", "__pycache__", "site-packages"];
/// What marks another checkout, a Python environment, and a cache such as Cargo's.
const SKIPPED_MARKS: [&str; 3] = [".git", "pyvenv.cfg", "CACHEDIR.TAG"];
/// A script may lie in a home folder.
pub const MAX_ENTRIES: usize = 20_000;

pub fn is_source(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    SOURCE_ENDINGS
        .iter()
        .any(|it| ending.eq_ignore_ascii_case(it))
}

pub struct FolderSources {
    pub files: Vec<PathBuf>,
    /// False if the folder is so large that its subfolders were left out.
    pub has_subfolders: bool,
}

impl FolderSources {
    pub fn find(folder: &Path) -> Self {
        let mut entries: Vec<DirEntry> = walk(folder, usize::MAX).take(MAX_ENTRIES + 1).collect();
        let has_subfolders = entries.len() <= MAX_ENTRIES;
        if !has_subfolders {
            entries = walk(folder, 1).collect();
        }
        entries.retain(|entry| entry.file_type().is_file() && is_source(entry.path()));
        Self {
            files: entries.into_iter().map(DirEntry::into_path).collect(),
            has_subfolders,
        }
    }
}

/// What we cannot read, the program cannot import.
fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = DirEntry> {
    let entries = WalkDir::new(folder).follow_links(true).max_depth(depth);
    let wanted = entries.into_iter().filter_entry(|it| !is_skipped(it));
    wanted.flatten()
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_skipped_folder = || {
        let has_mark = SKIPPED_MARKS
            .iter()
            .any(|it| entry.path().join(it).exists());
        has_mark || SKIPPED_FOLDERS.contains(&&*name)
    };
    entry.depth() > 0
        && (name.starts_with('.') || entry.file_type().is_dir() && is_skipped_folder())
}
