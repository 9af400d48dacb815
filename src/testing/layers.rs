//! The modules use each other in the order that `docs/development.md` lists them in, and no files
//! use each other in a circle.

use std::collections::{BTreeMap, BTreeSet};

use super::imports::{ModulePath, Sources};
use crate::commands::COMMANDS;
use crate::store::KnownCommands;

type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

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

fn edges(graph: &Graph) -> impl Iterator<Item = (&ModulePath, &ModulePath)> {
    graph
        .iter()
        .flat_map(|(file, used)| used.iter().map(move |it| (file, it)))
}

/// What is left once files that use nothing, or that nothing uses, are taken away in turn.
fn files_in_circles(mut graph: Graph) -> Vec<String> {
    loop {
        let inner_edges = || edges(&graph).filter(|(_, used)| graph.contains_key(*used));
        let users: BTreeSet<_> = inner_edges().map(|(file, _)| file.clone()).collect();
        let used: BTreeSet<_> = inner_edges().map(|(_, used)| used.clone()).collect();
        let count = graph.len();
        graph.retain(|file, _| users.contains(file) && used.contains(file));
        if graph.len() == count {
            return graph.keys().map(|file| file.join("::")).collect();
        }
    }
}

#[test]
fn a_module_uses_only_those_above_it() {
    let layers = layers();
    let layer_of = |file: &ModulePath| {
        let layer = layers
            .iter()
            .position(|layer| layer.contains(&file[0].as_str()));
        layer.unwrap_or_else(|| panic!("the manual lacks {}", file[0]))
    };
    let graph = Sources::read().graph();
    assert!(edges(&graph).count() > 2000);
    for (file, used) in edges(&graph) {
        assert!(layer_of(used) <= layer_of(file), "{file:?} uses {used:?}");
    }
}

#[test]
fn no_command_uses_another() {
    let command_of = |file: &ModulePath| match &file[..] {
        [layer, folder, ..] if layer == "commands" => COMMANDS.specs().named(folder).ok(),
        _ => None,
    };
    for (file, used) in edges(&Sources::read().graph()) {
        if let Some(command) = command_of(used) {
            let is_its_own = command_of(file).is_some_and(|it| it.name == command.name);
            assert!(
                is_its_own || *file == ["commands"],
                "{file:?} uses {used:?}"
            );
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    assert_eq!(files_in_circles(Sources::read().graph()), [""; 0]);
}

#[test]
fn a_circle_is_found_through_a_reexport_and_a_submodule() {
    let sources = Sources::of(&[
        ("a/mod", "mod b; pub use self::b::Thing;"),
        ("a/b", "use crate::c::{Other, other}; use std::fs;"),
        ("c/mod", "mod d; fn other() { d::work() }"),
        ("c/d", "use crate::a::Thing;"),
        ("e", "use crate::a::Thing;"),
    ]);
    assert_eq!(files_in_circles(sources.graph()), ["a::b", "c", "c::d"]);
}
