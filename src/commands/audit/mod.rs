//! `audit`: can a level be beaten by rote, does it vary, and are its seats fair?

mod auditing;
mod page;
mod settings;

use std::rc::Rc;

use serde_json::Value;

use self::auditing::Audit;
use self::settings::AuditCommand;
use crate::error::Result;
use crate::job::{Command, CommandEntry, PageContext, PendingResult, Runtime};
use crate::report::Content;

pub const COMMAND: CommandEntry = CommandEntry {
    spec: &settings::SPEC,
    read: |reader, _| Ok(Rc::new(AuditCommand::read(reader)?)),
    figures: &[auditing::figures],
};

impl Command for AuditCommand {
    type Summary = Audit;

    fn run(&self, runtime: &Runtime, pending: &mut PendingResult) -> Result<Audit> {
        auditing::audit(self, runtime, pending)
    }

    fn report(&self, summary: &Audit, context: &PageContext) -> Result<Content> {
        Ok(page::content(self, summary, context))
    }

    fn figures(&self) -> Value {
        auditing::figures()
    }
}
