//! Reading and writing numbers.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::names::{key, quoted};
use crate::error::{Error, Result, bad_input, require};

/// How far from whole a count of thousandths may be through a float's rounding alone.
const THOUSANDTHS_TOLERANCE: f64 = 1e-6;

// In seconds.
const MILLISECOND: f64 = 0.001;
const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const MILLISECONDS_PER_SECOND: f64 = 1000.0;

/// A whole number within a limit. `1_000_000`, `1e6`, `2.5e3` and `12.0` are accepted.
pub fn integer<T: TryFrom<u64>>(text: &str, limit: RangeInclusive<u64>) -> Result<T> {
    let text = text.trim();
    let Some(number) = ExactNumber::parse(text).filter(ExactNumber::is_whole) else {
        return Err(bad_input!(
            "{} is not a whole number; write digits only, with no comma or point",
            quoted(text)
        ));
    };
    require!(
        !could_group_thousands(text),
        "{text} could have a decimal point or a thousands separator; write digits only"
    );
    if let Some(value) = number.to_u64()
        && limit.contains(&value)
        && let Ok(value) = T::try_from(value)
    {
        return Ok(value);
    }
    Err(bad_input!(
        "{text} is outside the limit of {} to {}",
        grouped(*limit.start()),
        grouped(*limit.end())
    ))
}

/// In German, `10.000` is ten thousand.
fn could_group_thousands(text: &str) -> bool {
    text.ends_with(".000") && !text.starts_with('0')
}

/// Digits times a power of ten. A float would round a large seed.
struct ExactNumber {
    negative: bool,
    /// Without zeros at either end, and so empty for 0.
    digits: String,
    exponent: i64,
}

impl ExactNumber {
    fn parse(text: &str) -> Option<Self> {
        let text = text.replace('_', "").to_lowercase();
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        if !is_digits(whole) || !is_digits(fraction) {
            return None;
        }
        let all_digits = format!("{whole}{fraction}");
        let significant = all_digits.trim_end_matches('0');
        let exponent: i32 = exponent.parse().ok()?;
        // Moves the point from behind the whole part to behind the last significant digit.
        let shift = whole.len() as i64 - significant.len() as i64;
        Some(Self {
            negative: mantissa.starts_with('-'),
            digits: significant.trim_start_matches('0').into(),
            exponent: i64::from(exponent) + shift,
        })
    }

    fn is_whole(&self) -> bool {
        self.digits.is_empty() || self.exponent >= 0
    }

    fn to_u64(&self) -> Option<u64> {
        if self.digits.is_empty() {
            return Some(0);
        }
        if self.negative {
            return None;
        }
        let exponent = u32::try_from(self.exponent).ok()?;
        let scale = 10u64.checked_pow(exponent)?;
        let digits: u64 = self.digits.parse().ok()?;
        digits.checked_mul(scale)
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A finite number within a limit.
pub fn decimal(text: &str, limit: RangeInclusive<f64>) -> Result<f64> {
    let text = text.trim();
    let value = finite(text).ok_or_else(|| not_a_number(text))?;
    require!(
        limit.contains(&value),
        "{text} is outside the limit of {} to {}",
        limit.start(),
        limit.end()
    );
    Ok(value)
}

fn finite(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|value| value.is_finite())
}

fn not_a_number(text: &str) -> Error {
    let with_point = text.replace(',', ".");
    if finite(&with_point).is_some() {
        bad_input!("{text} has a decimal comma; write {with_point}")
    } else {
        bad_input!("{} is not a number; write one like 0.5", quoted(text))
    }
}

/// A number with at most three decimals, times 1,000.
pub fn thousandths(text: &str, limit: RangeInclusive<f64>) -> Result<i64> {
    let scaled = decimal(text, limit)? * 1000.0;
    require!(
        (scaled - scaled.round()).abs() < THOUSANDTHS_TOLERANCE,
        "{} has more than three decimals; round it",
        text.trim()
    );
    Ok(scaled.round() as i64)
}

pub fn switch(text: &str) -> Result<bool> {
    match key(text).as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(bad_input!("{} is neither true nor false", quoted(text))),
    }
}

/// Seconds, or a number with `ms` or `s` after it.
pub fn duration(text: &str) -> Result<Duration> {
    let text = text.trim();
    let seconds = if let Some(milliseconds) = text.strip_suffix("ms") {
        let limit = 1.0..=DAY * MILLISECONDS_PER_SECOND;
        decimal(milliseconds, limit)? / MILLISECONDS_PER_SECOND
    } else {
        let seconds = text.strip_suffix('s').unwrap_or(text);
        decimal(seconds, MILLISECOND..=DAY)?
    };
    Ok(Duration::from_secs_f64(seconds))
}

/// With commas between the thousands.
pub fn grouped(value: u64) -> String {
    if value < 1000 {
        value.to_string()
    } else {
        format!("{},{:03}", grouped(value / 1000), value % 1000)
    }
}

/// A move's time, with two significant digits unless it has more before the point.
pub fn milliseconds(time: f64) -> String {
    let decimals = (1.0 - libm::log10(time).floor()).clamp(0.0, 6.0) as usize;
    format!("{time:.decimals$} ms")
}

/// In the unit that gives a handy number.
pub fn rough_duration(seconds: f64) -> String {
    if seconds < 1.5 * MINUTE {
        format!("{:.0} s", seconds.max(1.0))
    } else if seconds < 1.5 * HOUR {
        format!("{:.0} minutes", seconds / MINUTE)
    } else if seconds < 2.0 * DAY {
        format!("{:.1} hours", seconds / HOUR)
    } else {
        format!("{:.0} days", seconds / DAY)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(text: &str) -> Result<u64> {
        integer(text, 0..=u64::MAX)
    }

    #[test]
    fn every_spelling_of_a_whole_number_is_read_exactly() {
        for (text, value) in [
            ("12", 12),
            (" +12.0 ", 12),
            ("12.00", 12),
            ("1_000_000", 1_000_000),
            ("1e6", 1_000_000),
            ("1E+6", 1_000_000),
            ("2.5e3", 2500),
            ("1.000e3", 1000),
            ("1200e-2", 12),
            ("0.000", 0),
            ("9007199254740993.0", (1 << 53) + 1),
            ("1.8446744073709551615e19", u64::MAX),
        ] {
            assert_eq!(whole(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn other_numbers_are_refused_by_their_cause() {
        for (text, cause) in [
            ("12.5", "not a whole number"),
            ("1.500", "not a whole number"),
            ("1.000.000", "not a whole number"),
            ("1,000", "not a whole number"),
            ("1e-1", "not a whole number"),
            ("1e", "not a whole number"),
            ("", "not a whole number"),
            ("10.000", "thousands separator"),
            ("-1", "outside the limit"),
            ("1e20", "outside the limit"),
            ("18446744073709551616", "outside the limit"),
        ] {
            let message = whole(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
