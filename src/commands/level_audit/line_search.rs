//! A beam search for lists of pits that beat a player blindly.
//!
//! Who plays blindly cannot tell where they are, so a line stands for every position that it may
//! have reached, each with its probability.

use rustc_hash::{FxHashMap, FxHashSet};

use super::move_odds::MoveOdds;
use super::settings::Effort;
use crate::arena::{Arena, Setup};
use crate::error::Result;
use crate::game::{Pit, Position, Rules, Seat};
use crate::player::{Level, Player};
use crate::search::Lookahead;

/// A pass weighs a position by its probability to this power. The first so favours narrow lines,
/// which are cheap and often sure. What it finds spares the second all lines that cannot beat it.
const POWERS: [f64; 2] = [2.5, 1.25];
/// The search takes a less likely position for lost.
const LEAST_CHANCE: f64 = 5e-4;
/// The same for a line that is worked out alone.
const LEAST_CHANCE_ALONE: f64 = 1e-6;
/// A longer line must win more often by this much.
pub const LEAST_GAIN: f64 = 1e-3;
/// Of each length, so many lines get a closer look.
const FINALISTS: usize = 4;
/// With estimated odds, a line may look surer than it is. So those this far behind it go on.
const ESTIMATE_SLACK: f64 = 0.05;

/// A short search judges a position. A lead of `EVEN_LEAD` stones then counts one half, and the
/// odds grow e-fold with every `LEAD_SCALE` more.
const JUDGE: Lookahead = Lookahead {
    depth: 4,
    ..Level::MEDIUM.lookahead
};
const EVEN_LEAD: f64 = 10.0;
const LEAD_SCALE: f64 = 6.0;

/// A position, and how likely it is.
type Branch = (Position, f64);

pub fn has_won(position: Position, seat: Seat) -> bool {
    position.is_settled() && position.lead(seat) > 0
}

#[derive(Clone, Default)]
pub struct Line {
    pub pits: Vec<Pit>,
    /// The probability that it has won already.
    pub won: f64,
    /// Where the person may be to move, the likeliest first.
    open: Vec<Branch>,
}

impl Line {
    fn ceiling(&self) -> f64 {
        self.won + self.open.iter().map(|(_, chance)| chance).sum::<f64>()
    }
}

pub struct LineSearch<'a> {
    arena: &'a Arena,
    rules: Rules,
    /// The person's.
    seat: Seat,
    effort: Effort,
    /// How far a line's ceiling must be above the best line's wins.
    needed_gain: f64,
    odds: MoveOdds<'a>,
    /// By length, the surest first.
    finalists: Vec<Vec<Line>>,
    best: f64,
}

impl<'a> LineSearch<'a> {
    pub fn new(
        arena: &'a Arena,
        setup: &'a Setup,
        player: &'a Player,
        seat: Seat,
        effort: Effort,
    ) -> Self {
        Self {
            arena,
            rules: setup.rules,
            seat,
            effort,
            needed_gain: if player.is_external() {
                -ESTIMATE_SLACK
            } else {
                LEAST_GAIN
            },
            odds: MoveOdds::new(arena, setup, player),
            finalists: vec![Vec::new(); effort.max_pits + 1],
            best: 0.0,
        }
    }

    /// The best lines of each length, the shortest first.
    pub fn run(mut self) -> Result<Vec<Line>> {
        let progress = &self.arena.progress;
        progress.begin("lengths", 0, (POWERS.len() * self.effort.max_pits) as u64);
        for power in POWERS {
            let mut beam = vec![self.start()?];
            for _ in 0..self.effort.max_pits {
                let lines = self.extend(&beam, &Pit::ALL, LEAST_CHANCE)?;
                lines.iter().for_each(|line| self.consider(line));
                beam = self.most_promising(lines, power)?;
                progress.advance(1);
            }
        }
        let finalists = std::mem::take(&mut self.finalists).into_iter().flatten();
        finalists
            .map(|line| self.work_out_alone(&line.pits))
            .collect()
    }

    fn start(&mut self) -> Result<Line> {
        let start = Position::start(self.rules);
        if start.turn() != self.seat {
            self.odds.learn(vec![start])?;
        }
        Ok(self.after_replies(Line::default(), vec![(start, 1.0)], LEAST_CHANCE_ALONE))
    }

    fn work_out_alone(&mut self, pits: &[Pit]) -> Result<Line> {
        let mut line = self.start()?;
        for &pit in pits {
            line = self.extend(&[line], &[pit], LEAST_CHANCE_ALONE)?.remove(0);
        }
        Ok(line)
    }

    /// Each line with each pit.
    fn extend(&mut self, lines: &[Line], pits: &[Pit], least_chance: f64) -> Result<Vec<Line>> {
        let mut to_reply_in = Vec::new();
        for &(position, _) in lines.iter().flat_map(|line| &line.open) {
            for pit in position.legal_moves().filter(|pit| pits.contains(pit)) {
                let played = position.play_legal(pit, self.rules);
                self.odds.note_move(position, played);
                if !played.extra_turn && self.is_open(played.after) {
                    to_reply_in.push(played.after);
                }
            }
        }
        self.odds.learn(to_reply_in)?;
        let longer = self.arena.map(lines, |_, line| {
            let with_pit = |&pit| self.with_pit(line, pit, least_chance);
            Ok(Vec::from_iter(pits.iter().map(with_pit)))
        })?;
        Ok(longer.into_iter().flatten().collect())
    }

    fn is_open(&self, position: Position) -> bool {
        let can_win = position.lead(self.seat) + i32::from(position.rows().stones()) > 0;
        can_win && !position.is_over() && !position.is_settled()
    }

    fn with_pit(&self, line: &Line, pit: Pit, least_chance: f64) -> Line {
        let mut branches = Vec::new();
        for &(position, chance) in &line.open {
            if position.legal_moves().contains(pit) {
                branches.push((position.play_legal(pit, self.rules).after, chance));
            }
        }
        let longer = Line {
            pits: [&line.pits[..], &[pit]].concat(),
            won: line.won,
            open: Vec::new(),
        };
        self.after_replies(longer, branches, least_chance)
    }

    /// Follows the branches until the person is to move, and adds them to the line.
    fn after_replies(&self, mut line: Line, mut branches: Vec<Branch>, least_chance: f64) -> Line {
        while let Some((position, chance)) = branches.pop() {
            if has_won(position, self.seat) {
                line.won += chance;
            } else if chance < least_chance || !self.is_open(position) {
                continue;
            } else if position.turn() == self.seat {
                line.open.push((position, chance));
            } else {
                for (pit, odds) in self.odds.of(position).moves() {
                    branches.push((position.play_legal(pit, self.rules).after, chance * odds));
                }
            }
        }
        merge_equal_positions(&mut line.open);
        line
    }

    fn consider(&mut self, line: &Line) {
        let finalists = &mut self.finalists[line.pits.len()];
        let place = finalists.partition_point(|it| it.won >= line.won);
        let is_new = finalists.iter().all(|it| it.pits != line.pits);
        if line.won > 0.0 && place < FINALISTS && is_new {
            finalists.insert(place, line.clone());
            finalists.truncate(FINALISTS);
        }
        self.best = self.best.max(line.won);
    }

    fn most_promising(&self, mut lines: Vec<Line>, power: f64) -> Result<Vec<Line>> {
        lines.retain(|it| !it.open.is_empty() && it.ceiling() > self.best + self.needed_gain);
        let worths = self.worths(&lines)?;
        let promises = self.arena.map(&lines, |_, line| {
            let of_branch =
                |(position, chance): &Branch| libm::pow(*chance, power) * worths[position];
            Ok(line.won + line.open.iter().map(of_branch).sum::<f64>())
        })?;
        let mut ranked: Vec<(f64, Line)> = promises.into_iter().zip(lines).collect();
        ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));

        // Lines that differ only in their side branches would crowd all others out.
        let mut main_branches = FxHashSet::default();
        let mut positions = 0;
        let mut beam = Vec::new();
        for (_, line) in ranked {
            if positions < self.effort.width && main_branches.insert(line.open[0].0) {
                positions += line.open.len();
                beam.push(line);
            }
        }
        Ok(beam)
    }

    /// A guess at how likely a line goes on to win from each of their positions.
    fn worths(&self, lines: &[Line]) -> Result<FxHashMap<Position, f64>> {
        let branches = lines.iter().flat_map(|line| &line.open);
        let distinct: FxHashSet<Position> = branches.map(|&(position, _)| position).collect();
        let worths = self
            .arena
            .map(&Vec::from_iter(distinct), |worker, &position| {
                let lead = worker.chooser.outlook(position, self.rules, &JUDGE)?;
                Ok((
                    position,
                    1.0 / (1.0 + libm::exp((EVEN_LEAD - lead) / LEAD_SCALE)),
                ))
            })?;
        Ok(worths.into_iter().collect())
    }
}

/// It also puts the likeliest first.
fn merge_equal_positions(branches: &mut Vec<Branch>) {
    branches.sort_by_key(|&(position, _)| position);
    branches.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        if is_same {
            kept.1 += later.1;
        }
        is_same
    });
    branches.sort_by(|(_, one), (_, other)| other.total_cmp(one));
}
