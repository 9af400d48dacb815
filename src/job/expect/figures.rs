//! The numbers of a summary, by their dotted names.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::error::{Result, bad_input};
use crate::settings::figure_name;
use crate::store::json;
use crate::text;

const HISTOGRAM: &str = "histogram";
/// The keys by which an entry of a list can be named.
const NAME_KEYS: [&str; 6] = ["player", "seat", "phase", "kind", "claim", "asked"];
const INTERVAL_ENDS: [&str; 2] = ["low", "high"];

/// A blank summary, in which any entry of a list stands for all.
pub struct Catalogue(Value);

impl Catalogue {
    pub fn new(figures: Value) -> Self {
        Self(json::document(None, &figures))
    }

    /// Whether there are further figures below this name.
    pub fn is_group(&self, name: &str) -> bool {
        find(&self.0, name, any_entry).is_some_and(Value::is_object)
    }

    pub fn require(&self, figure: &str) -> Result<()> {
        if let Some((owner, selection)) = split_histogram(figure) {
            if bins(&self.0, owner).is_none() {
                return Err(text::unknown(HISTOGRAM, owner, self.histograms()));
            }
            BinSelection::parse(selection)?;
            return Ok(());
        }
        match find(&self.0, figure, any_entry) {
            Some(Value::Number(_)) => Ok(()),
            Some(Value::Bool(_) | Value::String(_)) => Err(bad_input!(
                "{figure} is not a number, and only numbers can be expected; remove it"
            )),
            _ => Err(text::unknown("figure", figure, self.numbers())),
        }
    }

    fn names(&self, keep: fn(&Value) -> bool) -> Vec<String> {
        let mut all = Vec::new();
        list_values("", &self.0, &mut all);
        all.retain(|(name, value)| keep(value) && !name.contains("_ci95"));
        all.into_iter().map(|(name, _)| name).collect()
    }

    fn numbers(&self) -> Vec<String> {
        self.names(Value::is_number)
    }

    fn histograms(&self) -> Vec<String> {
        self.names(|value| value.get(HISTOGRAM).is_some())
    }
}

fn list_values<'a>(prefix: &str, value: &'a Value, all: &mut Vec<(String, &'a Value)>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(entries) => (1..).map(|n: u64| n.to_string()).zip(entries).collect(),
        _ => Vec::new(),
    };
    for (key, child) in children {
        let name = format!("{prefix}{key}");
        all.push((name.clone(), child));
        list_values(&format!("{name}."), child, all);
    }
}

/// A number by its dotted name, or `….histogram.VALUES.count` or `.share`.
pub fn measure(summary: &Value, figure: &str) -> Option<f64> {
    let Some((owner, selection)) = split_histogram(figure) else {
        return find(summary, figure, named_entry)?.as_f64();
    };
    let selection = BinSelection::parse(selection).ok()?;
    Some(selection.measure(bins(summary, owner)?))
}

/// After a perfect score, all that is known of an Elo is a bound.
#[derive(Clone, Copy)]
pub enum Bound {
    Lower,
    Upper,
}

pub fn bound(summary: &Value, figure: &str) -> Option<Bound> {
    match find(summary, &format!("{figure}_is"), named_entry)?.as_str()? {
        "lower-bound" => Some(Bound::Lower),
        "upper-bound" => Some(Bound::Upper),
        _ => None,
    }
}

/// Picks the entry of a list that a part of a name stands for.
type Pick = for<'a> fn(&'a [Value], &str) -> Option<&'a Value>;

fn find<'a>(value: &'a Value, name: &str, pick: Pick) -> Option<&'a Value> {
    let child = |part: &str| match value {
        Value::Array(entries) => pick(entries, part),
        _ => value.get(part),
    };
    // A player's name may hold dots, so the first part may end at any of them.
    for (dot, _) in name.match_indices('.') {
        let below = child(&name[..dot]).and_then(|child| find(child, &name[dot + 1..], pick));
        if below.is_some() {
            return below;
        }
    }
    child(name)
}

/// By its place from 1, as an end of an interval, or by a name that only it has.
fn named_entry<'a>(entries: &'a [Value], part: &str) -> Option<&'a Value> {
    if let Ok(place) = part.parse::<usize>() {
        return entries.get(place.checked_sub(1)?);
    }
    if let [Value::Number(_), Value::Number(_)] = entries {
        return entries.get(INTERVAL_ENDS.iter().position(|end| *end == part)?);
    }
    let is_named = |entry: &&Value| {
        let mut names = NAME_KEYS.iter().filter_map(|key| entry[key].as_str());
        names.any(|name| figure_name(name) == part)
    };
    let mut named = entries.iter().filter(is_named);
    named.next().filter(|_| named.next().is_none())
}

/// Whether some part of a figure's name might pick this entry, whose place is counted from 1.
pub fn could_name(figure: &str, place: usize, entry: &Value) -> bool {
    let mut names = NAME_KEYS.iter().filter_map(|key| entry[key].as_str());
    let has_place = figure.split('.').any(|part| part.parse() == Ok(place));
    has_place || names.any(|name| figure.contains(&figure_name(name)))
}

fn any_entry<'a>(entries: &'a [Value], part: &str) -> Option<&'a Value> {
    let [only @ Value::Object(fields)] = entries else {
        return named_entry(entries, part);
    };
    let is_place = part.parse::<usize>().is_ok_and(|place| place > 0);
    let is_name = NAME_KEYS.iter().any(|key| fields.contains_key(*key)) && could_be_player(part);
    (is_place || is_name).then_some(only)
}

/// Only the values of a player's keys, or its file's name, have dots.
fn could_be_player(part: &str) -> bool {
    let name = part.split(':').next().unwrap_or_default();
    !name.contains('.') && name.contains(char::is_alphabetic)
}

fn split_histogram(figure: &str) -> Option<(&str, &str)> {
    figure.split_once(&format!(".{HISTOGRAM}."))
}

fn bins<'a>(summary: &'a Value, owner: &str) -> Option<&'a [Value]> {
    let histogram = find(summary, owner, named_entry)?.get(HISTOGRAM)?;
    histogram.as_array().map(Vec::as_slice)
}

struct BinSelection {
    values: RangeInclusive<i64>,
    is_share: bool,
}

impl BinSelection {
    fn parse(text: &str) -> Result<Self> {
        let selection = text.split_once('.').and_then(|(values, measure)| {
            let values = Self::parse_values(values)?;
            let is_share = measure == "share";
            (is_share || measure == "count").then_some(Self { values, is_share })
        });
        selection.ok_or_else(|| {
            bad_input!(
                "select from a histogram as in captures.histogram.2.count or \
                 captures.histogram.8-12.share"
            )
        })
    }

    /// One value, or two with a dash between. Either may be negative.
    fn parse_values(text: &str) -> Option<RangeInclusive<i64>> {
        let dash = text.match_indices('-').find(|(index, _)| *index > 0);
        let (low, high) = match dash {
            Some((index, _)) => (&text[..index], &text[index + 1..]),
            None => (text, text),
        };
        Some(low.parse().ok()?..=high.parse().ok()?)
    }

    fn measure(&self, bins: &[Value]) -> f64 {
        let count = |bin: &Value| bin["count"].as_u64().unwrap_or(0);
        let is_selected = |bin: &&Value| {
            let value = bin["value"].as_i64();
            value.is_some_and(|value| self.values.contains(&value))
        };
        let selected: u64 = bins.iter().filter(is_selected).map(count).sum();
        if !self.is_share {
            return selected as f64;
        }
        let all: u64 = bins.iter().map(count).sum();
        selected as f64 / all.max(1) as f64
    }
}
