//! Reading and writing numbers.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{key, quoted};
use crate::error::{Result, bad_input, require};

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
    let value = number.to_u64().filter(|value| limit.contains(value));
    value
        .and_then(|value| T::try_from(value).ok())
        .ok_or_else(|| {
            bad_input!(
                "{text} is outside the limit of {} to {}",
                grouped(*limit.start()),
                grouped(*limit.end())
            )
        })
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
        let is_digits =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole) || !is_digits(fraction) {
            return None;
        }
        let all_digits = format!("{whole}{fraction}");
        let significant = all_digits.trim_end_matches('0');
        let shift = whole.len() as i64 - significant.len() as i64;
        Some(Self {
            negative: mantissa.starts_with('-'),
            digits: significant.trim_start_matches('0').into(),
            exponent: i64::from(exponent.parse::<i32>().ok()?) + shift,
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
        let scale = 10u64.checked_pow(self.exponent.try_into().ok()?)?;
        self.digits.parse::<u64>().ok()?.checked_mul(scale)
    }
}

/// A finite number within a limit.
pub fn decimal(text: &str, limit: RangeInclusive<f64>) -> Result<f64> {
    let text = text.trim();
    let read = |text: &str| text.parse::<f64>().ok().filter(|value| value.is_finite());
    let Some(value) = read(text) else {
        let pointed = text.replace(',', ".");
        require!(
            read(&pointed).is_none(),
            "{text} has a decimal comma; write {pointed}"
        );
        return Err(bad_input!(
            "{} is not a number; write one like 0.5",
            quoted(text)
        ));
    };
    require!(
        limit.contains(&value),
        "{text} is outside the limit of {} to {}",
        limit.start(),
        limit.end()
    );
    Ok(value)
}

/// A number with at most three decimals, times 1,000.
pub fn thousandths(text: &str, limit: RangeInclusive<f64>) -> Result<i64> {
    let scaled = decimal(text, limit)? * 1000.0;
    require!(
        (scaled - scaled.round()).abs() < 1e-6,
        "{} has more than three decimals; round it",
        text.trim()
    );
    Ok(scaled.round() as i64)
}

pub fn thousandths_text(value: impl Into<i64>) -> String {
    (value.into() as f64 / 1000.0).to_string()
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
    let seconds = match text.strip_suffix("ms") {
        Some(milliseconds) => decimal(milliseconds, 1.0..=86_400_000.0)? / 1000.0,
        None => decimal(text.strip_suffix('s').unwrap_or(text), 0.001..=86_400.0)?,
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

pub fn rough_duration(seconds: f64) -> String {
    match seconds {
        ..90.0 => format!("{:.0} s", seconds.max(1.0)),
        ..5400.0 => format!("{:.0} minutes", seconds / 60.0),
        ..172_800.0 => format!("{:.1} hours", seconds / 3600.0),
        _ => format!("{:.0} days", seconds / 86_400.0),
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
