//! A round robin in seat-swapped pairs, with the same openings for all.

pub mod sections;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use crate::arena::{GameNumbers, OpeningCensus, Setup, WatchedOpenings};
use crate::error::Result;
use crate::game::Seat;
use crate::job::Journal;
use crate::job::journal::{Stage, play_seating};
use crate::player::Player;
use crate::settings::Seating;
use crate::stats::elo::{Elo, EloKind};
use crate::stats::rating::{Ratings, Rounds, pairings};
use crate::stats::{Estimate, Evidence, GameCounts, MeanDepths, Worth, has_noise};

pub const CROSS_TABLE: &str = "ladder.csv";

#[derive(Default, Serialize)]
pub struct Ladder {
    pub games: u64,
    pub reproducible: bool,
    /// Who is rated 0.
    pub anchor: String,
    /// In the order in which the players were given.
    pub ratings: Vec<Rung>,
    /// Between neighbours in order of strength, from the weakest.
    pub steps: Vec<LadderStep>,
    /// Each pairing from both sides.
    pub cross_table: Vec<Pairing>,
    /// Whether one rating scale explains every result.
    pub consistent: bool,
}

#[derive(Default, Serialize)]
pub struct Rung {
    pub player: String,
    /// The strongest has 1.
    pub rank: usize,
    pub elo: Elo,
    pub elo_is: EloKind,
    #[serde(skip_serializing_if = "MeanDepths::is_empty")]
    pub mean_depths: MeanDepths,
}

#[derive(Default, Serialize)]
pub struct LadderStep {
    pub from: String,
    pub to: String,
    pub elo: Elo,
    pub elo_is: EloKind,
}

#[derive(Default, Serialize)]
pub struct Pairing {
    pub player: String,
    pub opponent: String,
    pub games: u64,
    pub score: Estimate,
    pub south_score: Estimate,
    pub north_score: Estimate,
    pub predicted_score: f64,
    pub unexplained: bool,
    /// The independent pairs that the games amount to.
    pub samples: u64,
    pub undecided: bool,
    #[serde(skip)]
    pub evidence: Evidence,
}

impl Pairing {
    /// The same games from the opponent's side, who was North when the player was South.
    fn reversed(&self) -> Self {
        let complement = |score: Estimate| score.map(|score| 1.0 - score);
        Self {
            player: self.opponent.clone(),
            opponent: self.player.clone(),
            score: complement(self.score),
            south_score: complement(self.north_score),
            north_score: complement(self.south_score),
            predicted_score: 1.0 - self.predicted_score,
            ..*self
        }
    }
}

impl Ladder {
    pub fn blank() -> Self {
        Self {
            ratings: vec![Rung::default()],
            steps: vec![LadderStep::default()],
            cross_table: vec![Pairing::default()],
            ..Self::default()
        }
    }

    /// Whether no pairing has enough evidence to show anything.
    pub fn is_undecided(&self) -> bool {
        self.cross_table.iter().all(|pairing| pairing.undecided)
    }
}

/// Plays one pair of every pairing on each of `streams`, counted from 0.
pub fn play(
    journal: &mut Journal,
    setup: &Setup,
    players: &[Player],
    streams: Range<u64>,
) -> Result<(Ladder, Ratings)> {
    let field = Field::new(setup, players, streams);
    let rounds = field.tally(journal)?;
    let (ladder, ratings) = field.rate(&rounds, 0);
    journal.reproducible &= ladder.reproducible;
    Ok((ladder, ratings))
}

/// Who meets whom, and on which streams.
pub struct Field<'a> {
    setup: &'a Setup,
    players: &'a [Player],
    streams: Range<u64>,
    /// In the order of [`pairings`], as is the next.
    matchups: Vec<[&'a Player; 2]>,
    watched: Vec<WatchedOpenings>,
}

impl<'a> Field<'a> {
    pub fn new(setup: &'a Setup, players: &'a [Player], streams: Range<u64>) -> Self {
        let matchups: Vec<[&Player; 2]> = pairings(players.len())
            .map(|(player, opponent)| [&players[player], &players[opponent]])
            .collect();
        let watch = |&matchup| WatchedOpenings::new(setup, matchup);
        Self {
            setup,
            players,
            streams,
            watched: matchups.iter().map(watch).collect(),
            matchups,
        }
    }

    fn games_per_round(&self) -> u64 {
        2 * self.matchups.len() as u64
    }

    fn round_count(&self) -> u64 {
        self.streams.end - self.streams.start
    }

    fn games(&self) -> u64 {
        self.games_per_round() * self.round_count()
    }

    /// `pair_of` gives the games of the pairing with an index.
    pub fn add_round<P: AsRef<[(Seat, GameCounts)]>>(
        &self,
        rounds: &mut Rounds,
        pair_of: impl Fn(usize) -> P,
    ) {
        rounds.add(self.players.len(), |pairing, contest| {
            let pair = pair_of(pairing);
            self.watched[pairing].note(pair.as_ref(), contest);
            contest.add(pair.as_ref())
        });
    }

    pub fn tally(&self, journal: &mut Journal) -> Result<Rounds> {
        journal.progress().begin("games", 0, self.games());
        let entrants: Vec<&Player> = self.players.iter().collect();
        let stage = Stage {
            kind: "round robin",
            players: &entrants,
            indices: self.streams.clone(),
            games_per_stream: self.games_per_round(),
        };
        journal.tally(&stage, |worker, streams, rounds: &mut Rounds| {
            let mut played = Vec::new();
            for (index, &matchup) in self.matchups.iter().enumerate() {
                let streams = streams.clone();
                played.push(play_seating(
                    worker,
                    self.setup,
                    matchup,
                    Seating::Both,
                    streams,
                    GameNumbers::ONE_PER_STREAM.part(index, self.matchups.len()),
                )?);
            }
            for (round, _) in streams.enumerate() {
                self.add_round(rounds, |pairing| &played[pairing][round]);
            }
            Ok(())
        })
    }

    /// `anchor` is the index of the player who is rated 0.
    pub fn rate(&self, rounds: &Rounds, anchor: usize) -> (Ladder, Ratings) {
        let census = OpeningCensus::take(self.setup, self.streams.clone());
        let mut evidence = Vec::new();
        let mut reproducible = true;
        for (contest, &matchup) in rounds.contests.iter().zip(&self.matchups) {
            evidence.push(census.evidence(self.round_count(), has_noise(matchup, contest)));
            reproducible &= contest.is_reproducible(matchup);
        }
        let worths: Vec<Worth> = evidence.iter().map(|evidence| evidence.worth).collect();
        let ratings = Ratings::fit(rounds, &worths);
        let cross_table = cross_table(rounds, &evidence, &ratings, self.players);
        let ladder = Ladder {
            games: self.games(),
            reproducible,
            anchor: self.players[anchor].to_string(),
            ratings: rungs(rounds, &ratings, self.players, anchor),
            steps: steps(&ratings, self.players, &ratings.weakest_first()),
            consistent: cross_table.iter().all(|pairing| !pairing.unexplained),
            cross_table,
        };
        (ladder, ratings)
    }
}

/// In the order of the players, and for each in the order of its opponents.
fn cross_table(
    rounds: &Rounds,
    evidence: &[Evidence],
    ratings: &Ratings,
    players: &[Player],
) -> Vec<Pairing> {
    let predictions = ratings.predictions();
    let mut table = BTreeMap::new();
    for (index, (player, opponent)) in pairings(players.len()).enumerate() {
        let contest = &rounds.contests[index];
        let evidence = evidence[index];
        let seats = contest.by_seat(evidence.worth);
        let (predicted_score, unexplained) = predictions[index];
        let pairing = Pairing {
            player: players[player].to_string(),
            opponent: players[opponent].to_string(),
            games: contest.games(),
            score: contest.score.discounted(evidence.worth).score(),
            south_score: seats.south.score,
            north_score: seats.north.score,
            predicted_score,
            unexplained,
            samples: evidence.samples,
            undecided: evidence.shortfall.is_some(),
            evidence,
        };
        table.insert((opponent, player), pairing.reversed());
        table.insert((player, opponent), pairing);
    }
    table.into_values().collect()
}

/// Each player's rating above the anchor's.
fn rungs(rounds: &Rounds, ratings: &Ratings, players: &[Player], anchor: usize) -> Vec<Rung> {
    let mut rungs = Vec::new();
    for (index, player) in players.iter().enumerate() {
        let elo = ratings.gap(index, anchor);
        rungs.push(Rung {
            player: player.to_string(),
            rank: 0,
            elo,
            elo_is: elo.kind(),
            mean_depths: rounds.depths_of(index).means(),
        });
    }
    for (rank, index) in (1..).zip(ratings.weakest_first().into_iter().rev()) {
        rungs[index].rank = rank;
    }
    rungs
}

/// The gaps between neighbours in `order`, which holds indices of `players`.
pub fn steps(ratings: &Ratings, players: &[Player], order: &[usize]) -> Vec<LadderStep> {
    let step = |&[from, to]: &[usize; 2]| {
        let elo = ratings.gap(to, from);
        LadderStep {
            from: players[from].to_string(),
            to: players[to].to_string(),
            elo,
            elo_is: elo.kind(),
        }
    };
    order.array_windows().map(step).collect()
}
