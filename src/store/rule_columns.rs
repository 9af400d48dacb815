//! The last columns of a log whose rules are not the standard, by which those travel with it.

use serde_json::Value;

use crate::game::Rules;

pub const STONES_PER_PIT: &str = "stones_per_pit";
pub const EMPTY_CAPTURE: &str = "empty_capture";

/// Each name with its value. The standard rules have none.
pub fn rule_columns(rules: Rules) -> Vec<(&'static str, Value)> {
    if rules == Rules::default() {
        return Vec::new();
    }
    vec![
        (STONES_PER_PIT, rules.stones().into()),
        (EMPTY_CAPTURE, rules.empty_capture().into()),
    ]
}
