//! Mergeable tallies, intervals, Elo and the sequential test. Pure arithmetic.
//!
//! Tallies hold integers, so the order of merging never changes a result.

pub mod common_games;
mod contest;
mod counts;
mod distinct;
pub mod distribution;
mod early_choices;
pub mod elo;
mod estimate;
mod evidence;
mod game_counts;
pub mod habits;
mod limits;
pub mod logit;
mod matrix;
mod mean_depths;
mod merge;
pub mod move_figures;
mod move_tally;
mod noise;
mod outcomes;
pub mod rating;
mod ratio;
mod repeats;
mod replays;
pub mod seats;
pub mod sprt;
pub mod spsa;
pub mod start_test;
pub mod statistics;
mod stone_mean;
pub mod summary;
mod tally;
mod thin_sample;
pub mod two_sample;
mod worth;

pub use contest::{Contest, SeatResults};
pub use counts::{Bin, Counts};
pub use distinct::Distinct;
pub use estimate::Estimate;
pub use evidence::{Evidence, Shortfall};
pub use game_counts::{GameCounts, game_hash, position_hash};
pub use limits::LENGTH_CAP;
pub use mean_depths::{DepthTally, MeanDepths};
pub use merge::Merge;
pub(crate) use merge::merge_fields;
pub use move_tally::{MoveRates, MoveTally};
pub use noise::{declared_noise, has_noise};
pub use outcomes::Outcomes;
pub use ratio::Ratio;
pub use repeats::{Original, Repeats};
pub use stone_mean::StoneMean;
pub use summary::Summary;
pub use tally::Tally;
pub use worth::Worth;
