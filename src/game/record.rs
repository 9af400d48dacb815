//! The record of one game.

use std::cmp::Ordering;

use super::{BySeat, Move, Pit, Position, Rules, Seat};
use crate::error::Result;

/// A start position and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    rules: Rules,
    moves: Vec<Move>,
    opening_plies: usize,
}

impl Game {
    pub(crate) fn new(start: Position, rules: Rules) -> Self {
        Self {
            start: start.under(rules),
            rules,
            moves: Vec::new(),
            opening_plies: 0,
        }
    }

    /// Begins another game in the same buffer.
    pub(crate) fn restart(&mut self, start: Position, rules: Rules) {
        self.start = start;
        self.rules = rules;
        self.opening_plies = 0;
        self.moves.clear();
    }

    /// Adds a move that was played from [`Self::position`].
    #[inline]
    pub(crate) fn push(&mut self, played: Move) {
        self.moves.push(played);
    }

    /// Plays moves that may be illegal.
    pub(crate) fn extend(&mut self, pits: impl IntoIterator<Item = Pit>) -> Result<()> {
        let mut position = self.position();
        for pit in pits {
            let played = position
                .play(pit, self.rules)
                .map_err(|error| error.at(format!("move {}", self.moves.len() + 1)))?;
            position = played.after;
            self.moves.push(played);
        }
        Ok(())
    }

    /// Keeps only this many moves.
    pub(crate) fn truncate(&mut self, moves: usize) {
        self.moves.truncate(moves);
        self.set_opening_plies(self.opening_plies);
    }

    pub(crate) fn set_opening_plies(&mut self, plies: usize) {
        self.opening_plies = plies.min(self.moves.len());
    }

    /// Marks all moves so far as the opening's.
    pub(crate) fn end_opening(&mut self) {
        self.set_opening_plies(self.moves.len());
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn has_usual_start(&self) -> bool {
        self.start == Position::start(self.rules)
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.before(self.moves.len())
    }

    /// Every move, the opening's included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many of the first moves were given or random, and so not chosen by a player.
    pub fn opening_plies(&self) -> usize {
        self.opening_plies
    }

    /// The seat with the fuller store, or `None` for a tie.
    pub fn winner(&self) -> Option<Seat> {
        match self.position().lead(Seat::South).cmp(&0) {
            Ordering::Greater => Some(Seat::South),
            Ordering::Less => Some(Seat::North),
            Ordering::Equal => None,
        }
    }

    /// 2 for a win, 1 for a tie, 0 for a loss.
    pub(crate) fn half_points(&self, seat: Seat) -> u8 {
        (self.position().lead(seat).signum() + 1) as u8
    }

    /// Whose rows were empty after the last move, before any sweep.
    pub(crate) fn empty_rows(&self) -> BySeat<bool> {
        let Some(last) = self.moves.last() else {
            return BySeat::default();
        };
        let before = self.before(self.moves.len() - 1).rows();
        let rows = before.play(last.pit, self.rules).rows;
        BySeat::seated(rows.own.0 == 0, last.seat, rows.other.0 == 0)
    }

    /// The stones that each side swept at the end.
    pub(crate) fn swept(&self) -> BySeat<u8> {
        self.moves.last().map(|last| last.swept).unwrap_or_default()
    }

    /// Whether the stores before the sweep show another result, a tie included.
    pub(crate) fn sweep_changed_leader(&self) -> bool {
        self.lead_before_sweep().signum() != self.position().lead(Seat::South).signum()
    }

    /// South's.
    pub(crate) fn lead_before_sweep(&self) -> i32 {
        let BySeat([south, north]) = self.swept();
        self.position().lead(Seat::South) - i32::from(south) + i32::from(north)
    }

    /// The position before the move with this index.
    pub(crate) fn before(&self, index: usize) -> Position {
        match index.checked_sub(1) {
            Some(previous) => self.moves[previous].after,
            None => self.start,
        }
    }

    /// The moves that players chose, each with its index.
    pub(crate) fn chosen(&self) -> impl Iterator<Item = (usize, &Move)> {
        (self.opening_plies..).zip(&self.moves[self.opening_plies..])
    }

    /// The index of the first move that is not the same in both games.
    pub(crate) fn parts_from(&self, other: &Self) -> Option<usize> {
        if self.start != other.start {
            return Some(0);
        }
        let mut both = self.moves.iter().zip(&other.moves);
        both.position(|(ours, theirs)| ours != theirs)
    }

    /// The positions in which a player had a real choice.
    pub(crate) fn real_choices(&self) -> impl Iterator<Item = Position> {
        let positions = self.chosen().map(|(index, _)| self.before(index));
        positions.filter(Position::is_real_choice)
    }

    /// The moves that these seats chose among several, each with the position before it.
    pub(crate) fn choices_of(&self, seats: &[Seat]) -> impl Iterator<Item = (Position, &Move)> {
        let theirs = self
            .chosen()
            .filter(|(_, played)| seats.contains(&played.seat));
        let with_positions = theirs.map(|(index, played)| (self.before(index), played));
        with_positions.filter(|(position, _)| position.legal_moves().len() > 1)
    }

    /// The moves until the turn first passes.
    pub(crate) fn first_turn(&self) -> &[Move] {
        self.moves
            .split_inclusive(|played| !played.extra_turn)
            .next()
            .unwrap_or_default()
    }
}
