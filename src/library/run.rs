//! The whole way of a job, for the command and the library alike.

use std::sync::Arc;

use crate::error::Result;
use crate::progress::Progress;
use crate::report::{self, Publication};
use crate::settings::{Input, Job};
use crate::study::{self, Reporters};

pub fn run_job(input: &Input, progress: Arc<dyn Progress>) -> Result<Publication> {
    carry_out(Job::read(input, &*progress)?, &progress)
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
