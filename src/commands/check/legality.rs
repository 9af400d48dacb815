//! Does it make legal moves in both seats?

use super::interview::Exchange;
use super::step::{CheckStep, StepName, StepVerdict};
use crate::game::Seat;
use crate::player::diagnosis::Numbering;

const AS_SOUTH: StepName = StepName::new("legal-as-south", "Legal moves as South");
const AS_NORTH: StepName = StepName::new("legal-as-north", "Legal moves as North");

/// The numberings in which all of these moves would be legal.
pub fn numberings(exchanges: &[&Exchange]) -> Vec<Numbering> {
    let moves: Vec<_> = exchanges
        .iter()
        .map(|exchange| (exchange.position(), &exchange.reply.named))
        .collect();
    Numbering::fitting(&moves)
}

pub fn step(seat: Seat, exchanges: &[&Exchange]) -> CheckStep {
    let name = match seat {
        Seat::South => AS_SOUTH,
        Seat::North => AS_NORTH,
    };
    let mut in_seat = exchanges.to_vec();
    in_seat.retain(|exchange| exchange.position().turn() == seat);
    let asked = in_seat.len();
    let mut illegal = in_seat.clone();
    illegal.retain(|exchange| exchange.pit().is_none());
    let Some(first) = illegal.first() else {
        return name.with(StepVerdict::Pass, format!("all {asked} were legal"));
    };

    // A wrapper may translate one seat wrongly and the other rightly.
    let mut fitting = numberings(exchanges);
    if fitting.is_empty() {
        fitting = numberings(&in_seat);
    }
    let position = first.position();
    let finding = format!(
        "{} of {asked} were not. In {position}, it {}",
        illegal.len(),
        first.reply.illegal_move(position)
    );
    let remedy = first.reply.named.explain(&fitting);
    let remedy = remedy.unwrap_or("choose among the pits that hold stones".into());
    name.with(StepVerdict::Fail, finding).remedy(remedy)
}
