//! The last columns of a table, by which its rules travel with it.

use serde_json::Value;

use crate::game::Rules;
pub use crate::import::HOUSE_RULES_COLUMN as HOUSE_RULES;

pub const STONES_PER_PIT: &str = "stones_per_pit";
pub const EMPTY_CAPTURE: &str = "empty_capture";

/// For a log: each name with its value. The standard rules have none.
pub fn rule_columns(rules: Rules) -> Vec<(&'static str, Value)> {
    if rules == Rules::default() {
        return Vec::new();
    }
    let mut columns = vec![(STONES_PER_PIT, rules.stones().into())];
    columns.extend(position_rule_columns(rules));
    columns
}

/// The same for a table of positions, to which the stones at the start mean nothing.
pub fn position_rule_columns(rules: Rules) -> Vec<(&'static str, Value)> {
    let mut columns = vec![(EMPTY_CAPTURE, rules.empty_capture().into())];
    columns.extend(
        rules
            .further_house_rules()
            .map(|it| (HOUSE_RULES, it.into())),
    );
    columns
}
