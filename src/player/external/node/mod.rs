//! The scripts that make a JavaScript module speak the protocol, and what they report of its files.

pub mod frames;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use serde::Deserialize;
use tempfile::TempDir;

use super::lookup::command_for;
use crate::error::{Error, Result};
use crate::player::device::Device;
use crate::sync::lock;

macro_rules! scripts {
    ($($name:literal),+) => { [$(($name, include_str!($name))),+] };
}

const SCRIPTS: [(&str, &str); 13] = scripts!(
    "adapter.mjs",
    "background.mjs",
    "chance.mjs",
    "clock.mjs",
    "loading.mjs",
    "module-format.mjs",
    "plain-search.mjs",
    "rate.mjs",
    "replies.mjs",
    "requests.mjs",
    "streams.mjs",
    "timers.mjs",
    "watch-files.cjs"
);
const MAIN_SCRIPT: &str = "adapter.mjs";
const PRELOADED_SCRIPT: &str = "watch-files.cjs";
const RATE_SCRIPT: &str = "rate.mjs";
const FILE_LOG: &str = "files.jsonl";
const OPTIONS_VARIABLE: &str = "NODE_OPTIONS";
/// The npm package's launcher sets it to the Node.js that runs it.
const PROGRAM_VARIABLE: &str = "KALAH_LAB_NODE";

fn program() -> OsString {
    let named = std::env::var_os(PROGRAM_VARIABLE).filter(|name| !name.is_empty());
    named.unwrap_or_else(|| "node".into())
}

pub fn not_found() -> String {
    let program = program();
    if program == "node" {
        return "`node` was not found on the PATH; install Node.js 18 or later".into();
    }
    format!(
        "{PROGRAM_VARIABLE} names {}, which was not found; give the full path of Node.js there",
        program.display()
    )
}

/// The time as a `js:` player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Running,
    Frozen,
    /// Far too fast, to see whether the player goes by it.
    Racing,
    /// It follows the processor time, as fast as that would pass there.
    On(Device),
}

/// Something that a process did for the first time.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FileEvent {
    Read(PathBuf),
    Wrote(PathBuf),
    /// It opened a file for reading and writing.
    MayRewrite(PathBuf),
    /// It wrote a file that it had read.
    Rewrote(PathBuf),
    /// It found nothing at this relative path.
    Missed(PathBuf),
}

/// The scripts for one process, in a folder that is removed when this is dropped.
pub struct Adapter {
    file_log: File,
    /// The beginning of a line that is still being written.
    unparsed: Vec<u8>,
    folder: TempDir,
}

impl Adapter {
    /// As files, since Node.js would hand the flags for a script in an argument on to the module's
    /// workers and forks.
    pub fn write() -> Result<Self> {
        let write = || -> io::Result<Self> {
            let folder = tempfile::Builder::new().prefix("kalah-lab-").tempdir()?;
            for (name, source) in SCRIPTS {
                fs::write(folder.path().join(name), source)?;
            }
            Ok(Self {
                file_log: File::create_new(folder.path().join(FILE_LOG))?,
                unparsed: Vec::new(),
                folder,
            })
        };
        write().map_err(|cause| {
            Error::Failed(format!(
                "cannot write a temporary file for Node.js: {cause}; set TMPDIR to a writable \
                 folder"
            ))
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self, module: &Path, clock: Clock) -> Result<Command> {
        let clock = match clock {
            Clock::Running => "running".into(),
            Clock::Frozen => "frozen".into(),
            Clock::Racing => "racing".into(),
            Clock::On(device) => (machine_rate()? / device.rate()).to_string(),
        };
        let mut command = command_for(program());
        command.arg(self.folder().join(MAIN_SCRIPT));
        command.arg(clock).arg(module);
        self.watch_files(&mut command);
        Ok(command)
    }

    /// Our option comes first, so that a script that the user preloads is seen too.
    pub fn watch_files(&self, command: &mut Command) {
        let script = self.folder().join(PRELOADED_SCRIPT);
        let escaped = script.to_string_lossy().replace('\\', r"\\");
        let escaped = escaped.replace('"', "\\\"");
        let mut options = OsString::from(format!("--require \"{escaped}\" "));
        options.push(std::env::var_os(OPTIONS_VARIABLE).unwrap_or_default());
        command.env(OPTIONS_VARIABLE, options);
    }

    /// Those since the last call.
    pub fn file_events(&mut self) -> Result<Vec<FileEvent>> {
        // Through `take`, since a file's own `read_to_end` costs two more system calls.
        let read = (&self.file_log)
            .take(u64::MAX)
            .read_to_end(&mut self.unparsed);
        read.map_err(|cause| Error::reading(&self.folder().join(FILE_LOG), &cause))?;
        let mut events = Vec::new();
        while let Some(end) = self.unparsed.iter().position(|&byte| byte == b'\n') {
            events.extend(serde_json::from_slice::<FileEvent>(&self.unparsed[..end]).ok());
            self.unparsed.drain(..=end);
        }
        Ok(events)
    }
}

/// The positions that the plain search visits in a second of processor time here. It is measured
/// once, so that all players get the same.
pub fn machine_rate() -> Result<f64> {
    static KNOWN: Mutex<Option<f64>> = Mutex::new(None);
    let mut known = lock(&KNOWN);
    match *known {
        Some(rate) => Ok(rate),
        None => Ok(*known.insert(measure_rate()?)),
    }
}

fn measure_rate() -> Result<f64> {
    let failed = |cause: String| {
        Error::Failed(format!(
            "cannot measure this machine's speed with `node`, which a device needs: {cause}; \
             install Node.js 18 or later"
        ))
    };
    let adapter = Adapter::write()?;
    let script = adapter.folder().join(RATE_SCRIPT);
    let output = command_for(program()).arg(script).output();
    let output = output.map_err(|cause| failed(cause.to_string()))?;
    crate::interrupt::check()?;
    // A script that the user preloads may print too.
    let printed = String::from_utf8_lossy(&output.stdout);
    let rate = printed.lines().rev().find_map(|line| line.parse().ok());
    rate.ok_or_else(|| failed(output.status.to_string()))
}
