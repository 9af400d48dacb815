//! The whole way of a job, for the command and the library alike.

use std::sync::Arc;

use crate::error::Result;
use crate::progress::{Progress, Silent};
use crate::report::{self, Publication};
use crate::settings::{Arguments, Command, Config, FORCE, Input, Job, OUT, Reader};
use crate::store::withdraw_verdict_of;
use crate::study::{self, Reporters};

/// Loads the configs that the arguments name.
pub fn read_input(command: &'static Command, arguments: Arguments) -> Result<Input> {
    // A config that cannot be read must not leave an old pass standing either.
    let flags_alone = Input {
        command,
        arguments,
        config: Config::default(),
        is_stored: false,
    };
    withdraw_old_verdict(&flags_alone)?;
    let input = Input::new(command, flags_alone.arguments)?;
    withdraw_old_verdict(&input)?;
    Ok(input)
}

/// Any other verdict stands until the new work is let into its folder. A gate's goes at once,
/// since CI reads it whatever the exit code.
fn withdraw_old_verdict(input: &Input) -> Result<()> {
    let command = input.command;
    if command.folder.is_none() {
        return Ok(());
    }
    let mut reader = Reader::new(input, &Silent);
    let is_due = reader.get(&FORCE)? || command.has_parts();
    match reader.optional(&OUT)? {
        Some(out) if is_due => withdraw_verdict_of(command, &out),
        _ => Ok(()),
    }
}

pub fn run_job(input: Input, progress: Arc<dyn Progress>) -> Result<Publication> {
    let input = study::with_stored_settings(input, &*progress)?;
    carry_out(Job::read(&input, &*progress)?, &progress)
}

fn carry_out(job: Job, progress: &Arc<dyn Progress>) -> Result<Publication> {
    let run_check = |check| carry_out(check, progress).map(Publication::into_check_report);
    let reporters = Reporters {
        run_check: &run_check,
        narrate: report::narrate,
    };
    let execution = study::execute(job, progress.clone(), reporters)?;
    report::publish(execution)
}
