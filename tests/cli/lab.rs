//! A scratch folder to run the command in.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_kalah-lab");

const LEFT_OUT: [&str; 4] = [".lock", ".checksums", "timing.json", "junit.xml"];

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn rows(path: &Path) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(path)
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Every test so checks that a flag which a command says to add is one that it takes.
#[track_caller]
fn assert_remedies_are_accepted(line: &str, printed: &str) {
    let command = line.split(' ').next().unwrap();
    let printed = printed.replace("Add --", "add --");
    for rest in printed.split("add --").skip(1) {
        let is_in_name = |symbol: char| symbol.is_ascii_lowercase() || symbol == '-';
        let name = rest.split(|symbol| !is_in_name(symbol)).next().unwrap();
        let help = Command::new(BINARY).args([command, "--help"]).output();
        let help = String::from_utf8(help.unwrap().stdout).unwrap();
        let is_accepted =
            help.contains(&format!("--{name}")) || printed.contains("In a gate, a flag");
        assert!(is_accepted, "{command} has no --{name}:\n{printed}");
    }
}

pub struct Output {
    pub out: String,
    pub err: String,
}

/// Its path has a space and an umlaut, so every test covers those.
pub struct Lab(TempDir);

impl Lab {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .prefix("kalah läb ")
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies the files of one of the repository's folders.
    pub fn copy(&self, from: &str, to: &str) {
        for (name, bytes) in self.files(in_repository(from).to_str().unwrap()) {
            self.write(&format!("{to}/{name}"), bytes);
        }
    }

    /// The same with its subfolders.
    pub fn copy_tree(&self, from: &str, to: &str) {
        self.copy(from, to);
        for entry in fs::read_dir(in_repository(from)).unwrap() {
            let entry = entry.unwrap();
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                self.copy_tree(&format!("{from}/{name}"), &format!("{to}/{name}"));
            }
        }
    }

    pub fn prepare(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("KALAH_LAB_DATABASE_DIR", self.path("database"))
            // Node.js reads those at every start, which can triple its time.
            .env_remove("NODE_EXTRA_CA_CERTS")
            .stdin(Stdio::null());
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.prepare(BINARY);
        command.args(shlex::split(line).unwrap());
        command
    }

    #[track_caller]
    pub fn finish(code: i32, command: &mut Command) -> Output {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(
            output.status.code(),
            Some(code),
            "{command:?}\n{out}\n{err}"
        );
        Output { out, err }
    }

    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Output {
        let output = Self::finish(code, &mut self.command(line));
        // The report of a merge is that of the stored command.
        let own_report = if line.starts_with("merge") {
            ""
        } else {
            &output.out
        };
        assert_remedies_are_accepted(line, &format!("{own_report}{}", output.err));
        output
    }

    /// Whatever its verdict.
    #[track_caller]
    pub fn works(&self, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let has_verdict = matches!(output.status.code(), Some(0 | 1 | 3));
        assert!(has_verdict, "{line}\n{out}\n{err}");
        Output { out, err }
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Output {
        self.exits(0, line)
    }

    #[track_caller]
    pub fn json(&self, code: i32, line: &str) -> Value {
        let document: Value =
            serde_json::from_str(&self.exits(code, &format!("{line} --json")).out).unwrap();
        assert_eq!(document["format"], 1);
        document
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, parts: &[&str]) {
        assert_has(&self.exits(2, line).err, parts);
    }

    /// A folder's files by name, without the lock, the checksums, the measured times and subfolders.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder))
            .unwrap()
            .map(Result::unwrap)
            .filter(|entry| !LEFT_OUT.iter().any(|name| entry.file_name() == *name))
            .filter(|entry| entry.path().is_file());
        entries
            .map(|entry| {
                (
                    entry.file_name().into_string().unwrap(),
                    fs::read(entry.path()).unwrap(),
                )
            })
            .collect()
    }

    #[track_caller]
    pub fn assert_same(&self, one: &str, other: &str) {
        let (ones, others) = (self.files(one), self.files(other));
        assert_eq!(
            ones.keys().collect::<Vec<_>>(),
            others.keys().collect::<Vec<_>>()
        );
        for (name, bytes) in &ones {
            assert!(
                *bytes == others[name],
                "{name} differs between {one} and {other}"
            );
        }
    }

    /// The moves of each stored game as bare digits.
    pub fn moves(&self, folder: &str) -> Vec<String> {
        rows(&self.path(folder).join("games.csv"))
            .iter()
            .map(|row| row["moves"].replace(['+', ' '], ""))
            .collect()
    }
}
