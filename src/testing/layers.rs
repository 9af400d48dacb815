//! The modules use each other in the order that `docs/development.md` lists them in.

use std::fs;
use std::path::{Path, PathBuf};

/// From the manual's table, whose first row has several.
fn layers() -> Vec<Vec<&'static str>> {
    let manual = include_str!("../../docs/development.md");
    let table = manual.split("| `src/` |").nth(1).unwrap();
    let rows = table.lines().skip(2).take_while(|row| !row.is_empty());
    let modules = |row: &'static str| {
        let first_cell = row.split('|').nth(1).unwrap();
        first_cell.split('`').skip(1).step_by(2).collect()
    };
    rows.map(modules).collect()
}

fn files_below(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        return vec![path.into()];
    };
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.flat_map(|path| files_below(&path)).collect()
}

/// The first name after each `crate::`, and each name of a `crate::{..}`.
fn used_modules(code: &str) -> Vec<&str> {
    let is_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(group) => modules.extend(group.split('}').next().unwrap().split(", ")),
            None => modules.extend(path.split(|symbol| !is_name(symbol)).next()),
        }
    }
    modules
}

#[test]
fn a_module_uses_only_those_above_it() {
    let layers = layers();
    let layer_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    let mut uses = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let root = entry.unwrap().path();
        let module = root.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "testing"].contains(&module) {
            continue;
        }
        let own_layer = layer_of(module).unwrap_or_else(|| panic!("the manual lacks {module}"));
        for file in files_below(&root) {
            if file.extension().is_some_and(|it| it == "weights") {
                continue;
            }
            let code = fs::read_to_string(&file).unwrap();
            for used in used_modules(&code) {
                let is_below = layer_of(used).is_some_and(|layer| layer > own_layer);
                assert!(!is_below, "{} uses {used}", file.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 100);
}
