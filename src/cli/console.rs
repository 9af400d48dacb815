//! Standard error for progress and notices, and standard output for results.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

use crate::error::{Error, Result};
use crate::progress::Progress;

/// A closed standard error leaves nobody to tell.
pub fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub struct Console {
    quiet: bool,
    bar: Mutex<ProgressBar>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            bar: Mutex::new(ProgressBar::hidden()),
        }
    }

    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn clear(&self) {
        std::mem::replace(&mut *self.bar(), ProgressBar::hidden()).finish_and_clear();
    }

    /// Unlike a notice, a warning is shown with `--quiet` too.
    pub fn warn(&self, text: &str) {
        self.bar().suspend(|| say(&format!("warning: {text}")));
    }

    /// A reader that has seen enough, such as `head`, is no error.
    pub fn print(&self, text: &str) -> Result<()> {
        self.clear();
        match io::stdout()
            .write_all(text.as_bytes())
            .and_then(|()| io::stdout().flush())
        {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::Failed(format!(
                "cannot write to standard output: {cause}"
            ))),
            _ => Ok(()),
        }
    }
}

impl Progress for Console {
    fn begin(&self, unit: &str, done: u64, total: u64) {
        if self.quiet {
            return;
        }
        let layout = match total {
            0 => format!(
                "{{spinner}} {{human_pos}} {unit}, {{rate}}/s, {{elapsed}} so far  {{wide_msg}}"
            ),
            _ => format!(
                "{{bar:12}} {{human_pos}}/{{human_len}} {unit}, {{rate}}/s, {{eta}} left  {{wide_msg}}"
            ),
        };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = if state.per_sec() < 10.0 {
                write!(out, "{:.1}", state.per_sec())
            } else {
                write!(out, "{}", HumanCount(state.per_sec() as u64))
            };
        };
        let style = ProgressStyle::with_template(&layout)
            .expect("the layout is ours")
            .with_key("rate", rate);
        let mut bar = self.bar();
        let next = ProgressBar::new(total)
            .with_style(style)
            .with_position(done)
            .with_message(bar.message());
        bar.finish_and_clear();
        next.reset_eta();
        if !next.is_hidden() {
            next.enable_steady_tick(Duration::from_millis(200));
        }
        *bar = next;
    }

    fn advance(&self, steps: u64) {
        self.bar().inc(steps);
    }

    fn status(&self, text: &str) {
        self.bar().set_message(text.to_owned());
    }

    fn notice(&self, text: &str) {
        if !self.quiet {
            self.bar().suspend(|| say(&format!("note: {text}")));
        }
    }
}
