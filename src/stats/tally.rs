//! Everything that a run counts.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use super::counts::Counts;
use super::game_counts::GameCounts;
use super::merge::merge_fields;
use super::move_tally::MoveTally;
use super::outcomes::Outcomes;
use super::ratio::Ratio;
use crate::game::{BySeat, Game, MAX_STONES, Move, Phase, Position, Seat};
use crate::player::Record;

const BYTE_VALUES: usize = 256;

#[derive(Clone, Default)]
pub struct Tally {
    /// South's.
    pub outcomes: Outcomes,
    /// South's final lead plus [`MAX_STONES`].
    pub margins: Counts,
    pub lengths: Counts,
    pub sides: BySeat<SideTally>,
    /// Both sides together, as are the next two: the sides' own sums cannot give their intervals.
    pub moves: MoveTally,
    pub chains: Ratio,
    pub swept: Ratio,
    pub ran_out: RanOut,
    pub changed_leader: u64,
    pub reversed_leader: u64,
    pub first_turns: BTreeMap<FirstTurn, Outcomes>,
    /// By move number, counted from 0.
    pub by_move: Vec<MoveKinds>,
}

merge_fields!(
    Tally: outcomes, margins, lengths, sides, moves, chains, swept, ran_out, changed_leader,
    reversed_leader, first_turns, by_move
);

impl Tally {
    pub fn add(&mut self, record: &Record, counts: &GameCounts) {
        let game = &record.game;
        let south_half_points = counts.half_points[Seat::South];
        let margin = game.position().lead(Seat::South);
        self.outcomes.add(south_half_points);
        self.margins.add((margin + i32::from(MAX_STONES)) as usize);
        self.lengths.add(game.moves().len());

        let both_seats = counts.both_seats();
        self.moves.add(both_seats);
        let chains = self.add_each_move(game, counts);
        let all_chains = chains[Seat::South] + chains[Seat::North];
        self.chains.add(both_seats.extra_turns.into(), all_chains);

        let swept = game.swept();
        let all_swept = swept[Seat::South] + swept[Seat::North];
        self.swept.add(all_swept.into(), 1);
        self.ran_out.add(game);
        self.changed_leader += u64::from(game.sweep_changed_leader());
        self.reversed_leader += u64::from(game.lead_before_sweep() * margin < 0);

        for seat in Seat::BOTH {
            let side = &mut self.sides[seat];
            let side_counts = counts.by_seat[seat];
            side.moves.add(side_counts);
            side.chains
                .add(side_counts.extra_turns.into(), chains[seat]);
            side.swept.add(swept[seat].into(), 1);
            side.unrepeatable_games += u64::from(record.unrepeatable[seat]);
        }
        for (position, depth) in record.searches() {
            let side = &mut self.sides[position.turn()];
            side.depths[Phase::of(position) as usize].add(depth.into());
        }

        let after_first_turn = self.first_turns.entry(FirstTurn::of(game)).or_default();
        after_first_turn.add(south_half_points);
    }

    /// Fills the histograms that count single moves, and gives each seat's number of chains.
    ///
    /// The loop has no branches, since captures and extra turns cannot be predicted.
    fn add_each_move(&mut self, game: &Game, counts: &GameCounts) -> BySeat<u64> {
        if self.by_move.len() < game.moves().len() {
            self.by_move
                .resize(game.moves().len(), MoveKinds::default());
        }
        let mut histograms = BySeat(self.sides.0.each_mut().map(MoveHistograms::of));
        let ending_no_chain_before = BySeat::from_fn(|seat| histograms[seat].ending_no_chain());

        let chosen = &game.moves()[game.opening_plies()..];
        let by_move = &mut self.by_move[game.opening_plies()..];
        let mut chain = 0u8;
        for (played, kinds) in chosen.iter().zip(by_move) {
            let side = &mut histograms[played.seat];
            // A mask: all ones if the turn goes on, and zero if it ends.
            let goes_on = u8::from(played.extra_turn).wrapping_neg();
            let ended_chain = chain & !goes_on;
            side.capture_sizes[usize::from(played.captured)] += 1;
            side.chain_lengths[usize::from(ended_chain)] += 1;
            chain = (chain + 1) & goes_on;
            kinds.add(played.extra_turn, played.captured > 0);
        }

        // Every other move ended a chain, so the loop need not count them.
        BySeat::from_fn(|seat| {
            let ending_no_chain = histograms[seat].ending_no_chain() - ending_no_chain_before[seat];
            u64::from(counts.by_seat[seat].moves) - ending_no_chain
        })
    }
}

#[derive(Clone, Default)]
pub struct SideTally {
    pub moves: MoveTally,
    /// By size. Size 0 counts the moves that capture nothing, which saves a branch.
    pub capture_sizes: Counts,
    /// Moves by the number of extra turns in the chain that they end, 0 if they end none.
    pub chain_lengths: Counts,
    /// Extra turns per turn that has any.
    pub chains: Ratio,
    pub swept: Ratio,
    /// By phase.
    pub depths: [Counts; Phase::ALL.len()],
    pub unrepeatable_games: u64,
}

merge_fields!(
    SideTally: moves, capture_sizes, chain_lengths, chains, swept, depths, unrepeatable_games
);

/// A side's histograms as arrays that a byte can index without a bounds check.
struct MoveHistograms<'a> {
    capture_sizes: &'a mut [u64; BYTE_VALUES],
    chain_lengths: &'a mut [u64; BYTE_VALUES],
}

impl<'a> MoveHistograms<'a> {
    #[inline]
    fn of(side: &'a mut SideTally) -> Self {
        Self {
            capture_sizes: side.capture_sizes.below(),
            chain_lengths: side.chain_lengths.below(),
        }
    }

    fn ending_no_chain(&self) -> u64 {
        self.chain_lengths[0]
    }
}

/// Games by whose row was empty at the end.
#[derive(Clone, Copy, Default)]
pub struct RanOut {
    pub south: u64,
    pub north: u64,
    pub both: u64,
    pub stopped_at_majority: u64,
}

merge_fields!(RanOut: south, north, both, stopped_at_majority);

impl RanOut {
    #[inline]
    fn add(&mut self, game: &Game) {
        let BySeat([south, north]) = game.empty_rows();
        let has_stopped = game.moves().last().is_some_and(Move::stops_at_majority);
        self.south += u64::from(south & !north & !has_stopped);
        self.north += u64::from(north & !south & !has_stopped);
        self.both += u64::from(north & south);
        self.stopped_at_majority += u64::from(has_stopped);
    }
}

/// Plain moves, extra turns and captures. They form an array so that adding needs no branch.
#[derive(Clone, Copy, Default)]
pub struct MoveKinds {
    counts: [u64; 3],
}

merge_fields!(MoveKinds: counts);

impl MoveKinds {
    const EXTRA_TURN: usize = 1;
    const CAPTURE: usize = 2;

    #[inline]
    fn add(&mut self, is_extra_turn: bool, is_capture: bool) {
        // A plain move is at 0 and an extra turn at 1. An `if` here costs three instructions.
        let otherwise = usize::from(is_extra_turn);
        let kind = select_unpredictable(is_capture, Self::CAPTURE, otherwise);
        self.counts[kind] += 1;
    }

    pub fn moves(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub fn extra_turns(&self) -> u64 {
        self.counts[Self::EXTRA_TURN]
    }

    pub fn captures(&self) -> u64 {
        self.counts[Self::CAPTURE]
    }
}

/// How a game began, as a key that needs no allocation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FirstTurn {
    /// `None` for the usual start position.
    pub start: Option<Position>,
    /// The pits' numbers as octal digits.
    pits: u128,
}

impl FirstTurn {
    #[inline]
    fn of(game: &Game) -> Self {
        let mut pits = 0;
        for played in game.first_turn() {
            pits = pits << 3 | u128::from(played.pit.number());
        }
        let start = if game.has_usual_start() {
            None
        } else {
            Some(game.start())
        };
        Self { start, pits }
    }

    /// As `3+6`.
    pub fn notation(&self) -> String {
        let digits = format!("{:o}", self.pits);
        let pits: Vec<String> = digits.chars().map(String::from).collect();
        pits.join("+")
    }
}
