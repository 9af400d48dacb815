//! Naming what another program does differently: how it numbers pits, and which rules it plays.

mod deviation;
mod disagreement;
mod numbering;
mod other_rules;

pub use deviation::{Deviation, Rule};
pub use disagreement::{Outcome, explanations};
pub use numbering::{NamedMove, Numbering, ReplyKey};
pub use other_rules::OtherPosition;
