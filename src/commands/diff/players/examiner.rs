//! Putting positions to both sides.

use super::example::{Example, Place};
use super::tally::DisagreementTally;
use crate::arena::{Setup, Stream, WatchedOpenings, Worker, repeats_itself};
use crate::error::Result;
use crate::game::{Game, Pit, Pits, Position, Seat};
use crate::player::{Decision, MoveChooser, Player, Question, Record, Scores};
use crate::stats::GameCounts;

/// How often each external player must give the same answer again before a disagreement counts.
const CONFIRMATIONS: usize = 3;
/// As many as the usual opening hides.
const FIRST_PLIES: usize = 6;
/// Reading the clock costs more than a cached move, so built-in players are timed only in these.
const TIMED_GAMES: u64 = 64;

/// A question that both sides have answered.
pub struct Answered {
    pub place: Place,
    pub question: Question,
    pub decisions: [Decision; 2],
    /// Those that a snapshot lists as equal to its move.
    pub stored_ties: Option<Pits>,
}

impl Answered {
    fn pits(&self) -> [Pit; 2] {
        self.decisions.map(|decision| decision.pit)
    }

    fn is_agreed(&self) -> bool {
        self.decisions[0].pit == self.decisions[1].pit
    }
}

/// Both sides get the same requests in the same order, so that any state of theirs is the same.
pub struct Examiner<'a> {
    pub worker: &'a mut Worker,
    pub setup: &'a Setup,
    /// `None` for a snapshot, whose answers are given.
    pub players: [Option<&'a Player>; 2],
    pub accepts_ties: bool,
}

/// One of the games that the two take turns to lead.
pub struct LedGame<'a> {
    pub number: u64,
    /// Of the whole diff.
    pub games: u64,
    pub opponent: &'a Player,
    pub watched: &'a WatchedOpenings,
}

impl LedGame<'_> {
    fn leader(&self) -> usize {
        usize::from(self.number.is_multiple_of(2))
    }
}

impl<'a> Examiner<'a> {
    fn player(&self, side: usize) -> &'a Player {
        self.players[side].expect("a snapshot is never asked")
    }

    fn chooser(&mut self, side: usize) -> &mut MoveChooser {
        self.worker.chooser.take_side(side);
        &mut self.worker.chooser
    }

    pub fn ask(&mut self, side: usize, question: &Question) -> Result<Decision> {
        let player = self.player(side);
        let rules = self.setup.rules;
        let is_timed = question.game <= TIMED_GAMES
            || self.players.iter().flatten().any(|it| it.is_external());
        let decide = |chooser: &mut MoveChooser| chooser.decide(player, rules, question);
        if is_timed {
            self.chooser(side).timed(player, decide)
        } else {
            decide(self.chooser(side))
        }
    }

    fn ask_both(&mut self, place: Place, question: Question) -> Result<Answered> {
        Ok(Answered {
            decisions: [self.ask(0, &question)?, self.ask(1, &question)?],
            stored_ties: None,
            place,
            question,
        })
    }

    /// The leader plays itself, and both answer for every move, the opening's too.
    pub fn examine_game(&mut self, led: &LedGame) -> Result<DisagreementTally> {
        let mut tally = DisagreementTally::default();
        let mut positions = 0;
        if self.setup.has_openings() {
            let first_moves = self.play_first_moves(led)?;
            self.judge(&first_moves, &mut tally)?;
            positions += first_moves.len();
        }
        let (game, answered) = self.play_game(led)?;
        self.judge(&answered, &mut tally)?;
        positions += answered.len();
        tally.end_unit(positions as u64);

        let leader = led.leader();
        let (player, rules) = (self.player(leader), self.setup.rules);
        let leaders = |it: Answered| (it.question, it.decisions[leader].pit);
        let asked = || answered.into_iter().map(leaders).collect();
        // Each side counts its own games, or one would never be checked.
        let turn = led.number.div_ceil(2);
        if player.is_external()
            && !repeats_itself(self.chooser(leader), player, rules, turn, asked)?
        {
            tally.changed_answers[leader] += 1;
        }
        let counts = GameCounts::of(&Record {
            game,
            ..Record::new(rules)
        });
        tally.games.add_self_play(&counts);
        led.watched.note(&[(Seat::South, counts)], &mut tally.games);
        Ok(tally)
    }

    fn play_game(&mut self, led: &LedGame) -> Result<(Game, Vec<Answered>)> {
        let number = led.number;
        let mut game = self.worker.open(self.setup, number);
        let mut stream = Stream::new(self.setup.generator, self.setup.seed, number);
        let mut answered = Vec::new();
        self.worker.chooser.begin_game();
        for ply in 0.. {
            let position = game.before(ply);
            if position.is_over() {
                break;
            }
            let draws = stream.take(position.legal_moves().len());
            let place = Place::Game {
                game: number,
                ply: ply + 1,
                from_start: false,
            };
            let both = self.ask_both(place, Question::in_game(&game, number, ply, draws))?;
            if ply == game.moves().len() {
                game.push(position.play_legal(both.pits()[led.leader()], self.setup.rules));
            }
            answered.push(both);
        }
        Ok((game, answered))
    }

    /// An opening seldom takes the lines that people meet. So the leader also begins a game against
    /// a noisy opponent, in each seat by turns.
    fn play_first_moves(&mut self, led: &LedGame) -> Result<Vec<Answered>> {
        let rules = self.setup.rules;
        let leaders_seat = Seat::BOTH[(led.number / 2 % 2) as usize];
        let mut game = Game::new(Position::start(rules), rules);
        let mut stream = Stream::new(self.setup.generator, self.setup.seed, led.number);
        let mut answered = Vec::new();
        self.worker.chooser.begin_game();
        for ply in 1..=FIRST_PLIES {
            let position = game.position();
            if position.is_over() {
                break;
            }
            let draws = stream.take(position.legal_moves().len());
            let place = Place::Game {
                game: led.number,
                ply,
                from_start: true,
            };
            let both = self.ask_both(
                place,
                Question::next_in(&game, led.games + led.number, draws),
            )?;
            let mut pit = both.pits()[led.leader()];
            if position.turn() != leaders_seat {
                pit = self
                    .worker
                    .chooser
                    .choose(led.opponent, rules, &both.question)?
                    .pit;
            }
            game.push(position.play_legal(pit, rules));
            answered.push(both);
        }
        Ok(answered)
    }

    fn judge(&mut self, series: &[Answered], tally: &mut DisagreementTally) -> Result<()> {
        let strays = self.strays_with_state(series)?;
        for answered in series {
            self.count(answered, strays, tally)?;
        }
        Ok(())
    }

    /// `series` are all the questions since the sides began afresh. A side that keeps state cannot
    /// be asked for a single move again, so it repeats the series up to the first disagreement.
    pub fn strays_with_state(&mut self, series: &[Answered]) -> Result<[bool; 2]> {
        let rules = self.setup.rules;
        let mut strays = [false; 2];
        let Some(last) = series.iter().position(|it| !it.is_agreed()) else {
            return Ok(strays);
        };
        for (side, player) in self.players.into_iter().enumerate() {
            let Some(player) = player else { continue };
            if !self.chooser(side).conduct(player, rules)?.may_keep_state() {
                continue;
            }
            let seat = series[last].question.position.turn();
            let in_seat = series[..=last]
                .iter()
                .filter(|it| it.question.position.turn() == seat);
            let questions = in_seat.clone().map(|it| &it.question);
            let again = self.chooser(side).choose_afresh(player, rules, questions)?;
            strays[side] = !in_seat.map(|it| it.pits()[side]).eq(again);
        }
        Ok(strays)
    }

    pub fn count(
        &mut self,
        answered: &Answered,
        strays: [bool; 2],
        tally: &mut DisagreementTally,
    ) -> Result<()> {
        tally.real_choices += u64::from(answered.question.position.is_real_choice());
        if answered.is_agreed() {
            return Ok(());
        }
        let example = self.describe(answered)?;
        if self.accepts_ties && example.is_tie_for_a == Some(true) {
            tally.accepted_ties += 1;
            return Ok(());
        }
        let mut is_confirmed = true;
        for (side, has_strayed) in strays.into_iter().enumerate() {
            if has_strayed || !self.keeps_to_its_answer(side, answered)? {
                tally.changed_answers[side] += 1;
                is_confirmed = false;
            }
        }
        if !is_confirmed {
            tally.unconfirmed += 1;
            return Ok(());
        }
        tally.by_seat[example.seat] += 1;
        tally.between_equals += u64::from(example.equal);
        tally.add_example(example);
        Ok(())
    }

    /// Only an external player might not.
    fn keeps_to_its_answer(&mut self, side: usize, answered: &Answered) -> Result<bool> {
        let Some(player) = self.players[side].filter(|it| it.is_external()) else {
            return Ok(true);
        };
        let rules = self.setup.rules;
        if self.chooser(side).conduct(player, rules)?.may_keep_state() {
            return Ok(true);
        }
        for _ in 0..CONFIRMATIONS {
            if self.ask(side, &answered.question)?.pit != answered.pits()[side] {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn describe(&mut self, answered: &Answered) -> Result<Example> {
        let Question {
            position, draws, ..
        } = answered.question;
        let [a, b] = answered.pits();
        let scores_a = self.scores(0, answered)?;
        let scores_b = self.scores(1, answered)?;
        let are_equal = |scores: Scores| scores[a.index()] == scores[b.index()];
        let stored_tie = answered.stored_ties.map(|ties| ties.contains(b));
        let is_tie_for_a = scores_a.map(are_equal).or(stored_tie);
        let ties = [is_tie_for_a, scores_b.map(are_equal)];
        Ok(Example {
            place: answered.place,
            seat: position.turn(),
            position,
            a,
            b,
            draws: draws.0[..position.legal_moves().len()].to_vec(),
            scores_a,
            scores_b,
            equal: ties.contains(&Some(true)) && !ties.contains(&Some(false)),
            is_tie_for_a,
            rules: self.setup.rules,
        })
    }

    fn scores(&mut self, side: usize, answered: &Answered) -> Result<Option<Scores>> {
        let Decision {
            mut scores, depth, ..
        } = answered.decisions[side];
        if let Some(player) = self.players[side].filter(|it| !it.is_external()) {
            let position = answered.question.position;
            scores = self
                .worker
                .chooser
                .scores(player, position, self.setup.rules, depth)?;
        }
        Ok(scores.iter().any(Option::is_some).then_some(scores))
    }
}
