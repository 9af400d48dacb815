//! One process of one player in one seat, and asking it for moves.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use super::description::External;
use super::file_watch::FileWatch;
use super::node::{FileEvent, frames};
use super::process::Process;
use super::protocol::{self, Fault};
use super::repeat::repeat_command;
use super::reply::Reply;
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::interrupt::Halt;
use crate::player::question::Question;

/// Enough for a request with a few parameters.
const USUAL_REQUEST_BYTES: usize = 768;

/// An external player as a process serves it.
#[derive(Clone, PartialEq)]
pub struct Subject {
    /// With its parameters, for messages.
    pub spec: String,
    /// Without them.
    pub name: String,
    pub external: External,
    pub rules: Rules,
}

/// What every process is run with.
#[derive(Clone)]
pub struct Supervision {
    pub timeout: Duration,
    pub halt: Halt,
    pub files: Arc<FileWatch>,
}

pub struct Connection {
    pub subject: Subject,
    supervision: Supervision,
    process: Process,
    params: Map<String, Value>,
    /// How many it has answered, or failed to.
    requests: u64,
    /// Whether a module is to tell if it reads a game's history. It counts at the first request.
    pub watches_history: bool,
    /// What it has done with files, which is kept only if asked for.
    pub file_events: Option<Vec<FileEvent>>,
}

impl Connection {
    pub fn start(subject: &Subject, supervision: &Supervision) -> Result<Self> {
        let process = Process::start(&subject.external.launch, supervision.halt.clone());
        Ok(Self {
            process: process.map_err(|error| error.at(format!("player {}", subject.spec)))?,
            subject: subject.clone(),
            supervision: supervision.clone(),
            params: subject.external.told_params()?,
            requests: 0,
            watches_history: false,
            file_events: None,
        })
    }

    /// After a fault, or if the watchdog struck between a reply and the next request.
    pub fn is_dead(&self) -> bool {
        self.process.was_killed()
    }

    pub fn has_timed_out(&self) -> bool {
        self.process.has_timed_out()
    }

    /// A fault of the player's stops its process, and is an [`Error::Failed`].
    pub fn ask<T>(
        &mut self,
        question: &Question,
        judge: impl Fn(Reply) -> Result<T, Fault>,
    ) -> Result<T> {
        let questions = std::slice::from_ref(question);
        let mut answers = self.ask_all(questions, |_, reply| judge(reply))?;
        Ok(answers.remove(0))
    }

    /// The same with several requests in flight, which only a module may be given.
    pub fn ask_all<T>(
        &mut self,
        questions: &[Question],
        judge: impl Fn(&Question, Reply) -> Result<T, Fault>,
    ) -> Result<Vec<T>> {
        let is_first = self.requests == 0;
        let mut answers = Vec::with_capacity(questions.len());
        let exchanged = self.exchange(questions, |question, reply| {
            answers.push(judge(question, reply)?);
            Ok(())
        });
        // A missing or edited file may be the cause of a fault, so it is reported first.
        self.look_at_files()?;
        if is_first {
            let files = &self.supervision.files;
            files.require_same_files(&self.subject.external)?;
        }
        exchanged.map_err(|fault| self.fail(&questions[answers.len()], &fault))?;
        Ok(answers)
    }

    fn exchange(
        &mut self,
        questions: &[Question],
        mut take: impl FnMut(&Question, Reply) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let timeout = self.supervision.timeout;
        let mut unsent = Some(self.encode(questions));
        for question in questions {
            self.requests += 1;
            let line = match unsent.take() {
                Some(requests) => self.process.exchange(&requests, timeout)?,
                None => self.process.next_reply(timeout)?,
            };
            let reply = match Reply::parse_brief(line).filter(|_| questions.len() > 1) {
                Some(brief) => brief,
                None => Reply::parse(line, self.requests, question.position.turn())?,
            };
            take(question, reply)?;
        }
        Ok(())
    }

    fn encode(&self, questions: &[Question]) -> Vec<u8> {
        let rules = self.subject.rules;
        let mut bytes = Vec::with_capacity(USUAL_REQUEST_BYTES * questions.len());
        if !self.subject.external.launch.is_module() {
            for (id, question) in (self.requests + 1..).zip(questions) {
                protocol::add_request(id, question, rules, &self.params, &mut bytes);
            }
            return bytes;
        }
        if self.requests == 0 {
            frames::add_preamble(rules, &self.params, self.watches_history, &mut bytes);
        }
        frames::add_requests(questions, &mut bytes);
        bytes
    }

    fn look_at_files(&mut self) -> Result<()> {
        let events = self.process.file_events()?;
        if events.is_empty() {
            return Ok(());
        }
        let Subject { name, external, .. } = &self.subject;
        let taken = self.supervision.files.take(name, external, &events);
        if let Some(kept) = &mut self.file_events {
            kept.extend(events);
        }
        taken
    }

    fn fail(&self, question: &Question, fault: &Fault) -> Error {
        let error_output = self.process.stop();
        if let Err(interrupted) = self.supervision.halt.check() {
            return interrupted;
        }
        let Subject {
            spec,
            external,
            rules,
            ..
        } = &self.subject;
        let command = repeat_command(external, *rules, question, self.supervision.timeout);
        Error::Failed(format!(
            "player {spec} {fault}\n  position: {}\n  it ran in: {} (dir in its table sets another \
             folder)\n{error_output}  to repeat this move: {command}",
            question.position,
            external.launch.folder.display()
        ))
    }

    /// Lets it leave, and takes in what it did with files on its way out.
    pub fn end(&mut self) -> Result<()> {
        self.process.end();
        self.look_at_files()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // A changed file is remembered, and refused at the end of the work.
        let _ = self.end();
    }
}
