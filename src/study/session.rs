//! Playing the stages of a sweep, a ladder or a tuning, each remembered in the journal.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arena::{Arena, Setup, Worker};
use crate::error::Result;
use crate::game::{BySeat, Seat};
use crate::player::Player;
use crate::stats::{Contest, Facts, Merge};
use crate::store::Journal;

const RECORD_INTERVAL: Duration = Duration::from_secs(1);

/// Where a player sits on each stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Seating {
    South,
    North,
    /// A pair of games with the seats swapped.
    Both,
}

impl Seating {
    pub fn parse(text: &str) -> Result<Self> {
        crate::text::choice("seat", text, &[Self::North, Self::South, Self::Both], Self::name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::South => "south",
            Self::North => "north",
            Self::Both => "both",
        }
    }

    pub fn seats(self) -> &'static [Seat] {
        match self {
            Self::South => &[Seat::South],
            Self::North => &[Seat::North],
            Self::Both => &Seat::BOTH,
        }
    }

    /// Plays this seating's games on one stream.
    pub fn play(
        self,
        worker: &mut Worker,
        setup: &Setup,
        [player, opponent]: [&Player; 2],
        stream: u64,
    ) -> Result<Vec<(Seat, Facts)>> {
        let play = |&seat: &Seat| {
            Ok((seat, Facts::of(worker.play(setup, seated(player, seat, opponent), stream)?)))
        };
        self.seats().iter().map(play).collect()
    }
}

pub fn seated<'a>(player: &'a Player, seat: Seat, opponent: &'a Player) -> BySeat<&'a Player> {
    BySeat::from_fn(|place| if place == seat { player } else { opponent })
}

/// A study is a function of its stages' tallies, so running it again over the journal resumes it.
pub struct Session<'a> {
    pub arena: &'a Arena,
    pub journal: Journal,
    /// Stages are numbered in the order in which they are asked for.
    pub next_stage: u64,
    /// Cleared by a timed player, or an external one that does not repeat itself.
    pub reproducible: bool,
}

impl<'a> Session<'a> {
    pub fn new(arena: &'a Arena, journal: Journal) -> Self {
        Self { arena, journal, next_stage: 1, reproducible: true }
    }

    /// Tallies `streams`, counted from 0, and reports `steps` of progress for each.
    pub fn stage<T>(
        &mut self,
        streams: Range<u64>,
        steps: u64,
        work: impl Fn(&mut Worker, u64, &mut T) -> Result<()> + Sync,
    ) -> Result<T>
    where
        T: Merge + Default + Serialize + DeserializeOwned + Send,
    {
        let (stage, journal, progress) = (self.next_stage, &mut self.journal, &self.arena.progress);
        self.next_stage += 1;
        let (mut done, mut tally) = journal.recall::<T>(stage)?;
        progress.advance(done * steps);
        let (mut recorded, mut recorded_at) = (done, Instant::now());
        let played = self.arena.fold(
            streams.start + done..streams.end,
            T::default,
            |worker, index, batch| {
                work(worker, index + 1, batch)
                    .map_err(|error| error.at(format!("game on stream {}", index + 1)))
            },
            |batch, units| {
                tally.merge(&batch);
                done = units.end - streams.start;
                progress.advance((units.end - units.start) * steps);
                if recorded_at.elapsed() >= RECORD_INTERVAL {
                    journal.record(stage, done, &tally)?;
                    (recorded, recorded_at) = (done, Instant::now());
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        let saved = if done > recorded { journal.record(stage, done, &tally) } else { Ok(()) };
        played.and(saved).map(|()| tally)
    }

    pub fn contest(
        &mut self,
        setup: &Setup,
        players: [&Player; 2],
        seating: Seating,
        streams: Range<u64>,
    ) -> Result<Contest> {
        let contest = self.stage(
            streams,
            seating.seats().len() as u64,
            |worker, stream, contest: &mut Contest| {
                contest.add(&seating.play(worker, setup, players, stream)?);
                Ok(())
            },
        )?;
        self.note(&contest, players);
        Ok(contest)
    }

    pub fn note(&mut self, contest: &Contest, players: [&Player; 2]) {
        self.reproducible &= contest.is_repeatable() && !players.into_iter().any(Player::is_timed);
    }
}
