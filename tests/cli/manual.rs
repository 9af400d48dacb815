//! The commands that the README and the manual show, run page by page.

use std::fs;
use std::path::PathBuf;

use crate::external::lab_with;
use crate::lab::{Lab, in_repository};

const PROGRAM_NAMES: [&str; 2] = ["kalah-lab ", "cargo run --release -- "];

/// Parts of the commands that take more than a few seconds, or need the result of one that does.
const SLOW: [&str; 18] = [
    "audit",
    "hard-to-memorise",
    "slow-phone",
    "advice",
    "openings --out",
    "--maximise --player medium",
    "made-up-games.csv",
    "--games 1000000",
    "million-games",
    "--target 0.35",
    "--levels 5",
    "players.toml",
    "ladder random easy medium hard",
    "medium perfect",
    "--value-only",
    "--player perfect",
    "review reports/strategy-page",
    "js:scripts/medium.mjs",
];

const MADE_UP_LOG: &str = "docs/made-up-games.csv";

/// Words that the reader is to replace.
const PLACEHOLDERS: [&str; 2] = ["COMMAND", "DIR"];

struct Example {
    arguments: String,
    exit_code: i32,
    /// Lines that the page shows of its output.
    output: Vec<String>,
}

impl Example {
    fn parse(line: &str) -> Option<Self> {
        let command = PROGRAM_NAMES
            .iter()
            .find_map(|name| line.strip_prefix(name))?;
        let (arguments, comment) = command.split_once(" # ").unwrap_or((command, ""));
        let exit_code = comment
            .split_once("exits ")
            .map(|(_, code)| code.parse().unwrap());
        let is_complete = !PLACEHOLDERS.iter().any(|word| arguments.contains(word));
        is_complete.then(|| Self {
            arguments: arguments.trim().into(),
            exit_code: exit_code.unwrap_or(0),
            output: Vec::new(),
        })
    }

    fn is_slow(&self) -> bool {
        SLOW.iter().any(|part| self.arguments.contains(part))
    }

    fn run(&self, lab: &Lab) {
        let printed = lab
            .exits(self.exit_code, &inside_the_lab(&self.arguments))
            .out;
        for shown in &self.output {
            let is_printed = printed.lines().any(|line| line == shown);
            assert!(
                is_printed,
                "{} does not print {shown:?}:\n{printed}",
                self.arguments
            );
        }
    }
}

/// The pages have the old version beside the checkout.
fn inside_the_lab(text: &str) -> String {
    text.replace("../base/", "base/")
}

/// Those in `sh` blocks, and those between backticks in the text.
fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for (index, part) in page.split("```").enumerate() {
        let is_prose = index % 2 == 0;
        if is_prose {
            let spans = part.split('`').skip(1).step_by(2);
            examples.extend(spans.filter_map(Example::parse));
        } else if let Some(script) = part.strip_prefix("sh\n") {
            examples.extend(script.lines().filter_map(Example::parse));
        } else if let Some(output) = part.strip_prefix("text\n") {
            let lines = output.lines().filter(|line| *line != "...");
            examples.last_mut().unwrap().output = lines.map(String::from).collect();
        }
    }
    examples
}

fn page_paths() -> Vec<PathBuf> {
    let manual = fs::read_dir(in_repository("docs")).unwrap();
    let mut paths: Vec<PathBuf> = manual.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.extend(["README.md", "CHANGELOG.md"].map(in_repository));
    paths
}

fn pages() -> Vec<Vec<Example>> {
    let read = |path| examples(&fs::read_to_string(path).unwrap());
    page_paths().iter().map(read).collect()
}

/// As GitHub makes them of a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let mut words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words.retain(|symbol| symbol.is_alphanumeric() || " -_".contains(symbol));
        words.replace(' ', "-")
    };
    page.lines()
        .filter(|line| line.starts_with('#'))
        .map(anchor)
        .collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut count = 0;
    for page in page_paths() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|it| it.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            assert!(
                target.exists() && (anchor.is_empty() || has_anchor()),
                "{}: {link}",
                page.display()
            );
            count += 1;
        }
    }
    assert!(count > page_paths().len(), "only {count} links were found");
}

/// With what the pages take the reader to have: a checkout, and two versions of an AI.
fn readers_lab() -> Option<Lab> {
    let lab = lab_with("node")?;
    for folder in ["configs", "scripts", "reports/strategy-page"] {
        lab.copy(folder, folder);
    }
    lab.write(MADE_UP_LOG, fs::read(in_repository(MADE_UP_LOG)).unwrap());
    let guide = fs::read_to_string(in_repository("docs/regression-tests.md")).unwrap();
    let (_, from_the_module) = guide.split_once("```js\n").unwrap();
    let stand_in = from_the_module.split("```").next().unwrap();
    for player in ["player.cjs", "base/player.cjs"] {
        lab.write(player, stand_in);
    }
    let (_, from_the_config) = guide.split_once("```toml\n").unwrap();
    // A test must not depend on which of two equal players is the faster.
    let config = from_the_config.split("```").next().unwrap();
    lab.write(
        "gate.toml",
        inside_the_lab(config).replace("= 1.5", "= 1000"),
    );
    Some(lab)
}

#[test]
#[ignore = "takes half a minute"]
fn the_quick_commands_do_what_the_pages_say() {
    let mut count = 0;
    for page in pages() {
        let Some(lab) = readers_lab() else { return };
        for example in page.iter().filter(|example| !example.is_slow()) {
            example.run(&lab);
            count += 1;
        }
    }
    assert!(count >= 25, "only {count} commands were found");
}

#[test]
#[ignore = "takes minutes"]
fn the_slow_commands_do_so_too() {
    // One lab, so that each database is built once.
    let Some(lab) = readers_lab() else { return };
    let mut examples: Vec<Example> = pages().into_iter().flatten().collect();
    examples.retain(Example::is_slow);
    assert!(examples.len() >= SLOW.len());
    for example in examples {
        example.run(&lab);
    }
}
