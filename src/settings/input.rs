//! What the user gave one command: its arguments, and the config under them.

use std::collections::BTreeMap;

use super::command::{CommandList, CommandSpec};
use super::config::{self, Config};
use super::setting::{Form, Role, Setting};
use crate::error::Result;

pub const CONFIG_FLAG: Setting<String> = Setting::text(
    "config",
    Form::Repeated("FILE"),
    "A TOML or JSON config, or the name of a built-in one; later configs and flags override it",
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

#[derive(Clone)]
pub struct Input {
    pub commands: CommandList,
    pub command: &'static CommandSpec,
    pub arguments: Arguments,
    pub config: Config,
    /// Whether the config is a stored result's, and is read to learn what that result is.
    pub is_stored: bool,
}

impl Input {
    /// Loads the configs that the arguments name. An operand comes before any flag.
    pub fn new(
        commands: CommandList,
        command: &'static CommandSpec,
        mut arguments: Arguments,
    ) -> Result<Self> {
        let mut names = arguments.remove(CONFIG_OPERAND.name()).unwrap_or_default();
        names.extend(take_lone_config(command, &mut arguments));
        names.extend(arguments.remove(CONFIG_FLAG.name()).unwrap_or_default());
        let mut config = Config::default();
        for name in names {
            config.merge(config::load(&name)?);
        }
        Ok(Self {
            commands,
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

fn take_lone_config(command: &CommandSpec, arguments: &mut Arguments) -> Option<String> {
    let operands = command.operands()?.declaration();
    let [only] = &arguments.get(operands.name)?[..] else {
        return None;
    };
    if operands.form != PLAYER_OPERANDS || !config::could_be_config(only) {
        return None;
    }
    arguments.remove(operands.name)?.pop()
}
