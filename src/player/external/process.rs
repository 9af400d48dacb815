//! A child process that answers lines, and never outlives its owner.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Launch;
use super::protocol::Fault;
use crate::error::{Error, Result};
use crate::interrupt::Halt;

const ADAPTER: &str = include_str!("adapter.mjs");
const MAX_LINE_BYTES: usize = 64 << 10;
const KEPT_ERROR_BYTES: usize = 2000;
/// Added to the first move's timeout, for loading the program.
const START_UP: Duration = Duration::from_secs(2);
/// How long a program may take to end by itself, and its last words to arrive.
const FAREWELL: Duration = Duration::from_millis(200);
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// What the worker shares with the watchdog and the reader of error output.
struct Shared {
    child: Child,
    deadline: Option<Instant>,
    timed_out: bool,
    killed: bool,
    error_output: VecDeque<u8>,
}

/// The worker blocks on the pipes itself, since a thread in between would double the latency.
/// A watchdog ends that wait by killing the child.
pub struct Process {
    shared: Arc<Mutex<Shared>>,
    input: Option<ChildStdin>,
    output: BufReader<Output>,
    error_reader: JoinHandle<()>,
    line: Vec<u8>,
    allowance: Duration,
}

/// The child's output. It ends with the kill, even if a process outside the group holds it open.
struct Output {
    pipe: ChildStdout,
    #[cfg_attr(not(unix), expect(dead_code))]
    shared: Arc<Mutex<Shared>>,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let patience = Timespec {
                tv_sec: 0,
                tv_nsec: 100_000_000,
            };
            while poll(
                &mut [PollFd::new(&self.pipe, PollFlags::IN)],
                Some(&patience),
            )? == 0
            {
                if lock(&self.shared).killed {
                    return Ok(0);
                }
            }
        }
        self.pipe.read(buffer)
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_briefly(mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + FAREWELL;
    while !done() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}

impl Shared {
    /// Kills the child and whatever it started. Failure means that they are gone already.
    fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.child),
                rustix::process::Signal::KILL,
            );
            let _ = self.child.kill();
        }
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

fn spawn(launch: &Launch) -> Result<Child> {
    let mut command;
    match launch {
        Launch::Node {
            module,
            freeze_clock,
        } => {
            command = Command::new("node");
            command
                .args([
                    "--input-type=module",
                    "--eval",
                    ADAPTER,
                    "--",
                    if *freeze_clock { "frozen" } else { "running" },
                ])
                .arg(module);
        }
        Launch::Direct(words) => {
            command = Command::new(&words[0]);
            command.args(&words[1..]);
        }
    }
    // In a group of its own, Ctrl-C does not look like a crash, and one signal ends its children.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|cause| {
            Error::Failed(match (launch, cause.kind()) {
                (Launch::Node { .. }, io::ErrorKind::NotFound) => {
                    "`node` was not found on the PATH; install Node.js 18 or later".into()
                }
                _ => format!(
                    "cannot start {}: {cause}; check that it is installed and executable",
                    command.get_program().display()
                ),
            })
        })
}

fn watch(shared: &Mutex<Shared>, halt: &Halt) {
    loop {
        let asleep = Instant::now();
        thread::sleep(WATCH_INTERVAL);
        let mut shared = lock(shared);
        if shared.killed {
            return;
        }
        let Some(deadline) = &mut shared.deadline else {
            continue;
        };
        // Time spent suspended, as by Ctrl-Z, is not the player's.
        *deadline += asleep.elapsed().saturating_sub(10 * WATCH_INTERVAL);
        shared.timed_out = Instant::now() >= *deadline;
        // A dead child's own children could hold the pipe open.
        if shared.timed_out || halt.is_set() || shared.exit_status().is_some() {
            return shared.kill();
        }
    }
}

fn keep_error_output(shared: &Mutex<Shared>, mut errors: impl Read) {
    let mut buffer = [0; 8192];
    while let Ok(count @ 1..) = errors.read(&mut buffer) {
        let kept = &mut lock(shared).error_output;
        kept.extend(&buffer[..count]);
        kept.drain(..kept.len().saturating_sub(KEPT_ERROR_BYTES));
    }
}

impl Process {
    pub(super) fn start(launch: &Launch, halt: Halt) -> Result<Self> {
        let mut child = spawn(launch)?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped");
        };
        let shared = Arc::new(Mutex::new(Shared {
            child,
            deadline: None,
            timed_out: false,
            killed: false,
            error_output: VecDeque::new(),
        }));
        let [for_watchdog, for_reader, for_output] = [(); 3].map(|()| Arc::clone(&shared));
        let error_reader = thread::Builder::new()
            .spawn(move || watch(&for_watchdog, &halt))
            .and_then(|_| {
                thread::Builder::new().spawn(move || keep_error_output(&for_reader, errors))
            })
            .map_err(|cause| {
                lock(&shared).kill();
                Error::Failed(format!(
                    "cannot start a thread: {cause}; use fewer --threads"
                ))
            })?;
        Ok(Self {
            shared,
            input: Some(input),
            output: BufReader::new(Output {
                pipe: output,
                shared: for_output,
            }),
            error_reader,
            line: Vec::new(),
            allowance: START_UP,
        })
    }

    /// Whether the watchdog killed it between a reply and the next request.
    pub fn was_killed(&self) -> bool {
        lock(&self.shared).killed
    }

    /// Writes a line and reads the answer.
    pub fn exchange(&mut self, request: &[u8], timeout: Duration) -> Result<&[u8], Fault> {
        lock(&self.shared).deadline =
            Some(Instant::now() + timeout + std::mem::take(&mut self.allowance));
        self.line.clear();
        // A failure of either shows as a missing line, and the cause is found below.
        let _ = self.input.as_mut().map(|input| input.write_all(request));
        let _ = (&mut self.output)
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut self.line);
        let timed_out = {
            let mut shared = lock(&self.shared);
            shared.deadline = None;
            shared.timed_out
        };
        if timed_out {
            Err(format!(
                "gave no answer within {} s; flush each reply, or raise --move-timeout",
                timeout.as_secs_f64()
            ))
        } else if self.line.ends_with(b"\n") {
            Ok(&self.line)
        } else if self.line.len() > MAX_LINE_BYTES {
            Err(
                "wrote a line beyond the limit of 64 KiB; other output belongs on standard error"
                    .into(),
            )
        } else {
            wait_briefly(|| lock(&self.shared).exit_status().is_some());
            let status = lock(&self.shared).exit_status();
            Err(
                status.map_or("closed its output before it answered".into(), |status| {
                    format!("ended before it answered ({status})")
                }),
            )
        }
    }

    /// Kills the program, and gives the end of its error output as indented lines.
    pub fn stop(self) -> String {
        lock(&self.shared).kill();
        wait_briefly(|| self.error_reader.is_finished());
        let mut shared = lock(&self.shared);
        let text = String::from_utf8_lossy(shared.error_output.make_contiguous())
            .replace(|symbol: char| symbol.is_control() && symbol != '\n', " ");
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        match &lines[lines.len().saturating_sub(20)..] {
            [] => "  it wrote no error output\n".into(),
            last => format!(
                "  the end of its error output:\n    | {}\n",
                last.join("\n    | ")
            ),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its input asks it to leave.
        self.input = None;
        wait_briefly(|| lock(&self.shared).exit_status().is_some());
        let mut shared = lock(&self.shared);
        shared.kill();
        let _ = shared.child.wait();
    }
}
