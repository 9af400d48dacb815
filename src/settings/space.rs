//! The players that some axes span.

use super::axis::{Axis, AxisValues, MAX_CELLS};
use super::range::Span;
use crate::error::{Result, require};
use crate::player::Player;
use crate::text;

pub fn grid(player: &Player, axes: &[Axis]) -> Result<Vec<Player>> {
    combinations(player, axes, |player, axis, value| {
        player.with(&axis.key, value)
    })
}

/// Every combination of listed values, with the last axis changing fastest.
pub fn combinations<T: Clone>(
    base: &T,
    axes: &[Axis],
    with: impl Fn(&T, &Axis, &str) -> Result<T>,
) -> Result<Vec<T>> {
    require_distinct(axes)?;
    let mut cells = 1u64;
    for axis in axes {
        require!(
            matches!(axis.values, AxisValues::List(_)),
            "the range of {} needs a step here; write FROM:TO:STEP",
            axis.key
        );
        cells = cells.saturating_mul(axis.landmarks().len() as u64);
    }
    require!(
        cells <= MAX_CELLS,
        "the grid has {} cells, and the limit is {}; take larger steps",
        text::grouped(cells),
        text::grouped(MAX_CELLS)
    );
    let mut all = vec![base.clone()];
    for axis in axes {
        let values = axis.landmarks();
        let mut varied = Vec::new();
        for so_far in &all {
            for value in &values {
                varied.push(with(so_far, axis, value)?);
            }
        }
        all = varied;
    }
    Ok(all)
}

pub fn require_distinct(axes: &[Axis]) -> Result<()> {
    for (index, axis) in axes.iter().enumerate() {
        let has_same_key = |earlier: &Axis| text::key(&earlier.key) == text::key(&axis.key);
        require!(
            !axes[..index].iter().any(has_same_key),
            "{} is varied twice; keep one",
            axis.key
        );
    }
    Ok(())
}

/// What a tuner may choose from: one of the coarse players, and any value of one fine key.
#[derive(Clone)]
pub struct Space {
    pub coarse: Vec<Player>,
    pub fine: Option<FineKey>,
}

#[derive(Clone)]
pub struct FineKey {
    pub key: String,
    pub span: Span,
}

impl Space {
    const MAX_COARSE: usize = 64;

    pub fn new(player: &Player, axes: &[Axis]) -> Result<Self> {
        require_distinct(axes)?;
        let mut fine = None;
        let mut lists = Vec::new();
        for axis in axes {
            let AxisValues::Span(span) = axis.values else {
                lists.push(axis.clone());
                continue;
            };
            let key = axis.key.clone();
            require!(
                fine.is_none(),
                "only one key can vary freely; give {key} a step, as FROM:TO:STEP"
            );
            fine = Some(FineKey { key, span });
        }
        let coarse = grid(player, &lists)?;
        require!(
            coarse.len() <= Self::MAX_COARSE,
            "{} listed settings are more than the limit of {}; take larger steps, or write FROM:TO \
             with no step for a key that takes fractions",
            coarse.len(),
            Self::MAX_COARSE
        );
        Ok(Self { coarse, fine })
    }

    /// Each coarse player at both ends of the fine key.
    pub fn corners(&self) -> Result<Vec<Player>> {
        let ends = match &self.fine {
            Some(fine) => vec![fine.span.from, fine.span.to],
            None => vec![0],
        };
        let mut corners = Vec::new();
        for coarse in 0..self.coarse.len() {
            for &value in &ends {
                corners.push(self.player(coarse, value)?);
            }
        }
        Ok(corners)
    }

    pub fn player(&self, coarse: usize, value: i64) -> Result<Player> {
        let player = &self.coarse[coarse];
        match &self.fine {
            Some(fine) => player.with(&fine.key, &fine.span.text(value)),
            None => Ok(player.clone()),
        }
    }
}
