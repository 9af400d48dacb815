//! One worker's processes. Each serves one player, with one set of parameters, in one seat.

use std::sync::Arc;

use super::conduct::Probe;
use super::connection::{Connection, Subject, Supervision};
use super::description::External;
use super::notes::DoubtCause;
use super::observations::Observations;
use crate::error::Result;
use crate::game::{Rules, Seat};
use crate::progress::Progress;

/// A [`Subject`] that is only borrowed, since nearly every move finds its process running.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub spec: &'a str,
    pub name: &'a str,
    pub external: &'a External,
    pub rules: Rules,
}

impl Wanted<'_> {
    pub fn to_subject(self) -> Subject {
        Subject {
            spec: self.spec.into(),
            name: self.name.into(),
            external: self.external.clone(),
            rules: self.rules,
        }
    }

    fn is(&self, subject: &Subject) -> bool {
        self.spec == subject.spec
            && self.rules == subject.rules
            && *self.external == subject.external
    }
}

struct Running {
    connection: Connection,
    seat: Seat,
    side: usize,
    has_played_earlier_game: bool,
    /// Once it is known.
    probe: Option<Arc<Probe>>,
}

impl Running {
    fn new(connection: Connection, seat: Seat, side: usize) -> Self {
        Self {
            connection,
            seat,
            side,
            has_played_earlier_game: false,
            probe: None,
        }
    }
}

pub struct ProcessPool {
    /// The one that has waited longest comes first.
    running: Vec<Running>,
    capacity: usize,
    /// Tells apart two players that are asked about the same moves, even if they are spelt alike.
    pub side: usize,
    /// How often a move had to wait for a process to start.
    pub starts: u64,
    supervision: Supervision,
    observations: Observations,
    progress: Arc<dyn Progress>,
}

impl ProcessPool {
    pub fn new(
        capacity: usize,
        supervision: Supervision,
        observations: Observations,
        progress: Arc<dyn Progress>,
    ) -> Self {
        Self {
            running: Vec::new(),
            capacity,
            side: 0,
            starts: 0,
            supervision,
            observations,
            progress,
        }
    }

    /// One like it, with no process yet.
    pub fn fresh(&self) -> Self {
        Self::new(
            self.capacity,
            self.supervision.clone(),
            self.observations.clone(),
            self.progress.clone(),
        )
    }

    /// From now on, a player that is restarted knows nothing of earlier requests.
    pub fn begin_game(&mut self) {
        for running in &mut self.running {
            running.has_played_earlier_game = true;
        }
    }

    /// The process that is to answer for this seat. It is started if need be.
    pub fn connection(&mut self, wanted: Wanted, seat: Seat) -> Result<&mut Connection> {
        let running = match self.take_usable(wanted, seat)? {
            Some(running) => running,
            None => self.start(wanted, seat)?,
        };
        let place = self.running.len();
        self.running.push(running);
        Ok(&mut self.running[place].connection)
    }

    pub fn probe(&mut self, wanted: Wanted) -> Result<Arc<Probe>> {
        let is_its = |running: &&mut Running| wanted.is(&running.connection.subject);
        let mut its_own = self.running.iter_mut().filter(is_its);
        if let Some(known) = its_own.find_map(|it| it.probe.clone()) {
            return Ok(known);
        }
        self.starts += 1;
        let subject = wanted.to_subject();
        let (probe, spares) =
            self.observations
                .probe(&subject, &self.supervision, &*self.progress)?;
        if self.running.iter_mut().find(is_its).is_none() {
            for (seat, spare) in Seat::BOTH.into_iter().zip(spares.0) {
                let Some(spare) = spare else { continue };
                self.make_room();
                self.running.push(Running::new(spare, seat, self.side));
            }
        }
        for running in self.running.iter_mut().filter(is_its) {
            running.probe = Some(probe.clone());
        }
        Ok(probe)
    }

    fn restarts(&mut self, wanted: Wanted) -> Result<bool> {
        match wanted.external.options.restart {
            Some(restart) => Ok(restart),
            None => Ok(self.probe(wanted)?.conduct.may_keep_state()),
        }
    }

    fn take_usable(&mut self, wanted: Wanted, seat: Seat) -> Result<Option<Running>> {
        let serves = |running: &Running| {
            running.seat == seat
                && running.side == self.side
                && wanted.is(&running.connection.subject)
        };
        let Some(index) = self.running.iter().rposition(serves) else {
            return Ok(None);
        };
        let is_spent = self.running[index].has_played_earlier_game && self.restarts(wanted)?;
        let mut running = self.running.remove(index);
        running.has_played_earlier_game = false;
        Ok((!is_spent && !running.connection.is_dead()).then_some(running))
    }

    fn start(&mut self, wanted: Wanted, seat: Seat) -> Result<Running> {
        self.make_room();
        self.starts += 1;
        let connection = Connection::start(&wanted.to_subject(), &self.supervision)?;
        Ok(Running::new(connection, seat, self.side))
    }

    /// A process of the present game stays, since its state would be lost.
    fn make_room(&mut self) {
        while self.running.len() >= self.capacity
            && let Some(idle) = self
                .running
                .iter()
                .position(|it| it.has_played_earlier_game)
        {
            self.running.remove(idle);
        }
    }

    /// For a player that has given two answers to one request.
    pub fn note_stray(&self, name: &str) -> Result<()> {
        let notebook = &self.supervision.files.notebook;
        notebook.doubt(name, DoubtCause::DoesNotRepeat)
    }
}
