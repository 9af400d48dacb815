//! Large tables that are read at random. All of the crate's `unsafe` is in this file.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapOptions, MmapRaw};

use crate::error::{Error, Result};

pub const MEGABYTE: u64 = 1 << 20;
pub const WORDS_PER_LINE: usize = 8;

/// One cache line of words that threads share.
#[repr(align(64))]
pub struct Line(pub [AtomicU64; WORDS_PER_LINE]);

/// Zeroed bytes, on huge pages where the system has them. Pages cost nothing until touched.
pub fn zeroed(bytes: usize) -> Result<MmapMut> {
    let map = MmapMut::map_anon(bytes).map_err(|cause| {
        Error::Failed(format!(
            "cannot reserve {} MB of memory: {cause}; ask for a smaller cache or database",
            bytes as u64 / MEGABYTE
        ))
    })?;
    // Only advice: without huge pages the table works, with more TLB misses.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// A file from `offset` on, without a copy. It must be one that is only ever replaced as a whole.
pub fn mapped(file: &File, offset: usize) -> io::Result<MmapMut> {
    // SAFETY: a mapping is unsound only if its file is changed in place. One that is renamed over
    // or deleted lives on for those who have mapped it.
    unsafe { MmapOptions::new().offset(offset as u64).map_copy(file) }
}

/// A zeroed table of [`Line`]s. A `Vec` would have to write every page before the first use.
pub struct SharedTable(MmapRaw);

impl SharedTable {
    pub fn new(lines: usize) -> Result<Self> {
        let bytes = lines.saturating_mul(size_of::<Line>());
        Ok(Self(zeroed(bytes)?.into()))
    }

    #[inline]
    pub fn lines(&self) -> &[Line] {
        let count = self.0.len() / size_of::<Line>();
        // SAFETY: the mapping is page-aligned, lives as long as `self` and is reached only through
        // this slice, whose atomics allow shared writes and are valid for any bytes.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

/// A place in memory that will soon be read. Nothing is ever read through it.
#[derive(Clone, Copy)]
pub struct Address(*const i8);

impl Address {
    #[inline]
    pub fn of<T>(target: &T) -> Self {
        Self(std::ptr::from_ref(target).cast())
    }

    /// Starts loading it into the processor's cache.
    #[inline]
    pub fn prefetch(self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch of any address changes nothing
        // that the program can see.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(self.0);
        }
        #[cfg(target_arch = "aarch64")]
        // SAFETY: the same holds for every 64-bit Arm processor. Rust has no stable name for it.
        unsafe {
            std::arch::asm!(
                "prfm pldl1keep, [{}]",
                in(reg) self.0,
                options(nostack, readonly, preserves_flags)
            );
        }
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let _ = self.0;
    }
}
