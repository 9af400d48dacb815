//! The settings of `gate`, and the files of its result.

use serde_json::{Map, Value};

use super::check_table::{CHECKS_KEY, CheckTable, NamedInput, flags_as_keys, takes_key};
use super::levels::LEVELS_KEY;
use crate::error::{Result, require};
use crate::job::{Job, JobReader};
use crate::settings::config::{EXPECT_KEY, EXPECTATIONS_KEY};
use crate::settings::destination::RESUMABLE;
use crate::settings::file_names::{JUNIT, MARKDOWN};
use crate::settings::format::HEADER_KEYS;
use crate::settings::input::{CONFIG_FLAG, CONFIG_OPERAND};
use crate::settings::machine::{COMPUTING, SOLVER};
use crate::settings::player_tables::PLAYER_FILES;
use crate::settings::presentation::CONSOLE;
use crate::settings::setting::Role;
use crate::settings::slowdown::MAX_SLOWDOWN;
use crate::settings::values::Values;
use crate::settings::{
    CommandSpec, Config, FORCE, FolderLayout, Form, Input, OUT, Purpose, Reader, Setting, file_list,
};

pub const SPEC: CommandSpec = CommandSpec {
    name: "gate",
    about: "Run several checks from a config, for CI",
    purpose: Purpose::Test,
    examples: &["gate.toml", "gate.toml --out gate --force"],
    settings: &[
        &[
            &CONFIG_OPERAND,
            &CHECKS,
            &LEVELS,
            &PLAYER_FILES,
            &CONFIG_FLAG,
        ],
        &[&OUT, &FORCE],
        RESUMABLE,
        CONSOLE,
        COMPUTING,
        SOLVER,
    ],
    folder: Some(
        FolderLayout::new(|_| file_list(&[MARKDOWN, JUNIT]))
            .with_verdict()
            .made_of(stored_folders),
    ),
};

const CHECKS: Setting<String> = Setting::text(CHECKS_KEY, Form::ConfigOnly, "Checks by name");

const LEVELS: Setting<String> = Setting::text(
    LEVELS_KEY,
    Form::ConfigOnly,
    "What {level} stands for in the checks' players",
);

const MAX_CHECKS: usize = 100;
const MAX_FOLDER_CHARS: usize = 48;

pub struct GateCommand {
    pub checks: Vec<CheckJob>,
}

pub struct CheckJob {
    pub name: String,
    /// The name of its subfolder.
    pub folder: String,
    pub job: Job,
}

impl GateCommand {
    pub fn read(reader: &mut Reader, jobs: &JobReader) -> Result<Self> {
        let config = reader.config();
        let tables = config.table(CHECKS.name())?;
        require!(
            !tables.is_empty(),
            "a gate needs a config with checks, as in: kalah-lab gate gate.toml; each check is a \
             table [checks.NAME] with a command, such as command = \"compare\""
        );
        let flags = reader.pass_on(Role::Computes);
        let gate = reader.input;
        let mut inputs = Vec::new();
        for table in tables {
            inputs.extend(
                CheckTable {
                    gate,
                    config,
                    table,
                }
                .inputs(&flags)?,
            );
            require!(
                inputs.len() <= MAX_CHECKS,
                "{} has more checks than the limit of {MAX_CHECKS}; split it",
                config.name()
            );
        }
        require_distinct_names(&inputs, config)?;
        require_used_levels(&inputs, config)?;
        refuse_idle_keys(reader, &inputs)?;

        let folders = folder_names(inputs.iter().map(|it| it.name.as_str()));
        let mut checks = Vec::new();
        for (NamedInput { name, input, .. }, folder) in inputs.into_iter().zip(folders) {
            let job = read_job(&name, &input, jobs, reader)?;
            checks.push(CheckJob { name, folder, job });
        }
        record(&checks, reader);
        Ok(Self { checks })
    }
}

fn require_distinct_names(checks: &[NamedInput], config: &Config) -> Result<()> {
    for (place, NamedInput { name, .. }) in checks.iter().enumerate() {
        require!(
            checks[..place].iter().all(|earlier| earlier.name != *name),
            "with its levels, {} has two checks called {name}; rename one",
            config.name()
        );
    }
    Ok(())
}

/// Otherwise a gate would seem to test all levels, and test one. A number is for `tune`.
fn require_used_levels(checks: &[NamedInput], config: &Config) -> Result<()> {
    let levels = config.entry(LEVELS_KEY).map(|it| it.value.to_json());
    require!(
        levels.is_none_or(|it| it.is_number()) || checks.iter().any(|it| it.has_level),
        "{} has levels, but no player with {{level}}; write one such as js:ai.js:level={{level}}",
        config.name()
    );
    Ok(())
}

fn read_job(name: &str, input: &Input, jobs: &JobReader, reader: &Reader) -> Result<Job> {
    let mut job = jobs
        .for_part()
        .read(input, reader.progress)
        .map_err(|error| {
            let hint = flags_as_keys(&error.to_string(), input.command, &SPEC);
            error.at(format!("check {name}")).followed_by(hint)
        })?;
    // A gate must not pass on what it never checked.
    if let Some(table) = &mut job.expectations {
        table.is_binding = true;
    }
    Ok(job)
}

fn refuse_idle_keys(reader: &Reader, checks: &[NamedInput]) -> Result<()> {
    let config = reader.config();
    for key in keys_of_no_check(config, checks) {
        require!(
            ![EXPECTATIONS_KEY, EXPECT_KEY, MAX_SLOWDOWN.name()].contains(&key),
            "no check takes {key} in {}, so it would not be checked; add a check that does, \
                 or remove it",
            config.name()
        );
        let warning = format!(
            "no check takes {key} in {}, so it is ignored",
            config.name()
        );
        reader.progress.warn(&warning);
    }
    Ok(())
}

/// Stores what each check was read as. Their players' files are listed once, at the top.
fn record(checks: &[CheckJob], reader: &mut Reader) {
    let mut tables = Map::new();
    for CheckJob { name, job, .. } in checks {
        let mut table = job.settings.to_table();
        table.shift_remove(PLAYER_FILES.name());
        if let Some(expectations) = &job.expectations {
            table.insert(EXPECTATIONS_KEY.into(), expectations.to_json());
        }
        tables.insert(name.clone(), table.into());
        reader.inputs.extend(job.destination.inputs.clone());
        reader.player_files.extend(job.settings.player_files());
    }
    reader.record(&CHECKS, &Value::from(tables));
}

fn stored_folders(values: &Values) -> Vec<String> {
    let tables = values.0.get(CHECKS.name()).and_then(Value::as_object);
    folder_names(tables.into_iter().flat_map(Map::keys).map(String::as_str))
}

fn folder_names<'a>(checks: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut folders = Vec::new();
    for name in checks {
        folders.push(folder_name(name, &folders));
    }
    folders
}

/// The name as far as it is safe on every system, and unlike the `earlier` folders.
fn folder_name(name: &str, earlier: &[String]) -> String {
    let is_unsafe = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
    let words: Vec<&str> = name.split(is_unsafe).filter(|it| !it.is_empty()).collect();
    let mut stem: String = words.join("-").chars().take(MAX_FOLDER_CHARS).collect();
    if stem.is_empty() {
        stem = "check".into();
    }
    let is_taken = |folder: &str| {
        let mut taken = earlier.iter().map(|folder| folder.to_lowercase());
        taken.any(|taken| taken == folder.to_lowercase())
    };
    let mut folder = stem.clone();
    for number in 2.. {
        if !is_taken(&folder) {
            break;
        }
        folder = format!("{stem}-{number}");
    }
    folder
}

fn keys_of_no_check<'a>(config: &'a Config, checks: &[NamedInput]) -> Vec<&'a str> {
    let is_read = |key: &str| {
        let is_the_gates = HEADER_KEYS.contains(&key) || SPEC.setting(key).is_some();
        is_the_gates || checks.iter().any(|it| takes_key(it.input.command, key))
    };
    let keys = config.entries().map(|(key, _)| key);
    keys.filter(|key| !is_read(key)).collect()
}
