//! Adding up grades by player, seat and phase.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{BySeat, MAX_STONES, Position, Seat};
use crate::stats::{Estimate, Merge, Ratio};
use crate::store::Grade;

/// By thirds of the stones that are still in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub fn of(position: Position) -> Self {
        let (in_play, all) = (
            usize::from(position.rows().stones()),
            usize::from(position.cells().iter().sum::<u8>()),
        );
        Self::ALL[(3 * (all - in_play) / all.max(1)).min(2)]
    }

    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}

/// Moves, optimal moves, stones lost and blunders.
type Counts = [u64; 4];

/// One game's counts, by seat and phase.
#[derive(Default)]
pub struct GameMarks(BySeat<[Counts; 3]>);

impl GameMarks {
    pub fn add(&mut self, seat: Seat, phase: Phase, grade: Grade) {
        self.0[seat][phase as usize].merge(&[
            1,
            (grade.stones_lost() == 0).into(),
            grade.stones_lost().into(),
            grade.is_blunder().into(),
        ]);
    }
}

/// A part of the moves. `None` stands for all.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Group {
    pub player: Option<String>,
    pub seat: Option<Seat>,
    pub phase: Option<Phase>,
}

#[derive(Clone, Default, Serialize)]
pub struct Marks {
    #[serde(flatten)]
    pub group: Group,
    pub moves: u64,
    pub optimal_moves: u64,
    pub stones_lost: u64,
    pub blunders: u64,
    pub optimal_rate: Estimate,
    pub stones_lost_per_move: Estimate,
    pub blunder_rate: Estimate,
}

#[derive(Default)]
pub struct MarkBook(BTreeMap<Group, [Ratio; 3]>);

impl MarkBook {
    pub fn add(&mut self, players: &BySeat<String>, game: &GameMarks) {
        let mut sums: BTreeMap<Group, Counts> = BTreeMap::new();
        for (seat, phase) in Seat::BOTH
            .into_iter()
            .flat_map(|seat| Phase::ALL.map(|phase| (seat, phase)))
        {
            let (player, counts) = (|| Some(players[seat].clone()), game.0[seat][phase as usize]);
            let (seat, phase) = (Some(seat), Some(phase));
            for (player, seat, phase) in [
                (None, None, None),
                (player(), None, None),
                (None, seat, None),
                (None, None, phase),
                (player(), seat, phase),
            ] {
                sums.entry(Group {
                    player,
                    seat,
                    phase,
                })
                .or_default()
                .merge(&counts);
            }
        }
        for (group, [moves, numerators @ ..]) in
            sums.into_iter().filter(|(_, counts)| counts[0] > 0)
        {
            self.0
                .entry(group)
                .or_default()
                .iter_mut()
                .zip(numerators)
                .for_each(|(ratio, numerator)| ratio.add(numerator, moves));
        }
    }

    pub fn overall(&self) -> Marks {
        marks(
            &Group::default(),
            &self.0.get(&Group::default()).copied().unwrap_or_default(),
        )
    }

    /// The groups that are split by exactly these of player, seat and phase.
    pub fn split_by(&self, split: [bool; 3]) -> Vec<Marks> {
        let matching = self.0.iter().filter(|(group, _)| {
            [
                group.player.is_some(),
                group.seat.is_some(),
                group.phase.is_some(),
            ] == split
        });
        matching
            .map(|(group, ratios)| marks(group, ratios))
            .collect()
    }
}

fn marks(group: &Group, [optimal, lost, blunders]: &[Ratio; 3]) -> Marks {
    Marks {
        group: group.clone(),
        moves: optimal.y,
        optimal_moves: optimal.x,
        stones_lost: lost.x,
        blunders: blunders.x,
        optimal_rate: optimal.rate(),
        stones_lost_per_move: lost.estimate(0.0..=2.0 * f64::from(MAX_STONES)),
        blunder_rate: blunders.rate(),
    }
}
