//! One expected figure beside the measured one.

use serde::Serialize;
use serde_json::Value;

use super::figures::{self, Bound};
use crate::settings::Expectation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckStatus {
    Pass,
    /// The corrected value passed.
    Erratum,
    Fail,
}

#[derive(Serialize)]
pub struct Check {
    pub figure: String,
    pub label: Option<String>,
    #[serde(skip)]
    pub german_label: Option<String>,
    pub printed: Option<String>,
    pub expected: String,
    pub range: [f64; 2],
    #[serde(skip)]
    pub has_open_end: bool,
    /// `None` if this result lacks the figure, as a ladder of three lacks a fourth rating.
    pub measured: Option<f64>,
    /// With the digits of the expected value.
    pub measured_text: String,
    pub status: CheckStatus,
    pub note: Option<String>,
}

impl Check {
    pub fn new(expectation: &Expectation, summary: &Value) -> Self {
        let Expectation {
            figure, accepted, ..
        } = expectation;
        let measured = figures::measure(summary, figure);
        let bound = figures::bound(summary, figure);
        // The true value may be anywhere beyond a bound.
        let is_settled = match bound {
            Some(Bound::Lower) => accepted.is_open_above(),
            Some(Bound::Upper) => accepted.is_open_below(),
            None => true,
        };
        let is_within = measured.is_some_and(|measured| accepted.contains(measured));
        let status = if !(is_within && is_settled) {
            CheckStatus::Fail
        } else if expectation.misprint.is_some() {
            CheckStatus::Erratum
        } else {
            CheckStatus::Pass
        };
        let measured_text = match (measured.map(|value| accepted.format(value)), bound) {
            (Some(value), Some(Bound::Lower)) => format!("≥ {value}"),
            (Some(value), Some(Bound::Upper)) => format!("≤ {value}"),
            (Some(value), None) => value,
            (None, _) => "not in this result".into(),
        };
        Self {
            figure: figure.clone(),
            label: expectation.label.clone(),
            german_label: expectation.german_label.clone(),
            printed: expectation.misprint.clone(),
            expected: accepted.text.clone(),
            // Rounding hides the nudge at the ends.
            range: [accepted.low, accepted.high].map(|end| (end * 1e8).round() / 1e8),
            has_open_end: accepted.is_open_above() || accepted.is_open_below(),
            measured,
            measured_text,
            status,
            note: expectation.note.clone(),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.status == CheckStatus::Fail
    }
}
