//! Handing a gate's verdict to GitHub Actions.

use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::progress::Progress;
use crate::report::GitHubReport;

/// GitHub drops a step's summary that is larger.
const MAX_SUMMARY_BYTES: u64 = 1 << 20;

pub fn is_running() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// A summary that cannot be written changes no verdict, and so is only a warning.
pub fn add_to_job_summary(report: &GitHubReport, progress: &dyn Progress) {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return;
    };
    let path = Path::new(&path);
    if let Err(cause) = append(report, path) {
        progress.warn(&format!(
            "cannot add to the job summary {}: {cause}; the gate's summary.md has it",
            path.display()
        ));
    }
}

fn append(report: &GitHubReport, path: &Path) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let room = MAX_SUMMARY_BYTES.saturating_sub(file.metadata()?.len());
    let summary = report.summary(room as usize);
    if summary.is_empty() {
        return Err(io::Error::other("it has reached its limit of 1 MiB"));
    }
    file.write_all(summary.as_bytes())
}
