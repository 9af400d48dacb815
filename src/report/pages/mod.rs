//! One page for each kind of result, and the parts that pages share.

pub mod bench;
pub mod checks;
pub mod compare;
pub mod diff;
pub mod game;
mod histogram;
pub mod ladder;
mod notes;
mod rates;
pub mod review;
pub mod run;
pub mod sweep;
pub mod tune;
