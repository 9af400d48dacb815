//! A child process that answers lines, and never outlives its owner.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::ChildStdin;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::child::{ReplyPipe, WatchedChild};
use super::launch::{Launch, Spawned};
use super::node::{Adapter, FileEvent};
use super::protocol::Fault;
use super::start_up::{START_UP_LIMIT, StartPermit, WARM_UP_TIME, has_read_all};
use crate::error::{Error, Result};
use crate::interrupt::Halt;

const MAX_LINE_KIB: usize = 64;
const MAX_LINE_BYTES: usize = MAX_LINE_KIB << 10;
const SHOWN_ERROR_LINES: usize = 20;
/// How long a program may take to end by itself, and its error output to arrive.
const GRACE_PERIOD: Duration = Duration::from_millis(200);
const CHECK_INTERVAL: Duration = Duration::from_millis(1);

/// The worker blocks on the pipes itself, since a thread in between would double the latency.
/// A watchdog ends that wait by killing the child.
pub struct Process {
    child: WatchedChild,
    /// An option, so that `drop` can close it first.
    requests: Option<ChildStdin>,
    replies: BufReader<ReplyPipe>,
    error_reader: JoinHandle<()>,
    reply: Vec<u8>,
    /// Held until it has read its first request.
    start_permit: Option<StartPermit>,
    adapter: Option<Adapter>,
    is_module: bool,
}

impl Process {
    pub fn start(launch: &Launch, halt: Halt) -> Result<Self> {
        let start_permit = StartPermit::wait_for_one();
        halt.check()?;
        let Spawned {
            mut child,
            group,
            adapter,
        } = launch.spawn()?;
        let input = child.stdin.take().expect("it is piped");
        let output = child.stdout.take().expect("it is piped");
        let errors = child.stderr.take().expect("it is piped");
        let child = WatchedChild::new(child, group);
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
            start_permit: Some(start_permit),
            adapter,
            is_module: launch.is_module(),
        })
    }

    /// Whether the watchdog killed it between a reply and the next request.
    pub fn was_killed(&self) -> bool {
        self.child.was_killed()
    }

    pub fn has_timed_out(&self) -> bool {
        self.child.lift_deadline()
    }

    /// Those since the last call. Only Node.js tells of them.
    pub fn file_events(&mut self) -> Result<Vec<FileEvent>> {
        self.adapter
            .as_mut()
            .map_or(Ok(Vec::new()), Adapter::file_events)
    }

    /// Writes one or more requests, and reads the first answer.
    pub fn exchange(&mut self, request: &[u8], timeout: Duration) -> Result<&[u8], Fault> {
        let mut has_started = true;
        match self.start_permit.take() {
            Some(permit) => has_started = self.write_first(request, timeout, permit),
            None => self.write(request, timeout),
        }
        self.await_reply(timeout, has_started)
    }

    /// Reads one more answer to what was written last.
    pub fn next_reply(&mut self, timeout: Duration) -> Result<&[u8], Fault> {
        self.child.set_deadline(Instant::now() + timeout);
        self.await_reply(timeout, true)
    }

    fn await_reply(&mut self, timeout: Duration, has_started: bool) -> Result<&[u8], Fault> {
        self.read_reply();
        let timed_out = self.child.lift_deadline();
        if timed_out {
            return Err(self.explain_timeout(timeout, has_started));
        }
        if !self.reply.ends_with(b"\n") {
            return Err(self.explain_unfinished_reply());
        }
        Ok(&self.reply)
    }

    /// A failure shows as an unfinished reply.
    fn write(&mut self, request: &[u8], time_to_answer: Duration) {
        self.child.set_deadline(Instant::now() + time_to_answer);
        if let Some(requests) = &mut self.requests {
            let _ = requests.write_all(request);
        }
    }

    /// The first move's time begins when the program reads its request. Says whether it did.
    fn write_first(&mut self, request: &[u8], timeout: Duration, _permit: StartPermit) -> bool {
        self.write(request, START_UP_LIMIT + WARM_UP_TIME + timeout);
        while !self.child.was_killed() {
            match self.requests.as_ref().and_then(has_read_all) {
                Some(false) => thread::sleep(CHECK_INTERVAL),
                Some(true) => {
                    self.child
                        .set_deadline(Instant::now() + WARM_UP_TIME + timeout);
                    return true;
                }
                None => return true,
            }
        }
        false
    }

    fn read_reply(&mut self) {
        self.reply.clear();
        let mut limited = (&mut self.replies).take(MAX_LINE_BYTES as u64 + 1);
        let _ = limited.read_until(b'\n', &mut self.reply);
    }

    fn explain_timeout(&self, timeout: Duration, has_started: bool) -> Fault {
        let late = format!("gave no answer within {} s", timeout.as_secs_f64());
        if !has_started {
            return format!(
                "{late}, and did not even read its request in {} s more for starting; read \
                 standard input a line at a time, or raise --move-timeout",
                (START_UP_LIMIT + WARM_UP_TIME).as_secs()
            );
        }
        if !self.reply.is_empty() {
            return format!("{late}, but began one; end each reply with a line break");
        }
        if self.is_module {
            return format!("{late}; look for an endless loop, or raise --move-timeout");
        }
        format!("{late}; flush each reply, or raise --move-timeout")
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
    pub fn stop(&self) -> String {
        self.child.kill();
        wait_briefly(|| self.error_reader.is_finished());
        quote_error_output(&self.child.error_output())
    }

    /// Asks it to leave, by the end of its input, and kills it if it does not.
    pub fn end(&mut self) {
        self.requests = None;
        wait_briefly(|| self.child.exit_status().is_some());
        self.child.kill_and_wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn wait_briefly(is_done: impl Fn() -> bool) {
    let deadline = Instant::now() + GRACE_PERIOD;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(CHECK_INTERVAL);
    }
}

fn quote_error_output(output: &str) -> String {
    let lines: Vec<&str> = output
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
