//! A finished job, in the forms that can be printed.

use std::path::PathBuf;

use super::status::Status;
use crate::report::Content;
use crate::store::long_list::WholeDocument;

pub struct Publication {
    pub status: Status,
    /// What `summary.json` holds.
    pub summary: WholeDocument,
    pub content: Content,
    pub folder: Option<PathBuf>,
    /// The candidate's time over the baseline's, if that was measured.
    pub slowdown: Option<f64>,
    /// What to say of the first expectation that failed.
    pub missed_expectation: Option<String>,
}
