//! The one way to resume. A command asks the journal for each part of its work, and the journal
//! plays only the streams that it has no record of.
//!
//! The record of a stream is its rows in a file of games. If the result keeps no games, it is a
//! line of `tallies.jsonl`.

mod games;
mod referee;
mod seating;
mod stage;

pub use self::games::{GameBatch, GameLog, Observer};
pub use self::referee::{LoggedGame, Referee, seated_pair};
pub use self::seating::play_seating;
pub use self::stage::Stage;
use std::ops::{ControlFlow, Range};

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::stage::RunningTally;
use crate::arena::{Arena, GameNumbers, Setup, WatchedOpenings, Worker, streams_of};
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::player::Player;
use crate::progress::Progress;
use crate::settings::file_names::{GAMES, TALLIES};
use crate::settings::{KeptGames, Seating};
use crate::stats::{Contest, GameCounts, Merge};
use crate::store::{Folder, StageName, StoredResult, TallyFile};

const KEEPS_TALLIES: &str = "a command with stages lists their file";

pub struct Journal<'a> {
    arena: &'a Arena,
    folder: &'a Folder,
    /// Stored results whose work counts towards this one, in order.
    parts: &'a [StoredResult],
    tallies: Option<TallyFile>,
    /// Stages are numbered in the order in which they are asked for.
    pub next_stage: u64,
    /// Cleared by a timed player, or an external one that does not repeat itself.
    pub reproducible: bool,
}

impl<'a> Journal<'a> {
    /// Does some work over the journal of a folder, and then tidies that journal.
    pub fn run<T>(
        arena: &'a Arena,
        folder: &'a Folder,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        Self::run_with_parts(arena, folder, &[], work)
    }

    /// The same, with the records of stored `parts` too.
    pub fn run_with_parts<T>(
        arena: &'a Arena,
        folder: &'a Folder,
        parts: &'a [StoredResult],
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut journal = Self {
            arena,
            folder,
            tallies: open_tallies(folder, parts)?,
            parts,
            next_stage: 1,
            reproducible: true,
        };
        let result = work(&mut journal)?;
        journal.tallies.map(TallyFile::finish).transpose()?;
        Ok(result)
    }

    pub fn progress(&self) -> &'a dyn Progress {
        &*self.arena.progress
    }

    /// Shows the observer the recorded games of a file. `unit` names them in the progress bar.
    pub fn games<'k, O: Observer>(
        &self,
        kept: &'k KeptGames,
        unit: &'k str,
        observer: O,
    ) -> Result<GameLog<'k, O>>
    where
        'a: 'k,
    {
        let mut log = GameLog::open(kept, unit, observer, self.folder, self.arena)?;
        if let Some(extended) = self.folder.finished_part() {
            if kept.file == GAMES && !extended.join(GAMES).exists() {
                let folder = extended.display();
                self.progress().notice(&format!(
                    "{folder} has no {GAMES}, so all its games are played again"
                ));
            }
            log.import(extended, kept)?;
        }
        for part in self.parts {
            let mut files = part.all_games()?.into_iter();
            if let Some(stored) = files.find(|it| it.kept.file == kept.file) {
                log.import(&stored.path, &stored.kept)?;
            }
        }
        Ok(log)
    }

    /// How many streams of a stage are recorded.
    pub fn streams_done(&mut self, name: &StageName) -> Result<u64> {
        let tallies = self.tallies.as_mut().expect(KEEPS_TALLIES);
        let (streams, _) = tallies.recall::<Contest>(name)?;
        Ok(streams)
    }

    /// Whether the journal has any of this stage, were it the next.
    pub fn has_begun(&self, stage: &Stage) -> bool {
        let name = stage.name(self.next_stage);
        self.tallies
            .as_ref()
            .is_some_and(|tallies| tallies.has(&name))
    }

    /// Tallies a stage. `work` gets a group of streams, counted from 1.
    pub fn tally<T>(
        &mut self,
        stage: &Stage,
        work: impl Fn(&mut Worker, Range<u64>, &mut T) -> Result<()> + Sync,
    ) -> Result<T>
    where
        T: Merge + Default + Serialize + DeserializeOwned + Send,
    {
        let progress = self.progress();
        let name = stage.name(self.next_stage);
        self.next_stage += 1;
        let tallies = self.tallies.as_mut().expect(KEEPS_TALLIES);
        let mut tally = RunningTally::recall(tallies, name)?;
        progress.skip(tally.streams_done * stage.games_per_stream);

        let missing = stage.indices.start + tally.streams_done..stage.indices.end;
        let played = self.arena.fold_groups(
            missing,
            Worker::group_size(stage.players),
            T::default,
            |worker, indices, batch| {
                let streams = streams_of(indices);
                work(worker, streams.clone(), batch)
                    .map_err(|error| error.at(format!("game on stream {}", streams.start)))
            },
            |batch, indices| {
                let streams = indices.end - indices.start;
                progress.advance(streams * stage.games_per_stream);
                tally.add(&batch, streams)?;
                Ok(ControlFlow::Continue(()))
            },
        );
        // The games before a failure are recorded too, so that a resumed command has them.
        let finished = tally.finish();
        played?;
        finished
    }

    /// The outcome of a search that has no streams. It is recorded once it is whole.
    pub fn once<T>(&mut self, subject: String, work: impl FnOnce(&Arena) -> Result<T>) -> Result<T>
    where
        T: Default + Serialize + DeserializeOwned,
    {
        let stage = self.next_stage;
        self.next_stage += 1;
        let name = StageName { stage, subject };
        let tallies = self.tallies.as_mut().expect(KEEPS_TALLIES);
        if let (1.., recorded) = tallies.recall(&name)? {
            return Ok(recorded);
        }
        let outcome = work(self.arena)?;
        tallies.record(&name, 1, &outcome)?;
        Ok(outcome)
    }

    pub fn contest(
        &mut self,
        setup: &Setup,
        players: [&Player; 2],
        seating: Seating,
        indices: Range<u64>,
    ) -> Result<Contest> {
        let stage = Stage::contest(&players, seating, indices);
        let watched = WatchedOpenings::new(setup, players);
        let contest = self.tally(&stage, |worker, streams, contest: &mut Contest| {
            let numbers = GameNumbers::ONE_PER_STREAM;
            for games in play_seating(worker, setup, players, seating, streams, numbers)? {
                contest.add(&games);
                watched.note(&games, contest);
            }
            Ok(())
        })?;
        self.reproducible &= contest.is_reproducible(players);
        Ok(contest)
    }

    pub fn self_play(
        &mut self,
        setup: &Setup,
        player: &Player,
        indices: Range<u64>,
    ) -> Result<Contest> {
        let stage = Stage::self_play(&player, indices);
        let watched = WatchedOpenings::new(setup, [player; 2]);
        let contest = self.tally(&stage, |worker, streams, contest: &mut Contest| {
            for record in worker.play_group(
                setup,
                BySeat([player; 2]),
                streams,
                GameNumbers::ONE_PER_STREAM,
            )? {
                let counts = GameCounts::of(record);
                contest.add_self_play(&counts);
                watched.note(&[(Seat::South, counts)], contest);
            }
            Ok(())
        })?;
        self.reproducible &= contest.is_reproducible([player; 2]);
        Ok(contest)
    }
}

/// `None` if the result keeps its games instead.
fn open_tallies(folder: &Folder, parts: &[StoredResult]) -> Result<Option<TallyFile>> {
    if !folder.has_file(TALLIES) {
        return Ok(None);
    }
    let mut tallies = TallyFile::open(folder)?;
    let of_parts = parts.iter().map(|part| part.path.as_path());
    let earlier = folder.finished_part().into_iter().chain(of_parts);
    for folder in earlier.filter(|it| it.join(TALLIES).exists()) {
        tallies.import(folder)?;
    }
    Ok(Some(tallies))
}
