//! The rates of the benchmark.

use crate::report::Lang::En;
use crate::report::document::{Document, Section, Table};
use crate::study::bench::{Bench, Rate};

pub fn page(bench: &Bench) -> Document {
    let row = |rate: &Rate| {
        let [games, games_per_second, moves_per_second] = [
            rate.games,
            rate.games_per_second as u64,
            rate.moves_per_second as u64,
        ]
        .map(|count| En.count(count));
        [
            rate.player.into(),
            if rate.cache { "on" } else { "off" }.into(),
            games,
            games_per_second,
            moves_per_second,
        ]
    };
    let table = Table::new(
        ["Player", "Cache", "Games", "Games/s", "Moves/s"],
        bench.workloads.iter().map(row),
    );
    Document {
        title: "Benchmark".into(),
        answer: format!("Signature of the moves: {}", bench.signature),
        notes: Vec::new(),
        sections: vec![Section::new(
            "Self-play, without files or statistics",
            table,
        )],
    }
}
