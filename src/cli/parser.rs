//! The command line, built from the commands' specs.

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};

use super::commands::ALL;
use super::flags::{Flag, Group, Takes};
use super::{Exit, Invocation};
use crate::error::Result;

pub const OPERANDS: &str = "operands";

/// What stands before the flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operands {
    None,
    Config,
    /// A placeholder, its help, and at most how many.
    Other(&'static str, &'static str, usize),
}

pub struct Spec {
    pub name: &'static str,
    pub about: &'static str,
    pub examples: &'static [&'static str],
    pub operands: Operands,
    pub own_flags: &'static [Flag],
    pub groups: &'static [&'static [Group]],
    pub run: fn(&Invocation) -> Result<Exit>,
}

impl Spec {
    /// Each flag with its heading.
    pub fn flags(&self) -> impl Iterator<Item = (&'static str, &'static Flag)> {
        let groups = [("Options", self.own_flags)]
            .into_iter()
            .chain(self.groups.iter().copied().flatten().copied());
        groups.flat_map(|(heading, flags)| flags.iter().map(move |flag| (heading, flag)))
    }

    pub fn takes(&self, wanted: &Flag) -> bool {
        self.flags().any(|(_, flag)| flag.name == wanted.name)
    }

    fn command(&self) -> Command {
        let examples: String = self
            .examples
            .iter()
            .map(|example| {
                format!("\n  kalah-lab {} {example}", self.name)
                    .trim_end()
                    .to_owned()
            })
            .collect();
        let operands = match self.operands {
            Operands::None => None,
            Operands::Config => Some(
                Arg::new(OPERANDS)
                    .value_name("CONFIG")
                    .help("The same as --config")
                    .value_hint(ValueHint::FilePath)
                    .conflicts_with("config"),
            ),
            Operands::Other(name, help, most) => Some(
                Arg::new(OPERANDS)
                    .value_name(name)
                    .help(help)
                    .num_args(1..=most)
                    .action(ArgAction::Append),
            ),
        };
        let flags = self.flags().map(|(heading, flag)| {
            argument(flag).help_heading(Some(heading).filter(|heading| *heading != "Options"))
        });
        Command::new(self.name)
            .about(self.about)
            .args(operands)
            .args(flags)
            .args_override_self(true)
            .after_help(format!("Examples:{examples}"))
    }
}

fn argument(flag: &Flag) -> Arg {
    let argument = Arg::new(flag.name).long(flag.name).help(flag.help);
    match flag.takes {
        // `--gzip=false` overrides a config.
        Takes::Nothing => argument
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL"),
        Takes::Many(placeholder) => argument.value_name(placeholder).action(ArgAction::Append),
        // A negative number must reach our own parser, which names the limit.
        Takes::One(placeholder) => argument
            .value_name(placeholder)
            .allow_negative_numbers(true)
            .value_hint(match placeholder {
                "FILE" => ValueHint::FilePath,
                "DIR" => ValueHint::DirPath,
                _ => ValueHint::Other,
            }),
    }
}

pub fn command() -> Command {
    Command::new("kalah-lab")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(ALL.iter().map(|spec| spec.command()))
        .after_help(
            "A player is easy, medium, hard, random, greedy, perfect, js:FILE, cmd:COMMAND or a name from the config.\n\
             Keys follow a colon: depth, noise, pit-weight, free-extra-turns, budget-ms.\n\n\
             Exit codes: 0 done, 1 a check failed, 2 bad input, 3 undecided, 4 the work failed, 130 interrupted.\n\n\
             Examples:\n  kalah-lab run strategy-page\n  kalah-lab compare --baseline medium --candidate medium:depth=5,noise=1.2",
        )
}

pub fn chosen(matches: &ArgMatches) -> (&'static Spec, &ArgMatches) {
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    (
        ALL.into_iter()
            .find(|spec| spec.name == name)
            .expect("clap knows only our commands"),
        matches,
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_command_is_well_formed() {
        super::command().debug_assert();
    }

    #[test]
    fn every_example_in_the_help_parses() {
        for spec in super::ALL {
            assert!(!spec.examples.is_empty(), "{} has no example", spec.name);
            for example in spec.examples {
                let words = shlex::split(&format!("kalah-lab {} {example}", spec.name)).unwrap();
                let parsed = super::command()
                    .try_get_matches_from(words.iter().take_while(|word| *word != ">"));
                assert!(parsed.is_ok(), "{example}: {parsed:?}");
            }
        }
    }

    #[test]
    fn the_manual_names_every_flag() {
        let manual = include_str!("../../docs/commands.md");
        let words: Vec<&str> = manual
            .split(|symbol: char| !symbol.is_alphanumeric() && symbol != '-')
            .collect();
        for (_, flag) in super::ALL.iter().flat_map(|spec| spec.flags()) {
            assert!(
                words.contains(&format!("--{}", flag.name).as_str()),
                "--{} is not in docs/commands.md",
                flag.name
            );
        }
    }
}
