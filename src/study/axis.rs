//! A key to vary, and its values: `noise=0:3:0.5`, `noise=0:10` or `depth=2,4,6`.

use serde_json::Value;

use crate::error::{Result, bad_input, require};
use crate::player::{Grain, Player};
use crate::text;

pub const MAX_CELLS: u64 = 100_000;
const LARGEST: f64 = 1e9;

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub key: String,
    pub values: Values,
    /// As given, with the key in its one spelling and no spaces.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    List(Vec<String>),
    /// Every thousandth from one end to the other.
    Span(i64, i64),
}

impl Axis {
    /// Checks the key and the values against the player that they are for.
    pub fn parse(text: &str, player: &Player) -> Result<Self> {
        let (key, values) = text.split_once('=').ok_or_else(|| {
            bad_input!(
                "{} has no values; write KEY=FROM:TO:STEP or KEY=A,B,C",
                text::quoted(text)
            )
        })?;
        let key = player.spelling(key);
        let text = format!("{key}={}", values.split_whitespace().collect::<String>());
        let values = if values.contains(':') {
            parse_range(values, player.grain(&key))
        } else {
            parse_list(values)
        };
        let axis = Self {
            values: values.map_err(|error| error.at(&key))?,
            key,
            text,
        };
        let mut seen = std::collections::HashSet::new();
        for value in axis.landmarks() {
            require!(
                seen.insert(player.with(&axis.key, &value)?.to_string()),
                "{} lists {value} twice; if that is a decimal comma, write a point",
                axis.key
            );
        }
        Ok(axis)
    }

    /// The one value that a list of two could also mean, as `0,9` could mean 0.9.
    pub fn as_decimal_comma(&self, player: &Player) -> Option<String> {
        let Values::List(values) = &self.values else {
            return None;
        };
        let could_be = matches!(&values[..], [whole, digits] if self.text.ends_with(&format!("{whole},{digits}")) && values.concat().bytes().all(|byte| byte.is_ascii_digit()));
        (could_be && player.grain(&self.key) == Grain::Thousandths).then(|| values.join("."))
    }

    /// Whether a parameter of the user's own, which they set to a whole number, will get fractions.
    pub fn splits_a_whole_number(&self, player: &Player) -> bool {
        matches!(self.values, Values::Span(from, to) if from % 1000 == 0 && to % 1000 == 0)
            && player.is_external()
            && !text::key(&self.key).contains("noise")
            && player.parameters().get(&self.key).is_none_or(Value::is_i64)
    }

    /// A list's values, or a span's ends.
    pub fn landmarks(&self) -> Vec<String> {
        match &self.values {
            Values::List(values) => values.clone(),
            Values::Span(from, to) => [*from, *to].map(text::thousandths_text).into(),
        }
    }
}

fn parse_list(text: &str) -> Result<Values> {
    // Between semicolons, a comma can only be a decimal comma, which the key's parser reports.
    let values: Vec<String> = text
        .split(if text.contains(';') { ';' } else { ',' })
        .map(|value| value.trim().into())
        .collect();
    require!(
        values.iter().all(|value| !value.is_empty()),
        "a value is missing in {}; write A,B,C",
        text::quoted(text)
    );
    Ok(Values::List(values))
}

fn parse_range(text: &str, grain: Grain) -> Result<Values> {
    require!(
        grain != Grain::Switch,
        "a switch has no range; write false,true"
    );
    let numbers: Vec<i64> = text
        .split(':')
        .map(|part| text::thousandths(part, -LARGEST..=LARGEST))
        .collect::<Result<_>>()?;
    let (from, to, step) = match numbers[..] {
        [from, to] => (from, to, (grain == Grain::Whole).then_some(1000)),
        [from, to, step] => (from, to, Some(step)),
        _ => return Err(bad_input!("a range is FROM:TO or FROM:TO:STEP")),
    };
    require!(
        from <= to,
        "the range {} runs backwards; give the lower end first",
        text.trim()
    );
    let Some(step) = step.or((from == to).then_some(1)) else {
        return Ok(Values::Span(from, to));
    };
    require!(step > 0, "the step must be above zero");
    let count = (to - from) / step + 1;
    require!(
        count as u64 <= MAX_CELLS,
        "the range has {} values, and the limit is {}; take a larger step",
        text::grouped(count as u64),
        text::grouped(MAX_CELLS)
    );
    Ok(Values::List(
        (0..count)
            .map(|index| text::thousandths_text(from + index * step))
            .collect(),
    ))
}

fn require_distinct(axes: &[Axis]) -> Result<()> {
    for (index, axis) in axes.iter().enumerate() {
        require!(
            axes[..index]
                .iter()
                .all(|earlier| text::key(&earlier.key) != text::key(&axis.key)),
            "{} is varied twice; keep one",
            axis.key
        );
    }
    Ok(())
}

/// Every combination of listed values, with the last axis changing fastest.
pub fn grid(player: &Player, axes: &[Axis]) -> Result<Vec<Player>> {
    require_distinct(axes)?;
    let mut cells = 1u64;
    for axis in axes {
        require!(
            matches!(axis.values, Values::List(_)),
            "the range of {} needs a step here; write FROM:TO:STEP",
            axis.key
        );
        cells = cells.saturating_mul(axis.landmarks().len() as u64);
    }
    require!(
        cells <= MAX_CELLS,
        "the grid has {} cells, and the limit is {}; take larger steps",
        text::grouped(cells),
        text::grouped(MAX_CELLS)
    );
    axes.iter().try_fold(vec![player.clone()], |players, axis| {
        let values = axis.landmarks();
        players
            .iter()
            .flat_map(|player| values.iter().map(|value| player.with(&axis.key, value)))
            .collect()
    })
}

/// What a tuner may choose from: one of the coarse players, and any value of one fine key.
pub struct Space {
    pub coarse: Vec<Player>,
    pub fine: Option<FineKey>,
}

/// The ends are in thousandths.
pub struct FineKey {
    pub key: String,
    pub from: i64,
    pub to: i64,
}

impl Space {
    const MAX_COARSE: usize = 64;

    pub fn new(player: &Player, axes: &[Axis]) -> Result<Self> {
        let (mut fine, mut lists) = (None, Vec::new());
        require_distinct(axes)?;
        for axis in axes {
            match axis.values {
                Values::List(_) => lists.push(axis.clone()),
                Values::Span(from, to) => {
                    require!(
                        fine.is_none(),
                        "only one key can vary freely; give {} a step, as FROM:TO:STEP",
                        axis.key
                    );
                    fine = Some(FineKey {
                        key: axis.key.clone(),
                        from,
                        to,
                    });
                }
            }
        }
        let coarse = grid(player, &lists)?;
        require!(
            coarse.len() <= Self::MAX_COARSE,
            "{} listed settings are more than the limit of {}; write FROM:TO with no step for the finest key",
            coarse.len(),
            Self::MAX_COARSE
        );
        Ok(Self { coarse, fine })
    }

    pub fn player(&self, coarse: usize, value: i64) -> Result<Player> {
        let player = &self.coarse[coarse];
        self.fine.as_ref().map_or_else(
            || Ok(player.clone()),
            |fine| player.with(&fine.key, &text::thousandths_text(value)),
        )
    }
}
