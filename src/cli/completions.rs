//! `completions`, which is about the command line itself and so is no job.

use clap_complete::Shell;

use super::parser;
use crate::error::Result;
use crate::progress::Silent;
use crate::settings::{
    Arguments, Choice, CommandList, CommandSpec, Form, Input, Purpose, Reader, Setting,
};

pub const COMMAND: CommandSpec = CommandSpec {
    name: "completions",
    about: "Print a completion script for a shell",
    purpose: Purpose::Other,
    examples: &[
        "bash > ~/.local/share/bash-completion/completions/kalah-lab",
        "fish > ~/.config/fish/completions/kalah-lab.fish",
    ],
    settings: &[&[&SHELL]],
    folder: None,
};

const SHELL: Setting<Shell> =
    Setting::choice("shell", Form::Operand("SHELL"), "The shell").default_to(|| Shell::Bash);

impl Choice for Shell {
    const KIND: &str = "shell";
    const ALL: &[Self] = &[
        Self::Bash,
        Self::Zsh,
        Self::Fish,
        Self::Elvish,
        Self::PowerShell,
    ];

    fn word(self) -> &'static str {
        match self {
            Self::Zsh => "zsh",
            Self::Fish => "fish",
            Self::Elvish => "elvish",
            Self::PowerShell => "powershell",
            _ => "bash",
        }
    }
}

pub fn script(commands: &[&CommandSpec], arguments: Arguments) -> Result<String> {
    let input = Input::new(CommandList(&[]), &COMMAND, arguments)?;
    let shell = Reader::new(&input, &Silent).get(&SHELL)?;
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut parser::build(commands),
        "kalah-lab",
        &mut script,
    );
    Ok(String::from_utf8_lossy(&script).into_owned())
}
