//! Did the candidate get weaker than the baseline?

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::Serialize;

use serde_json::json;

use crate::arena::{Arena, Record};
use crate::error::{Result, require};
use crate::game::Seat;
use crate::progress::Progress;
use crate::settings::commands::compare::CompareTask;
use crate::settings::file_names::GAMES;
use crate::settings::{Dialect, Task};
use crate::stats::elo::{Elo, EloKind, Pentanomial};
use crate::stats::sprt::{Hypotheses, LLR_BOUND, Sprt, Verdict};
use crate::stats::summary::Seats;
use crate::stats::{Contest, Estimate, GameCounts, MoveRates, SeatResults};
use crate::store::file::Appender;
use crate::store::{Columns, Folder, GamesReader, RowWriter, StoredResult};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::study::stages::seated;
use crate::study::status::Status;
use crate::text;

/// Most matches end long before their limit, so their cache need not be larger than for this.
const USUAL_GAMES: u64 = 20_000;
const MAX_TRACE_POINTS: usize = 400;
const LISTED_LOSSES: usize = 5;
/// A match that is still going after this long says how long it may take.
const FORECAST_AFTER: Duration = Duration::from_secs(3);

pub const FIGURES: Figures = Figures {
    of: "compare",
    applies_to: |task| matches!(task, Task::Compare(_)),
    blank: || {
        json!(Comparison {
            tests: vec![Hypotheses::default()],
            ..Comparison::default()
        })
    },
};

pub fn play(task: &CompareTask, equipment: &Equipment, output: &mut Output) -> Result<Comparison> {
    let mut likely_games = 2 * task.max_pairs;
    if !task.fixed {
        likely_games = likely_games.min(USUAL_GAMES);
    }
    let arena = equipment.plan_arena(&task.setup, task.players(), likely_games)?;
    equipment.warn_if_noiseless(&task.setup, &task.players());

    let dialect = output.destination.dialect;
    let folder = output.open()?;
    let mut log = MatchLog::open(task, folder, dialect, equipment.progress())?;
    if let Some(finished) = folder.finished_part() {
        log.import(&mut StoredResult::open(finished)?.games()?.reader()?)?;
    }
    log.play(&arena.start()?)?;
    Ok(log.finish())
}

pub fn rebuild(
    task: &CompareTask,
    stored: &StoredResult,
    equipment: &Equipment,
    output: &mut Output,
) -> Result<Comparison> {
    let mut games = stored.games()?.reader()?;
    let dialect = output.destination.dialect;
    let mut log = MatchLog::open(task, output.open()?, dialect, equipment.progress())?;
    log.import(&mut games)?;
    require!(
        log.is_done(),
        "the match in {} is unfinished; finish it with --resume",
        stored.path.display()
    );
    Ok(log.finish())
}

#[derive(Default, Serialize)]
pub struct Comparison {
    pub verdict: Verdict,
    pub identical: bool,
    pub reproducible: bool,
    pub sequential: bool,
    pub games: u64,
    pub pairs: [u64; 5],
    pub differing_pairs: u64,
    pub score: Estimate,
    pub elo: Elo,
    pub elo_is: EloKind,
    pub likelihood_of_superiority: f64,
    pub llr: f64,
    pub llr_bounds: [f64; 2],
    pub tests: Vec<Hypotheses>,
    pub seats: Seats<SeatResults>,
    pub mean_length: Estimate,
    pub candidate: Contestant,
    pub baseline: Contestant,
    /// The first games that the candidate lost.
    pub lost_games: Vec<u64>,
    pub trace: Vec<TracePoint>,
}

impl Comparison {
    pub fn status(&self) -> Status {
        match self.verdict {
            Verdict::Pass => Status::Passed,
            Verdict::Fail => Status::Failed,
            Verdict::Undecided => Status::Undecided,
        }
    }
}

#[derive(Default, Serialize)]
pub struct Contestant {
    pub player: String,
    #[serde(flatten)]
    pub rates: MoveRates,
    pub unrepeatable_games: u64,
}

#[derive(Clone, Copy, Serialize)]
pub struct TracePoint {
    pub games: u64,
    pub llr: f64,
}

#[derive(Default)]
struct Pair {
    games: Vec<(Seat, GameCounts)>,
    rows: Vec<u8>,
}

impl Pair {
    /// The candidate is South in odd games.
    fn add(&mut self, number: u64, record: &Record, rows: &RowWriter) {
        let facts = GameCounts::of(record);
        rows.write(number, record, &facts, &mut self.rows);
        self.games.push((Seat::BOTH[self.games.len()], facts));
    }
}

/// Takes pairs in order, so that the stopping point depends on nothing else.
struct Judge<'a> {
    task: &'a CompareTask,
    contest: Contest,
    sprt: Sprt,
    verdict: Verdict,
    lost_games: Vec<u64>,
    trace: Vec<TracePoint>,
    trace_stride: u64,
}

impl Judge<'_> {
    fn pairs(&self) -> u64 {
        self.contest.score.units
    }

    fn is_done(&self) -> bool {
        self.verdict != Verdict::Undecided || self.pairs() >= self.task.max_pairs
    }

    fn take(&mut self, pair: &Pair) {
        let numbered = (self.contest.games() + 1..).zip(&pair.games);
        let lost = numbered
            .filter(|(_, (seat, facts))| facts.half_points[*seat] == 0)
            .map(|(number, _)| number);
        self.lost_games
            .extend(lost.take(LISTED_LOSSES - self.lost_games.len()));
        self.contest.add(&pair.games);
        let (pairs, on_stride) = (
            Pentanomial(self.contest.pairs),
            self.pairs().is_multiple_of(self.trace_stride),
        );
        if !self.task.fixed {
            self.verdict = self.sprt.update(pairs);
        } else if on_stride || self.is_done() {
            let verdict = self
                .sprt
                .judge_by_interval(pairs, self.contest.differing_pairs == 0);
            self.verdict = if self.is_done() {
                verdict
            } else {
                Verdict::Undecided
            };
        }
        if on_stride || self.is_done() {
            self.trace.push(TracePoint {
                games: self.contest.games(),
                llr: (self.sprt.llr() * 1e6).round() / 1e6,
            });
        }
        if self.trace.len() >= MAX_TRACE_POINTS && !self.is_done() {
            self.trace_stride *= 2;
            self.trace
                .retain(|point| point.games.is_multiple_of(2 * self.trace_stride));
        }
    }
}

struct MatchLog<'a> {
    judge: Judge<'a>,
    rows: RowWriter,
    file: Appender,
    progress: &'a dyn Progress,
}

impl<'a> MatchLog<'a> {
    /// Takes up the pairs that the folder already holds.
    pub fn open(
        task: &'a CompareTask,
        folder: &Folder,
        dialect: Dialect,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let kept = task.kept_games();
        let columns = Columns {
            pair: true,
            ..Columns::for_players(task.players())
        };
        let rows = RowWriter::new(&kept.names, columns, dialect);
        let path = folder.path(GAMES);
        let judge = Judge {
            task,
            contest: Contest::default(),
            sprt: Sprt::new(task.claim, task.margin),
            verdict: Verdict::Undecided,
            lost_games: Vec::new(),
            trace: Vec::new(),
            trace_stride: 1,
        };
        let mut log = Self {
            judge,
            file: rows.open(&path)?,
            rows,
            progress,
        };
        let mut games = GamesReader::open(&path, &kept)?;
        if let Some(half) = log.read(&mut games, false)? {
            log.file = Appender::open(
                &path,
                log.file.length().saturating_sub(half.rows.len() as u64),
            )?;
        }
        Ok(log)
    }

    /// Copies the pairs that are still missing from another folder.
    pub fn import(&mut self, games: &mut GamesReader) -> Result<()> {
        games.skip_to(self.judge.contest.games() + 1)?;
        self.read(games, true).map(drop)
    }

    /// Gives back a last game that has no partner.
    fn read(&mut self, games: &mut GamesReader, copy_rows: bool) -> Result<Option<Pair>> {
        let mut pair = Pair::default();
        while !self.judge.is_done()
            && let Some((number, record)) = games.next()?
        {
            pair.add(number, record, &self.rows);
            if pair.games.len() == 2 {
                let pair = std::mem::take(&mut pair);
                self.judge.take(&pair);
                self.file.append(if copy_rows { &pair.rows } else { &[] })?;
            }
        }
        Ok((!pair.games.is_empty()).then_some(pair))
    }

    pub fn is_done(&self) -> bool {
        self.judge.is_done()
    }

    pub fn play(&mut self, arena: &Arena) -> Result<()> {
        let [candidate, baseline] = self.judge.task.players();
        let Self {
            judge,
            rows,
            file,
            progress,
        } = self;
        let (task, first, mut started) = (judge.task, judge.pairs(), Some(Instant::now()));
        progress.begin("games", 2 * first, 2 * task.max_pairs);
        arena.fold(
            first..if judge.is_done() {
                first
            } else {
                task.max_pairs
            },
            Vec::new,
            |worker, index, batch| {
                let mut pair = Pair::default();
                for (number, seat) in (2 * index + 1..).zip(Seat::BOTH) {
                    let record =
                        worker.play(&task.setup, seated(candidate, seat, baseline), index + 1);
                    pair.add(
                        number,
                        record.map_err(|error| error.at(format!("game {number}")))?,
                        rows,
                    );
                }
                batch.push(pair);
                Ok(())
            },
            |batch, _| {
                let (mut written, before) = (Vec::new(), judge.pairs());
                for pair in &batch {
                    if !judge.is_done() {
                        judge.take(pair);
                        written.extend(&pair.rows);
                    }
                }
                file.append(&written)?;
                progress.advance(2 * (judge.pairs() - before));
                progress.status(&gauge(judge.sprt.llr()));
                if let Some(started) = started.take_if(|started| {
                    started.elapsed() >= FORECAST_AFTER && judge.pairs() > first && !judge.is_done()
                }) {
                    progress.notice(&forecast(
                        task,
                        started.elapsed().as_secs_f64() / (judge.pairs() - first) as f64,
                    ));
                }
                Ok(if judge.is_done() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )
    }

    pub fn finish(self) -> Comparison {
        let Judge {
            task,
            contest,
            sprt,
            verdict,
            lost_games,
            trace,
            ..
        } = self.judge;
        let pairs = Pentanomial(contest.pairs);
        let [candidate, baseline] = [0, 1].map(|side| Contestant {
            player: task.players()[side].to_string(),
            rates: contest.rates()[side],
            unrepeatable_games: contest.unrepeatable_games[side],
        });
        Comparison {
            verdict,
            identical: contest.differing_pairs == 0,
            reproducible: contest.is_repeatable()
                && !task.players().iter().any(|player| player.is_timed()),
            sequential: !task.fixed,
            games: contest.games(),
            pairs: contest.pairs,
            differing_pairs: contest.differing_pairs,
            score: pairs.score(),
            elo: pairs.elo(),
            elo_is: pairs.elo().kind(),
            likelihood_of_superiority: pairs.likelihood_of_superiority(),
            llr: sprt.llr(),
            llr_bounds: [-LLR_BOUND, LLR_BOUND],
            tests: sprt.tests,
            seats: contest.by_seat(),
            mean_length: contest.mean_length(),
            candidate,
            baseline,
            lost_games,
            trace,
        }
    }
}

/// The ratio between its bounds, as `fail [----o--] pass`.
fn gauge(llr: f64) -> String {
    let place = ((llr / LLR_BOUND).clamp(-1.0, 1.0) * 6.0 + 6.0).round() as usize;
    format!(
        "LLR {llr:+.2}: {:.2} [{}o{}] {LLR_BOUND:+.2}",
        -LLR_BOUND,
        "-".repeat(place),
        "-".repeat(12 - place)
    )
}

fn forecast(task: &CompareTask, seconds_per_pair: f64) -> String {
    let at_most = format!(
        "{} games would take about {}",
        text::grouped(2 * task.max_pairs),
        text::rough_duration(seconds_per_pair * task.max_pairs as f64)
    );
    if task.fixed {
        return format!("at this rate, all {at_most}");
    }
    // Wald's expected length midway between the hypotheses, for a usual variance of 0.06 a pair.
    let gap = crate::stats::elo::score_of(task.margin) - 0.5;
    let close_call = (0.06 * (LLR_BOUND / gap).powi(2)).min(task.max_pairs as f64);
    format!(
        "at this rate, a close call takes about {}, and the limit of {at_most}",
        text::rough_duration(seconds_per_pair * close_call)
    )
}
