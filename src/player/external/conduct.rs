//! Finding out whether a player repeats itself, and whether earlier requests change its answers.
//!
//! It plays itself, and fresh processes then get the same requests backwards. In that order a
//! transposition table already holds the deeper results of the very line that was played, which
//! shows far more than any game would.

use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::connection::{Connection, Subject, Supervision};
use super::reply::{Decision, Reply};
use crate::error::{Error, Result};
use crate::game::{BySeat, Game, Pit, Position};
use crate::player::question::Question;
use crate::search::Draws;

const GAMES: u64 = 8;
/// A slower player is not probed to the end. It starts afresh for each game, which costs it little.
const TIME_FOR_GAMES: Duration = Duration::from_secs(15);
/// The backward pass leaves out one request in so many, or it would mirror a player that counts.
const LEFT_OUT_INTERVAL: usize = 7;
/// For a player that is only checked for repeating itself.
const FEW_REQUESTS: usize = 60;
/// Random moves that begin each game but the first.
const OPENING_PLIES: usize = 4;
/// Of each game, these many requests come again with other draws, which a memo would ignore.
const REPEATED_REQUESTS: usize = 6;
const KNOWN_MOVE_STRIDE: usize = 3;

/// Whether earlier requests change a player's answers. The later ones ask for more caution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    None,
    /// Its answers change anyway, or it was not probed.
    Unknown,
    Kept,
    /// With `restart = false`: it even reaches the next game.
    KeptAcrossGames,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conduct {
    pub state: State,
    /// Whether the same requests in the same order get the same moves.
    pub repeats_itself: bool,
    /// Whether one process may be asked about several games in turn. A command never is, since it
    /// may count on each request coming alone.
    pub plays_side_by_side: bool,
}

impl Conduct {
    pub const PLAIN: Self = Self {
        state: State::None,
        repeats_itself: true,
        plays_side_by_side: true,
    };

    /// Its answers change with the time, so no probe could tell more.
    pub const ON_DEVICE: Self = Self {
        state: State::Unknown,
        repeats_itself: false,
        plays_side_by_side: false,
    };

    pub fn may_keep_state(self) -> bool {
        self.state != State::None
    }

    pub fn is_reproducible(self) -> bool {
        self.repeats_itself && self.state != State::KeptAcrossGames
    }

    /// What holds for several sets of parameters.
    pub fn worse(self, other: Self) -> Self {
        Self {
            state: self.state.max(other.state),
            repeats_itself: self.repeats_itself && other.repeats_itself,
            plays_side_by_side: self.plays_side_by_side && other.plays_side_by_side,
        }
    }
}

/// What a probe found.
pub struct Probe {
    pub conduct: Conduct,
    /// If not, the work is about to fail.
    pub has_answered: bool,
    /// Without state: some of its moves, which it must still make however long it has run.
    pub known_moves: Vec<(Question, Pit)>,
}

/// Without state: processes that are warm by now, and can go on to play.
pub type Spares = BySeat<Option<Connection>>;

impl Probe {
    pub fn run(subject: &Subject, supervision: &Supervision) -> Result<(Self, Spares)> {
        let fresh = || Seats::new(subject, supervision);
        let restart = subject.external.options.restart;
        let games = if restart == Some(true) { 1 } else { GAMES };
        let mut forwards = fresh();
        forwards.watches_history = true;
        let (mut asked, is_whole) = forwards.play_itself(games)?;
        let has_failed = forwards.has_failed.0.contains(&true);
        // One that tells games apart may keep state for each, which shows too seldom for a probe.
        let may_follow_games = forwards.reads_history || restart.is_some();
        drop(forwards);
        let is_probed = restart != Some(true) && is_whole && !asked.is_empty();
        if !is_probed {
            asked.truncate(FEW_REQUESTS);
        }
        let mut backwards = fresh();
        let reversed = (1..)
            .zip(asked.iter().rev())
            .filter(|(count, _)| count % LEFT_OUT_INTERVAL != 0);
        if is_probed && backwards.ask_again(reversed.map(|(_, it)| it))?.replies == 0 {
            let choices = asked
                .into_iter()
                .filter(|(question, _)| question.is_choice());
            let known = choices.step_by(KNOWN_MOVE_STRIDE);
            let is_module = subject.external.launch.is_module();
            let conduct = Conduct {
                plays_side_by_side: is_module && !may_follow_games && !has_failed,
                ..Conduct::PLAIN
            };
            let probe = Self {
                conduct,
                has_answered: true,
                known_moves: known.map(|(question, it)| (question, it.pit)).collect(),
            };
            // After a fault they may be about to fail too, before any game.
            let spares = if has_failed {
                Spares::default()
            } else {
                backwards.connections
            };
            return Ok((probe, spares));
        }

        let by_chance = fresh().ask_again(asked.iter())?;
        let mut state = State::Kept;
        if !is_probed || by_chance.replies > 0 {
            state = State::Unknown;
        }
        let repeats_itself = by_chance.moves == 0;
        if repeats_itself && restart == Some(false) {
            // A player that forgets whenever `game` changes gives its first answers again.
            let games = asked.chunk_by(|(one, _), (other, _)| one.game == other.game);
            if backwards.ask_again(games.rev().flatten())?.moves > 0 {
                state = State::KeptAcrossGames;
            }
        }
        let conduct = Conduct {
            state,
            repeats_itself,
            plays_side_by_side: false,
        };
        let probe = Self {
            conduct,
            has_answered: !asked.is_empty(),
            known_moves: Vec::new(),
        };
        Ok((probe, Spares::default()))
    }
}

#[derive(Default)]
struct Changes {
    moves: u32,
    /// Other scores count here too, since they would change a move sooner or later.
    replies: u32,
}

/// A process for each seat. A fault ends only its seat, which the player may never have to take.
/// If it does have to, the work itself reports the fault, with its game.
struct Seats<'a> {
    subject: &'a Subject,
    supervision: &'a Supervision,
    connections: BySeat<Option<Connection>>,
    has_failed: BySeat<bool>,
    watches_history: bool,
    reads_history: bool,
}

impl<'a> Seats<'a> {
    fn new(subject: &'a Subject, supervision: &'a Supervision) -> Self {
        Self {
            subject,
            supervision,
            connections: BySeat([None, None]),
            has_failed: BySeat::default(),
            watches_history: false,
            reads_history: false,
        }
    }

    fn ask(&mut self, question: &Question) -> Result<Option<Decision>> {
        self.supervision.halt.check()?;
        let seat = question.position.turn();
        if self.has_failed[seat] {
            return Ok(None);
        }
        let connection = match &mut self.connections[seat] {
            Some(connection) => connection,
            none => none.insert(Connection::start(self.subject, self.supervision)?),
        };
        connection.watches_history = self.watches_history;
        let rules = self.subject.rules;
        let judge = |it: Reply| Ok((it.decision(question.position, rules)?, it.reads_history));
        match connection.ask(question, judge) {
            Ok((decision, reads_history)) => {
                self.reads_history |= reads_history;
                return Ok(Some(decision));
            }
            Err(Error::Failed(_)) if connection.has_timed_out() => {
                // The other seat would take as long to fail.
                self.has_failed = BySeat([true; 2]);
            }
            Err(Error::Failed(_)) => self.has_failed[seat] = true,
            Err(other) => return Err(other),
        }
        Ok(None)
    }

    /// Also says whether it was quick enough to play all the games.
    fn play_itself(&mut self, games: u64) -> Result<(Vec<(Question, Decision)>, bool)> {
        let mut began = Instant::now();
        let mut asked = Vec::new();
        for index in 0..games {
            let in_game = self.play_game(index)?;
            let mut repeated = Vec::new();
            for (question, _) in in_game.iter().take(REPEATED_REQUESTS).filter(|_| games > 1) {
                let mut question = question.with_opposite_draws();
                question.game += 1;
                repeated.extend(self.ask(&question)?.map(|decision| (question, decision)));
            }
            asked.extend(in_game);
            asked.extend(repeated);
            if index == 0 {
                // A player that only takes long to load is worth keeping alive.
                began = Instant::now();
            }
            let expected = began.elapsed() * (games - 1) as u32 / index.max(1) as u32;
            if expected > TIME_FOR_GAMES {
                return Ok((asked, false));
            }
        }
        Ok((asked, true))
    }

    fn play_game(&mut self, index: u64) -> Result<Vec<(Question, Decision)>> {
        let rules = self.subject.rules;
        let number = 2 * index + 1;
        let mut game = Game::new(Position::start(rules), rules);
        let mut asked = Vec::new();
        while !game.position().is_over() {
            let ply = game.moves().len();
            let question = Question::next_in(&game, number, fixed_draws(number, ply));
            let position = question.position;
            let mut pit = question.draws.highest(position.legal_moves());
            let is_opening = index > 0 && ply < OPENING_PLIES;
            if !is_opening && let Some(decision) = self.ask(&question)? {
                pit = decision.pit;
                asked.push((question, decision));
            }
            game.push(position.play_legal(pit, rules));
        }
        Ok(asked)
    }

    /// A fault counts as a change, since the first time there was none.
    fn ask_again<'q>(
        &mut self,
        asked: impl Iterator<Item = &'q (Question, Decision)>,
    ) -> Result<Changes> {
        let mut changes = Changes::default();
        for (question, first) in asked {
            let again = self.ask(question)?;
            changes.moves += u32::from(again.is_none_or(|again| again.pit != first.pit));
            changes.replies += u32::from(again != Some(*first));
        }
        Ok(changes)
    }
}

/// The same whatever the seed, so that every command and every shard finds the same.
pub fn fixed_draws(game: u64, ply: usize) -> Draws {
    Draws(std::array::from_fn(|rank| {
        let place = [game, ply as u64, rank as u64];
        xxh3_64(place.map(u64::to_le_bytes).as_flattened()) as u32
    }))
}
