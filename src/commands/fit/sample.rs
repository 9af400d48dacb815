//! A person's choices, with what each move had to offer.

use super::history::{DealtGame, Decision};
use crate::arena::Arena;
use crate::error::Result;
use crate::game::Rules;
use crate::interrupt::Halt;
use crate::player::Casual;
use crate::player::casual::features::{ByMove, FEATURE_KEYS, Glance, TENTHS, in_tenths};
use crate::search::Searcher;
use crate::stats::Worth;
use crate::stats::logit::{Choice, MAX_OPTIONS};

/// Those that a model may have.
pub const DEPTHS: [u8; 7] = [1, 2, 3, 4, 5, 6, 8];
pub const FEATURES: usize = FEATURE_KEYS.len();

pub struct Observation {
    glance: Glance,
    /// In tenths of a stone, for each of [`DEPTHS`].
    scores: [ByMove<i16>; DEPTHS.len()],
    pub count: usize,
    pub chosen: usize,
}

pub struct Sample {
    /// Each with its fold.
    games: Vec<(usize, Vec<Observation>)>,
    pub worth: Worth,
}

impl Observation {
    fn new(&(position, pit): &Decision, rules: Rules, searcher: &mut Searcher) -> Result<Self> {
        let rows = position.rows();
        let legal = position.legal_moves();
        let mut scores: [ByMove<i16>; DEPTHS.len()] = Default::default();
        for (at_depth, depth) in scores.iter_mut().zip(DEPTHS) {
            *at_depth = in_tenths(searcher.scores(rows, rules, &Casual::lookahead_of(depth))?);
        }
        Ok(Self {
            glance: Glance::new(rows, rules),
            scores,
            count: legal.len(),
            chosen: legal.take_while(|&other| other != pit).count(),
        })
    }

    /// In stones. `depth` is an index into [`DEPTHS`], as it is below.
    pub fn scores(&self, depth: usize) -> [f64; MAX_OPTIONS] {
        self.scores[depth].map(in_units)
    }

    pub fn choice(&self, depth: usize) -> Choice<FEATURES> {
        let features = self.glance.features(&self.scores[depth]);
        Choice {
            options: features.map(|of_move| of_move.map(in_units)),
            count: self.count,
            chosen: self.chosen,
        }
    }
}

fn in_units(tenths: i16) -> f64 {
    f64::from(tenths) * (1.0 / f64::from(TENTHS))
}

impl Sample {
    pub fn new(games: &[DealtGame], worth: Worth, rules: Rules, arena: &Arena) -> Result<Self> {
        let observe = |_: &mut _, index: u64| {
            let mut searcher = Searcher::new(None, Halt::default());
            let decisions = games[index as usize].decisions.iter();
            decisions
                .map(|it| Observation::new(it, rules, &mut searcher))
                .collect()
        };
        let mut observed = Vec::new();
        arena.progress.status("scoring the moves");
        arena.for_each("games", games.len() as u64, observe, |game| {
            observed.push(game)
        })?;
        let folds = games.iter().map(|game| game.fold);
        Ok(Self {
            games: folds.zip(observed).collect(),
            worth,
        })
    }

    pub fn len(&self) -> u64 {
        self.games.iter().map(|(_, game)| game.len() as u64).sum()
    }

    /// Each game with its fold.
    pub fn games(&self) -> impl Iterator<Item = (usize, &[Observation])> + Clone {
        self.games
            .iter()
            .map(|(fold, game)| (*fold, game.as_slice()))
    }

    pub fn without(&self, fold: Option<usize>) -> impl Iterator<Item = &Observation> + Clone {
        let games = self.games().filter(move |&(own, _)| Some(own) != fold);
        games.flat_map(|(_, game)| game)
    }
}
