//! What a move does, in the terms of reviews, advice and puzzles.
//!
//! `docs/analysis.md` defines the same patterns in words.

use super::{Pit, Pits, Row, Rows, Rules, Step};

/// A pit with this many stones or more is full.
pub const FULL_PIT: u8 = 5;
/// A capture up to this size is small.
pub const SMALL_CAPTURE: u8 = 3;
/// A capture from this size on is big. That is a full pit and the landing stone.
pub const BIG_CAPTURE: u8 = FULL_PIT + 1;
/// A position is near the end if this many moves can finish the game.
pub const MOVES_TO_FINISH: u8 = 5;

const LAST_PIT: Pit = Pit::ALL[5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    ExtraTurn,
    Capture,
    SmallCapture,
    /// Neither an extra turn nor a capture.
    Quiet,
    /// A sown stone reaches the store, and the move captures nothing.
    Stores,
    SowsAcross,
    /// It plays a single stone from pit 6.
    LoneStone,
    /// The opponent's best capture is larger afterwards.
    FeedsCapture,
    AllowsBigCapture,
    /// A full pit faces an empty one, which was not so before.
    ExposesPit,
    /// It adds to a pit that is then full, and that the opponent can capture.
    FillsThreatenedPit,
    /// The mover's row is empty, or will be after any next move.
    RunsDry,
}

/// A legal move, and the rows that it is played in.
#[derive(Clone, Copy)]
pub struct Sowing {
    pub pit: Pit,
    before: Rows,
    step: Step,
    rules: Rules,
}

impl Sowing {
    pub fn new(before: Rows, pit: Pit, rules: Rules) -> Self {
        Self {
            pit,
            before,
            step: before.play(pit, rules),
            rules,
        }
    }

    pub fn all(rows: Rows, rules: Rules) -> impl Iterator<Item = Self> + Clone {
        let legal = rows.own.occupied();
        legal.map(move |pit| Self::new(rows, pit, rules))
    }

    pub fn is(&self, pattern: Pattern) -> bool {
        let captured = self.captured();
        let sown = self.before.own.get(self.pit);
        // The opponent's, whoever is to move.
        let capture_against = |rows: Rows| rows.turned().best_capture(self.rules);
        match pattern {
            Pattern::ExtraTurn => self.step.is_extra_turn(self.rules),
            Pattern::Capture => captured > 0,
            Pattern::SmallCapture => (1..=SMALL_CAPTURE).contains(&captured),
            Pattern::Quiet => captured == 0 && !self.step.is_extra_turn(self.rules),
            Pattern::Stores => captured == 0 && self.step.gain > 0,
            Pattern::SowsAcross => self.pit.number() + sown > LAST_PIT.number() + 1,
            Pattern::LoneStone => self.pit == LAST_PIT && sown == 1,
            Pattern::FeedsCapture => capture_against(self.step.rows) > capture_against(self.before),
            Pattern::AllowsBigCapture => capture_against(self.step.rows) >= BIG_CAPTURE,
            Pattern::ExposesPit => self.exposes_a_pit(),
            Pattern::FillsThreatenedPit => self.fills_a_threatened_pit(),
            Pattern::RunsDry => self.runs_dry(),
        }
    }

    pub fn captured(&self) -> u8 {
        self.step.captured
    }

    /// The largest capture of a turn that begins with this move.
    pub fn turns_capture(&self) -> u8 {
        let captures = self.continuations().map(|next| next.turns_capture());
        captures.max().unwrap_or(self.captured())
    }

    /// The largest capture of the opponent's next turn, if this turn ends in the safest way.
    pub fn turns_risk(&self) -> u8 {
        if self.step.is_last(self.rules) {
            return 0;
        }
        let risks = self.continuations().map(|next| next.turns_risk());
        risks.min().unwrap_or_else(|| {
            let captures = replies(self.step.rows, self.rules).map(|it| it.turns_capture());
            captures.max().unwrap_or(0)
        })
    }

    /// The moves of its extra turn, if it gives one.
    fn continuations(&self) -> impl Iterator<Item = Self> {
        let goes_on = self.step.is_extra_turn(self.rules);
        Self::all(self.step.rows, self.rules).filter(move |_| goes_on)
    }

    /// The pit in which a capturing move's last stone lands.
    pub fn capturing_pit(&self) -> Option<Pit> {
        (self.captured() > 0).then(|| Pit::from_index(self.step.landing.into()))
    }

    fn exposes_a_pit(&self) -> bool {
        let is_new = |pit| is_exposed(self.step.rows, pit) && !is_exposed(self.before, pit);
        Pit::ALL.into_iter().any(is_new)
    }

    fn fills_a_threatened_pit(&self) -> bool {
        let after = self.step.rows;
        let is_filled = |pit| after.own.get(pit) > self.before.own.get(pit);
        let landings = replies(after, self.rules).filter_map(|reply| reply.capturing_pit());
        let mut threatened = landings.map(Pit::facing);
        threatened.any(|pit| is_filled(pit) && is_exposed(after, pit))
    }

    fn runs_dry(&self) -> bool {
        let mut next_moves = Self::all(self.step.rows, self.rules);
        next_moves.all(|next| next.step.rows.own == Row::default())
    }
}

/// The legal pits whose move has the pattern.
pub fn pits_with(pattern: Pattern, rows: Rows, rules: Rules) -> Pits {
    let matching = Sowing::all(rows, rules).filter(|sowing| sowing.is(pattern));
    matching.map(|sowing| sowing.pit).collect()
}

/// Whether some [`MOVES_TO_FINISH`] moves, or fewer, end the game.
pub fn is_near_the_end(rows: Rows, rules: Rules) -> bool {
    can_finish_within(MOVES_TO_FINISH, rows, rules)
}

fn can_finish_within(moves: u8, rows: Rows, rules: Rules) -> bool {
    if rows.is_over(rules) {
        return true;
    }
    // A move empties at most one pit of each row.
    let fewest_pits = rows.own.occupied().len().min(rows.other.occupied().len());
    if fewest_pits.max(1) > moves.into() {
        return false;
    }
    let mut steps = rows.own.occupied().map(|pit| rows.play(pit, rules));
    steps.any(|step| can_finish_within(moves - 1, step.next(), rules))
}

fn is_exposed(rows: Rows, pit: Pit) -> bool {
    rows.own.get(pit) >= FULL_PIT && rows.other.get(pit.facing()) == 0
}

/// The other side's moves, were it their turn. A finished game has none.
fn replies(rows: Rows, rules: Rules) -> impl Iterator<Item = Sowing> {
    Sowing::all(rows.turned(), rules).filter(move |_| !rows.turned().is_over(rules))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;

    fn rows(position: &str) -> Rows {
        position.parse::<Position>().unwrap().rows()
    }

    #[test]
    fn each_pattern_has_just_the_pits_that_its_words_say() {
        let start = "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s";
        let captures = "1,0,1,0,0,1,0/1,1,6,1,2,1,0/s";
        // North's pit 1 can land in its empty pit 2, which faces South's pit 5.
        let threatened = "1,0,2,1,4,0,0/1,0,3,0,1,1,0/s";
        for (pattern, position, numbers) in [
            (Pattern::ExtraTurn, start, vec![3]),
            (Pattern::ExtraTurn, "0,0,0,0,0,1,0/1,1,1,1,1,1,0/s", vec![]),
            (Pattern::Quiet, start, vec![1, 2, 4, 5, 6]),
            (Pattern::Stores, start, vec![3, 4, 5, 6]),
            (Pattern::SowsAcross, start, vec![4, 5, 6]),
            (Pattern::Capture, captures, vec![1, 3]),
            (Pattern::SmallCapture, captures, vec![1]),
            (Pattern::LoneStone, captures, vec![6]),
            (Pattern::FeedsCapture, threatened, vec![3, 4]),
            (Pattern::AllowsBigCapture, threatened, vec![3, 4]),
            (Pattern::ExposesPit, threatened, vec![3, 4]),
            (Pattern::FillsThreatenedPit, threatened, vec![3, 4]),
            (
                Pattern::FillsThreatenedPit,
                "1,0,2,1,4,0,0/2,0,3,0,1,1,0/s",
                vec![],
            ),
            (Pattern::RunsDry, "0,0,0,0,1,1,0/0,1,1,1,1,1,0/s", vec![5]),
            // After pit 6, the last stone captures.
            (
                Pattern::RunsDry,
                "0,0,0,0,1,1,0/1,1,1,1,1,1,0/s",
                vec![5, 6],
            ),
            (Pattern::RunsDry, "0,0,0,1,0,1,0/1,0,1,1,1,1,0/s", vec![]),
        ] {
            let found = pits_with(pattern, rows(position), Rules::default());
            let found: Vec<u8> = found.map(Pit::number).collect();
            assert_eq!(found, numbers, "{pattern:?} in {position}");
        }
    }

    #[test]
    fn a_turn_counts_the_captures_behind_its_extra_turns() {
        // Pit 6 gives an extra turn, and pit 5 then lands in it.
        let position = rows("0,0,0,3,1,1,0/7,0,1,0,0,1,0/s");
        let sowing = |number| Sowing::new(position, Pit::new(number).unwrap(), Rules::default());
        assert_eq!([5, 6].map(|pit| sowing(pit).turns_capture()), [0, 8]);

        // North's pit 6 gives an extra turn, and its pit 5 then faces South's pit 1.
        let position = rows("3,0,0,0,1,2,0/1,1,1,1,1,1,0/s");
        let sowing = |number| Sowing::new(position, Pit::new(number).unwrap(), Rules::default());
        assert_eq!([1, 5].map(|pit| sowing(pit).turns_risk()), [0, 4]);
    }

    #[test]
    fn the_end_is_near_if_five_moves_can_reach_it() {
        let is_near = |position| is_near_the_end(rows(position), Rules::default());
        assert!(is_near("0,0,0,0,2,1,0/4,4,4,4,4,4,0/s"));
        assert!(!is_near("4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"));
        // The two stones walk until the fifth move captures.
        assert!(is_near("1,0,0,0,0,0,0/1,0,0,0,0,0,0/s"));
        assert!(!is_near("2,2,2,2,0,0,0/2,2,2,2,0,0,0/s"));
    }
}
