//! Keeping a second writer out of a folder.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::error::{Error, Result};
use crate::progress::Progress;

pub const LOCK: &str = ".lock";

/// The system releases it however the process ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn take(folder: &Path, progress: &dyn Progress) -> Result<Self> {
        let path = folder.join(LOCK);
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(|cause| Error::writing(folder, &cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::WouldBlock) => Err(Error::Failed(format!(
                "another process is writing {}; wait for it, or choose another --out",
                folder.display()
            ))),
            // The file is open for writing, so it is the file system that has no locks.
            Err(TryLockError::Error(cause)) => {
                progress.warn(&format!(
                    "cannot lock {} ({cause}), so nothing keeps a second writer out; do not start \
                     another command on that folder meanwhile",
                    folder.display()
                ));
                Ok(Self { _file: file })
            }
        }
    }
}
