//! Our parsers on mutated input: each refuses it or reads it consistently, and none panics.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::seeded;
use crate::arena::Opening;
use crate::game::{Position, Rules};
use crate::player::Player;
use crate::store::{Config, GamesReader, Shard, read_roster, read_setup};
use crate::study::axis::Axis;
use crate::study::expect::Expectation;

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
    "seed = 3\nstones = 3\nopenings = [\"4 1\", \"1,0,0,0,0,2,0/1,1,1,0,0,0,0/n\"]\n[players.weak]\nbase = \"easy\"\nnoise = 1.5\n",
    "[expect]\n\"captures.histogram.8-12.share\" = \"14.1%\"\nmoves = [1, 2]\nlength.max = { printed = \"6\", corrected = 7 }\n",
    r#"{"rng": "mulberry32", "opening_plies": 2, "players": {"a": "hard:depth=3"}, "expect": {"games": {"min": 1, "max": 2}}}"#,
];

const GAMES: [&str; 1] = [
    "game,south_score,north_score,winner,start,opening_plies,moves\n1,15,33,north,,0,3+1 3+2 2+3 3 6 2 4 2 6+5 2 6\n2,1,2,north,\"0,0,0,0,0,1,0/1,1,0,0,0,0,0/s\",1,6\n",
];

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn positions(text in mutations(&["4,4,4,4,4,4,0/4,4,4,4,4,4,0/s", "0,0,0,0,0,60,1/1,0,0,0,0,0,10/North"])) {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert!(position.cells().iter().map(|&stones| u32::from(stones)).sum::<u32>() <= 72);
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }

    #[test]
    fn moves_and_openings(text in mutations(&["3+6 2+1 5", "3-1,3,2", "2,3,0,4,4,4,4/4,4,4,5,4,4,2/s 1 2"])) {
        if let Ok(opening) = Opening::parse(&text, Rules::default()) {
            prop_assert_eq!(Opening::parse(&opening.to_string(), Rules::default()), Ok(opening));
        }
    }

    #[test]
    fn players(text in mutations(&["medium:depth=5,noise=1.2", "Schwer:pit_weight=0.25;free-extra-turns=true,budget-ms=9", "perfect:noise=2", "cmd:a 'b c'"])) {
        if let Ok(player) = text.parse::<Player>() {
            prop_assert_eq!(player.to_string().parse(), Ok(player));
        }
    }

    #[test]
    fn ranges_and_shards(text in mutations(&["noise=0:3:0.5", "depth=2,4,6", "pit_weight=0:1", "depth=1:30", "2/8"])) {
        let medium: Player = "medium".parse().unwrap();
        if let Ok(axis) = Axis::parse(&text, &medium) {
            prop_assert_eq!(Axis::parse(&axis.text, &medium), Ok(axis));
        }
        if let Ok(part) = Shard::parse(&text).and_then(|shard| shard.part_of(1 << 40, "games")) {
            prop_assert!(!part.is_empty() && part.end <= 1 << 40);
        }
    }

    #[test]
    fn configs(text in mutations(&CONFIGS)) {
        let read = Config::parse(Path::new("fuzz.toml"), text).and_then(|config| {
            read_setup(&config, 0)?;
            read_roster(&config)?;
            Expectation::read_all(&config)
        });
        if let Err(error) = read {
            prop_assert!(error.to_string().contains("fuzz.toml"), "no place in: {error}");
        }
    }

    #[test]
    fn stored_games(text in mutations(&GAMES)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        if let Ok(mut games) = GamesReader::open(file.path(), Rules::default(), 1, 2) {
            while let Ok(Some((number, record))) = games.next() {
                prop_assert!(number <= 2 && record.game.position().is_over() && record.game.opening_plies() <= record.game.moves().len());
            }
        }
    }
}
