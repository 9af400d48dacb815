//! Our parsers on mutated input: each refuses it or reads it consistently, and none panics.

use std::cell::Cell;
use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use super::{jobs, seeded};
use crate::error::Result;
use crate::game::Position;
use crate::import::Spelling;
use crate::player::Player;
use crate::settings::{Axis, Shard};
use crate::store::GamesReader;

const PIECES: [&str; 32] = [
    "0",
    "1",
    "6",
    "9",
    "72",
    "255",
    "99999999999999999999",
    "-",
    "+",
    ".",
    ",",
    ";",
    ":",
    "=",
    "/",
    " ",
    "\n",
    "\r",
    "\"",
    "e",
    "1e9",
    "nan",
    "%",
    "[",
    "]",
    "{",
    "ß",
    "İ",
    "\u{feff}",
    "\0",
    "s",
    "#",
];

/// One of `seeds`, with a few spans replaced by troublesome pieces.
pub fn mutations(seeds: &'static [&'static str]) -> impl Strategy<Value = String> {
    let edit = (
        any::<Index>(),
        0..4usize,
        prop::option::weighted(0.8, select(&PIECES[..])),
    );
    (select(seeds), prop::collection::vec(edit, 0..4)).prop_map(|(seed, edits)| {
        let mut symbols: Vec<char> = seed.chars().collect();
        for (place, removed, piece) in edits {
            let start = place.index(symbols.len() + 1);
            symbols.splice(
                start..(start + removed).min(symbols.len()),
                piece.unwrap_or_default().chars(),
            );
        }
        symbols.into_iter().collect()
    })
}

const CONFIGS: [&str; 3] = [
    r#"seed = 3
stones = 3
openings = ["4 1", "1,0,0,0,0,2,0/1,1,1,0,0,0,0/n"]
[players.weak]
base = "easy"
noise = 1.5
"#,
    r#"[expect]
"captures.histogram.8-12.share" = "14.1%"
moves = [1, 2]
length.max = { printed = "6", corrected = 7 }
"#,
    r#"{"rng": "mulberry32", "opening_plies": 2, "players": {"a": "hard:depth=3"},
"expect": {"games": {"min": 1, "max": 2}}}"#,
];

const GAMES: [&str; 1] = [
    r#"game,south_score,north_score,winner,start,opening_plies,moves
1,15,33,north,,0,3+1 3+2 2+3 3 6 2 4 2 6+5 2 6
2,1,2,north,"0,0,0,0,0,1,0/1,1,0,0,0,0,0/s",1,6
"#,
];

const POSITIONS: [&str; 2] = [
    "4,4,4,4,4,4,0/4,4,4,4,4,4,0/s",
    "0,0,0,0,0,60,1/1,0,0,0,0,0,10/North",
];

const OPENINGS: [&str; 3] = ["3+6 2+1 5", "3-1,3,2", "2,3,0,4,4,4,4/4,4,4,5,4,4,2/s 1 2"];

const PLAYERS: [&str; 4] = [
    "medium:depth=5,noise=1.2",
    "Schwer:pit_weight=0.25;free-extra-turns=true,budget-ms=9",
    "perfect:noise=2",
    "cmd:a 'b c'",
];

const AXES: [&str; 4] = [
    "noise=0:3:0.5",
    "depth=2,4,6",
    "pit_weight=0:1",
    "depth=1:30",
];

const CASES: u32 = 5000;

/// Gives mutations of `seeds` to `read`, which checks what it reads and says whether it accepted
/// them. A parser that refuses everything would pass any such check, so it must accept its seeds
/// and some of the mutations, and refuse some others.
fn fuzz(seeds: &'static [&'static str], read: impl Fn(&str) -> bool) {
    for seed in seeds {
        assert!(read(seed), "{seed} is refused");
    }
    let accepted = Cell::new(0);
    let refused = Cell::new(0);
    let outcome = TestRunner::new(seeded(CASES)).run(&mutations(seeds), |text| {
        let is_accepted = read(&text);
        if !seeds.contains(&text.as_str()) {
            let count = if is_accepted { &accepted } else { &refused };
            count.set(count.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    let counts = [accepted.get(), refused.get()];
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

#[test]
fn positions() {
    fuzz(&POSITIONS, |text| {
        let Ok(position) = text.parse::<Position>() else {
            return false;
        };
        let stones: u32 = position.cells().into_iter().map(u32::from).sum();
        assert!(stones <= 72);
        assert_eq!(position.to_string().parse(), Ok(position));
        true
    });
}

#[test]
fn moves_and_openings() {
    let parse = |text: &str| Spelling::default().opening(text);
    fuzz(&OPENINGS, |text| {
        let Ok(opening) = parse(text) else {
            return false;
        };
        assert_eq!(parse(&opening.to_string()), Ok(opening));
        true
    });
}

#[test]
fn players() {
    fuzz(&PLAYERS, |text| {
        let Ok(player) = text.parse::<Player>() else {
            return false;
        };
        assert_eq!(player.to_string().parse(), Ok(player));
        true
    });
}

#[test]
fn axes() {
    let medium: Player = "medium".parse().unwrap();
    fuzz(&AXES, |text| {
        let Ok(axis) = Axis::parse(text, &medium) else {
            return false;
        };
        assert_eq!(Axis::parse(&axis.text, &medium), Ok(axis));
        true
    });
}

#[test]
fn shards() {
    const GAMES: u64 = 1 << 40;
    fuzz(&["2/8", "1000/1000"], |text| {
        let Ok(shard) = Shard::parse(text) else {
            return false;
        };
        let part = shard.part_of(GAMES, "games").unwrap();
        assert!(!part.is_empty() && part.end <= GAMES);
        true
    });
}

#[test]
fn configs() {
    let read = |text: &str| -> Result<()> {
        let job = jobs::read_with_config("run", text)?;
        if let Some(table) = &job.expectations {
            table.parse(&|name| name == "length")?;
        }
        Ok(())
    };
    fuzz(&CONFIGS, |text| {
        let Err(error) = read(text) else {
            return true;
        };
        let message = error.to_string();
        assert!(message.starts_with("given.toml:"), "no place in: {message}");
        false
    });
}

#[test]
fn stored_games() {
    let kept = jobs::read("run --games 2")
        .unwrap()
        .command
        .kept_games()
        .remove(0);
    let file = tempfile::NamedTempFile::new().unwrap();
    let read_all = || -> Result<()> {
        let mut games = GamesReader::open(file.path(), &kept)?;
        while let Some((number, record)) = games.next()? {
            let game = &record.game;
            assert!(number <= 2 && game.position().is_over());
            assert!(game.opening_plies() <= game.moves().len());
        }
        games.require_complete()
    };
    fuzz(&GAMES, |text| {
        fs::write(&file, text).unwrap();
        read_all().is_ok()
    });
}
