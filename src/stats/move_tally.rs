//! The [`MOVE_FIGURES`] of a side over many games.

use std::array;
use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::limits::ALL_STONES;
use super::move_figures::{EXTRA_TURN_RATE, FigureKind, MOVE_FIGURES, MoveCounts, MoveFigure};
use super::{Estimate, Ratio, Worth, merge_fields};

/// In JSON, each figure's sums stand under its `tally_key`.
#[derive(Clone, Debug, Default)]
pub struct MoveTally {
    by_figure: [Ratio; MOVE_FIGURES.len()],
}

merge_fields!(MoveTally: by_figure);

impl MoveTally {
    /// Adds one sampling unit.
    #[inline]
    pub fn add(&mut self, counts: MoveCounts) {
        // The list is a constant, so the compiler unrolls this loop and inlines its calls.
        for (sums, figure) in self.by_figure.iter_mut().zip(&MOVE_FIGURES) {
            let count = (figure.count)(counts);
            let per = (figure.per)(counts);
            sums.add(count.into(), per.into());
        }
    }

    /// The figure's `count`, over all games.
    pub fn total(&self, figure: &MoveFigure) -> u64 {
        self.by_figure[place(figure)].x
    }

    pub fn chosen_moves(&self) -> u64 {
        self.by_figure[place(&EXTRA_TURN_RATE)].y
    }

    pub fn estimate(&self, figure: &MoveFigure, worth: Worth) -> Estimate {
        let sums = self.by_figure[place(figure)].discounted(worth);
        match figure.kind {
            FigureKind::Rate => sums.rate(),
            FigureKind::Mean => sums.estimate(0.0..=ALL_STONES),
        }
    }

    pub fn rates(&self, worth: Worth) -> MoveRates {
        let estimate = |index: usize| self.estimate(&MOVE_FIGURES[index], worth);
        MoveRates {
            by_figure: array::from_fn(estimate),
        }
    }
}

impl Serialize for MoveTally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = MOVE_FIGURES.iter().map(|figure| figure.tally_key);
        serializer.collect_map(keys.zip(&self.by_figure))
    }
}

impl<'de> Deserialize<'de> for MoveTally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = BTreeMap::<String, Ratio>::deserialize(deserializer)?;
        let mut tally = Self::default();
        for (sums, figure) in tally.by_figure.iter_mut().zip(&MOVE_FIGURES) {
            // Starting from zero instead would report a figure of only some of the games.
            let Some(stored_sums) = stored.get(figure.tally_key) else {
                return Err(D::Error::missing_field(figure.tally_key));
            };
            *sums = *stored_sums;
        }
        Ok(tally)
    }
}

/// In JSON, each figure's estimate stands under its `key`.
#[derive(Clone, Copy, Default)]
pub struct MoveRates {
    by_figure: [Estimate; MOVE_FIGURES.len()],
}

impl MoveRates {
    pub fn get(&self, figure: &MoveFigure) -> Estimate {
        self.by_figure[place(figure)]
    }
}

impl Serialize for MoveRates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = MOVE_FIGURES.iter().map(|figure| figure.key);
        serializer.collect_map(keys.zip(&self.by_figure))
    }
}

fn place(figure: &MoveFigure) -> usize {
    MOVE_FIGURES
        .iter()
        .position(|listed| listed.key == figure.key)
        .expect("every figure is listed in MOVE_FIGURES")
}
