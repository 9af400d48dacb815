//! Hashes of files, and their names in a result.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result};

/// Beyond this many, files are listed by their folders.
const MAX_LISTED_FILES: usize = 64;
/// A file that is further up is no part of the project, and its path would vary between machines.
const MAX_STEPS_UP: usize = 4;

pub fn fingerprint(path: &Path) -> Result<String> {
    let content = fs::read(path).map_err(|cause| Error::reading(path, &cause))?;
    Ok(hash_text(&content))
}

pub fn hash_text(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

/// The way from `folder` to `file`, with slashes on every system.
pub fn path_from(folder: &Path, file: &Path) -> String {
    let mut ways_up = folder.ancestors().enumerate();
    let Some((steps_up, way_down)) =
        ways_up.find_map(|(steps, above)| Some((steps, file.strip_prefix(above).ok()?)))
    else {
        return file.to_string_lossy().into();
    };
    let way_down = way_down.to_string_lossy();
    "../".repeat(steps_up) + &way_down.replace(std::path::MAIN_SEPARATOR, "/")
}

/// A name that stays the same when the project is checked out elsewhere.
pub fn portable_name(folder: &Path, file: &Path) -> String {
    let mut near_folders = folder.ancestors().take(MAX_STEPS_UP + 1);
    if near_folders.any(|above| above.parent().is_some() && file.starts_with(above)) {
        return path_from(folder, file);
    }
    format!(".../{}", file.file_name().unwrap_or_default().display())
}

/// Fingerprints by name, few enough for a config.
pub fn listing(folder: &Path, files: &BTreeMap<PathBuf, String>) -> BTreeMap<String, String> {
    let named = |(file, hash): (&PathBuf, &String)| (portable_name(folder, file), hash.clone());
    let mut files: Vec<(String, String)> = files.iter().map(named).collect();
    files.sort();
    let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (name, hash) in &files {
        match top_folder(name).filter(|_| files.len() > MAX_LISTED_FILES) {
            Some(top) => groups
                .entry(top)
                .or_default()
                .extend([name.clone(), hash.clone()]),
            None => groups.entry(name.clone()).or_default().push(hash.clone()),
        }
    }
    let joined = |(name, parts): (String, Vec<String>)| match &parts[..] {
        [only] => (name, only.clone()),
        _ => (name, hash_text(parts.join("\n").as_bytes())),
    };
    groups.into_iter().map(joined).collect()
}

/// As `../lib/**` for `../lib/deep/ai.js`.
fn top_folder(name: &str) -> Option<String> {
    let way_down = name.trim_start_matches("../");
    let (top, _) = way_down.split_once('/')?;
    let way_up = &name[..name.len() - way_down.len()];
    Some(format!("{way_up}{top}/**"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_is_short_portable_and_shows_any_edit() {
        let list = |project: &str, edited: usize| {
            let mut files = BTreeMap::from([("/opt/book.bin".into(), "b".to_owned())]);
            files.insert(format!("{project}/ai/rules.js").into(), "r".into());
            for number in 0..100 {
                let file = format!("{project}/node_modules/lib/{number}.js");
                files.insert(file.into(), (number == edited).to_string());
            }
            listing(Path::new(&format!("{project}/ai")), &files)
        };
        let here = list("/home/me/game", 1);
        assert!(here.keys().eq([".../**", "../node_modules/**", "rules.js"]));
        assert_eq!(here, list("/builds/7/checkout/of/game", 1));
        assert_ne!(here, list("/home/me/game", 2));
    }
}
