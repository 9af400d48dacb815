//! Standard error for progress and notices, and standard output for results.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

use super::keyboard::Keyboard;
use crate::error::{Error, Result};
use crate::job::{Publication, Terminal};
use crate::progress::Progress;
use crate::report::{Content, inert};
use crate::settings::ConsoleStyle;
use crate::text::{escaped, escaped_lines, escaped_message, is_unsafe_to_show};

const TICK: Duration = Duration::from_millis(200);

/// A closed standard error leaves nobody to tell.
pub fn say(text: &str) {
    let _ = writeln!(io::stderr(), "{}", safe_to_show(&escaped_message(text)));
}

/// Users' text must give neither a terminal nor a CI runner any commands.
fn safe_to_show(text: &str) -> String {
    inert(&escaped_lines(text))
}

/// The same document, since JSON has such characters only within its strings.
fn json_safe_to_show(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for symbol in json.chars() {
        if symbol != '\n' && is_unsafe_to_show(symbol) {
            shown += &format!("\\u{:04x}", u32::from(symbol));
        } else {
            shown.push(symbol);
        }
    }
    shown
}

pub struct Console {
    is_quiet: AtomicBool,
    prints_json: AtomicBool,
    has_seen_a_folder: AtomicBool,
    keyboard: LazyLock<Mutex<Keyboard>>,
    bar: Mutex<ProgressBar>,
}

impl Console {
    pub fn new() -> Self {
        Self {
            is_quiet: AtomicBool::new(false),
            prints_json: AtomicBool::new(false),
            has_seen_a_folder: AtomicBool::new(false),
            keyboard: LazyLock::new(|| Mutex::new(Keyboard::listen())),
            bar: Mutex::new(ProgressBar::hidden()),
        }
    }

    pub fn set_style(&self, style: ConsoleStyle) {
        self.is_quiet.store(style.quiet, Relaxed);
        self.prints_json.store(style.json, Relaxed);
    }

    /// Whether there is work on disk to resume.
    pub fn has_seen_a_folder(&self) -> bool {
        self.has_seen_a_folder.load(Relaxed)
    }

    fn bar(&self) -> MutexGuard<'_, ProgressBar> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn clear(&self) {
        let mut bar = self.bar();
        bar.finish_and_clear();
        *bar = ProgressBar::hidden();
    }

    pub fn present(&self, publication: &Publication, style: ConsoleStyle) -> Result<()> {
        let Content { text, times, .. } = &publication.content;
        let folder = publication.folder.as_deref();
        let folder = folder.map(|path| escaped(&path.to_string_lossy()));
        if style.json {
            if !times.is_empty() {
                self.notice(times.trim());
            }
            if let Some(folder) = folder {
                self.notice(&format!("results are in {folder}"));
            }
            if io::stdout().is_terminal() {
                return self.print(&json_safe_to_show(&publication.summary.text()));
            }
            return self.print_with(|out| publication.summary.write(out));
        }
        let mut text = format!("{text}{times}");
        if let Some(folder) = folder {
            text += &format!("\nResults are in {folder}; report.html has the charts.\n");
        }
        self.print(&safe_to_show(&text))
    }

    /// A runner reads both streams, and standard output may have to stay one JSON document.
    pub fn annotate(&self, annotations: &str, style: ConsoleStyle) -> Result<()> {
        if !style.json {
            return self.print(annotations);
        }
        let _ = io::stderr().write_all(annotations.as_bytes());
        Ok(())
    }

    pub fn print(&self, text: &str) -> Result<()> {
        self.print_with(|out| out.write_all(text.as_bytes()))
    }

    /// A reader that has seen enough, such as `head`, is no error.
    fn print_with(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.clear();
        let mut out = io::BufWriter::new(io::stdout());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Error::Failed(format!(
                "cannot write to standard output: {cause}"
            ))),
            _ => Ok(()),
        }
    }
}

/// Work of unknown length has a `total` of 0.
fn bar_style(unit: &str, total: u64) -> ProgressStyle {
    let layout = if total == 0 {
        "{spinner} {human_pos} UNIT, {rate}/s, {elapsed} so far  {wide_msg}"
    } else {
        "{bar:12} {human_pos}/{human_len} UNIT, {rate}/s, {eta} left  {wide_msg}"
    };
    let style = ProgressStyle::with_template(&layout.replace("UNIT", unit));
    style
        .expect("the layout is ours")
        .with_key("rate", write_rate)
}

fn write_rate(state: &ProgressState, out: &mut dyn fmt::Write) {
    let rate = state.per_sec();
    let _ = if rate < 10.0 {
        write!(out, "{rate:.1}")
    } else {
        write!(out, "{}", HumanCount(rate as u64))
    };
}

impl Terminal for Console {
    /// Standard output may have to stay one JSON document.
    fn show(&self, text: &str) -> Result<()> {
        if !self.prints_json.load(Relaxed) {
            return self.print(&safe_to_show(text));
        }
        self.clear();
        let _ = io::stderr().write_all(safe_to_show(text).as_bytes());
        Ok(())
    }

    fn read_line(&self) -> Result<Option<String>> {
        let keyboard = self.keyboard.lock();
        let line = keyboard
            .unwrap_or_else(PoisonError::into_inner)
            .next_line()?;
        // A pipe has no echo to end the prompt's line.
        if let Some(line) = line.as_ref().filter(|_| !io::stdin().is_terminal()) {
            self.show(&format!("{}\n", escaped(line.trim())))?;
        }
        Ok(line)
    }
}

impl Progress for Console {
    fn begin(&self, unit: &str, done: u64, total: u64) {
        if self.is_quiet.load(Relaxed) {
            return;
        }
        let mut bar = self.bar();
        let next = ProgressBar::new(total)
            .with_style(bar_style(unit, total))
            .with_position(done)
            .with_message(bar.message());
        bar.finish_and_clear();
        next.reset_eta();
        if !next.is_hidden() {
            next.enable_steady_tick(TICK);
        }
        *bar = next;
    }

    fn advance(&self, steps: u64) {
        self.bar().inc(steps);
    }

    fn status(&self, text: &str) {
        self.bar().set_message(escaped(text));
    }

    fn notice(&self, text: &str) {
        if !self.is_quiet.load(Relaxed) {
            self.bar().suspend(|| say(&format!("note: {text}")));
        }
    }

    /// Unlike a notice, a warning is shown with `--quiet` too.
    fn warn(&self, text: &str) {
        self.bar().suspend(|| say(&format!("warning: {text}")));
    }

    fn folder_opened(&self) {
        self.has_seen_a_folder.store(true, Relaxed);
    }
}
