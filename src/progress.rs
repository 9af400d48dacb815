//! How long work tells its user about itself.

/// A listener for progress. Nothing that it is told reaches a result file.
pub trait Progress: Send + Sync {
    /// Starts a task of `total` steps, `done` of which are behind it. `unit` is a plural noun.
    fn begin(&self, _unit: &str, _done: u64, _total: u64) {}
    /// Says that the task may end at any step, and usually ends after about this many.
    fn expect(&self, _usual_total: u64) {}
    fn advance(&self, _steps: u64) {}
    /// Advances by steps that earlier work did.
    fn skip(&self, steps: u64) {
        self.advance(steps);
    }
    /// Shows a line beside the bar until the next one.
    fn status(&self, _text: &str) {}
    fn notice(&self, _text: &str) {}
    /// Says that the result may not be what the user thinks it is.
    fn warn(&self, _text: &str) {}
    /// Says that from now on there is work on disk to resume.
    fn folder_opened(&self) {}
}

pub struct Silent;

impl Progress for Silent {}
