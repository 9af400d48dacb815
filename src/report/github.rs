//! The verdicts of several checks for GitHub Actions: annotations, and a summary of the job.

use crate::text;

/// GitHub drops a step's further error annotations.
const MAX_ANNOTATIONS: usize = 10;
const LEFT_OUT: &str = "\nThe rest does not fit here. The gate's summary.md has all of it.\n";

pub struct GitHubCheck<'a> {
    pub name: &'a str,
    /// Its verdict in a word, unless it passed.
    pub failure: Option<&'a str>,
    pub answer: &'a str,
    pub markdown: String,
}

pub struct GitHubReport {
    /// Workflow commands, one a line.
    pub annotations: String,
    overview: String,
    /// Those of the checks that did not pass come first.
    reports: Vec<String>,
}

impl GitHubReport {
    pub fn new(overview: String, mut checks: Vec<GitHubCheck>) -> Self {
        checks.sort_by_key(|check| check.failure.is_none());
        let mut annotations = String::new();
        let mut named: Vec<_> = checks.iter().filter(|it| it.failure.is_some()).collect();
        let mut others = Vec::new();
        if named.len() > MAX_ANNOTATIONS {
            others = named.split_off(MAX_ANNOTATIONS - 1);
        }
        for check in named {
            let title = format!("{}: {}", check.failure.unwrap_or_default(), check.name);
            let title = escaped(&title).replace(':', "%3A").replace(',', "%2C");
            annotations += &format!("::error title={title}::{}\n", escaped(check.answer));
        }
        if !others.is_empty() {
            let names: Vec<&str> = others.iter().map(|check| check.name).collect();
            let title = format!("{} more checks did not pass", names.len());
            annotations += &format!("::error title={title}::{}\n", escaped(&names.join(", ")));
        }
        Self {
            annotations,
            overview,
            reports: checks.into_iter().map(|check| check.markdown).collect(),
        }
    }

    /// As much as fits into `room` bytes, in whole reports or else in whole lines of the overview.
    /// It begins with a line break, in case the file does not end with one.
    pub fn summary(&self, room: usize) -> String {
        let lines = self.overview.split_inclusive('\n');
        let pieces: Vec<&str> = lines
            .chain(self.reports.iter().map(String::as_str))
            .collect();
        let whole = format!("\n{}", pieces.concat());
        if whole.len() <= room {
            return whole;
        }
        let mut summary = String::from("\n");
        for piece in pieces {
            if summary.len() + piece.len() + LEFT_OUT.len() > room {
                break;
            }
            summary += piece;
        }
        summary += LEFT_OUT;
        if summary.len() > room {
            summary.clear();
        }
        summary
    }
}

fn escaped(text: &str) -> String {
    text::escaped(text).replace('%', "%25")
}

/// For the log, in which a runner would obey a line that begins with `::`, or holds `##[`.
pub fn inert(text: &str) -> String {
    let mut lines = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        if line.trim_start().starts_with("::") {
            lines += "| ";
        }
        lines += &line.replace("##[", "## [");
    }
    lines
}
