//! Putting positions to both sides.

use super::example::{Example, Place};
use super::tally::DisagreementTally;
use crate::arena::{Setup, Stream, Worker};
use crate::error::Result;
use crate::game::{BySeat, Pit, Position, Seat};
use crate::player::{Player, Scores};
use crate::stats::{GameCounts, WatchedOpenings};
use crate::study::sample::Question;

/// How often each external player must give the same answer again before a disagreement counts.
const CONFIRMATIONS: usize = 3;
/// As many as the usual opening hides.
const FIRST_PLIES: usize = 6;

/// Examines one sampling unit: a game, or a move of a snapshot.
pub struct Examiner<'a> {
    worker: &'a mut Worker,
    setup: &'a Setup,
    /// `None` for a snapshot, whose answers are given.
    players: [Option<&'a Player>; 2],
    positions: u64,
    disagreements: u64,
    tally: DisagreementTally,
}

impl<'a> Examiner<'a> {
    pub fn new(worker: &'a mut Worker, setup: &'a Setup, players: [Option<&'a Player>; 2]) -> Self {
        Self {
            worker,
            setup,
            players,
            positions: 0,
            disagreements: 0,
            tally: DisagreementTally::default(),
        }
    }

    pub fn finish(mut self) -> DisagreementTally {
        self.tally.confirmed.add(self.disagreements, self.positions);
        self.tally
    }

    fn player(&self, side: usize) -> &'a Player {
        self.players[side].expect("a snapshot is never asked")
    }

    /// The players take turns to play a game against themselves. Both answer for every move of it.
    pub fn examine_game(
        &mut self,
        number: u64,
        opponent: &Player,
        watched: &WatchedOpenings,
    ) -> Result<()> {
        let leader = usize::from(number.is_multiple_of(2));
        if self.setup.has_openings() {
            self.examine_first_moves(number, leader, opponent)?;
        }
        let players = BySeat([self.player(leader); 2]);
        let record = self.worker.play(self.setup, players, number)?;
        if record.unrepeatable.0.contains(&true) {
            self.tally.changed_answers[leader] += 1;
        }
        let counts = GameCounts::of(record);
        self.tally.games.add_self_play(&counts);
        watched.note(&[(Seat::South, counts)], &mut self.tally.games);

        let game = record.game.clone();
        for (index, draws) in self.setup.draws_of(&game, number).enumerate() {
            let position = game.before(index);
            let mut known = [None; 2];
            known[leader] = (index >= game.opening_plies()).then(|| game.moves()[index].pit);
            let place = Place::Game {
                game: number,
                ply: index + 1,
                from_start: false,
            };
            self.examine(place, &Question { position, draws }, known)?;
        }
        Ok(())
    }

    /// An opening seldom takes the lines that people meet. So the leader also begins a game against
    /// a noisy opponent, in each seat by turns.
    fn examine_first_moves(&mut self, number: u64, leader: usize, opponent: &Player) -> Result<()> {
        let Setup {
            rules,
            generator,
            seed,
            ..
        } = *self.setup;
        let leaders_seat = Seat::BOTH[(number / 2 % 2) as usize];
        let mut stream = Stream::new(generator, seed, number);
        let mut position = Position::start(rules);
        for ply in 1..=FIRST_PLIES {
            if position.is_over() {
                break;
            }
            let draws = stream.take(position.legal_moves().len());
            let place = Place::Game {
                game: number,
                ply,
                from_start: true,
            };
            let answers = self.examine(place, &Question { position, draws }, [None; 2])?;
            let mut pit = answers[leader];
            if position.turn() != leaders_seat {
                let chooser = &mut self.worker.chooser;
                pit = chooser.choose(opponent, position, rules, &draws)?.pit;
            }
            position = position.play_legal(pit, rules).after;
        }
        Ok(())
    }

    /// Asks each side whose answer is not `known`, and gives both answers.
    pub fn examine(
        &mut self,
        place: Place,
        question: &Question,
        known: [Option<Pit>; 2],
    ) -> Result<[Pit; 2]> {
        let mut answer = |side: usize| known[side].map_or_else(|| self.ask(side, question), Ok);
        let answers = [answer(0)?, answer(1)?];
        self.positions += 1;
        self.tally.real_choices += u64::from(question.position.is_real_choice());
        if answers[0] == answers[1] {
            return Ok(answers);
        }
        if !self.confirm(question, answers)? {
            self.tally.unconfirmed += 1;
            return Ok(answers);
        }
        let example = self.describe(place, question, answers)?;
        self.disagreements += 1;
        self.tally.by_seat[example.seat] += 1;
        self.tally.between_equals += u64::from(example.equal);
        self.tally.add_example(example);
        Ok(answers)
    }

    fn ask(&mut self, side: usize, question: &Question) -> Result<Pit> {
        let Question { position, draws } = question;
        let player = self.player(side);
        let chooser = &mut self.worker.chooser;
        let choice = chooser.choose_timed(player, *position, self.setup.rules, draws)?;
        Ok(choice.pit)
    }

    /// Whether both players keep to their answers. Only an external or a timed one might not.
    fn confirm(&mut self, question: &Question, answers: [Pit; 2]) -> Result<bool> {
        let mut confirmed = true;
        for (side, player) in self.players.into_iter().enumerate() {
            if !player.is_some_and(|player| player.is_external() || player.is_timed()) {
                continue;
            }
            for _ in 0..CONFIRMATIONS {
                if self.ask(side, question)? != answers[side] {
                    self.tally.changed_answers[side] += 1;
                    confirmed = false;
                }
            }
        }
        Ok(confirmed)
    }

    fn describe(&mut self, place: Place, question: &Question, [a, b]: [Pit; 2]) -> Result<Example> {
        let Question { position, draws } = *question;
        let scores_a = self.scores(0, question)?;
        let scores_b = self.scores(1, question)?;
        let known_scores: Vec<Scores> = scores_a.into_iter().chain(scores_b).collect();
        let are_equal = |scores: &Scores| scores[a.index()] == scores[b.index()];
        Ok(Example {
            place,
            seat: position.turn(),
            position,
            a,
            b,
            draws: draws.0[..position.legal_moves().len()].to_vec(),
            scores_a,
            scores_b,
            equal: !known_scores.is_empty() && known_scores.iter().all(are_equal),
            rules: self.setup.rules,
        })
    }

    fn scores(&mut self, side: usize, question: &Question) -> Result<Option<Scores>> {
        // A time budget would stop its search at a depth that we do not know.
        let Some(player) = self.players[side].filter(|player| !player.is_timed()) else {
            return Ok(None);
        };
        let Question { position, draws } = question;
        let chooser = &mut self.worker.chooser;
        let scores = chooser.reported_scores(player, *position, self.setup.rules, draws, 0)?;
        Ok(scores.iter().any(Option::is_some).then_some(scores))
    }
}
