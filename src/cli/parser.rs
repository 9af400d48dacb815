//! The command line and its help, made from the commands' declarations.

use clap::{Arg, ArgAction, ValueHint};

use crate::settings::{
    AnySetting, Arguments, CommandList, CommandSpec, Declaration, FORCE, Form, Heading, OUT,
    Purpose,
};

const EPILOGUE: &str = "\
A player is easy, medium, hard, random, greedy, casual, perfect, js:FILE or cmd:COMMAND.
Keys change a player, as in medium:depth=5,noise=1.2.

Exit codes: 0 done, 1 a check failed, 2 bad input, 3 undecided, 4 the work failed.

Try: kalah-lab run strategy-page";

const PURPOSES: [(Purpose, &str); 5] = [
    (Purpose::Play, "Play games"),
    (Purpose::Analyse, "Compare with perfect play"),
    (Purpose::Test, "Test a change to an AI"),
    (Purpose::Tune, "Tune difficulty"),
    (Purpose::Other, "Other"),
];

/// Reads this process's arguments. The error may also be a request for help.
pub fn parse(
    commands: &[&'static CommandSpec],
) -> Result<(&'static CommandSpec, Arguments), clap::Error> {
    let matches = build(commands).try_get_matches()?;
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    let command = commands.iter().find(|command| command.name == name);
    let command = command.expect("clap knows only our commands");
    let mut arguments = Arguments::new();
    for setting in on_the_command_line(command) {
        let name = setting.declaration().name;
        if let Some(texts) = matches.get_many::<String>(name) {
            arguments.insert(name, texts.cloned().collect());
        }
    }
    Ok((command, arguments))
}

/// The command and its folder, from arguments that cannot be parsed as a whole.
pub fn destination_alone(commands: CommandList) -> Option<(&'static CommandSpec, Arguments)> {
    let words = std::env::args_os()
        .skip(1)
        .map(|word| word.to_string_lossy().into_owned());
    let words: Vec<String> = words.collect();
    let command = commands.named(words.first()?).ok()?;
    let mut arguments = Arguments::new();
    for (place, word) in words.iter().enumerate() {
        let (flag, attached) = word
            .split_once('=')
            .map_or((&**word, None), |(flag, value)| (flag, Some(value)));
        let (name, value) = match flag {
            "--out" => (
                OUT.name(),
                attached.or(words.get(place + 1).map(String::as_str))?,
            ),
            "--force" => (FORCE.name(), attached.unwrap_or("true")),
            _ => continue,
        };
        arguments.insert(name, vec![value.into()]);
    }
    Some((command, arguments))
}

pub fn build(commands: &[&CommandSpec]) -> clap::Command {
    clap::Command::new("kalah-lab")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands.iter().map(|command| subcommand(command)))
        .help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n{}{{after-help}}",
            listing(commands)
        ))
        .after_help(EPILOGUE)
}

/// Clap has no headings for commands.
fn listing(commands: &[&CommandSpec]) -> String {
    let mut text = String::new();
    for (purpose, heading) in PURPOSES {
        text += &format!("\n{heading}:\n");
        for command in commands.iter().filter(|it| it.purpose == purpose) {
            text += &format!("  {:13}{}\n", command.name, command.about);
        }
    }
    text + "\nCOMMAND -h shows a command's common flags, and COMMAND --help all of them.\n\
            --version shows the version."
}

fn subcommand(command: &CommandSpec) -> clap::Command {
    let mut examples = String::from("Examples:");
    for example in command.examples {
        examples += format!("\n  kalah-lab {} {example}", command.name).trim_end();
    }
    let settings = on_the_command_line(command).into_iter();
    clap::Command::new(command.name)
        .about(command.about)
        .args(settings.map(|setting| argument(command, setting)))
        .args_override_self(true)
        .disable_help_flag(true)
        .args(help_flags())
        .after_help(examples)
}

fn help_flags() -> [Arg; 2] {
    let short = Arg::new("h").short('h').action(ArgAction::HelpShort);
    let long = Arg::new("help").long("help").action(ArgAction::HelpLong);
    [
        short.help("Show the common flags").hide_short_help(true),
        long.help("Show all flags"),
    ]
}

/// Each flag once, under its heading.
fn on_the_command_line(command: &CommandSpec) -> Vec<&'static dyn AnySetting> {
    let mut settings: Vec<_> = command.all_settings().collect();
    settings.retain(|setting| {
        let Declaration {
            form, condition, ..
        } = setting.declaration();
        condition.is_none() && (form.is_flag() || form.is_operand())
    });
    settings.sort_by_key(|setting| setting.declaration().heading);
    settings
}

fn argument(command: &CommandSpec, setting: &dyn AnySetting) -> Arg {
    let declaration = setting.declaration();
    let argument = Arg::new(declaration.name).help(help(command, declaration));
    let flag = (argument.clone())
        .long(declaration.name)
        .aliases(declaration.alias)
        .help_heading(heading(declaration.heading))
        .hide_short_help(declaration.heading > Heading::Common || declaration.is_rare);
    match declaration.form {
        Form::Operand(placeholder) => argument
            .value_name(placeholder)
            .value_hint(hint(placeholder)),
        Form::Operands(placeholder) => argument
            .value_name(placeholder)
            .value_hint(hint(placeholder))
            .action(ArgAction::Append),
        // `--gzip=false` overrides a config.
        Form::Switch => flag
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL"),
        Form::Repeated(placeholder) => flag
            .value_name(placeholder)
            .value_hint(hint(placeholder))
            .action(ArgAction::Append),
        // A negative number must reach our own parser, which names the limit.
        Form::Value(placeholder) => flag
            .value_name(placeholder)
            .value_hint(hint(placeholder))
            .allow_negative_numbers(true),
        Form::ConfigOnly | Form::Derived => flag.hide(true),
    }
}

fn help(command: &CommandSpec, declaration: &Declaration) -> String {
    let mut help = declaration.help.to_owned();
    if let [others @ .., last] = &(declaration.options)()[..] {
        help += &format!(": {} or {last}", others.join(", "));
    }
    let defaults: Vec<String> = command
        .all_settings()
        .filter(|setting| setting.declaration().name == declaration.name)
        .filter_map(default_with_condition)
        .collect();
    if !defaults.is_empty() && declaration.form != Form::Switch {
        help += &format!(" [default: {}]", defaults.join("; "));
    }
    help
}

fn default_with_condition(setting: &dyn AnySetting) -> Option<String> {
    let default = setting.default_text()?;
    Some(match setting.declaration().condition {
        Some(condition) => format!("{condition}, {default}"),
        None => default,
    })
}

fn heading(heading: Heading) -> Option<&'static str> {
    match heading {
        Heading::Own | Heading::Common => None,
        Heading::Games => Some("Games"),
        Heading::Files => Some("Files of games"),
        Heading::Rules => Some("Rules"),
        Heading::Players => Some("Players"),
        Heading::Output => Some("Output"),
        Heading::Computing => Some("Computing (never changes a result)"),
        Heading::PerfectPlay => Some("Perfect play (never changes a result)"),
    }
}

fn hint(placeholder: &str) -> ValueHint {
    match placeholder {
        "FILE" | "CONFIG" => ValueHint::FilePath,
        "DIR" => ValueHint::DirPath,
        "DIR|FILE" | "DIR|FILE|PLAYER" | "POSITION|FILE" | "PLAYER" => ValueHint::AnyPath,
        _ => ValueHint::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::COMMANDS;
    use crate::store::KnownCommands;

    const SCREEN_COLUMNS: usize = 100;
    const SCREEN_LINES: usize = 45;

    fn commands() -> &'static [&'static CommandSpec] {
        COMMANDS.specs().0
    }

    #[test]
    fn the_command_is_well_formed() {
        build(commands()).debug_assert();
    }

    #[test]
    fn every_example_in_the_help_parses() {
        for command in commands() {
            let name = command.name;
            assert!(!command.examples.is_empty(), "{name} has no example");
            for example in command.examples {
                let words = shlex::split(&format!("kalah-lab {name} {example}")).unwrap();
                let parsed = build(commands()).try_get_matches_from(words);
                assert!(parsed.is_ok(), "{example}: {parsed:?}");
            }
        }
    }

    #[test]
    fn every_short_help_fits_on_a_screen() {
        let mut all = build(commands()).term_width(SCREEN_COLUMNS);
        all.build();
        let mut helps = vec![all.render_help()];
        helps.extend(all.get_subcommands_mut().map(clap::Command::render_help));
        for help in helps.iter().map(ToString::to_string) {
            assert!(help.lines().count() <= SCREEN_LINES, "{help}");
            let is_short = |line: &str| line.chars().count() <= SCREEN_COLUMNS;
            assert!(help.lines().all(is_short), "{help}");
        }
    }

    #[test]
    fn the_help_has_each_commands_own_default() {
        let help_of = |command: &str, flag: &str| {
            let all = build(commands());
            let mut flags = all.find_subcommand(command).unwrap().get_arguments();
            let found = flags.find(|argument| argument.get_id() == flag).unwrap();
            found.get_help().unwrap().to_string()
        };
        for (command, flag, end) in [
            ("run", "opening-plies", "[default: 0]"),
            ("compare", "opening-plies", "[default: 6]"),
            (
                "tune",
                "opening-plies",
                "[default: 0; with --levels, 6; with --maximise, 6]",
            ),
            ("run", "threads", "[default: all cores]"),
            ("bench", "threads", "[default: 1]"),
            ("compare", "margin", "[default: 20]"),
            (
                "run",
                "events",
                ": csv, jsonl, parquet or none [default: csv]",
            ),
        ] {
            let help = help_of(command, flag);
            assert!(help.ends_with(end), "{command} --{flag}: {help}");
        }
    }

    #[test]
    fn the_manual_names_every_flag() {
        let manual = include_str!("../../docs/commands.md");
        let words: Vec<&str> = manual
            .split(|symbol: char| !symbol.is_alphanumeric() && symbol != '-')
            .collect();
        for command in build(commands()).get_subcommands() {
            for name in command.get_arguments().filter_map(Arg::get_long) {
                let flag = format!("--{name}");
                assert!(words.contains(&&*flag), "{flag} is not in docs/commands.md");
            }
        }
    }
}
