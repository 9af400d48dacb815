//! Paths as people give them.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// The folders that a file lies in, nearest first.
pub fn folders_above(file: &Path) -> Vec<PathBuf> {
    let beside = file.parent().unwrap_or(file);
    let absolute = file.canonicalize().unwrap_or_default();
    let mut folders = vec![beside.to_path_buf()];
    folders.extend(absolute.ancestors().skip(2).map(PathBuf::from));
    folders
}

/// The one spelling of a path: without `./` and without a last slash, and the same on every system.
pub fn path_spelling(name: &str) -> String {
    let parts = Path::new(name).components();
    let path: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
    if path.as_os_str().is_empty() {
        return name.into();
    }
    let path = dunce::simplified(&path).to_string_lossy();
    path.replace(MAIN_SEPARATOR, "/")
}

/// Whether both exist and are one file or folder.
pub fn is_same_path(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

/// For a message: from the working folder, if it is below that.
pub fn shown_path(path: &Path) -> String {
    let working_folder = std::env::current_dir().unwrap_or_default();
    let below = path.strip_prefix(working_folder).ok();
    let below = below.filter(|below| *below != Path::new(""));
    below.unwrap_or(path).display().to_string()
}

/// Without each `NAME/..` whose folder does not exist yet, and would hide where the path leads.
pub fn without_detours(path: &str) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in Path::new(path).components() {
        if part == Component::ParentDir && direct.file_name().is_some() && !direct.exists() {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    if direct.as_os_str().is_empty() {
        direct.push(Component::CurDir);
    }
    direct
}
