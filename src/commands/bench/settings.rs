//! The settings of `bench`.

use crate::error::Result;
use crate::settings::machine::THREADS;
use crate::settings::presentation::CONSOLE;
use crate::settings::{CommandSpec, Purpose, Reader, Setting};

pub const SPEC: CommandSpec = CommandSpec {
    name: "bench",
    about: "Measure this machine's speed",
    purpose: Purpose::Other,
    examples: &["", "--threads 2 --json"],
    settings: &[&[&BENCH_THREADS], CONSOLE],
    folder: None,
};

/// So that the rates of different machines can be compared.
const BENCH_THREADS: Setting<usize> = THREADS.default_to(|| 1);

pub struct BenchCommand {
    pub threads: usize,
}

impl BenchCommand {
    pub fn read(reader: &mut Reader) -> Result<Self> {
        Ok(Self {
            threads: reader.get(&BENCH_THREADS)?,
        })
    }
}
