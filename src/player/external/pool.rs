//! One worker's running programs, and asking them for moves.

use std::fmt::Display;
use std::time::Duration;

use super::description::External;
use super::launch::Launch;
use super::process::Process;
use super::protocol::{self, Fault, Question};
use super::repeat::repeat_command;
use super::reply::Reply;
use crate::error::{Error, Result};
use crate::game::{Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::search::Draws;

struct RunningProgram {
    launch: Launch,
    process: Process,
}

pub struct ProcessPool {
    running: Vec<RunningProgram>,
    /// How many programs it has started.
    pub starts: u64,
    last_request_id: u64,
    timeout: Duration,
    halt: Halt,
}

impl ProcessPool {
    pub fn new(timeout: Duration, halt: Halt) -> Self {
        Self {
            running: Vec::new(),
            starts: 0,
            last_request_id: 0,
            timeout,
            halt,
        }
    }

    /// The move of an external player, which messages call `name`. A fault stops its program.
    pub fn ask(
        &mut self,
        name: &impl Display,
        external: &External,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Pit> {
        let question = Question::new(external, position, rules, draws);
        self.ask_and(name, external, &question, |reply| {
            reply.accept(position, rules)
        })
    }

    /// The same for a reply that may be illegal.
    pub fn ask_for_reply(
        &mut self,
        name: &impl Display,
        external: &External,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Reply> {
        let question = Question::new(external, position, rules, draws);
        self.ask_and(name, external, &question, Ok)
    }

    fn ask_and<T>(
        &mut self,
        name: &impl Display,
        external: &External,
        question: &Question,
        judge: impl FnOnce(Reply) -> Result<T, Fault>,
    ) -> Result<T> {
        let index = self
            .find_or_start(&external.launch)
            .map_err(|error| error.at(format!("player {name}")))?;
        let fault = match self.exchange(index, question).and_then(judge) {
            Ok(judged) => return Ok(judged),
            Err(fault) => fault,
        };
        let failed = self.running.swap_remove(index);
        let error_output = failed.process.stop();
        self.halt.check()?;
        let command = repeat_command(&external.launch, question, self.timeout);
        Err(Error::Failed(format!(
            "player {name} {fault}\n  position: {}\n{error_output}  to repeat this move: {command}",
            question.position
        )))
    }

    /// The program's index in `running`.
    fn find_or_start(&mut self, launch: &Launch) -> Result<usize> {
        self.running.retain(|program| !program.process.was_killed());
        let is_wanted = |program: &RunningProgram| program.launch == *launch;
        if let Some(index) = self.running.iter().position(is_wanted) {
            return Ok(index);
        }
        let process = Process::start(launch, self.halt.clone())?;
        self.starts += 1;
        self.running.push(RunningProgram {
            launch: launch.clone(),
            process,
        });
        Ok(self.running.len() - 1)
    }

    fn exchange(&mut self, index: usize, question: &Question) -> Result<Reply, Fault> {
        self.last_request_id += 1;
        let id = self.last_request_id;
        let process = &mut self.running[index].process;
        let reply = process.exchange(&protocol::request(id, question), self.timeout)?;
        Reply::parse(reply, id, question.position.turn())
    }
}
