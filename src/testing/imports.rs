//! Which file of `src` uses which, as their `use` declarations say.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use walkdir::WalkDir;

/// As in `["job", "journal"]`.
pub type ModulePath = Vec<String>;

struct Import {
    path: ModulePath,
    is_reexport: bool,
}

pub struct Sources(BTreeMap<ModulePath, String>);

impl Sources {
    /// Without the tests.
    pub fn read() -> Self {
        let root = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(root).into_iter().map(Result::unwrap) {
            let file = entry.path().strip_prefix(root).unwrap();
            let Some(name) = file.to_str().unwrap().strip_suffix(".rs") else {
                continue;
            };
            let name = name.replace('\\', "/");
            let is_test = name.starts_with("testing/") || name.ends_with("/tests");
            if !is_test && name != "lib" && name != "main" {
                let text = fs::read_to_string(entry.path()).unwrap();
                files.insert(module_path(&name), without_tests_and_comments(&text));
            }
        }
        Self(files)
    }

    pub fn of(files: &[(&str, &str)]) -> Self {
        let file = |&(name, code): &(&str, &str)| (module_path(name), code.to_owned());
        Self(files.iter().map(file).collect())
    }

    /// For each file, those that define what it uses. Passing a name on is no use of it.
    pub fn graph(&self) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
        let used_by = |module: &ModulePath| {
            let imports = self
                .imports(module)
                .into_iter()
                .filter(|it| !it.is_reexport);
            let mut used: BTreeSet<_> = imports.map(|it| self.definer(&it.path)).collect();
            used.extend(self.named_children(module));
            used.remove(module);
            (module.clone(), used)
        };
        self.0.keys().map(used_by).collect()
    }

    fn imports(&self, module: &ModulePath) -> Vec<Import> {
        let mut imports = Vec::new();
        for (before, tree) in self.0[module].split(';').filter_map(use_declaration) {
            for written in expanded(tree) {
                if let Some(path) = self.absolute(module, &written) {
                    let is_reexport = before.starts_with("pub");
                    imports.push(Import { path, is_reexport });
                }
            }
        }
        imports
    }

    /// `None` for a path into another crate.
    fn absolute(&self, module: &ModulePath, written: &str) -> Option<ModulePath> {
        let mut path = module.clone();
        for (place, part) in written.split("::").enumerate() {
            match part {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name.into()),
            }
            if place == 0 && !path.is_empty() && !self.0.contains_key(&path) {
                return None;
            }
        }
        Some(path)
    }

    fn definer(&self, path: &[String]) -> ModulePath {
        let is_file = |&length: &usize| self.0.contains_key(&path[..length]);
        let length = (1..=path.len()).rfind(is_file).unwrap();
        let module = path[..length].to_vec();
        let mut imports = self.imports(&module).into_iter();
        match imports.find(|it| it.is_reexport && it.path.last() == path.get(length)) {
            Some(reexport) => self.definer(&reexport.path),
            None => module,
        }
    }

    /// A file needs no `use` to call into its own submodules.
    fn named_children(&self, module: &ModulePath) -> Vec<ModulePath> {
        let statements = self.0[module].split(';');
        let code: String = statements
            .filter(|it| use_declaration(it).is_none())
            .collect();
        let is_in_path = |symbol: char| symbol.is_alphanumeric() || "_:".contains(symbol);
        let paths = code
            .split(|symbol| !is_in_path(symbol))
            .filter(|it| it.contains("::"));
        let children = paths.filter_map(|written| self.absolute(module, written));
        children
            .filter(|it| it.starts_with(module))
            .map(|it| self.definer(&it))
            .collect()
    }
}

fn module_path(file: &str) -> ModulePath {
    file.trim_end_matches("/mod")
        .split('/')
        .map(String::from)
        .collect()
}

fn without_tests_and_comments(text: &str) -> String {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().map(str::trim);
    let kept = lines.filter(|line| !line.starts_with("//") && !line.starts_with("#["));
    kept.collect::<Vec<_>>().join(" ")
}

/// What stands before `use`, and what follows it.
fn use_declaration(statement: &str) -> Option<(&str, &str)> {
    let (before, tree) = statement.split_once("use ")?;
    let before = before.trim().rsplit(' ').next()?;
    (before.is_empty() || before.starts_with("pub")).then_some((before, tree))
}

/// `a::{b, c as d}` becomes `a::b` and `a::c`. Our braces are never nested.
fn expanded(tree: &str) -> Vec<String> {
    let (stem, names) = tree.split_once('{').unwrap_or(("", tree));
    let names = names
        .split([',', '}'])
        .filter_map(|it| it.split_whitespace().next());
    names.map(|name| format!("{stem}{name}")).collect()
}
