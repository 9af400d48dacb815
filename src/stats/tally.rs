//! Everything that a run counts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Behaviour, Counts, Estimate, Facts, Ratio, merge_fields};
use crate::arena::Record;
use crate::game::{BySeat, Game, MAX_STONES, Position, Seat};

/// Games lost, drawn and won by one side.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcomes {
    pub by_half_points: [u64; 3],
    score: Ratio,
}

merge_fields!(Outcomes: by_half_points, score);

impl Outcomes {
    #[inline]
    pub fn add(&mut self, half_points: u8) {
        self.by_half_points[usize::from(half_points)] += 1;
        self.score.add(half_points.into(), 2);
    }

    pub fn games(&self) -> u64 {
        self.score.units
    }

    /// A draw counts half.
    pub fn score(&self) -> Estimate {
        self.score.rate()
    }
}

#[derive(Clone, Default)]
pub struct SideTally {
    pub behaviour: Behaviour,
    /// By size. Size 0 counts the moves that capture nothing, which saves a branch.
    pub capture_sizes: Counts,
    /// Turns by their number of extra turns, 0 included.
    pub chain_lengths: Counts,
    /// Extra turns per turn that has any.
    pub chains: Ratio,
    pub swept: Ratio,
    pub depths: Counts,
    pub unrepeatable_games: u64,
}

merge_fields!(SideTally: behaviour, capture_sizes, chain_lengths, chains, swept, depths, unrepeatable_games);

/// A start position other than the usual one, and the first turn's pits as octal digits.
pub type FirstTurn = (Option<Position>, u128);

#[derive(Clone, Default)]
pub struct Tally {
    /// South's.
    pub outcomes: Outcomes,
    /// South's final lead plus [`MAX_STONES`].
    pub margins: Counts,
    pub lengths: Counts,
    pub sides: BySeat<SideTally>,
    /// Both sides together. Their intervals cannot be derived from the sides' own.
    pub behaviour: Behaviour,
    pub chains: Ratio,
    pub swept: Ratio,
    /// By which rows were empty: South's, North's, both.
    pub ran_out: [u64; 3],
    pub changed_leader: u64,
    pub first_turns: BTreeMap<FirstTurn, Outcomes>,
    /// By move number: plain moves, extra turns and captures.
    pub by_move: Vec<[u64; 3]>,
}

merge_fields!(Tally: outcomes, margins, lengths, sides, behaviour, chains, swept, ran_out, changed_leader, first_turns, by_move);

impl Tally {
    pub fn add(&mut self, record: &Record, facts: &Facts) {
        let game = &record.game;
        let margin = game.position().lead(Seat::South);
        self.outcomes.add(facts.half_points[Seat::South]);
        self.margins.add((margin + i32::from(MAX_STONES)) as usize, 1);
        self.lengths.add(game.moves().len(), 1);
        self.behaviour.add(facts.joint_conduct());

        let chains = self.add_moves(game);
        self.chains.add(facts.joint_conduct().extra_turns.into(), chains.0.iter().sum());

        let swept = game.swept();
        self.swept.add((swept[Seat::South] + swept[Seat::North]).into(), 1);
        self.ran_out[usize::from(swept[Seat::North] == 0) + usize::from(swept.0 == [0, 0])] += 1;
        self.changed_leader += u64::from(game.sweep_changed_leader());

        for seat in Seat::BOTH {
            let side = &mut self.sides[seat];
            side.behaviour.add(facts.conduct[seat]);
            side.chains.add(facts.conduct[seat].extra_turns.into(), chains[seat]);
            side.swept.add(swept[seat].into(), 1);
            side.unrepeatable_games += u64::from(record.unrepeatable[seat]);
            record.depths[seat].iter().for_each(|&depth| side.depths.add(depth.into(), 1));
        }

        let pits = game
            .first_turn()
            .iter()
            .fold(0, |pits, played| pits << 3 | u128::from(played.pit.number()));
        let start = (!game.has_usual_start()).then(|| game.start());
        self.first_turns.entry((start, pits)).or_default().add(facts.half_points[Seat::South]);
    }

    /// Gives each seat's number of chains.
    fn add_moves(&mut self, game: &Game) -> BySeat<u64> {
        if self.by_move.len() < game.moves().len() {
            self.by_move.resize(game.moves().len(), [0; 3]);
        }
        let (mut chains, mut chain) = (BySeat([0; 2]), 0);
        for (index, played) in game.chosen() {
            let (side, turn_ends) = (&mut self.sides[played.seat], !played.extra_turn);
            side.capture_sizes.add(played.captured.into(), 1);
            side.chain_lengths.add(chain, turn_ends.into());
            chains[played.seat] += u64::from(turn_ends & (chain > 0));
            chain = (chain + 1) * usize::from(played.extra_turn);
            self.by_move[index]
                [usize::from(played.extra_turn) + 2 * usize::from(played.captured > 0)] += 1;
        }
        chains
    }
}
