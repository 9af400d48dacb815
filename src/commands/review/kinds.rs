//! Adding up the stones lost by kind of mistake, for the players and for those who were asked.

use std::collections::BTreeMap;

use serde::Serialize;

use super::marks::MOST_LOST;
use super::mistakes::Place;
use crate::game::{BySeat, MistakeKind, Seat};
use crate::stats::{Estimate, Merge, Original, Ratio, Repeats, StoneMean, Worth, merge_fields};

const KINDS: usize = MistakeKind::ALL.len();

/// What a move loses, if anything.
pub type Loss = Option<(MistakeKind, u8)>;

/// One player's in one game.
#[derive(Clone, Default)]
struct Losses {
    moves: u64,
    mistakes: [u64; KINDS],
    stones: [u64; KINDS],
}

merge_fields!(Losses: moves, mistakes, stones);

impl Losses {
    fn add(&mut self, loss: Loss) {
        self.moves += 1;
        if let Some((kind, stones)) = loss {
            self.mistakes[kind as usize] += 1;
            self.stones[kind as usize] += u64::from(stones);
        }
    }

    fn all_stones(&self) -> u64 {
        self.stones.iter().sum()
    }
}

/// A mistake, and how well it shows its kind: by the stones that an asked player would have saved,
/// and then by those that it loses.
#[derive(Clone, Copy)]
struct Exhibit {
    clarity: [u8; 2],
    place: Place,
}

#[derive(Clone, Default)]
struct Exhibits([Option<Exhibit>; KINDS]);

impl Exhibits {
    fn consider(&mut self, kind: usize, new: Exhibit) {
        if self.0[kind].is_none_or(|old| new.clarity > old.clarity) {
            self.0[kind] = Some(new);
        }
    }
}

impl Merge for Exhibits {
    fn merge(&mut self, other: &Self) {
        for (kind, exhibit) in other.0.iter().enumerate() {
            if let Some(exhibit) = exhibit {
                self.consider(kind, *exhibit);
            }
        }
    }
}

/// The positions of one seat in one game.
#[derive(Clone, Default)]
pub struct SeatLosses {
    own: Losses,
    asked: Vec<Losses>,
    exhibits: Exhibits,
}

merge_fields!(SeatLosses: own, asked, exhibits);

impl SeatLosses {
    pub fn add(&mut self, place: Place, own: Loss, asked: &[Loss]) {
        self.own.add(own);
        self.asked.resize_with(asked.len(), Losses::default);
        for (losses, &loss) in self.asked.iter_mut().zip(asked) {
            losses.add(loss);
        }
        if let Some((kind, stones)) = own {
            let saved = |loss: &Loss| stones.saturating_sub(loss.map_or(0, |(_, lost)| lost));
            let clarity = [asked.iter().map(saved).max().unwrap_or(0), stones];
            self.exhibits
                .consider(kind as usize, Exhibit { clarity, place });
        }
    }
}

/// With the game as the sampling unit.
#[derive(Default)]
struct LossTally {
    mistakes: [u64; KINDS],
    stones: [Ratio; KINDS],
    all_stones: Ratio,
    optimal: Ratio,
}

impl LossTally {
    fn add(&mut self, game: &Losses) {
        self.mistakes.merge(&game.mistakes);
        for (ratio, stones) in self.stones.iter_mut().zip(game.stones) {
            ratio.add(stones, game.moves);
        }
        self.all_stones.add(game.all_stones(), game.moves);
        let mistakes: u64 = game.mistakes.iter().sum();
        self.optimal.add(game.moves - mistakes, game.moves);
    }

    fn marks(&self, kind: MistakeKind, worth: Worth) -> KindMarks {
        let stones = &self.stones[kind as usize];
        KindMarks {
            kind,
            mistakes: self.mistakes[kind as usize],
            stones_lost: stones.x,
            share: stones.x as f64 / self.all_stones.x.max(1) as f64,
            stones_lost_per_move: stones.discounted(worth).estimate(0.0..=MOST_LOST),
        }
    }
}

#[derive(Default)]
struct AskedTally {
    losses: LossTally,
    /// What the player lost less what the asked one would have.
    excess: [StoneMean; KINDS],
    all_excess: StoneMean,
}

impl AskedTally {
    fn add(&mut self, own: &Losses, asked: &Losses) {
        self.losses.add(asked);
        for (kind, excess) in self.excess.iter_mut().enumerate() {
            excess.add(
                own.stones[kind] as i64 - asked.stones[kind] as i64,
                own.moves,
            );
        }
        let all_excess = own.all_stones() as i64 - asked.all_stones() as i64;
        self.all_excess.add(all_excess, own.moves);
    }

    /// Without the names. Each kind is one of so many `tests`.
    fn marks(&self, tests: usize, worth: Worth) -> AskedMarks {
        let of_kind = |kind: MistakeKind| {
            let excess = &self.excess[kind as usize];
            AskedKind {
                marks: self.losses.marks(kind, worth),
                difference: excess.estimate(worth),
                beyond_chance: excess.side_of(0.0, tests, worth).is_some(),
            }
        };
        let all_stones = self.losses.all_stones.discounted(worth);
        AskedMarks {
            moves: self.losses.optimal.y,
            optimal_rate: self.losses.optimal.discounted(worth).rate(),
            stones_lost_per_move: all_stones.estimate(0.0..=MOST_LOST),
            difference: self.all_excess.estimate(worth),
            kinds: MistakeKind::ALL.map(of_kind).into(),
            ..AskedMarks::default()
        }
    }
}

#[derive(Default)]
struct PlayerTally {
    own: LossTally,
    asked: Vec<AskedTally>,
    repeats: Repeats,
    exhibits: Exhibits,
}

#[derive(Clone, Default, Serialize)]
pub struct KindMarks {
    pub kind: MistakeKind,
    pub mistakes: u64,
    pub stones_lost: u64,
    /// Of all the stones lost.
    pub share: f64,
    pub stones_lost_per_move: Estimate,
}

/// An asked player in the positions of one player, or of all.
#[derive(Default, Serialize)]
pub struct AskedMarks {
    pub asked: String,
    pub in_place_of: Option<String>,
    pub moves: u64,
    pub optimal_rate: Estimate,
    pub stones_lost_per_move: Estimate,
    /// The player's stones lost per move, less the asked one's.
    pub difference: Estimate,
    pub kinds: Vec<AskedKind>,
}

#[derive(Default, Serialize)]
pub struct AskedKind {
    #[serde(flatten)]
    pub marks: KindMarks,
    pub difference: Estimate,
    pub beyond_chance: bool,
}

/// By player. `None` stands for all.
#[derive(Default)]
pub struct KindBook(BTreeMap<Option<String>, PlayerTally>);

impl KindBook {
    pub fn add(&mut self, players: BySeat<&str>, game: &BySeat<SeatLosses>, original: Original) {
        let mut by_player: BTreeMap<Option<&str>, SeatLosses> = BTreeMap::new();
        for seat in Seat::BOTH.into_iter().filter(|&it| game[it].own.moves > 0) {
            for player in [None, Some(players[seat])] {
                by_player.entry(player).or_default().merge(&game[seat]);
            }
        }
        for (player, losses) in by_player {
            let tally = self.0.entry(player.map(String::from)).or_default();
            tally.own.add(&losses.own);
            tally.repeats.add(original);
            tally.exhibits.merge(&losses.exhibits);
            tally
                .asked
                .resize_with(losses.asked.len(), AskedTally::default);
            for (asked_tally, asked) in tally.asked.iter_mut().zip(&losses.asked) {
                asked_tally.add(&losses.own, asked);
            }
        }
    }

    pub fn kinds(&self, player: &Option<String>) -> Vec<KindMarks> {
        let marks = |tally: &PlayerTally| {
            MistakeKind::ALL.map(|kind| tally.own.marks(kind, tally.repeats.worth()))
        };
        self.0.get(player).into_iter().flat_map(marks).collect()
    }

    /// One for each kind that the player made.
    pub fn exhibits(&self, player: &Option<String>) -> Vec<Place> {
        let exhibits = self.0.get(player).into_iter().flat_map(|it| it.exhibits.0);
        exhibits.flatten().map(|exhibit| exhibit.place).collect()
    }

    pub fn asked(&self, players: &[Option<String>], asked: &[String]) -> Vec<AskedMarks> {
        let tests = players.len() * asked.len() * KINDS;
        let mut all = Vec::new();
        for (player, tally) in players.iter().filter_map(|it| self.0.get_key_value(it)) {
            let worth = tally.repeats.worth();
            for (name, tally) in asked.iter().zip(&tally.asked) {
                all.push(AskedMarks {
                    asked: name.clone(),
                    in_place_of: player.clone(),
                    ..tally.marks(tests, worth)
                });
            }
        }
        all
    }
}
