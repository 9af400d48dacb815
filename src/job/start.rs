//! From arguments to a published result, for the command line and the library alike.

use super::publication::Publication;
use super::registry::Registry;
use super::resuming::with_stored_settings;
use super::user::User;
use crate::error::Result;
use crate::progress::Silent;
use crate::settings::{Arguments, CommandSpec, Config, FORCE, Input, OUT, Reader};
use crate::store::{KnownCommands, withdraw_verdict_of};

impl Registry {
    /// Loads the configs that the arguments name.
    pub fn read_input(&self, command: &'static CommandSpec, arguments: Arguments) -> Result<Input> {
        // A config that cannot be read must not leave an old pass standing either.
        let flags_alone = Input {
            commands: self.specs(),
            command,
            arguments,
            config: Config::default(),
            is_stored: false,
        };
        withdraw_old_verdict(&flags_alone)?;
        let input = Input::new(self.specs(), command, flags_alone.arguments)?;
        withdraw_old_verdict(&input)?;
        Ok(input)
    }

    pub fn run(&'static self, input: Input, user: &User) -> Result<Publication> {
        let progress = &*user.progress;
        let input = with_stored_settings(input, self, progress)?;
        self.reader().read(&input, progress)?.carry_out(user)
    }
}

/// Any other verdict stands until the new work is let into its folder. That of several checks
/// goes at once, since CI reads it whatever the exit code.
fn withdraw_old_verdict(input: &Input) -> Result<()> {
    let command = input.command;
    if command.folder.is_none() {
        return Ok(());
    }
    let mut reader = Reader::new(input, &Silent);
    let is_due = reader.get(&FORCE)? || command.has_parts();
    match reader.optional(&OUT)? {
        Some(out) if is_due => withdraw_verdict_of(command, &out, input.commands),
        _ => Ok(()),
    }
}
