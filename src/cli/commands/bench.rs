//! `bench`

use crate::cli::flags::{self, value};
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::Result;
use crate::report::{pages, render};
use crate::study::bench;

pub const SPEC: Spec = Spec {
    name: "bench",
    about: "Play a fixed workload, and print its rates and a signature of its moves",
    examples: &["", "--threads 2 --json"],
    operands: Operands::None,
    own_flags: &[value("threads", "N", "Worker threads [default: 1]")],
    groups: &[&[flags::CONSOLE]],
    run,
};

fn run(invocation: &Invocation) -> Result<Exit> {
    let mut machine = invocation.machine.clone();
    if !invocation.config.is_flag("threads") {
        machine.threads = 1;
    }
    let bench = bench::run(|cached_games| machine.arena(cached_games, None))?;
    invocation
        .show(&bench, || render::terminal(&pages::bench::page(&bench)))
        .map(|()| Exit::Done)
}
