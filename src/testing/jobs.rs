//! Jobs from short command lines.

use std::path::Path;

use crate::commands::COMMANDS;
use crate::error::Result;
use crate::job::Job;
use crate::progress::Silent;
use crate::settings::{Arguments, Config, Form, Input};
use crate::store::KnownCommands;

/// The words of `line` hold no spaces, and a switch has no value.
pub fn input(line: &str) -> Input {
    let mut words = line.split(' ');
    let command = COMMANDS.specs().named(words.next().unwrap()).unwrap();
    let mut arguments = Arguments::new();
    while let Some(word) = words.next() {
        let setting = match word.strip_prefix("--") {
            Some(name) => command.setting(name),
            None => command.operands(),
        };
        let declaration = setting.unwrap().declaration();
        let value = match declaration.form {
            Form::Operand(_) | Form::Operands(_) => word,
            Form::Switch => "true",
            _ => words.next().unwrap(),
        };
        let values = arguments.entry(declaration.name).or_default();
        values.push(value.into());
    }
    Input::new(COMMANDS.specs(), command, arguments).unwrap()
}

pub fn read(line: &str) -> Result<Job> {
    COMMANDS.reader().read(&input(line), &Silent)
}

/// The same over the config `given.toml`.
pub fn read_with_config(line: &str, config: &str) -> Result<Job> {
    let input = Input {
        config: Config::parse(Path::new("given.toml"), config.into())?,
        ..input(line)
    };
    COMMANDS.reader().read(&input, &Silent)
}
