//! Reading and writing numbers.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{key, quoted};
use crate::error::{Result, bad_input, require};

/// A whole number within a limit. `1_000_000` and `1e6` are accepted.
pub fn integer<T: TryFrom<u64>>(text: &str, limit: RangeInclusive<u64>) -> Result<T> {
    let digits = text.trim().replace('_', "").to_lowercase();
    let (mantissa, exponent) = digits.split_once('e').unwrap_or((&digits, "0"));
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    require!(
        is_number(mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa)) && is_number(exponent),
        "{} is not a whole number; write digits only, with no comma or point",
        quoted(text)
    );
    let value = (|| {
        mantissa
            .parse::<u64>()
            .ok()?
            .checked_mul(10u64.checked_pow(exponent.parse().ok()?)?)
    })();
    value
        .filter(|value| limit.contains(value))
        .and_then(|value| T::try_from(value).ok())
        .ok_or_else(|| {
            bad_input!(
                "{} is outside the limit of {} to {}",
                text.trim(),
                grouped(*limit.start()),
                grouped(*limit.end())
            )
        })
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
