//! The user's own program as a player.

mod process;
mod protocol;
mod sources;

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Map, Value, json};

use self::process::Process;
pub use self::sources::SourceFile;
use super::Player;
use crate::error::{Error, Result, bad_input, require};
use crate::game::{Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::search::Draws;
use crate::text;

/// What the flags and the config say about all external players.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub config: Option<PathBuf>,
    /// Where a stored run found its files.
    pub known_files: Vec<SourceFile>,
    /// For learning who played a stored result, whatever has happened to the files since.
    pub takes_known_files_on_trust: bool,
    pub freeze_clock: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Program {
    Js(String),
    Command(Vec<String>),
}

impl Program {
    pub fn parse_command(line: &str) -> Result<Self> {
        shlex::split(line).map(Self::Command).ok_or_else(|| {
            bad_input!(
                "the command {} has an open quote; close it",
                text::quoted(line)
            )
        })
    }
}

/// How to start a program. Players that differ only in their parameters share a process.
#[derive(Clone, Debug, PartialEq)]
enum Launch {
    Node { module: PathBuf, freeze_clock: bool },
    Direct(Vec<PathBuf>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct External {
    program: Program,
    launch: Launch,
    pub params: Map<String, Value>,
    pub files: Vec<SourceFile>,
}

impl External {
    pub fn new(
        program: Program,
        params: Map<String, Value>,
        freeze_clock: bool,
        surroundings: &Surroundings,
    ) -> Result<Self> {
        let mut files = Vec::new();
        let launch = match &program {
            Program::Js(name) => {
                let file = SourceFile::find(name, surroundings)?.ok_or_else(|| {
                    bad_input!(
                        "there is no JavaScript file {}; check the path",
                        text::quoted(name)
                    )
                })?;
                files.push(file.clone());
                Launch::Node {
                    module: file.location,
                    freeze_clock: freeze_clock || surroundings.freeze_clock,
                }
            }
            Program::Command(words) => {
                require!(
                    words.first().is_some_and(|program| !program.is_empty()),
                    "the command is empty; write cmd:PROGRAM ARGUMENTS"
                );
                let mut resolved = Vec::new();
                for (index, word) in words.iter().enumerate() {
                    // As in a shell, a bare program name is looked up on the PATH alone.
                    let on_path = index == 0 && !word.contains(std::path::is_separator);
                    // Other files may be logs that the program writes, so only its code identifies it.
                    let has_script = files.len()
                        > usize::from(
                            resolved
                                .first()
                                .is_some_and(|program: &PathBuf| program.is_absolute()),
                        );
                    let is_code = [
                        ".js", ".mjs", ".cjs", ".ts", ".py", ".jar", ".java", ".wasm",
                    ]
                    .iter()
                    .any(|ending| word.ends_with(ending));
                    let file = if on_path || (has_script || word.ends_with(".log")) && !is_code {
                        None
                    } else {
                        SourceFile::find(word, surroundings)?
                    };
                    resolved.push(
                        file.as_ref()
                            .map_or_else(|| word.into(), |file| file.location.clone()),
                    );
                    files.extend(file);
                }
                Launch::Direct(resolved)
            }
        };
        Ok(Self {
            program,
            launch,
            params,
            files,
        })
    }

    fn freezes_clock(&self) -> bool {
        matches!(
            self.launch,
            Launch::Node {
                freeze_clock: true,
                ..
            }
        )
    }

    /// This player as a config's table.
    pub fn definition(&self) -> Map<String, Value> {
        let mut table = Map::from_iter([match &self.program {
            Program::Js(file) => ("js".into(), json!(file)),
            Program::Command(words) => ("cmd".into(), json!(words)),
        }]);
        if self.freezes_clock() {
            table.insert("freeze-clock".into(), true.into());
        }
        table.insert("params".into(), self.params.clone().into());
        table
    }

    /// Sets a parameter to a number, a boolean, or else a string.
    pub fn set(&mut self, key: &str, value: &str) -> Result<String> {
        require!(!key.is_empty(), "a parameter needs a name; write key=value");
        let value = value.trim();
        let typed = serde_json::from_str(value)
            .ok()
            .filter(|typed: &Value| typed.is_number() || typed.is_boolean());
        self.params
            .insert(key.into(), typed.unwrap_or_else(|| value.into()));
        Ok(value.into())
    }
}

/// One worker's running programs.
pub struct Processes {
    running: Vec<(Launch, Process)>,
    requests: u64,
    timeout: Duration,
    halt: Halt,
}

impl Processes {
    pub fn new(timeout: Duration, halt: Halt) -> Self {
        Self {
            running: Vec::new(),
            requests: 0,
            timeout,
            halt,
        }
    }

    pub fn ask(
        &mut self,
        player: &Player,
        external: &External,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Pit> {
        self.running.retain(|(_, process)| !process.was_killed());
        let known = self
            .running
            .iter()
            .position(|(launch, _)| *launch == external.launch);
        if known.is_none() {
            let process = Process::start(&external.launch, self.halt.clone())
                .map_err(|error| error.at(format!("player {player}")))?;
            self.running.push((external.launch.clone(), process));
        }
        let index = known.unwrap_or(self.running.len() - 1);
        self.requests += 1;
        let request = protocol::request(self.requests, position, rules, draws, &external.params);
        let reply = self.running[index].1.exchange(&request, self.timeout);
        reply.and_then(|line| protocol::read_reply(line, self.requests, position, rules)).map_err(|fault| {
            let last_words = self.running.swap_remove(index).1.stop();
            if self.halt.is_set() {
                return Error::Interrupted;
            }
            let command = self.repeat_command(external, position, rules, draws);
            Error::Failed(format!("player {player} {fault}\n  position: {position}\n{last_words}  to repeat this move: {command}"))
        })
    }

    fn repeat_command(
        &self,
        external: &External,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> String {
        let words: Vec<String> = draws.0[..position.legal_moves().len()]
            .iter()
            .map(u32::to_string)
            .collect();
        let mut command = format!("kalah-lab hint {position} --draws {}", words.join(","));
        let mut add = |flag: &str, value: Option<String>| {
            command += &format!(
                " --{flag}{}",
                value.map_or(String::new(), |value| format!(
                    " {}",
                    text::shell_word(&value)
                ))
            )
        };
        // The program and its parameters in full, since a tuned player has no name in any config.
        let program = match &external.launch {
            Launch::Node { module, .. } => format!("js:{}", module.display()),
            Launch::Direct(words) => format!(
                "cmd:{}",
                words
                    .iter()
                    .map(|word| text::shell_word(&word.to_string_lossy()))
                    .collect::<Vec<_>>()
                    .join(" ")
            ),
        };

        add("player", Some(program));
        if !external.params.is_empty() {
            add(
                "params",
                Some(Value::from(external.params.clone()).to_string()),
            );
        }
        if rules.stones() != Rules::default().stones() {
            add("stones", Some(rules.stones().to_string()));
        }
        if rules.empty_capture {
            add("empty-capture", None);
        }
        if external.freezes_clock() {
            add("freeze-clock", None);
        }
        add("move-timeout", Some(self.timeout.as_secs_f64().to_string()));
        command
    }
}
