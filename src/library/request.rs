//! Running any command's job from a program.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde_json::Value;

use crate::commands::COMMANDS;
use crate::error::{Result, bad_input};
use crate::job::{Status, Terminal, User, expect};
use crate::progress::Progress;
use crate::settings::{self, Arguments, CommandSpec};
use crate::store::KnownCommands;
use crate::text;

/// A job for any command but `completions`, with the settings and the files of that command.
///
/// ```
/// use kalah_lab::{JobRequest, Status};
///
/// let folder = tempfile::tempdir()?;
/// let result = JobRequest::new("compare")
///     .set("baseline", "medium")
///     .set("candidate", "easy")
///     .set("out", folder.path().display())
///     .run()?;
///
/// assert_eq!(result.status(), Status::Failed);
/// assert!(result.figure("elo").unwrap() < -100.0);
/// assert!(folder.path().join("report.html").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct JobRequest {
    command: String,
    flags: Vec<(String, String)>,
    operands: Vec<String>,
}

/// What a job found.
#[derive(Clone, Debug)]
pub struct JobResult {
    status: Status,
    json: String,
    /// The same as values, once a figure has been asked for.
    document: OnceLock<Value>,
    text: String,
    folder: Option<PathBuf>,
    messages: Vec<String>,
}

impl JobRequest {
    /// A job for this command, such as `run` or `ladder`, with its defaults.
    pub fn new(command: &str) -> Self {
        Self {
            command: command.into(),
            flags: Vec::new(),
            operands: Vec::new(),
        }
    }

    /// Gives a flag, without its dashes. A switch takes `true` or `false`, and `config` names a
    /// config. As on the command line, `config`, `vary`, `who` and `ask` add up, and of any other
    /// flag the last counts.
    pub fn set(mut self, flag: &str, value: impl ToString) -> Self {
        self.flags.push((flag.into(), value.to_string()));
        self
    }

    /// Adds a word that would stand before the flags, such as a player of a ladder.
    pub fn operand(mut self, operand: impl ToString) -> Self {
        self.operands.push(operand.to_string());
        self
    }

    /// Does the work and writes the result's folder. It prints nothing.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) where the command would exit with 2, before any
    /// work, and [`Error::Failed`](crate::Error::Failed) where it would exit with 4. A failed
    /// check is no error, but a [`Status`].
    pub fn run(&self) -> Result<JobResult> {
        let command = COMMANDS.specs().named(&self.command)?;
        let input = COMMANDS.read_input(command, self.arguments(command)?)?;
        let messages = Arc::new(Messages::default());
        let user = User {
            progress: messages.clone(),
            terminal: Arc::new(NoTerminal),
        };
        let publication = COMMANDS.run(input, &user)?;
        let json = publication.summary.text();
        Ok(JobResult {
            status: publication.status,
            json,
            document: OnceLock::new(),
            text: publication.content.text,
            folder: publication.folder,
            messages: messages.list().clone(),
        })
    }

    fn arguments(&self, command: &CommandSpec) -> Result<Arguments> {
        let declarations = command.all_settings().map(|setting| setting.declaration());
        let names: Vec<&str> = declarations
            .filter(|declaration| declaration.form.is_flag())
            .map(|declaration| declaration.name)
            .collect();
        let mut arguments = Arguments::new();
        for (flag, value) in &self.flags {
            let name = text::choice("flag", flag, &names, |name| name)?;
            arguments.entry(name).or_default().push(value.clone());
        }
        if let Some(first) = self.operands.first() {
            let setting = command
                .operands()
                .ok_or_else(|| bad_input!("{} takes no operands; remove {first}", command.name))?;
            arguments.insert(setting.declaration().name, self.operands.clone());
        }
        Ok(arguments)
    }
}

impl JobResult {
    /// Whether its checks passed.
    pub fn status(&self) -> Status {
        self.status
    }

    /// A number of the result by its dotted name, as in a config's `[expect]`.
    pub fn figure(&self, name: &str) -> Option<f64> {
        let parse = || serde_json::from_str(&self.json).expect("our own JSON");
        expect::measure(
            self.document.get_or_init(parse),
            &settings::figure_name(name),
        )
    }

    /// What the command prints with `--json`.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The report that the command prints without it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where the files are, if the command writes any.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The command's notices and warnings, such as that a bad row was skipped. Each begins
    /// with `note: ` or `warning: `.
    pub fn messages(&self) -> &[String] {
        &self.messages
    }
}

/// A program has no person to play with.
struct NoTerminal;

impl Terminal for NoTerminal {
    fn show(&self, _text: &str) -> Result<()> {
        Ok(())
    }

    fn read_line(&self) -> Result<Option<String>> {
        Ok(None)
    }
}

#[derive(Default)]
struct Messages(Mutex<Vec<String>>);

impl Messages {
    fn list(&self) -> MutexGuard<'_, Vec<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for Messages {
    fn notice(&self, text: &str) {
        self.list().push(format!("note: {text}"));
    }

    fn warn(&self, text: &str) {
        self.list().push(format!("warning: {text}"));
    }
}
