//! Did behaviour change between two stored runs?

use serde::Serialize;

use crate::error::{Result, require};
use crate::game::{Game, Pit, Position, Seat};
use crate::progress::Progress;
use crate::settings::commands::diff::DiffTask;
use crate::settings::{Agreement, Source, Task};
use crate::stats::GameCounts;
use crate::stats::two_sample::{Observation, Shift, Shifts, observe};
use crate::store::{GamesReader, StoredGames};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::status::Status;
use crate::text::is_same_path;
use serde_json::json;

pub const FIGURES: Figures = Figures {
    of: "diff of runs",
    applies_to: |task| matches!(task, Task::Diff(DiffTask::Runs(_))),
    blank: || {
        json!(RunDiff {
            statistics: vec![Shift::default()],
            ..RunDiff::default()
        })
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Identical,
    Different,
    /// There are differences, but a player that does not repeat itself could have made them.
    #[default]
    Undecided,
}

impl Change {
    pub fn status(self) -> Status {
        match self {
            Self::Identical => Status::Passed,
            Self::Different => Status::Failed,
            Self::Undecided => Status::Undecided,
        }
    }
}

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "runs")]
pub struct RunDiff {
    pub verdict: Change,
    pub identical: bool,
    pub reproducible: bool,
    pub sides: Sides,
    /// Games whose number is in both runs.
    pub compared_games: u64,
    pub differing_games: u64,
    pub paired: bool,
    pub differing_settings: Vec<String>,
    pub first_difference: Option<Fork>,
    pub statistics: Vec<Shift>,
}

#[derive(Default, Serialize)]
pub struct Sides {
    pub a: Compared,
    pub b: Compared,
}

/// One of the two runs or players.
#[derive(Default, Serialize)]
pub struct Compared {
    pub name: String,
    pub games: u64,
    pub reproducible: bool,
}

/// Where two games part.
#[derive(Clone, Serialize)]
pub struct Fork {
    pub game: u64,
    pub ply: usize,
    pub seat: Seat,
    pub position: Position,
    /// Set if the games did not even reach the same position.
    pub position_b: Option<Position>,
    pub a: Pit,
    pub b: Pit,
}

impl Fork {
    fn find(number: u64, a: &Game, b: &Game) -> Option<Self> {
        let index = if a.start() == b.start() {
            a.moves().iter().zip(b.moves()).position(|(a, b)| a != b)?
        } else {
            0
        };
        let (position, position_b) = (
            a.before(index),
            Some(b.before(index)).filter(|other| *other != a.before(index)),
        );
        Some(Self {
            game: number,
            ply: index + 1,
            seat: position.turn(),
            position,
            position_b,
            a: a.moves()[index].pit,
            b: b.moves()[index].pit,
        })
    }
}

struct Side {
    games: GamesReader,
    /// A match's unit is the pair.
    games_per_unit: u64,
    unit: Observation,
    count: u64,
    reproducible: bool,
    ended: bool,
}

impl Side {
    fn open(run: &StoredGames) -> Result<Self> {
        let games = run.reader()?;
        let (games_per_unit, reproducible) =
            (1 + u64::from(run.kept.is_match), !games.columns().depths);
        Ok(Self {
            games,
            games_per_unit,
            unit: Observation::default(),
            count: 0,
            reproducible,
            ended: false,
        })
    }

    fn compared(&self, name: &str) -> Compared {
        Compared {
            name: name.into(),
            games: self.count,
            reproducible: self.reproducible,
        }
    }

    /// Game `number` if this run has it, and the unit that it completes.
    fn read(&mut self, number: u64) -> Result<(Option<&Game>, Option<Observation>)> {
        if self.ended || self.games.next_number() != number {
            return Ok((None, None));
        }
        let Some((_, record)) = self.games.next()? else {
            self.ended = true;
            return Ok((None, None));
        };
        self.count += 1;
        self.reproducible &= !record.unrepeatable.0.contains(&true);
        let observation = observe(&record.game, &GameCounts::of(record));
        self.unit
            .as_flattened_mut()
            .iter_mut()
            .zip(observation.as_flattened())
            .for_each(|(sum, term)| *sum += term);
        Ok((
            Some(&record.game),
            number
                .is_multiple_of(self.games_per_unit)
                .then(|| std::mem::take(&mut self.unit)),
        ))
    }
}

pub fn diff(sources: &[Source; 2], equipment: &Equipment, output: &mut Output) -> Result<RunDiff> {
    let a = StoredGames::open(&sources[0].path)?;
    let b = StoredGames::open(&sources[1].path)?;
    if let Some(out) = &output.destination.out {
        require!(
            !is_same_path(out, &a.path) && !is_same_path(out, &b.path),
            "--out is one of the two runs; choose another folder"
        );
    }
    output.open()?;
    let names = sources.each_ref().map(|source| source.name.clone());
    compare_runs([&a, &b], &names, equipment.progress())
}

fn compare_runs(
    runs: [&StoredGames; 2],
    names: &[String; 2],
    progress: &dyn Progress,
) -> Result<RunDiff> {
    let differences = runs[0]
        .settings
        .differences(&runs[1].settings, Agreement::Definition);
    let paired = runs[0].kept.shares_streams_with(&runs[1].kept);
    let (mut a, mut b) = (Side::open(runs[0])?, Side::open(runs[1])?);
    let (mut shifts, mut compared_games, mut differing_games, mut first_difference) =
        (Shifts::default(), 0, 0, None);
    let [range_a, range_b] = runs.map(|run| &run.kept.range);
    progress.begin(
        "games",
        0,
        range_a.end.max(range_b.end) - range_a.start.min(range_b.start),
    );

    while let Some(number) = [&a, &b]
        .into_iter()
        .filter(|side| !side.ended)
        .map(|side| side.games.next_number())
        .min()
    {
        let ((game_a, unit_a), (game_b, unit_b)) = (a.read(number)?, b.read(number)?);
        if let (Some(game_a), Some(game_b)) = (game_a, game_b) {
            let fork = Fork::find(number, game_a, game_b);
            compared_games += 1;
            differing_games += u64::from(fork.is_some());
            first_difference = first_difference.or(fork);
        }
        if paired {
            shifts.add([unit_a.as_ref(), unit_b.as_ref()]);
        } else {
            shifts.add([unit_a.as_ref(), None]);
            shifts.add([None, unit_b.as_ref()]);
        }
        if number.is_multiple_of(1024) {
            progress.advance(1024);
        }
    }
    runs[0].require_complete(&a.games)?;
    runs[1].require_complete(&b.games)?;

    let (statistics, identical) = (
        shifts.test(),
        differing_games == 0 && a.count == compared_games && b.count == compared_games,
    );
    let verdict = match (
        identical,
        a.reproducible && b.reproducible || statistics.iter().any(|shift| shift.beyond_chance),
    ) {
        (true, _) => Change::Identical,
        (false, true) => Change::Different,
        (false, false) => Change::Undecided,
    };
    Ok(RunDiff {
        verdict,
        identical,
        reproducible: a.reproducible && b.reproducible,
        sides: Sides {
            a: a.compared(&names[0]),
            b: b.compared(&names[1]),
        },
        compared_games,
        differing_games,
        paired,
        differing_settings: differences
            .iter()
            .map(|difference| difference.describe(["in A", "in B"]))
            .collect(),
        first_difference,
        statistics,
    })
}
