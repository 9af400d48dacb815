//! Arguments in; progress, output and an exit code out.

mod completions;
mod console;
mod github;
mod keyboard;
mod parser;

use std::process::ExitCode;
use std::sync::Arc;

use self::console::Console;
use crate::commands::COMMANDS;
use crate::error::{Error, Result};
use crate::interrupt;
use crate::job::{Status, User};
use crate::settings::{Arguments, CommandSpec, ConsoleStyle, FORCE, RESUME};
use crate::store::KnownCommands;
use crate::text::shell_word;

/// Runs the `kalah-lab` command on this process's arguments. It takes over Ctrl-C and SIGTERM.
pub fn main() -> ExitCode {
    let commands = [COMMANDS.specs().0, &[&completions::COMMAND]].concat();
    let (command, arguments) = parser::parse(&commands).unwrap_or_else(|error| refuse(&error));
    let console = Arc::new(Console::new());
    let outcome = if command.name == completions::COMMAND.name {
        completions::script(&commands, arguments)
            .and_then(|script| console.print(&script))
            .map(|()| Status::Passed)
    } else {
        run(command, arguments, &console)
    };
    console.clear();

    if let Err(error) = &outcome {
        explain(error);
        let is_bad_input = matches!(error, Error::Input(_));
        if command.can_resume() && console.has_seen_a_folder() && !is_bad_input {
            console::say(&format!(
                "Finished games are kept. To continue:\n  {}",
                resuming_command()
            ));
        }
    }
    interrupt::die_of_ctrl_c();
    ExitCode::from(exit_code(&outcome))
}

/// A mistyped flag must not leave an old pass standing either.
fn refuse(error: &clap::Error) -> ! {
    let destination = parser::destination_alone(COMMANDS.specs());
    if let Some((command, arguments)) = destination.filter(|_| error.use_stderr()) {
        // The flag is what the user needs to hear of.
        let _ = COMMANDS.read_input(command, arguments);
    }
    error.exit()
}

fn run(
    command: &'static CommandSpec,
    arguments: Arguments,
    console: &Arc<Console>,
) -> Result<Status> {
    let input = COMMANDS.read_input(command, arguments)?;
    let style = ConsoleStyle::read(&input)?;
    console.set_style(style);
    interrupt::listen()
        .map_err(|cause| Error::Failed(format!("cannot handle signals: {cause}")))?;

    allow_many_open_files();

    let user = User {
        progress: console.clone(),
        terminal: console.clone(),
    };
    let publication = COMMANDS.run(input, &user)?;
    console.present(&publication, style)?;
    if let Some(report) = publication
        .content
        .github
        .as_ref()
        .filter(|_| github::is_running())
    {
        github::add_to_job_summary(report, &**console);
        console.annotate(&report.annotations, style)?;
    }
    Ok(publication.status)
}

/// Each process of a player takes five descriptors, and macOS begins with a limit of 256.
fn allow_many_open_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        // The most that macOS grants, whatever its hard limit says.
        const WANTED: u64 = 10_240;
        let mut limit = getrlimit(Resource::Nofile);
        let allowed = limit.maximum.unwrap_or(WANTED).min(WANTED);
        limit.current = limit.current.map(|current| current.max(allowed));
        // If that fails, the start of a player says so.
        let _ = setrlimit(Resource::Nofile, limit);
    }
}

fn exit_code(outcome: &Result<Status>) -> u8 {
    match outcome {
        Ok(Status::Passed) => 0,
        Ok(Status::Failed) => 1,
        Ok(Status::BadInput) | Err(Error::Input(_)) => 2,
        Ok(Status::Undecided) => 3,
        Ok(Status::WorkFailed) | Err(Error::Failed(_)) => 4,
        Err(Error::Interrupted) => 130,
    }
}

fn explain(error: &Error) {
    match error {
        Error::Interrupted => console::say(&error.to_string()),
        _ => console::say(&format!("error: {error}")),
    }
}

/// This process's command, made to go on with its work instead of replacing it.
fn resuming_command() -> String {
    let force = format!("--{}", FORCE.name());
    let resume = format!("--{}", RESUME.name());
    let mut words = vec!["kalah-lab".to_owned()];
    for argument in std::env::args_os().skip(1) {
        let argument = argument.to_string_lossy();
        let flag = argument.split('=').next().unwrap_or_default();
        if flag != force && flag != resume {
            words.push(shell_word(&argument));
        }
    }
    words.push(resume);
    words.join(" ")
}
