//! Do the 95 % intervals cover the truth about 95 % of the time?

use std::ops::Range;

use crate::arena::{Setup, Worker, streams_of};
use crate::game::BySeat;
use crate::interrupt::Halt;
use crate::player::{MoveChooser, Player, Resources};
use crate::stats::{Distinct, Estimate, GameCounts, Summary, Tally};

/// The size of the strategy page's run.
const SAMPLE_GAMES: u64 = 120;

fn figures(streams: Range<u64>) -> [(&'static str, Estimate); 10] {
    let resources = Resources {
        cache: None,
        ..Resources::default()
    };
    let mut worker = Worker::new(MoveChooser::new(&resources, &Halt::default()));
    let mut tally = Tally::default();
    let setup = Setup::default();
    let easy: Player = "easy".parse().unwrap();
    for stream in streams {
        let record = worker.play(&setup, BySeat([&easy; 2]), stream).unwrap();
        tally.add(record, &GameCounts::of(record));
    }
    let distinct = Distinct::for_games(0).unwrap();
    let summary = Summary::new(
        &tally,
        &distinct,
        &Default::default(),
        &BySeat::default(),
        None,
    );
    [
        ("win rate", summary.outcomes.south_win_rate),
        ("score", summary.outcomes.south_score),
        ("margin", summary.margins.mean),
        ("length", summary.length.mean),
        ("extra-turn rate", summary.extra_turns.rate),
        ("chain", summary.extra_turns.chains.mean),
        ("capture rate", summary.captures.rate),
        ("North's capture rate", summary.seats.north.captures.rate),
        ("capture size", summary.captures.mean),
        ("stones swept", summary.sweep.mean),
    ]
}

/// 1,000 samples of the strategy page's size, against 300,000 other games.
#[test]
fn intervals_cover_about_95_percent() {
    let truth = figures(1_000_000..1_300_000);
    let samples: Vec<_> = (0..1000)
        .map(|sample| SAMPLE_GAMES * sample)
        .map(|first| figures(streams_of(first..first + SAMPLE_GAMES)))
        .collect();
    for (index, (name, truth)) in truth.into_iter().enumerate() {
        let covered = samples
            .iter()
            .map(|sample| &sample[index])
            .filter(|(_, estimate)| estimate.contains(truth.value))
            .count();
        println!("{name}: {covered} of 1,000");
        assert!((925..=975).contains(&covered), "{name}: {covered} of 1,000");
    }
}
