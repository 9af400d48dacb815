//! One file for each command: its help, its settings, its files and its typed task.

pub mod advice;
pub mod bench;
pub mod check;
pub mod compare;
pub mod diff;
pub mod fit;
pub mod gate;
pub mod hint;
pub mod ladder;
pub mod maximise;
pub mod merge;
pub mod openings;
pub mod play;
pub mod replay;
pub mod review;
pub mod run;
pub mod snapshot;
pub mod sweep;
pub mod tune;

use super::command::Command;
use super::kept_games::KeptGames;
use super::reader::Reader;
use crate::error::Result;
use crate::game::Seat;
use crate::text;

/// Makes [`Task`] and [`COMMANDS`] from one list, so that neither can lack a command.
macro_rules! commands {
    ($($variant:ident($module:ident::$task:ident),)+) => {
        /// What a job asks for.
        pub enum Task {
            $($variant($module::$task),)+
        }

        /// In the order of `--help`.
        pub const COMMANDS: &[&Command] = &[$(&$module::COMMAND),+];

        impl Task {
            pub fn read(reader: &mut Reader) -> Result<Self> {
                let name = reader.input.command.name;
                $(if name == $module::COMMAND.name {
                    return $module::$task::read(reader).map(Self::$variant);
                })+
                Err(unknown_command(name))
            }
        }
    };
}

commands! {
    Run(run::RunTask),
    Replay(replay::ReplayTask),
    Hint(hint::HintRequest),
    Play(play::PlayTask),
    Check(check::CheckTask),
    Snapshot(snapshot::SnapshotTask),
    Diff(diff::DiffTask),
    Compare(compare::CompareTask),
    Gate(gate::GateTask),
    Sweep(sweep::SweepTask),
    Fit(fit::FitTask),
    Tune(tune::TuneTask),
    Ladder(ladder::LadderTask),
    Review(review::ReviewTask),
    Advice(advice::AdviceTask),
    Openings(openings::OpeningsTask),
    Merge(merge::MergeTask),
    Bench(bench::BenchTask),
}

impl Task {
    /// What each of the result's files of games should hold. `games.csv` comes first.
    pub fn kept_games(&self) -> Vec<KeptGames> {
        match self {
            Self::Run(task) => vec![task.kept_games()],
            Self::Compare(task) => {
                let mut kept = vec![task.kept_games()];
                if let Some(opponent) = &task.start_opponent {
                    kept.extend(Seat::BOTH.map(|seat| task.start_games(opponent, seat)));
                }
                kept
            }
            Self::Ladder(task) if task.keeps_games => vec![task.kept_games()],
            _ => Vec::new(),
        }
    }
}

pub fn command_named(name: &str) -> Result<&'static Command> {
    let key = text::key(name);
    let found = COMMANDS.iter().find(|command| command.name == key);
    found.copied().ok_or_else(|| unknown_command(name))
}

fn unknown_command(name: &str) -> crate::Error {
    text::unknown("command", name, COMMANDS.iter().map(|command| command.name))
}
