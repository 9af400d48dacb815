//! Two passes over the games: one for the positions to solve, and one to grade the moves.

use super::answers::Answers;
use super::examples::Illustrator;
use super::kinds::{KindBook, Loss, SeatLosses};
use super::marks::{GameMarks, MarkBook, SplitBy};
use super::mistakes::{MistakeBook, Place};
use super::summary::{Difference, PlayerKinds, Review, most_active};
use crate::arena::Arena;
use crate::commands::exact_values::{PositionValues, Wanted, moves_within};
use crate::commands::game_source::{GameSource, SourceGame, changed};
use crate::error::Result;
use crate::game::Phase;
use crate::game::{BySeat, Grade, Pit, Position};
use crate::player::Player;
use crate::solver::Solver;
use crate::stats::{Original, Repeats};
use crate::store::{GradedMove, GradesFile};

pub struct Reviewer<'a> {
    pub source: &'a GameSource,
    /// Positions with more stones in play are not graded.
    pub max_stones: u8,
    pub asked: &'a [Player],
    pub solver: &'a Solver,
    pub arena: &'a Arena,
}

#[derive(Default)]
struct ReviewTally {
    games: u64,
    first_game: Option<u64>,
    last_game: u64,
    chosen_moves: u64,
    graded_moves: usize,
    repeats: Repeats,

    marks: MarkBook,
    kinds: KindBook,
    mistakes: MistakeBook,
}

impl Reviewer<'_> {
    pub fn review(&self, file: &mut GradesFile) -> Result<Review> {
        let answers = Answers::ask(self.asked, self.source, self.max_stones, self.arena)?;
        let values = PositionValues::solve(self.arena, self.positions_to_solve(&answers)?)?;
        let mut tally = ReviewTally::default();
        let mut originals = self.source.originals()?;
        self.source.visit_games(|found| {
            let original = originals.of(found.number, found.game);
            self.grade_game(found, original, &answers, &values, &mut tally, file)
        })?;
        file.flush()?;
        self.summarize(&tally, &values)
    }

    fn positions_to_solve(&self, answers: &Answers) -> Result<Wanted<'_>> {
        let mut wanted = Wanted::new(self.solver, self.source.rules());
        let mut graded_moves = 0;
        self.source.visit_games(|SourceGame { number, game, .. }| {
            for (_, before, pit) in moves_within(game, self.max_stones) {
                wanted.grade(before, pit);
                for &answer in answers.at(graded_moves).ok_or_else(|| changed(number))? {
                    wanted.grade(before, answer);
                }
                graded_moves += 1;
            }
            Ok(())
        })?;
        Ok(wanted)
    }

    fn grade_game(
        &self,
        found: SourceGame,
        original: Original,
        answers: &Answers,
        values: &PositionValues,
        tally: &mut ReviewTally,
        file: &mut GradesFile,
    ) -> Result<()> {
        let number = found.number;
        let mut marks = GameMarks::default();
        let mut losses = BySeat::<SeatLosses>::default();
        for (index, position, pit) in moves_within(found.game, self.max_stones) {
            let grade_of = |pit| values.grade(position, pit).ok_or_else(|| changed(number));
            let grade = grade_of(pit)?;
            let mut graded_answers = Vec::new();
            let mut asked_losses = Vec::new();
            for &answer in answers
                .at(tally.graded_moves)
                .ok_or_else(|| changed(number))?
            {
                let grade = grade_of(answer)?;
                graded_answers.push((answer, grade));
                asked_losses.push(self.loss(position, answer, grade));
            }

            let place = Place {
                game: number,
                index,
            };
            let seat = position.turn();
            let phase = Phase::of(position);
            let loss = self.loss(position, pit, grade);
            marks.add(seat, phase, grade);
            losses[seat].add(place, loss, &asked_losses);
            if let Some((_, stones)) = loss {
                tally.mistakes.add(place, position, pit, stones);
            }
            tally.graded_moves += 1;
            file.add(&GradedMove {
                game: number,
                ply: index + 1,
                player: found.players[seat],
                phase: phase.name(),
                position,
                pit,
                grade,
                kind: loss.map(|(kind, _)| kind),
                answers: &graded_answers,
            })?;
        }
        tally.marks.add(found.players, &marks, original);
        tally.kinds.add(found.players, &losses, original);
        tally.repeats.add(original);
        tally.first_game.get_or_insert(number);
        tally.last_game = number;
        tally.games += 1;
        tally.chosen_moves += found.game.chosen().count() as u64;
        Ok(())
    }

    fn loss(&self, position: Position, pit: Pit, grade: Grade) -> Loss {
        let kind = grade.kind(position, pit, self.source.rules())?;
        Some((kind, grade.stones_lost()))
    }

    fn summarize(&self, tally: &ReviewTally, values: &PositionValues) -> Result<Review> {
        let overall = tally.marks.overall();
        let players = tally.marks.split(SplitBy::Player);
        let mut compared = most_active(&players);
        // Between two players, their sum would only blur what each shows.
        if compared.len() > 2 {
            compared.insert(0, None);
        }
        let names: Vec<String> = self.asked.iter().map(Player::to_string).collect();
        let asked = tally.kinds.asked(&compared, &names);
        let largest_difference = Difference::largest(&asked);
        let in_focus = largest_difference.as_ref().and_then(|it| it.player.clone());

        let lists = [
            tally.kinds.exhibits(&in_focus),
            tally.mistakes.worst(),
            tally.mistakes.most_repeated(),
        ];
        let illustrator = Illustrator {
            source: self.source,
            values,
            book: &tally.mistakes,
            max_stones: self.max_stones,
        };
        let mistakes = illustrator.mistakes_at(lists.concat().into_iter().collect(), self.arena)?;
        let [mistakes_by_kind, worst_mistakes, repeated_mistakes] =
            lists.map(|places| places.iter().map(|it| mistakes[it].clone()).collect());
        let kinds_of = |player: &Option<String>| PlayerKinds {
            player: player.clone(),
            kinds: tally.kinds.kinds(player),
        };
        Ok(Review {
            games: tally.games,
            first_game: tally.first_game.unwrap_or(0),
            last_game: tally.last_game,
            files: self.source.files(),
            skipped_rows: self.source.skipped_rows(),
            chosen_moves: tally.chosen_moves,
            coverage: overall.moves as f64 / tally.chosen_moves.max(1) as f64,
            empty_capture: self.source.rules().empty_capture(),
            overall,
            kinds: tally.kinds.kinds(&None),
            kinds_by_player: players
                .iter()
                .map(|it| kinds_of(&it.group.player))
                .collect(),
            players,
            seats: tally.marks.split(SplitBy::Seat),
            phases: tally.marks.split(SplitBy::Phase),
            groups: tally.marks.split(SplitBy::AllThree),
            asked,
            repeated_games: tally.repeats.count(),
            reproducible: self.asked.iter().any(Player::is_timed).then_some(false),
            largest_difference,
            mistakes_by_kind,
            worst_mistakes,
            repeated_mistakes,
        })
    }
}
