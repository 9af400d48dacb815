//! Words and numbers in English or German.

use crate::error::Result;
use crate::stats::Estimate;
use crate::stats::elo::Elo;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lang {
    En,
    De,
}

impl Lang {
    pub fn parse(text: &str) -> Result<Self> {
        text::choice("language", text, &[Self::En, Self::De], Self::name)
    }

    pub fn name(self) -> &'static str {
        self.say("en", "de")
    }

    pub fn say<T>(self, english: T, german: T) -> T {
        if self == Self::En { english } else { german }
    }

    pub fn count(self, count: u64) -> String {
        text::grouped(count).replace(',', self.say(",", "."))
    }

    pub fn counted(self, count: u64, one: &str, many: &str) -> String {
        format!(
            "{} {}",
            self.count(count),
            if count == 1 { one } else { many }
        )
    }

    pub fn number(self, value: f64, decimals: usize) -> String {
        let text = format!("{value:.decimals$}");
        let is_zero = text.bytes().all(|byte| !(b'1'..=b'9').contains(&byte));
        if is_zero {
            text.trim_start_matches('-')
        } else {
            &text
        }
        .replace('.', self.say(".", ","))
    }

    pub fn percent(self, fraction: f64) -> String {
        format!("{} %", self.number(100.0 * fraction, 1))
    }

    pub fn interval(self, estimate: Estimate, decimals: usize) -> String {
        format!(
            "{} {} {}",
            self.number(estimate.low, decimals),
            self.say("to", "bis"),
            self.number(estimate.high, decimals)
        )
    }

    /// As `42.5 % (34.0 to 51.4)`, with a second decimal once the interval is narrow.
    pub fn rate(self, rate: Estimate) -> String {
        let (rate, decimals) = (
            rate.map(|rate| 100.0 * rate),
            if rate.high - rate.low < 0.004 { 2 } else { 1 },
        );
        format!(
            "{} % ({})",
            self.number(rate.value, decimals),
            self.interval(rate, decimals)
        )
    }

    pub fn mean(self, mean: Estimate, decimals: usize) -> String {
        format!(
            "{} ({})",
            self.number(mean.value, decimals),
            self.interval(mean, decimals)
        )
    }

    pub fn elo(self, elo: Elo) -> String {
        match elo {
            Elo::Estimate(estimate) if estimate.low == estimate.high => {
                self.number(estimate.value, 0)
            }
            Elo::Estimate(estimate) => self.mean(estimate, 0),
            Elo::AtLeast(bound) => format!("≥ {} (lower bound)", self.number(bound, 0)),
            Elo::AtMost(bound) => format!("≤ {} (upper bound)", self.number(bound, 0)),
        }
    }
}
