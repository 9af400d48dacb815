//! A key to vary, and its values: `noise=0:3:0.5`, `noise=0:10` or `depth=2,4,6`.

use std::collections::HashSet;

use serde_json::Value;

use super::range::{RangeNumbers, Span, Unit, number_text};
use super::reader::{Origin, Reader};
use super::setting::{Form, Setting};
use super::storable::Storable;
use crate::error::{Result, bad_input, require};
use crate::player::{Grain, Player};
use crate::progress::Progress;
use crate::text;

pub const MAX_CELLS: u64 = 100_000;

/// Declares `--vary`.
pub const fn vary(help: &'static str) -> Setting<String> {
    Setting::text("vary", Form::Repeated("KEY=VALUES"), help)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub key: String,
    pub values: AxisValues,
    /// As given, with the key in its one spelling and no spaces.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AxisValues {
    List(Vec<String>),
    Span(Span),
}

impl Storable for Axis {
    fn to_stored(&self) -> Value {
        self.text.to_stored()
    }
}

pub fn read_axes(
    reader: &mut Reader,
    vary: &Setting<String>,
    player: &Player,
) -> Result<Vec<Axis>> {
    let progress = reader.progress;
    reader.list(vary, |text, origin| {
        Axis::read(text, origin, player, progress)
    })
}

impl Axis {
    /// [`Self::parse`] for a setting, with warnings about what may be a slip.
    pub fn read(
        text: &str,
        origin: Origin,
        player: &Player,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let axis = match origin {
            Origin::Default => Self::parse_default(text, player)?,
            Origin::Argument | Origin::Config(_) => Self::parse(text, player)?,
        };
        axis.warn_of_slips(player, progress);
        Ok(axis)
    }

    /// Checks the key and the values against the player that they are for.
    pub fn parse(text: &str, player: &Player) -> Result<Self> {
        let Some((key, values)) = text.split_once('=') else {
            return Err(bad_input!(
                "{} has no values; write KEY=FROM:TO:STEP or KEY=A,B,C",
                text::quoted(text)
            ));
        };
        let key = player.spelling(key);
        let parsed = if values.contains(':') {
            parse_range(values, player, &key)
        } else {
            parse_list(values).map(AxisValues::List)
        };
        let axis = Self {
            values: parsed.map_err(|error| error.at(&key))?,
            text: format!("{key}={}", values.split_whitespace().collect::<String>()),
            key,
        };
        axis.require_distinct_values(player)?;
        Ok(axis)
    }

    pub fn parse_default(text: &str, player: &Player) -> Result<Self> {
        Self::parse(text, player)
            .map_err(|error| error.at(format!("with no --vary, the default is {text}")))
    }

    fn require_distinct_values(&self, player: &Player) -> Result<()> {
        let mut seen = HashSet::new();
        for value in self.landmarks() {
            let spec = player.with(&self.key, &value)?.to_string();
            require!(
                seen.insert(spec),
                "{} lists {value} twice; if that is a decimal comma, write a point",
                self.key
            );
        }
        Ok(())
    }

    /// A list's values, or a span's ends.
    pub fn landmarks(&self) -> Vec<String> {
        match &self.values {
            AxisValues::List(values) => values.clone(),
            AxisValues::Span(span) => vec![span.text(span.from), span.text(span.to)],
        }
    }

    fn warn_of_slips(&self, player: &Player, progress: &dyn Progress) {
        let Self { key, text, .. } = self;
        if let Some(decimal) = self.as_decimal_comma(player) {
            progress.warn(&format!(
                "{text} is read as two values; if that is a decimal comma, write {key}={decimal}"
            ));
        }
        if self.splits_a_whole_number(player) {
            progress.warn(&format!(
                "{text} also tries fractions; if the parameter is a whole number, write {text}:1"
            ));
        }
    }

    /// The one value that a list of two could also mean, as `0,9` could mean 0.9.
    fn as_decimal_comma(&self, player: &Player) -> Option<String> {
        let AxisValues::List(values) = &self.values else {
            return None;
        };
        let [whole, fraction] = &values[..] else {
            return None;
        };
        let has_comma = self.text.ends_with(&format!("{whole},{fraction}"));
        let is_digits = values.concat().bytes().all(|byte| byte.is_ascii_digit());
        let takes_fractions = player.grain(&self.key) == Grain::Fraction;
        (has_comma && is_digits && takes_fractions).then(|| format!("{whole}.{fraction}"))
    }

    /// Whether a parameter of the user's own, which they set to a whole number, will get fractions.
    fn splits_a_whole_number(&self, player: &Player) -> bool {
        let AxisValues::Span(span) = self.values else {
            return false;
        };
        let is_noise = text::key(&self.key).contains("noise");
        let may_be_whole = player.parameters().get(&self.key).is_none_or(Value::is_i64);
        player.is_external() && span.has_whole_ends() && may_be_whole && !is_noise
    }
}

pub fn parse_list(text: &str) -> Result<Vec<String>> {
    // Between semicolons, a comma can only be a decimal comma, which the key's parser reports.
    let separator = if text.contains(';') { ';' } else { ',' };
    let values = text.split(separator).map(str::trim).map(String::from);
    let values: Vec<String> = values.collect();
    require!(
        values.iter().all(|value| !value.is_empty()),
        "a value is missing in {}; write A,B,C",
        text::quoted(text)
    );
    Ok(values)
}

fn parse_range(text: &str, player: &Player, key: &str) -> Result<AxisValues> {
    let grain = player.grain(key);
    require!(
        grain != Grain::Switch,
        "a switch has no range; write false,true"
    );
    let RangeNumbers { numbers, unit } = if player.is_external() {
        RangeNumbers::of_users_key(text)?
    } else {
        RangeNumbers::of_built_in_key(text)?
    };
    let ([from, to] | [from, to, _]) = numbers[..] else {
        return Err(bad_input!("a range is FROM:TO or FROM:TO:STEP"));
    };
    require!(
        from <= to,
        "the range {} runs backwards; give the lower end first",
        text.trim()
    );
    let span = Span::new([from, to], unit);
    match numbers.get(2) {
        Some(&step) => steps(span, step, unit),
        None if span.from == span.to => Ok(AxisValues::List(vec![number_text(from)])),
        None if grain == Grain::Whole => steps(span, 1.0, unit),
        None => Ok(AxisValues::Span(span)),
    }
}

fn steps(span: Span, step: f64, unit: Unit) -> Result<AxisValues> {
    require!(step > 0.0, "the step must be above zero");
    let step = unit.count(step).max(1);
    let count = (span.to - span.from) / step + 1;
    require!(
        count as u64 <= MAX_CELLS,
        "the range has {} values, and the limit is {}; take a larger step",
        text::grouped(count as u64),
        text::grouped(MAX_CELLS)
    );
    let values = (0..count).map(|index| span.text(span.from + index * step));
    Ok(AxisValues::List(values.collect()))
}
