//! A range of numbers as whole multiples of one power of ten, so that its values are exact.

use crate::error::Result;
use crate::text;

/// A built-in key has three decimals.
const THOUSANDTHS: i32 = -3;
const LARGEST_BUILT_IN: f64 = 1e9;
/// A float holds this many digits exactly.
const DIGITS: i32 = 15;
/// A search needs at least so many steps from one end to the other.
const MIN_STEPS: i64 = 100;

/// The power of ten that a range counts in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(i32);

impl Unit {
    pub fn count(self, number: f64) -> i64 {
        times_power_of_ten(number, -self.0).round() as i64
    }

    pub fn number(self, count: i64) -> f64 {
        times_power_of_ten(count as f64, self.0)
    }
}

/// By way of its digits, since 3 × 0.1 is not 0.3.
fn times_power_of_ten(number: f64, exponent: i32) -> f64 {
    let scaled = format!("{number}e{exponent}").parse();
    scaled.expect("a finite float is displayed without an exponent")
}

/// The ends of a range, and perhaps its step.
pub struct RangeNumbers {
    pub numbers: Vec<f64>,
    pub unit: Unit,
}

impl RangeNumbers {
    pub fn of_built_in_key(range: &str) -> Result<Self> {
        let unit = Unit(THOUSANDTHS);
        let limit = -LARGEST_BUILT_IN..=LARGEST_BUILT_IN;
        let parse = |part| Ok(unit.number(text::thousandths(part, limit.clone())?));
        let numbers = range.split(':').map(parse).collect::<Result<_>>()?;
        Ok(Self { numbers, unit })
    }

    /// Any numbers will do. The unit is a thousandth, unless they need another.
    pub fn of_users_key(range: &str) -> Result<Self> {
        let parse = |part| text::decimal(part, f64::MIN..=f64::MAX);
        let numbers: Vec<f64> = range.split(':').map(parse).collect::<Result<_>>()?;
        let mut exponent = THOUSANDTHS;
        let mut finest_exponent = i32::MIN;
        for [first, last] in numbers.iter().filter_map(|&number| digit_places(number)) {
            exponent = exponent.min(last);
            finest_exponent = finest_exponent.max(first + 1 - DIGITS);
        }
        let mut exponent = exponent.max(finest_exponent);
        if let [from, to] = numbers[..]
            && from < to
        {
            let steps = |unit: Unit| unit.count(to) - unit.count(from);
            while exponent > finest_exponent && steps(Unit(exponent)) < MIN_STEPS {
                exponent -= 1;
            }
        }
        let unit = Unit(exponent);
        Ok(Self { numbers, unit })
    }
}

/// The powers of ten of its first and its last digit. Zero has none.
fn digit_places(number: f64) -> Option<[i32; 2]> {
    let scientific = format!("{:e}", number.abs());
    let (digits, first) = scientific.split_once('e').filter(|_| number != 0.0)?;
    let first: i32 = first.parse().ok()?;
    let decimals = digits.split_once('.').map_or(0, |(_, it)| it.len());
    Some([first, first - decimals as i32])
}

/// Every unit from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: i64,
    pub to: i64,
    unit: Unit,
    /// As they were given, which may be finer than the unit.
    ends: [f64; 2],
}

impl Span {
    pub fn new(ends: [f64; 2], unit: Unit) -> Self {
        let [from, to] = ends.map(|end| unit.count(end));
        Self {
            from,
            to,
            unit,
            ends,
        }
    }

    pub fn number(&self, count: i64) -> f64 {
        match count {
            _ if count == self.from => self.ends[0],
            _ if count == self.to => self.ends[1],
            _ => self.unit.number(count),
        }
    }

    pub fn text(&self, count: i64) -> String {
        number_text(self.number(count))
    }

    /// The units from its low end up to a number.
    pub fn units_up_to(&self, number: f64) -> f64 {
        number * times_power_of_ten(1.0, -self.unit.0) - self.from as f64
    }

    pub fn has_whole_ends(&self) -> bool {
        self.ends.iter().all(|end| end.fract() == 0.0)
    }
}

/// With an exponent only where it would need many zeros.
pub fn number_text(number: f64) -> String {
    match digit_places(number) {
        Some([first, _]) if first.abs() > DIGITS => format!("{number:e}"),
        Some(_) => number.to_string(),
        None => "0".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_range_has_exact_ends_and_room_between_them() {
        for (range, low, next, high) in [
            ("0:10", "0", "0.001", "10"),
            ("0:0.0005", "0", "0.000001", "0.0005"),
            ("0.001:0.002", "0.001", "0.00101", "0.002"),
            ("-0.12345:1", "-0.12345", "-0.12344", "1"),
            ("1e-30:5e-28", "1e-30", "2e-30", "5e-28"),
            ("1e-30:1e12", "1e-30", "0.01", "1000000000000"),
            ("0:1e300", "0", "1e286", "1e300"),
        ] {
            let RangeNumbers { numbers, unit } = RangeNumbers::of_users_key(range).unwrap();
            let span = Span::new([numbers[0], numbers[1]], unit);
            let texts = [span.from, span.from + 1, span.to].map(|count| span.text(count));
            assert_eq!(texts, [low, next, high], "{range}");
        }
    }
}
