//! Adding up grades by player, seat and phase.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{BySeat, Grade, MAX_STONES, Seat};
use crate::stats::{Estimate, Merge, Original, Ratio, Repeats, merge_fields};

use crate::game::Phase;

/// At worst, a move turns winning every stone into losing every stone.
pub const MOST_LOST: f64 = 2.0 * MAX_STONES as f64;

#[derive(Default)]
struct GradeCounts {
    moves: u64,
    optimal_moves: u64,
    stones_lost: u64,
    blunders: u64,
}

merge_fields!(GradeCounts: moves, optimal_moves, stones_lost, blunders);

/// One game's counts, by seat and phase.
#[derive(Default)]
pub struct GameMarks(BySeat<[GradeCounts; Phase::ALL.len()]>);

impl GameMarks {
    pub fn add(&mut self, seat: Seat, phase: Phase, grade: Grade) {
        let counts = &mut self.0[seat][phase as usize];
        counts.moves += 1;
        counts.optimal_moves += u64::from(grade.stones_lost() == 0);
        counts.stones_lost += u64::from(grade.stones_lost());
        counts.blunders += u64::from(grade.is_blunder());
    }

    fn by_group(&self, players: BySeat<&str>) -> BTreeMap<MoveGroup, GradeCounts> {
        let mut sums: BTreeMap<MoveGroup, GradeCounts> = BTreeMap::new();
        for seat in Seat::BOTH {
            for phase in Phase::ALL {
                let counts = &self.0[seat][phase as usize];
                for split in SplitBy::ALL {
                    let group = split.group_of(players[seat], seat, phase);
                    sums.entry(group).or_default().merge(counts);
                }
            }
        }
        sums
    }
}

/// The ways to divide the moves into groups.
#[derive(Clone, Copy)]
pub enum SplitBy {
    Nothing,
    Player,
    Seat,
    Phase,
    AllThree,
}

impl SplitBy {
    const ALL: [Self; 5] = [
        Self::Nothing,
        Self::Player,
        Self::Seat,
        Self::Phase,
        Self::AllThree,
    ];

    fn has_player(self) -> bool {
        matches!(self, Self::Player | Self::AllThree)
    }

    fn has_seat(self) -> bool {
        matches!(self, Self::Seat | Self::AllThree)
    }

    fn has_phase(self) -> bool {
        matches!(self, Self::Phase | Self::AllThree)
    }

    fn group_of(self, player: &str, seat: Seat, phase: Phase) -> MoveGroup {
        MoveGroup {
            player: self.has_player().then(|| player.to_owned()),
            seat: self.has_seat().then_some(seat),
            phase: self.has_phase().then_some(phase),
        }
    }

    fn has_group(self, group: &MoveGroup) -> bool {
        group.player.is_some() == self.has_player()
            && group.seat.is_some() == self.has_seat()
            && group.phase.is_some() == self.has_phase()
    }
}

/// A part of the moves. `None` stands for all.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct MoveGroup {
    pub player: Option<String>,
    pub seat: Option<Seat>,
    pub phase: Option<Phase>,
}

#[derive(Clone, Default, Serialize)]
pub struct Marks {
    #[serde(flatten)]
    pub group: MoveGroup,
    pub moves: u64,
    pub optimal_moves: u64,
    pub stones_lost: u64,
    pub blunders: u64,
    pub optimal_rate: Estimate,
    pub stones_lost_per_move: Estimate,
    pub blunder_rate: Estimate,
}

/// Each per move, with the game as the sampling unit.
#[derive(Clone, Default)]
struct GradeRatios {
    optimal: Ratio,
    stones_lost: Ratio,
    blunders: Ratio,
    repeats: Repeats,
}

impl GradeRatios {
    fn add_game(&mut self, counts: &GradeCounts, original: Original) {
        self.repeats.add(original);
        self.optimal.add(counts.optimal_moves, counts.moves);
        self.stones_lost.add(counts.stones_lost, counts.moves);
        self.blunders.add(counts.blunders, counts.moves);
    }

    fn marks(&self, group: MoveGroup) -> Marks {
        let worth = self.repeats.worth();
        Marks {
            group,
            moves: self.optimal.y,
            optimal_moves: self.optimal.x,
            stones_lost: self.stones_lost.x,
            blunders: self.blunders.x,
            optimal_rate: self.optimal.discounted(worth).rate(),
            stones_lost_per_move: self.stones_lost.discounted(worth).estimate(0.0..=MOST_LOST),
            blunder_rate: self.blunders.discounted(worth).rate(),
        }
    }
}

#[derive(Default)]
pub struct MarkBook(BTreeMap<MoveGroup, GradeRatios>);

impl MarkBook {
    pub fn add(&mut self, players: BySeat<&str>, game: &GameMarks, original: Original) {
        for (group, counts) in game.by_group(players) {
            if counts.moves > 0 {
                self.0.entry(group).or_default().add_game(&counts, original);
            }
        }
    }

    pub fn overall(&self) -> Marks {
        let all_moves = MoveGroup::default();
        let ratios = self.0.get(&all_moves).cloned().unwrap_or_default();
        ratios.marks(all_moves)
    }

    pub fn split(&self, split: SplitBy) -> Vec<Marks> {
        let mut marks = Vec::new();
        for (group, ratios) in &self.0 {
            if split.has_group(group) {
                marks.push(ratios.marks(group.clone()));
            }
        }
        marks
    }
}
