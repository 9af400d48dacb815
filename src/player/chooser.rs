//! One worker's means of making any player move.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::external::{
    Conduct, Connection, Decision, Observations, ProcessPool, Reply, Scores, Supervision,
};
use super::keys::Level;
use super::move_times::MoveTimes;
use super::odds::exact_odds;
use super::question::Question;
use super::spec::{Kind, Player};
use crate::error::Result;
use crate::game::{Pit, Position, Rows, Rules, Seat};
use crate::interrupt::Halt;
use crate::progress::{Progress, Silent};
use crate::search::{Cache, Draws, Lookahead, Odds, STONE, Searcher, Shortcut, Trail};
use crate::solver::Solver;

const HAS_SOLVER: &str = "an arena for perfect play has a solver";

/// What all workers share. None of it changes a move.
#[derive(Clone)]
pub struct Resources {
    pub cache: Option<Arc<Cache>>,
    /// Needed only by the perfect player.
    pub solver: Option<Arc<Solver>>,
    pub move_timeout: Duration,
    pub times: Arc<MoveTimes>,
    pub observations: Observations,
    /// How many processes a worker may keep alive.
    pub processes: usize,
    pub progress: Arc<dyn Progress>,
}

impl Resources {
    pub const DEFAULT_MOVE_TIMEOUT: Duration = Duration::from_secs(10);
    /// For three players in both seats.
    pub const USUAL_PROCESSES: usize = 6;
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            cache: None,
            solver: None,
            move_timeout: Self::DEFAULT_MOVE_TIMEOUT,
            times: Arc::default(),
            observations: Observations::default(),
            processes: Self::USUAL_PROCESSES,
            progress: Arc::new(Silent),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub pit: Pit,
    /// Of a player that [may tell](Player::may_tell_depths) it. It is 0 where there was no search,
    /// or where a program did not say.
    pub depth: Option<u8>,
}

pub struct MoveChooser {
    searcher: Searcher,
    solver: Option<Arc<Solver>>,
    processes: ProcessPool,
    times: Arc<MoveTimes>,
    halt: Halt,
}

impl MoveChooser {
    pub fn new(resources: &Resources, halt: &Halt) -> Self {
        let supervision = Supervision {
            timeout: resources.move_timeout,
            halt: halt.clone(),
            files: resources.observations.files.clone(),
        };
        Self {
            searcher: Searcher::new(resources.cache.clone(), halt.clone()),
            solver: resources.solver.clone(),
            processes: ProcessPool::new(
                resources.processes,
                supervision,
                resources.observations.clone(),
                resources.progress.clone(),
            ),
            times: resources.times.clone(),
            halt: halt.clone(),
        }
    }

    /// From now on, an external player that keeps state knows nothing of earlier requests.
    pub fn begin_game(&mut self) {
        self.processes.begin_game();
    }

    /// For two players that are asked about the same moves. Each side has its own processes.
    pub fn take_side(&mut self, side: usize) {
        self.processes.side = side;
    }

    /// The player's move in an unfinished position.
    pub fn choose(&mut self, player: &Player, rules: Rules, question: &Question) -> Result<Choice> {
        if !player.is_external() {
            let trail = &mut Trail::default();
            return self.choose_built_in(trail, player, question.position, rules, &question.draws);
        }
        let Decision { pit, depth, .. } = self.decide(player, rules, question)?;
        let depth = Some(depth);
        Ok(Choice { pit, depth })
    }

    /// The same for a built-in player, along the game's trail through the cache.
    #[inline(always)]
    pub fn choose_built_in(
        &mut self,
        trail: &mut Trail,
        player: &Player,
        position: Position,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        let rows = position.rows();
        let pit = match &player.kind {
            Kind::Random => draws.highest(rows.own.occupied()),
            Kind::Search(level) => return self.search(trail, level, rows, rules, draws),
            Kind::Casual(casual) => casual.choose(&mut self.searcher, rows, rules, draws)?,
            Kind::Perfect { noise } => self.solver().choose(rows, *noise, draws, &self.halt)?,
            Kind::External(_) => unreachable!("an external player needs the whole question"),
        };
        Ok(Choice { pit, depth: None })
    }

    /// For a player whose moves the cache may hold.
    pub fn shortcut(&mut self, player: &Player, rules: Rules) -> Option<Shortcut> {
        match &player.kind {
            Kind::Search(level) if level.budget().is_none() => {
                self.searcher.shortcut(rules, &level.lookahead, level.noise)
            }
            _ => None,
        }
    }

    /// The player's move, with the scores that an external player replies with.
    #[inline(never)]
    pub fn decide(
        &mut self,
        player: &Player,
        rules: Rules,
        question: &Question,
    ) -> Result<Decision> {
        let judge = |reply: Reply| reply.decision(question.position, rules);
        match self.connection(player, rules, question)? {
            Some(connection) => connection.ask(question, judge),
            None => {
                let Choice { pit, depth } = self.choose(player, rules, question)?;
                Ok(Decision {
                    depth: depth.unwrap_or(0),
                    ..Decision::unscored(pit)
                })
            }
        }
    }

    /// The same, without judging what an external player replies.
    pub fn reply(&mut self, player: &Player, rules: Rules, question: &Question) -> Result<Reply> {
        match self.connection(player, rules, question)? {
            Some(connection) => connection.ask(question, Ok),
            None => Ok(Reply::of_pit(self.choose(player, rules, question)?.pit)),
        }
    }

    /// Timed moves in one seat of several games, for a player that
    /// [plays them side by side](Conduct::plays_side_by_side). There must be a question.
    pub fn choose_all(
        &mut self,
        player: &Player,
        rules: Rules,
        questions: &[Question],
    ) -> Result<Vec<Choice>> {
        let Some(connection) = self.connection(player, rules, &questions[0])? else {
            let choose = |it| self.timed(player, |chooser| chooser.choose(player, rules, it));
            return questions.iter().map(choose).collect();
        };
        let answers = connection.ask_all(questions, |question, reply| {
            let pit = reply.accept(question.position, rules)?;
            let depth = Some(reply.depth);
            Ok((Choice { pit, depth }, reply.time))
        })?;
        (self.times).record_all(player, answers.iter().map(|&(_, time)| time));
        Ok(answers.into_iter().map(|(choice, _)| choice).collect())
    }

    /// `None` for a built-in player.
    fn connection(
        &mut self,
        player: &Player,
        rules: Rules,
        question: &Question,
    ) -> Result<Option<&mut Connection>> {
        let processes = &mut self.processes;
        let seat = question.position.turn();
        let found = player.as_wanted(rules, move |it| processes.connection(it, seat));
        found.transpose()
    }

    /// Records how long a move took, unless a process had to start for it.
    pub fn timed<T>(
        &mut self,
        player: &Player,
        ask: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let starts_before = self.processes.starts;
        let started = Instant::now();
        let answer = ask(self)?;
        if self.processes.starts == starts_before {
            self.times.record(player, started.elapsed());
        }
        Ok(answer)
    }

    /// Probes an external player, unless that was done before.
    pub fn conduct(&mut self, player: &Player, rules: Rules) -> Result<Conduct> {
        let probed = player.as_wanted(rules, |it| self.processes.probe(it));
        Ok(probed.transpose()?.map_or(Conduct::PLAIN, |it| it.conduct))
    }

    /// One of the moves that a player without state made in this seat when it was probed.
    pub fn known_move(
        &mut self,
        player: &Player,
        rules: Rules,
        seat: Seat,
        index: u64,
    ) -> Result<Option<(Question, Pit)>> {
        let probed = player
            .as_wanted(rules, |it| self.processes.probe(it))
            .transpose()?;
        let known = probed.iter().flat_map(|probe| &probe.known_moves);
        let in_seat: Vec<_> = known.filter(|(it, _)| it.position.turn() == seat).collect();
        let place = (index as usize).checked_rem(in_seat.len());
        Ok(place.map(|place| in_seat[place].clone()))
    }

    /// Keeps the result from being called reproducible.
    pub fn note_stray(&self, player: &Player) -> Result<()> {
        self.processes.note_stray(player.name())
    }

    /// Its moves in processes that have been asked nothing else.
    pub fn choose_afresh<'a>(
        &mut self,
        player: &Player,
        rules: Rules,
        questions: impl IntoIterator<Item = &'a Question>,
    ) -> Result<Vec<Pit>> {
        self.afresh(|chooser| {
            let choose = |question| Ok(chooser.choose(player, rules, question)?.pit);
            questions.into_iter().map(choose).collect()
        })
    }

    /// Does some work in processes of its own, and ends them.
    pub fn afresh<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let fresh = self.processes.fresh();
        let kept = std::mem::replace(&mut self.processes, fresh);
        let result = work(self);
        self.processes = kept;
        result
    }

    #[inline(always)]
    fn search(
        &mut self,
        trail: &mut Trail,
        level: &Level,
        rows: Rows,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        if let Some(budget) = level.budget() {
            return self.search_within(budget, level, rows, rules, draws);
        }
        let Level {
            lookahead, noise, ..
        } = level;
        let searcher = &mut self.searcher;
        let pit = searcher.choose_along(trail, rows, rules, lookahead, *noise, draws)?;
        Ok(Choice { pit, depth: None })
    }

    #[inline(never)]
    fn search_within(
        &mut self,
        budget: u64,
        level: &Level,
        rows: Rows,
        rules: Rules,
        draws: &Draws,
    ) -> Result<Choice> {
        let legal = rows.own.occupied();
        if legal.len() == 1 {
            let (pit, depth) = (legal.member(0), Some(0));
            return Ok(Choice { pit, depth });
        }
        let searcher = &mut self.searcher;
        let mut lookahead = level.lookahead;
        lookahead.depth = searcher.depth_reached(budget, rows, rules, &lookahead)?;
        Ok(Choice {
            pit: searcher.choose(rows, rules, &lookahead, level.noise, draws)?,
            depth: Some(lookahead.depth),
        })
    }

    /// The player's move, with the scores of any player that has them.
    pub fn decide_with_scores(
        &mut self,
        player: &Player,
        rules: Rules,
        question: &Question,
    ) -> Result<Decision> {
        let mut decision = self.decide(player, rules, question)?;
        if !player.is_external() {
            decision.scores = self.scores(player, question.position, rules, decision.depth)?;
        }
        Ok(decision)
    }

    /// Each legal pit's score in stones, stores included, for a built-in player that searches.
    pub fn scores(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
        depth_reached: u8,
    ) -> Result<Scores> {
        let Some(mut lookahead) = player.lookahead() else {
            return Ok([None; Pit::ALL.len()]);
        };
        if player.has_budget() {
            // Depth 1 is free, and all that a forced move gets.
            lookahead.depth = depth_reached.max(1);
        }
        let store_lead = position.lead(position.turn()) * STONE;
        let scores = self.searcher.scores(position.rows(), rules, &lookahead)?;
        let in_stones = |score: i32| f64::from(score + store_lead) / f64::from(STONE);
        Ok(scores.map(|score| score.map(in_stones)))
    }

    /// How likely the player is to pick each pit, if that can be known without asking it.
    pub fn odds(
        &mut self,
        player: &Player,
        position: Position,
        rules: Rules,
    ) -> Result<Option<Odds>> {
        let rows = position.rows();
        let solver = self.solver.as_deref();
        let of_perfect = |noise| solver.expect(HAS_SOLVER).odds(rows, noise, &self.halt);
        exact_odds(player, &mut self.searcher, rows, rules, of_perfect)
    }

    /// The mover's lead in stones, as a search with this lookahead sees it.
    pub fn outlook(
        &mut self,
        position: Position,
        rules: Rules,
        lookahead: &Lookahead,
    ) -> Result<f64> {
        let score = self
            .searcher
            .best_score(position.rows(), rules, lookahead)?;
        Ok(f64::from(position.lead(position.turn())) + f64::from(score) / f64::from(STONE))
    }

    pub fn use_solver(&mut self, solver: Arc<Solver>) {
        self.solver = Some(solver);
    }

    pub fn solver(&self) -> &Solver {
        self.solver.as_deref().expect(HAS_SOLVER)
    }
}
