//! `completions`

use clap::ValueEnum;
use clap_complete::Shell;

use crate::cli::parser::{self, Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::Result;
use crate::text;

pub const SPEC: Spec = Spec {
    name: "completions",
    about: "Print a script that completes commands and flags in a shell",
    examples: &[
        "bash > ~/.local/share/bash-completion/completions/kalah-lab",
        "fish > ~/.config/fish/completions/kalah-lab.fish",
    ],
    operands: Operands::Other(
        "SHELL",
        "bash, zsh, fish, elvish or powershell [default: bash]",
        1,
    ),
    own_flags: &[],
    groups: &[],
    run,
};

fn run(invocation: &Invocation) -> Result<Exit> {
    let name = invocation.operands.first().map_or("bash", String::as_str);
    let shell = Shell::from_str(name, true).map_err(|_| {
        text::unknown(
            "shell",
            name,
            Shell::value_variants().iter().map(Shell::to_string),
        )
    })?;
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut parser::command(), "kalah-lab", &mut script);
    invocation
        .console
        .print(&String::from_utf8_lossy(&script))
        .map(|()| Exit::Done)
}
