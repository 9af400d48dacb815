//! Board, rules and notation. No I/O, no randomness.

pub(crate) mod drawing;
mod grade;
mod house_rule;
pub(crate) mod layout;
mod mistake;
mod notation;
pub(crate) mod pattern;
mod phase;
mod pit;
mod position;
mod record;
mod row;
mod rows;
mod rule_keys;
mod rules;
mod seat;

pub(crate) use grade::{Grade, GradedGame};
pub use house_rule::HouseRule;
pub(crate) use mistake::MistakeKind;
pub(crate) use notation::{parse_moves, turns, write_turns};
pub(crate) use phase::Phase;
pub use pit::{Pit, Pits};
pub(crate) use position::MAX_STONES;
pub use position::{Move, Position};
pub use record::Game;
pub(crate) use row::{Row, Sown};
pub(crate) use rows::{Rows, Step};
pub(crate) use rule_keys::RuleKey;
pub use rules::Rules;
pub(crate) use rules::RulesIdentity;
pub(crate) use seat::BySeat;
pub use seat::Seat;
