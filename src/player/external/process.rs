//! A child process that answers lines, and never outlives its owner.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::ChildStdin;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::child::{ReplyPipe, WatchedChild};
use super::launch::Launch;
use super::protocol::Fault;
use crate::error::{Error, Result};
use crate::interrupt::Halt;

const MAX_LINE_KIB: usize = 64;
const MAX_LINE_BYTES: usize = MAX_LINE_KIB << 10;
const SHOWN_ERROR_LINES: usize = 20;
/// Added to the first move's timeout, for loading the program.
const START_UP_TIME: Duration = Duration::from_secs(2);
/// How long a program may take to end by itself, and its error output to arrive.
const GRACE_PERIOD: Duration = Duration::from_millis(200);
const GRACE_CHECK_INTERVAL: Duration = Duration::from_millis(1);

/// The worker blocks on the pipes itself, since a thread in between would double the latency.
/// A watchdog ends that wait by killing the child.
pub struct Process {
    child: WatchedChild,
    /// An option, so that `drop` can close it first.
    requests: Option<ChildStdin>,
    replies: BufReader<ReplyPipe>,
    error_reader: JoinHandle<()>,
    reply: Vec<u8>,
    /// Added to the next timeout.
    extra_time: Duration,
}

impl Process {
    pub fn start(launch: &Launch, halt: Halt) -> Result<Self> {
        let mut child = launch.spawn()?;
        let input = child.stdin.take().expect("it is piped");
        let output = child.stdout.take().expect("it is piped");
        let errors = child.stderr.take().expect("it is piped");
        let child = WatchedChild::new(child);
        let error_reader = match child.start_threads(errors, halt) {
            Ok(error_reader) => error_reader,
            Err(cause) => {
                child.kill();
                let message = format!("cannot start a thread: {cause}; use fewer --threads");
                return Err(Error::Failed(message));
            }
        };
        let replies = BufReader::new(ReplyPipe::new(output, child.clone()));
        Ok(Self {
            child,
            requests: Some(input),
            replies,
            error_reader,
            reply: Vec::new(),
            extra_time: START_UP_TIME,
        })
    }

    /// Whether the watchdog killed it between a reply and the next request.
    pub fn was_killed(&self) -> bool {
        self.child.was_killed()
    }

    /// Writes a line and reads the answer.
    pub fn exchange(&mut self, request: &[u8], timeout: Duration) -> Result<&[u8], Fault> {
        self.child
            .set_deadline(Instant::now() + timeout + self.extra_time);
        self.extra_time = Duration::ZERO;
        self.write_and_read(request);
        let timed_out = self.child.lift_deadline();
        if timed_out {
            return Err(format!(
                "gave no answer within {} s; flush each reply, or raise --move-timeout",
                timeout.as_secs_f64()
            ));
        }
        if !self.reply.ends_with(b"\n") {
            return Err(self.explain_unfinished_reply());
        }
        Ok(&self.reply)
    }

    /// A failure of either step shows as an unfinished reply.
    fn write_and_read(&mut self, request: &[u8]) {
        if let Some(requests) = &mut self.requests {
            let _ = requests.write_all(request);
        }
        self.reply.clear();
        let mut limited = (&mut self.replies).take(MAX_LINE_BYTES as u64 + 1);
        let _ = limited.read_until(b'\n', &mut self.reply);
    }

    fn explain_unfinished_reply(&self) -> Fault {
        if self.reply.len() > MAX_LINE_BYTES {
            return format!(
                "wrote a line beyond the limit of {MAX_LINE_KIB} KiB; other output belongs on \
                 standard error"
            );
        }
        wait_briefly(|| self.child.exit_status().is_some());
        match self.child.exit_status() {
            Some(status) => format!("ended before it answered ({status})"),
            None => "closed its output before it answered".into(),
        }
    }

    /// Kills the program, and gives the end of its error output as indented lines.
    pub fn stop(self) -> String {
        self.child.kill();
        wait_briefly(|| self.error_reader.is_finished());
        quote_error_output(&self.child.error_output())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its input asks it to leave.
        self.requests = None;
        wait_briefly(|| self.child.exit_status().is_some());
        self.child.kill_and_wait();
    }
}

fn wait_briefly(is_done: impl Fn() -> bool) {
    let deadline = Instant::now() + GRACE_PERIOD;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(GRACE_CHECK_INTERVAL);
    }
}

fn quote_error_output(output: &str) -> String {
    let printable = output.replace(|symbol: char| symbol.is_control() && symbol != '\n', " ");
    let lines: Vec<&str> = printable
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    if lines.is_empty() {
        return "  it wrote no error output\n".into();
    }
    let first_shown = lines.len().saturating_sub(SHOWN_ERROR_LINES);
    let mut quoted = String::from("  the end of its error output:\n");
    for line in &lines[first_shown..] {
        quoted += &format!("    | {line}\n");
    }
    quoted
}
