//! One process of one player in one seat, and asking it for moves.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};

use super::description::External;
use super::file_watch::FileWatch;
use super::node::FileEvent;
use super::process::Process;
use super::protocol::{self, Fault};
use super::repeat::repeat_command;
use super::reply::Reply;
use crate::error::{Error, Result};
use crate::game::Rules;
use crate::interrupt::Halt;
use crate::player::question::Question;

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
    requests: u64,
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
        judge: impl FnOnce(Reply) -> Result<T, Fault>,
    ) -> Result<T> {
        let judged = self.exchange(question).and_then(judge);
        // A missing or edited file may be the cause of a fault, so it is reported first.
        self.look_at_files()?;
        if self.requests == 1 {
            let files = &self.supervision.files;
            files.require_same_files(&self.subject.external)?;
        }
        judged.map_err(|fault| self.fail(question, &fault))
    }

    fn exchange(&mut self, question: &Question) -> Result<Reply, Fault> {
        self.requests += 1;
        let id = self.requests;
        let request = protocol::request(id, question, self.subject.rules, &self.params);
        let reply = self.process.exchange(&request, self.supervision.timeout)?;
        Reply::parse(reply, id, question.position.turn())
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
