//! Whoever started a job, as its work can reach them.

use std::sync::Arc;

use crate::error::Result;
use crate::progress::Progress;

/// For a command that talks with a person.
pub trait Terminal: Send + Sync {
    fn show(&self, text: &str) -> Result<()>;
    /// `None` at the end of the input.
    fn read_line(&self) -> Result<Option<String>>;
}

#[derive(Clone)]
pub struct User {
    pub progress: Arc<dyn Progress>,
    pub terminal: Arc<dyn Terminal>,
}
