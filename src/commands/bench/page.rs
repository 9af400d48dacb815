//! The rates of the benchmark.

use super::workloads::Bench;
use crate::report::{Document, Section, Table};
use crate::settings::Lang::En;

pub fn page(bench: &Bench) -> Document {
    let mut table = Table::new(["Player", "Cache", "Games", "Games/s", "Moves/s"]);
    for rate in &bench.workloads {
        let cache = if rate.cache { "on" } else { "off" };
        table.add_row([
            rate.player.into(),
            cache.into(),
            En.count(rate.games),
            En.count(rate.games_per_second as u64),
            En.count(rate.moves_per_second as u64),
        ]);
    }
    Document {
        title: "Benchmark".into(),
        answer: format!("Signature of the moves: {}", bench.signature),
        notes: vec![format!(
            "The search ran on {} instructions.",
            bench.instructions
        )],
        sections: vec![Section::new(
            "Self-play, without files or statistics",
            table,
        )],
        lang: En,
    }
}
