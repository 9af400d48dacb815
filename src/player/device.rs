//! How fast the machine is that a time budget is spent on.

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::error::Result;
use crate::text;

/// The key of a player, and the name of the flag.
pub const DEVICE_KEY: &str = "device";

const RATES: RangeInclusive<u64> = 1000..=10_000_000_000;
const MILLISECONDS_PER_SECOND: u64 = 1000;
/// A word this few letters from a device's name was meant as one.
const NEAR_MISS: usize = 2;

/// The positions that the plain JavaScript search visits there in a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device(u64);

impl Device {
    pub const LAPTOP: Self = Self(10_000_000);
    /// The phones' rates are assumed, and not measured.
    const PHONE: Self = Self(2_500_000);
    pub const SLOW_PHONE: Self = Self(1_000_000);

    const NAMED: [(&str, Self); 3] = [
        ("laptop", Self::LAPTOP),
        ("phone", Self::PHONE),
        ("slow-phone", Self::SLOW_PHONE),
    ];

    pub fn parse(text: &str) -> Result<Self> {
        if text.trim().starts_with(|it: char| it.is_ascii_digit()) {
            let rate = text::integer(text, RATES).map_err(|it| it.at("positions a second"))?;
            return Ok(Self(rate));
        }
        let (_, device) = text::choice("device", text, &Self::NAMED, |(name, _)| name)?;
        Ok(device)
    }

    /// A user's program may have a `device` of its own, such as `cuda`.
    pub fn is_meant_by(text: &str) -> bool {
        let is_near = |(name, _): (&str, Self)| {
            strsim::damerau_levenshtein(name, &text::key(text)) <= NEAR_MISS
        };
        Self::parse(text).is_ok() || Self::NAMED.into_iter().any(is_near)
    }

    /// Ten times, which no chance delay makes up for.
    pub fn much_faster(self) -> Self {
        Self(10 * self.0)
    }

    pub fn rate(self) -> f64 {
        self.0 as f64
    }

    pub fn positions_in(self, milliseconds: u32) -> u64 {
        u64::from(milliseconds) * self.0 / MILLISECONDS_PER_SECOND
    }

    /// Its name, or else its rate.
    pub fn to_value(self) -> Value {
        let named = Self::NAMED.into_iter().find(|(_, device)| *device == self);
        named.map_or(self.0.into(), |(name, _)| name.into())
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::plain(&self.to_value()))
    }
}
