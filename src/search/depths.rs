//! The depths that budgets were found to pay for, so that no position is counted twice.

use std::collections::HashMap;
use std::sync::Mutex;

use super::cache_key::CacheKey;
use crate::sync::lock;

/// A plain lock serves, since counting takes thousands of times as long as a look here.
pub struct KnownDepths {
    /// By the search and its budget.
    depths: Mutex<HashMap<([u64; 2], u64), u8>>,
    capacity: usize,
}

impl KnownDepths {
    pub fn new(capacity: usize) -> Self {
        Self {
            depths: Mutex::default(),
            capacity,
        }
    }

    pub fn get(&self, key: CacheKey, budget: u64) -> Option<u8> {
        lock(&self.depths).get(&(key.words, budget)).copied()
    }

    /// Once it is full, it begins again.
    pub fn put(&self, key: CacheKey, budget: u64, depth: u8) {
        let mut depths = lock(&self.depths);
        if depths.len() >= self.capacity {
            depths.clear();
        }
        depths.insert((key.words, budget), depth);
    }
}
