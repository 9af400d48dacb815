//! What the positions put to two players have shown so far.

use super::example::Example;
use crate::game::BySeat;
use crate::stats::{Contest, Merge, Ratio};

pub const LISTED_EXAMPLES: usize = 6;

#[derive(Default)]
pub struct DisagreementTally {
    /// Confirmed disagreements over positions.
    pub confirmed: Ratio,
    pub by_seat: BySeat<u64>,
    pub between_equals: u64,
    pub accepted_ties: u64,
    pub unconfirmed: u64,
    /// How often each player changed its answer.
    pub changed_answers: [u64; 2],
    pub real_choices: u64,
    /// The games that were played, which show whether external players have noise.
    pub games: Contest,
    /// Those between equal moves come last.
    pub examples: Vec<Example>,
    pub worst: Option<Example>,
}

impl DisagreementTally {
    /// For the tally of one sampling unit, a game or a move of a snapshot, with so many positions.
    pub fn end_unit(&mut self, positions: u64) {
        self.confirmed.add(self.by_seat.0.iter().sum(), positions);
    }

    /// Takes only the first example of the other, so that the list comes from several games.
    pub fn absorb(&mut self, other: Self) {
        self.confirmed.merge(&other.confirmed);
        self.by_seat.merge(&other.by_seat);
        self.between_equals += other.between_equals;
        self.accepted_ties += other.accepted_ties;
        self.unconfirmed += other.unconfirmed;
        self.changed_answers.merge(&other.changed_answers);
        self.real_choices += other.real_choices;
        self.games.merge(&other.games);
        other.worst.iter().for_each(|it| self.keep_if_worst(it));
        let mut examples = other.examples.into_iter();
        if let Some(example) = examples.find(|example| self.lacks(example)) {
            self.add_example(example);
        }
    }

    fn lacks(&self, example: &Example) -> bool {
        let mut positions = self.examples.iter().map(|known| known.position);
        positions.all(|position| position != example.position)
    }

    fn keep_if_worst(&mut self, example: &Example) {
        if self
            .worst
            .as_ref()
            .is_none_or(|it| example.is_worse_than(it))
        {
            self.worst = Some(example.clone());
        }
    }

    pub fn add_example(&mut self, example: Example) {
        self.keep_if_worst(&example);
        self.examples.push(example);
        self.examples.sort_by_key(Example::is_tie);
        self.examples.truncate(LISTED_EXAMPLES);
    }
}
