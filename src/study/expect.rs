//! Checking a run's figures against what its config expects.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::error::{Result, bad_input, require};
use crate::game::BySeat;
use crate::stats::{Distinct, Summary, Tally};
use crate::store::{Config, json};
use crate::text::{self, plain};

#[derive(Clone, Debug)]
pub struct Expectation {
    figure: String,
    label: Option<String>,
    german_label: Option<String>,
    expected: Target,
    /// What the source printed, where that is known to be wrong.
    misprint: Option<String>,
    note: Option<String>,
}

/// The values that pass.
#[derive(Clone, Debug)]
struct Target {
    text: String,
    low: f64,
    high: f64,
    decimals: usize,
    percent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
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
    pub measured: f64,
    /// With the digits of the expected value.
    pub measured_text: String,
    pub status: Status,
    pub note: Option<String>,
}

impl Target {
    fn parse(value: &Value) -> Result<Self> {
        match value {
            Value::Array(ends) => {
                let [low, high] = &ends[..] else {
                    return Err(bad_input!("a range has two ends, as in [0.23, 0.25]"));
                };
                Self::between(low, high)
            }
            Value::String(_) | Value::Number(_) => {
                let (centre, mut target) = Self::number(&plain(value))?;
                let half_digit =
                    0.5 / 10f64.powi(target.decimals as i32 + if target.percent { 2 } else { 0 });
                // Halves round up, and the nudge keeps binary fractions from deciding that.
                (target.low, target.high) = (
                    centre - half_digit * (1.0 + 1e-9),
                    centre + half_digit * (1.0 - 1e-9),
                );
                Ok(target)
            }
            _ => Err(bad_input!(
                "write a figure as printed, like \"24.1%\", or a range, like [0.23, 0.25]"
            )),
        }
    }

    fn between(low: &Value, high: &Value) -> Result<Self> {
        let ((low, from), (high, to)) = (Self::number(&plain(low))?, Self::number(&plain(high))?);
        require!(
            low <= high,
            "the range {} to {} is empty; give the lower end first",
            from.text,
            to.text
        );
        Ok(Self {
            text: format!("{} to {}", from.text, to.text),
            low,
            high,
            decimals: from.decimals.max(to.decimals) + 1,
            percent: to.percent,
        })
    }

    fn number(text: &str) -> Result<(f64, Self)> {
        let digits = text.trim().trim_end_matches('%').trim_end();
        require!(
            !digits.contains(','),
            "{digits} has a comma; write decimals with a point, and thousands with no separator"
        );
        let percent = text.contains('%');
        let value = text::decimal(digits, -1e18..=1e18)? / if percent { 100.0 } else { 1.0 };
        let decimals = digits
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len().min(15));
        Ok((
            value,
            Self {
                text: text.trim().into(),
                low: value,
                high: value,
                decimals,
                percent,
            },
        ))
    }

    fn format(&self, value: f64) -> String {
        if self.percent {
            format!("{:.*}%", self.decimals, 100.0 * value)
        } else {
            format!("{:.*}", self.decimals, value)
        }
    }
}

impl Expectation {
    /// Reads the `[expect]` table, and refuses unknown figures before any game is played.
    pub fn read_all(config: &Config) -> Result<Vec<Self>> {
        // A text under this key is a claim for `compare`.
        let is_claim = config.value("expect").is_some_and(Value::is_string);
        let Some(table) = (if is_claim {
            None
        } else {
            config.table("expect")?
        }) else {
            return Ok(Vec::new());
        };
        let blank = json::document(
            None,
            &Summary::new(
                &Tally::default(),
                &Distinct::for_games(0)?,
                &BySeat::default(),
            ),
        );
        let mut entries = Vec::new();
        collect("", &blank, table, &mut entries);
        let read = |(figure, value): (String, Value)| {
            let expectation = Self::parse(&figure, &value)
                .and_then(|expectation| measure(&blank, &expectation.figure).map(|_| expectation));
            expectation.map_err(|error| error.at(config.place(&["expect", &figure])))
        };
        entries.into_iter().map(read).collect()
    }

    fn parse(figure: &str, value: &Value) -> Result<Self> {
        let figure = figure.split('.').map(spelt).collect::<Vec<_>>().join(".");
        let Value::Object(table) = value else {
            return Ok(Self {
                figure,
                label: None,
                german_label: None,
                expected: Target::parse(value)?,
                misprint: None,
                note: None,
            });
        };
        let mut fields = Map::new();
        for (key, value) in table {
            fields.insert(
                text::choice("key", key, &FIELDS, |field| field)?.into(),
                value.clone(),
            );
        }
        let expected = match (
            fields.get("corrected").or(fields.get("printed")),
            fields.get("min"),
            fields.get("max"),
        ) {
            (Some(value), None, None) => Target::parse(value)?,
            (None, Some(low), Some(high)) => Target::between(low, high)?,
            _ => {
                return Err(bad_input!(
                    "give either printed, with or without corrected, or both min and max"
                ));
            }
        };
        let field = |key: &str| fields.get(key).map(plain);
        Ok(Self {
            figure,
            label: field("label"),
            german_label: field("label-de"),
            expected,
            misprint: field("corrected").and(field("printed")),
            note: field("note"),
        })
    }

    pub fn check(&self, summary: &Value) -> Result<Check> {
        let (measured, target) = (measure(summary, &self.figure)?, &self.expected);
        let status = match (
            (target.low..=target.high).contains(&measured),
            &self.misprint,
        ) {
            (false, _) => Status::Fail,
            (true, Some(_)) => Status::Erratum,
            (true, None) => Status::Pass,
        };
        Ok(Check {
            figure: self.figure.clone(),
            label: self.label.clone(),
            german_label: self.german_label.clone(),
            printed: self.misprint.clone(),
            expected: target.text.clone(),
            range: [target.low, target.high].map(|end| (end * 1e8).round() / 1e8),
            measured,
            measured_text: target.format(measured),
            status,
            note: self.note.clone(),
        })
    }
}

const FIELDS: [&str; 7] = [
    "printed",
    "corrected",
    "min",
    "max",
    "label",
    "label-de",
    "note",
];

/// A part of a dotted name as the summary spells it. Hyphens stay within a range of histogram values.
fn spelt(part: &str) -> String {
    if part.contains(char::is_alphabetic) {
        text::key(part).replace('-', "_")
    } else {
        part.trim().into()
    }
}

/// Dotted names may be written quoted or as nested tables.
fn collect(
    prefix: &str,
    figures: &Value,
    table: &Map<String, Value>,
    entries: &mut Vec<(String, Value)>,
) {
    for (key, value) in table {
        let name = format!("{prefix}{key}");
        // `length.max` is a figure, while `max` under a figure ends a range.
        let figures = key
            .split('.')
            .fold(figures, |figures, part| &figures[spelt(part)]);
        let is_group = |inner: &&Map<String, Value>| {
            figures.is_object()
                || !inner
                    .keys()
                    .any(|key| FIELDS.contains(&text::key(key).as_str()))
        };
        match value.as_object().filter(is_group) {
            Some(inner) => collect(&format!("{name}."), figures, inner, entries),
            None => entries.push((name, value.clone())),
        }
    }
}

/// A number of the summary by its dotted name, or `….histogram.VALUES.count` or `.share`.
fn measure(summary: &Value, figure: &str) -> Result<f64> {
    let at = |path: &str| {
        path.split('.')
            .try_fold(summary, |value, key| value.get(key))
    };
    if let Some((owner, selection)) = figure.split_once(".histogram.") {
        let bins = at(owner).and_then(|owner| owner["histogram"].as_array());
        let bins = bins.ok_or_else(|| {
            text::unknown(
                "histogram",
                owner,
                ["captures", "length", "margins", "extra_turns.chains"],
            )
        })?;
        let malformed = || {
            bad_input!(
                "select from a histogram as in captures.histogram.2.count or captures.histogram.8-12.share"
            )
        };
        let (values, what) = selection
            .split_once('.')
            .filter(|(_, what)| ["count", "share"].contains(what))
            .ok_or_else(malformed)?;
        let dash = values
            .char_indices()
            .skip(1)
            .find(|(_, symbol)| *symbol == '-');
        let (low, high) = dash.map_or((values, values), |(at, _)| {
            (&values[..at], &values[at + 1..])
        });
        let (Ok(low), Ok(high)) = (low.parse::<i64>(), high.parse::<i64>()) else {
            return Err(malformed());
        };
        let count = |bin: &Value| bin["count"].as_u64().unwrap_or(0);
        let selected: u64 = bins
            .iter()
            .filter(|bin| {
                bin["value"]
                    .as_i64()
                    .is_some_and(|value| (low..=high).contains(&value))
            })
            .map(count)
            .sum();
        return Ok(selected as f64
            / if what == "share" {
                bins.iter().map(count).sum::<u64>().max(1) as f64
            } else {
                1.0
            });
    }
    at(figure).and_then(Value::as_f64).ok_or_else(|| {
        let numbers = json::figures(summary)
            .into_iter()
            .filter(|(_, value, _)| value.is_number());
        text::unknown("figure", figure, numbers.map(|(name, ..)| name))
    })
}
