//! From the boards that a program returns to the deviations that would give them.

use super::deviation::Deviation;
use super::other_rules;
use crate::game::drawing::draw_cells;
use crate::game::layout::{CELLS, CELLS_PER_SIDE, STORE};
use crate::game::{HouseRule, Pit, Position, Rules};

/// More at once would explain almost any board.
const MOST_FOR_ONE_MOVE: usize = 2;
const MOST_FOR_MANY_MOVES: usize = 5;

/// A move, and the board that a program gave after it.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub position: Position,
    pub pit: Pit,
    pub rules: Rules,
    pub theirs: [u8; CELLS],
}

impl Outcome {
    pub fn ours(&self) -> [u8; CELLS] {
        self.position.play_legal(self.pit, self.rules).after.cells()
    }

    pub fn agrees(&self) -> bool {
        self.ours() == self.theirs || self.follows_from(&[])
    }

    /// Where the stones in the pits no longer count, a program may do with them what it likes: it
    /// may leave those that are nobody's, and sweep them at a majority.
    pub fn follows_from(&self, deviations: &[Deviation]) -> bool {
        let board_with = |liberties: &[Deviation]| {
            let all = [deviations, liberties].concat();
            other_rules::play(self.position, self.pit, self.rules, &all)
        };
        let standing = board_with(&[]);
        if standing == self.theirs {
            return true;
        }
        let discards = self.rules.has(HouseRule::LeftoversNobody);
        if discards && board_with(&[Deviation::NoFinalSweep]) == self.theirs {
            return true;
        }
        let stops = Deviation::playable_part(deviations, self.rules).has(HouseRule::StopAtMajority);
        let has_stones = |side: &[u8]| side[..STORE].iter().any(|&stones| stones > 0);
        let is_unswept = standing.chunks(CELLS_PER_SIDE).any(has_stones);
        let by_the_rule = [Deviation::SweepsAtMajority];
        let to_owners = [Deviation::SweepsAtMajority, Deviation::LeftoversToOwner];
        stops
            && is_unswept
            && [board_with(&by_the_rule), board_with(&to_owners)].contains(&self.theirs)
    }

    /// Those of some deviations that explain it, without which it would have gone otherwise.
    pub fn causes(&self, deviations: &[Deviation]) -> Vec<Deviation> {
        let mut causes = deviations.to_vec();
        for unneeded in deviations.iter().rev() {
            let mut fewer = causes.clone();
            fewer.retain(|deviation| deviation != unneeded);
            if self.follows_from(&fewer) {
                causes = fewer;
            }
        }
        causes
    }

    pub fn boards(&self) -> String {
        format!(
            "After {} plays pit {} in {}, we have:\n{}\nIt has:\n{}",
            self.position.turn(),
            self.pit,
            self.position,
            draw_cells(&self.ours()),
            draw_cells(&self.theirs)
        )
    }

    /// What this one move shows, as the end of a sentence about the program.
    pub fn diagnosis(&self) -> String {
        let explanations = explanations(&[*self]);
        match &explanations[..] {
            [] => "in a way that we have no name for; `kalah-lab check` tries each rule".into(),
            [only] => format!(
                "{}; {}",
                Deviation::names(only),
                Deviation::remedies(only, self.rules)
            ),
            several => {
                let alternatives: Vec<String> =
                    several.iter().map(|set| Deviation::names(set)).collect();
                format!(
                    "either {}; `kalah-lab check` tells which",
                    alternatives.join(", or ")
                )
            }
        }
    }
}

/// Each smallest set of deviations that gives all of these boards.
pub fn explanations(outcomes: &[Outcome]) -> Vec<Vec<Deviation>> {
    let most = match outcomes {
        [_] => MOST_FOR_ONE_MOVE,
        _ => MOST_FOR_MANY_MOVES,
    };
    let mut possible = Deviation::ALL.to_vec();
    let rules = outcomes
        .first()
        .map(|outcome| outcome.rules)
        .unwrap_or_default();
    possible.retain(|deviation| deviation.applied_to(rules) != Some(rules));
    for size in 0..=most {
        let mut sets = subsets(&possible, size);
        sets.retain(|set| outcomes.iter().all(|outcome| outcome.follows_from(set)));
        if !sets.is_empty() {
            return sets;
        }
    }
    Vec::new()
}

fn subsets(of: &[Deviation], size: usize) -> Vec<Vec<Deviation>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let mut sets = Vec::new();
    for (index, &first) in of.iter().enumerate() {
        for rest in subsets(&of[index + 1..], size - 1) {
            sets.push([vec![first], rest].concat());
        }
    }
    sets
}
