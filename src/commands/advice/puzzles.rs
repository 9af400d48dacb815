//! Positions with exactly one best move.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::solved_game::{SolvedGame, SolvedPosition};
use crate::arena::{Arena, Worker};
use crate::commands::exact_values::{PitMargins, PositionValues, best_of};
use crate::error::Result;
use crate::game::pattern::{Pattern, Sowing};
use crate::game::{GradedGame, MistakeKind, Pit, Position, Rows, Rules};
use crate::player::Player;

const PUZZLES_PER_THEME: usize = 8;
/// The puzzles of a theme are chosen from this many, so that they span the depths.
const CANDIDATES_PER_THEME: usize = 200;
/// That of Hard.
pub const MAX_DEPTH: u8 = 12;
/// With fewer pits to choose from, a guess does too well.
const FAIR_CHOICE: usize = 3;

/// The mistake that the second best move would be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Theme(pub MistakeKind);

impl Serialize for Theme {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self.0 {
            MistakeKind::MissedCapture => "capture",
            MistakeKind::AllowedCapture => "defence",
            MistakeKind::MissedExtraTurn => "extra-turn",
            MistakeKind::ExtraTurnOrder => "extra-turn-order",
            MistakeKind::BadFinish => "finish",
            MistakeKind::QuietError => "quiet",
        })
    }
}

#[derive(Serialize)]
pub struct Puzzle {
    pub position: Position,
    pub pit: Pit,
    pub theme: Theme,
    /// The least at which Medium's search prefers that pit to all others.
    pub depth: Option<u8>,
    pub margin: i32,
    pub next_best_margin: i32,
    pub line: GradedGame,
    /// The rules go with the position, for whoever reads that back.
    pub empty_capture: bool,
    pub house_rules: Option<String>,
}

#[derive(Clone, Copy)]
struct Candidate {
    position: Position,
    pit: Pit,
    margins: PitMargins,
    margin: i32,
    next_best_margin: i32,
}

/// Those come first in which the move decides the game, and then by a hash, as a fair sample.
type Rank = (bool, u64, Rows);

#[derive(Default)]
pub struct PuzzleBook(BTreeMap<Theme, BTreeMap<Rank, Candidate>>);

impl PuzzleBook {
    pub fn add(&mut self, game: &SolvedGame) {
        for solved in &game.positions {
            let Some((theme, candidate)) = Candidate::find(solved, game.game.rules()) else {
                continue;
            };
            let rows = solved.position.rows();
            let candidates = self.0.entry(theme).or_default();
            // The same pits with other stores are the same puzzle.
            let ranks = [false, true].map(|is_plain| (is_plain, rows.hash_with(0), rows));
            if !ranks.iter().any(|rank| candidates.contains_key(rank)) {
                candidates.insert(ranks[usize::from(candidate.is_plain())], candidate);
            }
            if candidates.len() > CANDIDATES_PER_THEME {
                candidates.pop_last();
            }
        }
    }

    pub fn choose(
        &self,
        values: &PositionValues,
        rules: Rules,
        arena: &Arena,
    ) -> Result<Vec<Puzzle>> {
        let searches: Vec<Player> = (1..=MAX_DEPTH)
            .map(|depth| format!("medium:depth={depth}").parse())
            .collect::<Result<_>>()?;
        let mut puzzles = Vec::new();
        for (&theme, ranked) in &self.0 {
            let mut candidates: Vec<&Candidate> = ranked.values().collect();
            let telling = candidates.iter().filter(|it| !it.is_plain()).count();
            candidates.truncate(telling.max(PUZZLES_PER_THEME));

            let grade = |worker: &mut Worker, index: u64| {
                let candidate = candidates[index as usize];
                Ok((candidate.least_depth(&searches, rules, worker)?, candidate))
            };
            let mut graded = Vec::new();
            arena.for_each("puzzles", candidates.len() as u64, grade, |it| {
                graded.push(it)
            })?;
            for (depth, candidate) in spread_over_depths(graded) {
                puzzles.push(Puzzle {
                    position: candidate.position,
                    pit: candidate.pit,
                    theme,
                    empty_capture: rules.empty_capture(),
                    house_rules: rules.further_house_rules(),
                    depth,
                    margin: candidate.margin,
                    next_best_margin: candidate.next_best_margin,
                    line: values.line_after(
                        candidate.position,
                        candidate.pit,
                        &candidate.margins,
                    )?,
                });
            }
        }
        Ok(puzzles)
    }
}

impl Candidate {
    fn find(solved: &SolvedPosition, rules: Rules) -> Option<(Theme, Self)> {
        let SolvedPosition {
            position, margins, ..
        } = *solved;
        let best = best_of(&margins);
        if best.len() != 1 {
            return None;
        }
        let pit = best.member(0);
        let others = position.legal_moves().without(best);
        let next_best = others.max_by_key(|other| margins[other.index()])?;
        let kind = MistakeKind::of(position.rows(), next_best, best, rules);
        let is_quiet = Sowing::new(position.rows(), pit, rules).is(Pattern::Quiet);
        let candidate = Self {
            position,
            pit,
            margins,
            margin: margins[pit.index()]?,
            next_best_margin: margins[next_best.index()]?,
        };
        (is_quiet || kind != MistakeKind::QuietError).then_some((Theme(kind), candidate))
    }

    fn is_plain(&self) -> bool {
        let decides = self.margin.signum() > self.next_best_margin.signum();
        !decides || self.position.legal_moves().len() < FAIR_CHOICE
    }

    fn least_depth(
        &self,
        searches: &[Player],
        rules: Rules,
        worker: &mut Worker,
    ) -> Result<Option<u8>> {
        for (depth, search) in (1..).zip(searches) {
            let scores = worker.chooser.scores(search, self.position, rules, 0)?;
            let is_lower = |other: Pit| scores[other.index()] < scores[self.pit.index()];
            if Pit::ALL
                .into_iter()
                .all(|other| other == self.pit || is_lower(other))
            {
                return Ok(Some(depth));
            }
        }
        Ok(None)
    }
}

/// From easy to hard, with as many different depths as there are.
fn spread_over_depths<T>(graded: Vec<(Option<u8>, T)>) -> Vec<(Option<u8>, T)> {
    let difficulty = |depth: Option<u8>| depth.unwrap_or(u8::MAX);
    let mut earlier_at_depth: BTreeMap<u8, usize> = BTreeMap::new();
    let mut in_turns = Vec::new();
    for (depth, item) in graded {
        let earlier = earlier_at_depth.entry(difficulty(depth)).or_default();
        in_turns.push((*earlier, depth, item));
        *earlier += 1;
    }
    in_turns.sort_by_key(|&(turn, ..)| turn);
    in_turns.truncate(PUZZLES_PER_THEME);
    in_turns.sort_by_key(|&(_, depth, _)| difficulty(depth));
    in_turns
        .into_iter()
        .map(|(_, depth, item)| (depth, item))
        .collect()
}
