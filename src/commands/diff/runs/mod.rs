//! Did behaviour change between two stored runs?

pub mod page;

use serde::Serialize;
use serde_json::{Value, json};

use super::change::{Change, Fork, SideSummary, Sides};
use crate::commands::choices::{self, MANY_CHOICES};
use crate::commands::originals::{Originals, stored_origins};
use crate::error::Result;
use crate::game::Game;
use crate::job::{PendingResult, Runtime};
use crate::progress::Progress;
use crate::settings::{Agreement, Source};
use crate::stats::statistics::{Observation, observe};
use crate::stats::two_sample::{Shift, Shifts};
use crate::stats::{GameCounts, Repeats, Worth};
use crate::store::{GamesReader, StoredGames, read_player_notes};

/// Reading a game is so quick that the progress is told only of this many at a time.
const GAMES_PER_ADVANCE: u64 = 1024;

pub fn figures() -> Value {
    json!(RunDiff {
        statistics: vec![Shift::default()],
        ..RunDiff::default()
    })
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
    /// The real choices in the games, if they are too few to call other settings identical.
    pub too_few_choices: Option<u64>,
    pub first_difference: Option<Fork>,
    pub statistics: Vec<Shift>,
}

pub fn diff(
    sources: &[Source; 2],
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<RunDiff> {
    let a = runtime.stored_result(&sources[0].path)?.games()?;
    let b = runtime.stored_result(&sources[1].path)?.games()?;
    pending.rules = vec![a.kept.setup.rules, b.kept.setup.rules];
    pending.open()?;
    compare_runs([&a, &b], sources, runtime.progress())
}

fn compare_runs(
    [a, b]: [&StoredGames; 2],
    sources: &[Source; 2],
    progress: &dyn Progress,
) -> Result<RunDiff> {
    let mut reader_a = RunReader::open(a)?;
    let mut reader_b = RunReader::open(b)?;
    let start = a.kept.range.start.min(b.kept.range.start);
    let end = a.kept.range.end.max(b.kept.range.end);
    progress.begin("games", 0, end - start);

    let mut comparison = GameComparison {
        paired: a.kept.shares_streams_with(&b.kept),
        ..GameComparison::default()
    };
    while let Some(number) = lowest_unread([&reader_a, &reader_b]) {
        comparison.add(number, reader_a.read(number)?, reader_b.read(number)?);
        if number.is_multiple_of(GAMES_PER_ADVANCE) {
            progress.advance(GAMES_PER_ADVANCE);
        }
    }
    a.require_complete(&reader_a.games)?;
    b.require_complete(&reader_b.games)?;

    let sides = Sides {
        a: reader_a.summary(&sources[0].name),
        b: reader_b.summary(&sources[1].name),
    };
    let worths = [reader_a, reader_b].map(|reader| reader.repeats.worth());
    Ok(comparison.finish(sides, worths, differing_settings(a, b)))
}

fn lowest_unread(readers: [&RunReader; 2]) -> Option<u64> {
    readers.into_iter().filter_map(RunReader::next_number).min()
}

fn differing_settings(a: &StoredGames, b: &StoredGames) -> Vec<String> {
    let differences = a.settings.differences(&b.settings, Agreement::Definition);
    differences
        .iter()
        .map(|difference| difference.describe(["in A", "in B"]))
        .collect()
}

/// What the games of two runs have shown so far.
#[derive(Default)]
struct GameComparison {
    /// Whether games with the same number had the same stream.
    paired: bool,
    compared_games: u64,
    differing_games: u64,
    /// In distinct games, until they are many.
    real_choices: u64,
    counted_games: Vec<Game>,
    first_difference: Option<Fork>,
    shifts: Shifts,
}

impl GameComparison {
    fn add(&mut self, number: u64, a: Reading, b: Reading) {
        if let (Some(game_a), Some(game_b)) = (a.game, b.game) {
            self.compared_games += 1;
            self.count_choices(game_a);
            if let Some(fork) = find_fork(number, game_a, game_b) {
                self.differing_games += 1;
                self.first_difference.get_or_insert(fork);
            }
        }
        let unit_a = a.completed_unit.as_ref();
        let unit_b = b.completed_unit.as_ref();
        if self.paired {
            self.shifts.add([unit_a, unit_b]);
        } else {
            self.shifts.add([unit_a, None]);
            self.shifts.add([None, unit_b]);
        }
    }

    fn count_choices(&mut self, game: &Game) {
        if self.real_choices >= MANY_CHOICES {
            return;
        }
        let choices = game.real_choices().count() as u64;
        if choices > 0 && !self.counted_games.contains(game) {
            self.real_choices += choices;
            self.counted_games.push(game.clone());
        }
    }

    fn finish(self, sides: Sides, worths: [Worth; 2], differing_settings: Vec<String>) -> RunDiff {
        let statistics = self.shifts.test(worths);
        let all_compared =
            sides.a.games == self.compared_games && sides.b.games == self.compared_games;
        let are_same_games = all_compared && self.differing_games == 0;
        // With the same settings the games are all that is claimed, and no player.
        let too_few_choices = choices::too_few(self.real_choices);
        let too_few_choices = too_few_choices.filter(|_| !differing_settings.is_empty());
        let identical = are_same_games && too_few_choices.is_none();
        let reproducible = sides.a.reproducible && sides.b.reproducible;
        let verdict = if identical {
            Change::Identical
        } else if are_same_games {
            Change::Undecided
        } else if reproducible || statistics.iter().any(|shift| shift.beyond_chance) {
            Change::Different
        } else {
            Change::Undecided
        };
        RunDiff {
            verdict,
            identical,
            reproducible,
            sides,
            compared_games: self.compared_games,
            differing_games: self.differing_games,
            paired: self.paired,
            differing_settings,
            too_few_choices,
            first_difference: self.first_difference,
            statistics,
        }
    }
}

fn find_fork(number: u64, a: &Game, b: &Game) -> Option<Fork> {
    let index = a.parts_from(b)?;
    let position = a.before(index);
    let position_b = b.before(index);
    Some(Fork {
        game: number,
        ply: index + 1,
        seat: position.turn(),
        position,
        position_b: (position_b != position).then_some(position_b),
        a: a.moves()[index].pit,
        b: b.moves()[index].pit,
        games: [a.clone(), b.clone()],
    })
}

/// Reads one run's games, and sums them into sampling units.
struct RunReader {
    games: GamesReader,
    /// A unit is the games on one stream.
    games_per_unit: u64,
    open_unit: Observation,
    originals: Originals,
    /// Of the units, each by its last game.
    repeats: Repeats,
    games_read: u64,
    reproducible: bool,
    has_ended: bool,
}

/// What a run has under one game number, which may be nothing.
#[derive(Default)]
struct Reading<'a> {
    game: Option<&'a Game>,
    completed_unit: Option<Observation>,
}

impl RunReader {
    fn open(run: &StoredGames) -> Result<Self> {
        let games = run.reader()?;
        Ok(Self {
            games,
            games_per_unit: run.kept.games_per_stream(),
            open_unit: Observation::default(),
            originals: Originals::new(stored_origins(&run.file(), &run.kept)?),
            repeats: Repeats::default(),
            games_read: 0,
            reproducible: read_player_notes(&run.path)?.doubts.is_empty(),
            has_ended: false,
        })
    }

    fn next_number(&self) -> Option<u64> {
        (!self.has_ended).then_some(self.games.next_number())
    }

    fn read(&mut self, number: u64) -> Result<Reading<'_>> {
        if self.next_number() != Some(number) {
            return Ok(Reading::default());
        }
        let Some((_, record)) = self.games.next()? else {
            self.has_ended = true;
            return Ok(Reading::default());
        };
        self.games_read += 1;
        self.reproducible &= !record.unrepeatable.0.contains(&true);

        let observation = observe(&record.game, &GameCounts::of(record));
        let sums = self.open_unit.as_flattened_mut();
        for (sum, term) in sums.iter_mut().zip(observation.as_flattened()) {
            *sum += term;
        }
        let mut completed_unit = None;
        if number.is_multiple_of(self.games_per_unit) {
            self.repeats.add(self.originals.of(number, &record.game));
            completed_unit = Some(std::mem::take(&mut self.open_unit));
        }
        Ok(Reading {
            game: Some(&record.game),
            completed_unit,
        })
    }

    fn summary(&self, name: &str) -> SideSummary {
        SideSummary {
            name: name.into(),
            games: self.games_read,
            reproducible: self.reproducible,
        }
    }
}
