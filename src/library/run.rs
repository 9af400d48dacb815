//! The whole way of a job, for the command and the library alike.

use std::sync::Arc;

use crate::error::Result;
use crate::progress::Progress;
use crate::report::{self, Publication};
use crate::settings::{Input, Job};
use crate::study;

pub fn run_job(input: &Input, progress: Arc<dyn Progress>) -> Result<Publication> {
    let job = Job::read(input, &*progress)?;
    let execution = study::execute(job, progress)?;
    report::publish(execution)
}
