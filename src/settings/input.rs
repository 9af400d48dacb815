//! What the user gave one command: its arguments, and the config under them.

use std::collections::BTreeMap;

use super::command::Command;
use super::config::{self, Config};
use super::setting::{Form, Role, Setting};
use crate::error::{Result, require};
use crate::text;

pub const CONFIG_FLAG: Setting<String> = Setting::text(
    "config",
    Form::Value("FILE"),
    "A TOML or JSON config, or the name of a built-in one; flags override it",
)
.role(Role::Computes)
.not_in_configs();

pub const CONFIG_OPERAND: Setting<String> = Setting::text(
    "config-operand",
    Form::Operand("CONFIG"),
    "The same as --config",
)
.role(Role::Computes)
.not_in_configs();

/// The placeholder of operands that are players. One alone can only be meant as a config.
pub const PLAYER_OPERANDS: Form = Form::Operands("PLAYER");

/// The texts that flags and operands gave, by the name of their setting.
pub type Arguments = BTreeMap<&'static str, Vec<String>>;

pub struct Input {
    pub command: &'static Command,
    pub arguments: Arguments,
    pub config: Config,
    /// Whether the config is a stored result's, and is read to learn what that result is.
    pub is_stored: bool,
}

impl Input {
    /// Loads the config that the arguments name, if they name one.
    pub fn new(command: &'static Command, mut arguments: Arguments) -> Result<Self> {
        let mut names = arguments.remove(CONFIG_FLAG.name()).unwrap_or_default();
        // As with any flag, the last one counts.
        names.drain(..names.len().saturating_sub(1));
        names.extend(arguments.remove(CONFIG_OPERAND.name()).unwrap_or_default());
        if names.is_empty() {
            names.extend(take_lone_config(command, &mut arguments));
        }
        require!(
            names.len() <= 1,
            "{} takes one config, so it cannot use {}; remove that",
            command.name,
            text::quoted(&names[1])
        );
        let config = match names.first() {
            Some(name) => config::load(name)?,
            None => Config::default(),
        };
        Ok(Self {
            command,
            arguments,
            config,
            is_stored: false,
        })
    }

    pub fn has_operands(&self) -> bool {
        let operands = self.command.operands();
        operands.is_some_and(|setting| self.arguments.contains_key(setting.declaration().name))
    }
}

fn take_lone_config(command: &Command, arguments: &mut Arguments) -> Option<String> {
    let operands = command.operands()?.declaration();
    let [only] = &arguments.get(operands.name)?[..] else {
        return None;
    };
    if operands.form != PLAYER_OPERANDS || !config::could_be_config(only) {
        return None;
    }
    arguments.remove(operands.name)?.pop()
}
