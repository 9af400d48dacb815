//! Keeping a second writer out of a folder.

use std::fs::{File, TryLockError};
use std::path::Path;

use crate::error::{Error, Result};

pub const LOCK: &str = ".lock";

/// The system releases it however the process ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Self> {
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
            Err(TryLockError::Error(cause)) => Err(Error::writing(&path, &cause)),
        }
    }
}
