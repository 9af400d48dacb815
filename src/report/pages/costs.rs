//! What players cost a browser.

use crate::report::document::{Section, Table};
use crate::settings::Lang::En;
use crate::study::tuning::cost::{Cost, MAX_POSITIONS};

pub fn section(costs: &[Cost]) -> Section {
    let mut table = Table::new(["Player", "Median", "Worst"]);
    for cost in costs {
        let mut median = En.count(cost.median_positions);
        let mut worst = En.count(cost.worst_positions);
        if cost.beyond_limit {
            median.clear();
            worst = format!("≥ {}", En.count(MAX_POSITIONS));
        }
        table.add_row([cost.player.clone(), median, worst]);
    }
    Section::new("Cost in a browser: positions per move", table)
        .remark("As a plain alpha-beta visits them, on a sample of each level's own games.")
}
