//! Everything that a run counts.

use std::collections::BTreeMap;
use std::hint::select_unpredictable as select;

use serde::{Deserialize, Serialize};

use super::{Counts, Estimate, GameCounts, MoveTally, Ratio, merge_fields};
use crate::arena::Record;
use crate::game::{BySeat, Game, MAX_STONES, Position, Seat};

const BYTE_VALUES: usize = 256;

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
    pub behaviour: MoveTally,
    /// By size. Size 0 counts the moves that capture nothing, which saves a branch.
    pub capture_sizes: Counts,
    /// Moves by the number of extra turns in the chain that they end, 0 if they end none.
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
    pub behaviour: MoveTally,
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
    pub fn add(&mut self, record: &Record, facts: &GameCounts) {
        let game = &record.game;
        let margin = game.position().lead(Seat::South);
        self.outcomes.add(facts.half_points[Seat::South]);
        self.margins.add((margin + i32::from(MAX_STONES)) as usize);
        self.lengths.add(game.moves().len());
        self.behaviour.add(facts.both_seats());

        let chains = self.add_moves(game, facts);
        self.chains
            .add(facts.both_seats().extra_turns.into(), chains.0.iter().sum());

        let swept = game.swept();
        self.swept
            .add((swept[Seat::South] + swept[Seat::North]).into(), 1);
        self.ran_out[usize::from(swept[Seat::North] == 0) + usize::from(swept.0 == [0, 0])] += 1;
        self.changed_leader += u64::from(game.sweep_changed_leader());

        for seat in Seat::BOTH {
            let side = &mut self.sides[seat];
            side.behaviour.add(facts.by_seat[seat]);
            side.chains
                .add(facts.by_seat[seat].extra_turns.into(), chains[seat]);
            side.swept.add(swept[seat].into(), 1);
            side.unrepeatable_games += u64::from(record.unrepeatable[seat]);
            record.depths[seat]
                .iter()
                .for_each(|&depth| side.depths.add(depth.into()));
        }

        let pits = game.first_turn().iter().fold(0, |pits, played| {
            pits << 3 | u128::from(played.pit.number())
        });
        let start = (!game.has_usual_start()).then(|| game.start());
        self.first_turns
            .entry((start, pits))
            .or_default()
            .add(facts.half_points[Seat::South]);
    }

    /// Gives each seat's number of chains.
    fn add_moves(&mut self, game: &Game, facts: &GameCounts) -> BySeat<u64> {
        if self.by_move.len() < game.moves().len() {
            self.by_move.resize(game.moves().len(), [0; 3]);
        }
        let counts = self.sides.0.each_mut();
        let mut counts = BySeat(counts.map(|side| {
            (
                side.capture_sizes.below::<BYTE_VALUES>(),
                side.chain_lengths.below::<BYTE_VALUES>(),
            )
        }));
        let chainless_before = BySeat::from_fn(|seat| counts[seat].1[0]);
        let (chosen, mut chain) = (game.opening_plies(), 0u8);
        for (played, kinds) in game.moves()[chosen..]
            .iter()
            .zip(&mut self.by_move[chosen..])
        {
            let (sizes, lengths) = &mut counts[played.seat];
            let goes_on = u8::from(played.extra_turn).wrapping_neg();
            sizes[usize::from(played.captured)] += 1;
            lengths[usize::from(chain & !goes_on)] += 1;
            chain = (chain + 1) & goes_on;
            kinds[select(played.captured > 0, 2, usize::from(played.extra_turn))] += 1;
        }
        BySeat::from_fn(|seat| {
            u64::from(facts.by_seat[seat].moves) - (counts[seat].1[0] - chainless_before[seat])
        })
    }
}
