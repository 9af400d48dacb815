//! The values that an expected figure may have.

use serde_json::Value;

use crate::error::{Result, bad_input, require};
use crate::text::{self, plain};

/// It also stands for an open end, since JSON has no infinity.
const LARGEST: f64 = 1e18;
const MAX_DECIMALS: usize = 15;
/// Halves round up, and this keeps binary fractions from deciding that.
const NUDGE: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct AcceptedValues {
    /// As it was written.
    pub text: String,
    pub low: f64,
    pub high: f64,
    /// Whether it is one figure of certain games, and no claim about the players.
    pub is_printed: bool,
    decimals: usize,
    is_percent: bool,
}

impl AcceptedValues {
    /// A range, or a printed figure, which stands for everything that rounds to it.
    pub fn parse(value: &Value) -> Result<Self> {
        match value {
            Value::Array(ends) => match &ends[..] {
                [low, high] => Self::between(low, high),
                _ => Err(bad_input!("a range has two ends, as in [0.23, 0.25]")),
            },
            Value::String(_) | Value::Number(_) => Ok(Self::exactly(value)?.with_rounding()),
            _ => Err(bad_input!(
                "write a figure as printed, like \"24.1%\", or a range, like [0.23, 0.25]"
            )),
        }
    }

    pub fn between(low: &Value, high: &Value) -> Result<Self> {
        let from = Self::exactly(low)?;
        let to = Self::exactly(high)?;
        require!(
            from.low <= to.high,
            "the range {} to {} is empty; give the lower end first",
            from.text,
            to.text
        );
        Ok(Self {
            text: format!("{} to {}", from.text, to.text),
            low: from.low,
            high: to.high,
            is_printed: false,
            decimals: from.decimals.max(to.decimals) + 1,
            is_percent: to.is_percent,
        })
    }

    pub fn at_least(low: &Value) -> Result<Self> {
        let end = Self::between(low, low)?;
        Ok(Self {
            text: format!("≥ {}", plain(low).trim()),
            high: LARGEST,
            ..end
        })
    }

    pub fn at_most(high: &Value) -> Result<Self> {
        let end = Self::between(high, high)?;
        Ok(Self {
            text: format!("≤ {}", plain(high).trim()),
            low: -LARGEST,
            ..end
        })
    }

    fn exactly(value: &Value) -> Result<Self> {
        let written = plain(value);
        let digits = written.trim().trim_end_matches('%').trim_end();
        require!(
            !digits.contains(','),
            "{digits} has a comma; write decimals with a point, and thousands with no separator"
        );
        let is_percent = written.contains('%');
        let number = text::decimal(digits, -LARGEST..=LARGEST)?;
        let number = if is_percent { number / 100.0 } else { number };
        let (_, fraction) = digits.split_once('.').unwrap_or_default();
        Ok(Self {
            text: written.trim().into(),
            low: number,
            high: number,
            is_printed: true,
            decimals: fraction.len().min(MAX_DECIMALS),
            is_percent,
        })
    }

    fn with_rounding(self) -> Self {
        let decimals = self.decimals as i32 + if self.is_percent { 2 } else { 0 };
        let half_digit = 0.5 / 10f64.powi(decimals);
        Self {
            low: self.low - half_digit * (1.0 + NUDGE),
            high: self.high + half_digit * (1.0 - NUDGE),
            ..self
        }
    }

    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn is_open_above(&self) -> bool {
        self.high >= LARGEST
    }

    pub fn is_open_below(&self) -> bool {
        self.low <= -LARGEST
    }

    /// A measured value with the digits of the expected one.
    pub fn format(&self, value: f64) -> String {
        if self.is_percent {
            format!("{:.*}%", self.decimals, 100.0 * value)
        } else {
            format!("{:.*}", self.decimals, value)
        }
    }
}
