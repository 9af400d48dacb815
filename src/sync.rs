//! Locking.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks in spite of another thread's panic, which reaches the caller in any case.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
