//! The statistics that `diff` compares between two runs.

use super::GameCounts;
use super::move_figures::{FigureKind, MOVE_FIGURES, MoveFigure};
use super::outcomes::{DRAW, WIN};
use crate::game::{Game, MAX_STONES, Seat};

#[derive(Clone, Copy)]
pub struct Statistic {
    /// Its path in a run's `summary.json`.
    pub key: &'static str,
    label: &'static str,
    pub kind: FigureKind,
    source: Observed,
}

/// How a statistic is observed.
#[derive(Clone, Copy)]
enum Observed {
    /// A count for each game.
    Game(fn(&Game, &GameCounts) -> u64),
    /// A number of stones for each game, which may be negative.
    SignedStones(fn(&Game) -> i32),
    /// A figure about the moves of both seats.
    Moves(&'static MoveFigure),
}

const OF_THE_RESULT: &[Statistic] = &[
    Statistic {
        key: "outcomes.south_win_rate",
        label: "South wins",
        kind: FigureKind::Rate,
        source: Observed::Game(|_, counts| u64::from(counts.half_points[Seat::South] == WIN)),
    },
    Statistic {
        key: "outcomes.draw_rate",
        label: "Draws",
        kind: FigureKind::Rate,
        source: Observed::Game(|_, counts| u64::from(counts.half_points[Seat::South] == DRAW)),
    },
    Statistic {
        key: "margins.mean",
        label: "South's margin, stones",
        kind: FigureKind::Mean,
        source: Observed::SignedStones(|game| game.position().lead(Seat::South)),
    },
    Statistic {
        key: "length.mean",
        label: "Moves per game",
        kind: FigureKind::Mean,
        source: Observed::Game(|_, counts| counts.length),
    },
];

const OF_THE_FINAL_SWEEP: &[Statistic] = &[
    Statistic {
        key: "sweep.mean",
        label: "Stones swept",
        kind: FigureKind::Mean,
        source: Observed::Game(|game, _| game.swept().0.into_iter().map(u64::from).sum()),
    },
    Statistic {
        key: "sweep.changed_leader_rate",
        label: "Sweep changes the result",
        kind: FigureKind::Rate,
        source: Observed::Game(|game, _| u64::from(game.sweep_changed_leader())),
    },
];

const COUNT: usize = OF_THE_RESULT.len() + MOVE_FIGURES.len() + OF_THE_FINAL_SWEEP.len();

/// In the order of the report. As a constant, it lets [`observe`] compile to straight code.
pub const STATISTICS: [Statistic; COUNT] = {
    let moves_start = OF_THE_RESULT.len();
    let sweep_start = moves_start + MOVE_FIGURES.len();
    let mut all = [OF_THE_RESULT[0]; COUNT];
    let mut index = 0;
    while index < COUNT {
        all[index] = if index < moves_start {
            OF_THE_RESULT[index]
        } else if index < sweep_start {
            Statistic::of_moves(&MOVE_FIGURES[index - moves_start])
        } else {
            OF_THE_FINAL_SWEEP[index - sweep_start]
        };
        index += 1;
    }
    all
};

impl Statistic {
    const fn of_moves(figure: &'static MoveFigure) -> Self {
        Self {
            key: figure.run_key,
            label: figure.label,
            kind: figure.kind,
            source: Observed::Moves(figure),
        }
    }

    pub fn label(&self) -> String {
        match (self.source, self.kind) {
            (Observed::Moves(_), FigureKind::Mean) => format!("{}, stones", self.label),
            _ => self.label.into(),
        }
    }

    /// What is added to each game's value, since the sums are unsigned.
    pub(super) fn offset(&self) -> u8 {
        match self.source {
            Observed::SignedStones(_) => MAX_STONES,
            Observed::Game(_) | Observed::Moves(_) => 0,
        }
    }

    /// The game's numerator and denominator.
    #[inline]
    fn observe(&self, game: &Game, counts: &GameCounts) -> [u64; 2] {
        match self.source {
            Observed::Game(count) => [count(game, counts), 1],
            Observed::SignedStones(stones) => {
                let raised = stones(game) + i32::from(self.offset());
                [raised as u64, 1]
            }
            Observed::Moves(figure) => {
                let moves = counts.both_seats();
                [(figure.count)(moves).into(), (figure.per)(moves).into()]
            }
        }
    }
}

/// A game's numerator and denominator for each statistic.
pub type Observation = [[u64; 2]; COUNT];

pub fn observe(game: &Game, counts: &GameCounts) -> Observation {
    let mut observation = Observation::default();
    for (terms, statistic) in observation.iter_mut().zip(&STATISTICS) {
        *terms = statistic.observe(game, counts);
    }
    observation
}
