//! The one error type.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// Why an operation did not finish. Each message names the cause, the place and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The caller's input is malformed or out of range.
    #[error("{0}")]
    Input(String),
    /// The work failed: I/O, or an external player.
    #[error("{0}")]
    Failed(String),
    /// The work was asked to stop.
    #[error("interrupted")]
    Interrupted,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`Error::Input`] from a format string.
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::error::Error::Input(format!($($message)*)) };
}

/// Returns an [`Error::Input`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        // Bound first, since Clippy objects to `!` before a comparison of floats.
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::bad_input!($($message)*));
        }
    };
}

pub(crate) use {bad_input, require};

impl Error {
    /// Puts the place in front of the message.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{place}: {message}")),
            Self::Interrupted => Self::Interrupted,
        }
    }

    /// Puts a further sentence on a line of its own.
    pub(crate) fn followed_by(mut self, sentence: Option<String>) -> Self {
        if let (Self::Input(message) | Self::Failed(message), Some(sentence)) =
            (&mut self, sentence)
        {
            *message += &format!("\n  {sentence}");
        }
        self
    }

    pub(crate) fn reading(path: &Path, cause: &io::Error) -> Self {
        bad_input!("cannot read {}: {cause}; check the path", path.display())
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        let remedy = match cause.kind() {
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => "make room, and repeat the command",
            _ => "name a place that can be written with --out",
        };
        Self::Failed(format!(
            "cannot write {}: {cause}; {remedy}",
            path.display()
        ))
    }
}
