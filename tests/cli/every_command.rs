//! A quick job for each command, for the promises that all of them make.

use std::collections::BTreeSet;

use crate::lab::Lab;

pub struct Quick {
    pub name: &'static str,
    operands: &'static str,
    /// Whether it takes its rules from what it reads.
    reads_rules: bool,
    pub has_folder: bool,
}

const fn quick(name: &'static str, operands: &'static str) -> Quick {
    Quick {
        name,
        operands,
        reads_rules: false,
        has_folder: true,
    }
}

const fn reading(name: &'static str, operands: &'static str) -> Quick {
    Quick {
        reads_rules: true,
        ..quick(name, operands)
    }
}

const fn printing(name: &'static str, operands: &'static str) -> Quick {
    Quick {
        has_folder: false,
        ..quick(name, operands)
    }
}

pub const COMMANDS: [Quick; 18] = [
    quick("run", "--south easy --north easy --games 20"),
    reading("replay", "played --max-stones 8"),
    quick("hint", "positions.txt --player easy"),
    printing("play", "--level easy"),
    printing("check", "greedy"),
    printing("snapshot", "greedy"),
    quick("diff", "easy easy:noise=2 --games 10"),
    quick("compare", "--baseline easy --candidate easy --games 20"),
    reading("gate", "gate.toml"),
    quick(
        "sweep",
        "--player easy --vary noise=1,2 --against easy --games 10",
    ),
    reading("fit", "played --who random"),
    quick(
        "tune",
        "--player easy --against easy --tolerance 0.2 --width 1",
    ),
    quick("ladder", "random easy --games 10"),
    quick("audit", "easy --width 20 --games 40"),
    reading("review", "played --max-stones 8"),
    reading("advice", "played --max-stones 8"),
    reading(
        "openings",
        "played --max-stones 8 --player easy --against easy --games 5",
    ),
    reading("merge", "played"),
];

/// With the inputs that the commands name.
pub fn lab_with_stones(stones: u8) -> Lab {
    let lab = Lab::new();
    lab.ok(&format!(
        "run --south random --north easy --games 8 --stones {stones} --out played"
    ));
    lab.write("positions.txt", "1 2 3\n");
    let gate = format!(
        "stones = {stones}\nbaseline = 'easy'\ncandidate = 'easy'\n\
         [checks.same]\ncommand = 'diff'\ngames = 20\n"
    );
    lab.write("gate.toml", gate);
    lab
}

impl Quick {
    pub fn line(&self, stones: u8) -> String {
        let rules = if self.reads_rules {
            String::new()
        } else {
            format!(" --stones {stones}")
        };
        format!("{} {}{rules}", self.name, self.operands)
    }

    /// Into a folder named like the command.
    pub fn line_with_folder(&self, stones: u8) -> String {
        format!("{} --out {}", self.line(stones), self.name)
    }
}

pub fn with_folders() -> impl Iterator<Item = &'static Quick> {
    COMMANDS.iter().filter(|command| command.has_folder)
}

#[test]
fn no_command_is_missing() {
    let help = Lab::new().ok("--help").out;
    let (listed, _) = help.split_once("\nCOMMAND -h").unwrap();
    let first_words = listed
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let plays_nothing_of_ours = |name: &&str| ["", "bench", "completions", "help"].contains(name);
    let names: BTreeSet<&str> = first_words
        .filter(|name| !plays_nothing_of_ours(name))
        .collect();
    assert_eq!(names, COMMANDS.map(|command| command.name).into());
}
