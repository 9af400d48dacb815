//! The axes of a sweep that vary the rules, and not the player.

use std::collections::HashSet;

use serde_json::Value;

use crate::error::{Result, require};
use crate::game::{RuleKey, Rules};
use crate::player::Player;
use crate::settings::axis::{Axis, AxisValues, parse_list};
use crate::text;

/// Its values are the names of house rules, so that one axis can try each by itself.
const NAMED_RULES_KEY: &str = "rules";

#[derive(Clone, Copy)]
pub enum RuleAxis {
    One(RuleKey),
    Named,
}

/// Refuses a rule that `rules` names and another axis varies too, since one would undo the other.
pub fn require_separate(axes: &[Axis], player: &Player) -> Result<()> {
    let is_varied = |key: RuleKey| {
        let mut rule_axes = axes.iter().filter_map(|it| RuleAxis::of(&it.key, player));
        rule_axes.any(|axis| axis.key() == key.name())
    };
    for axis in axes {
        let (Some(RuleAxis::Named), AxisValues::List(names)) =
            (RuleAxis::of(&axis.key, player), &axis.values)
        else {
            continue;
        };
        for name in names {
            let named = Rules::default().with_named(name)?;
            for key in named.keys_that_differ(Rules::default()) {
                require!(
                    !is_varied(key),
                    "rules={name} sets {}, which is varied too; name each combination under \
                     rules, joined with +",
                    key.name()
                );
            }
        }
    }
    Ok(())
}

impl RuleAxis {
    /// A program keeps a parameter of such a name if it declares one.
    pub fn of(key: &str, player: &Player) -> Option<Self> {
        if player.parameters().contains_key(&player.spelling(key)) {
            return None;
        }
        let key = text::key(key);
        let one = RuleKey::ALL
            .into_iter()
            .find(|it| it.name() == key)
            .map(Self::One);
        one.or((key == NAMED_RULES_KEY).then_some(Self::Named))
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::One(key) => key.name(),
            Self::Named => NAMED_RULES_KEY,
        }
    }

    pub fn apply(self, rules: Rules, value: &str) -> Result<Rules> {
        match self {
            Self::One(key) => rules.with_value(key, value),
            Self::Named => rules.with_named(value),
        }
    }

    pub fn value(self, rules: Rules) -> Value {
        match self {
            Self::One(key) => rules.value(key),
            Self::Named => rules.name().into(),
        }
    }

    /// `written` is what follows the key.
    pub fn parse(self, written: &str, rules: Rules) -> Result<Axis> {
        let key = self.key();
        let values = match (self, written.split_once(':')) {
            (Self::One(RuleKey::Stones), Some((from, to))) => {
                let from: u8 = text::integer(from, 1..=6)?;
                let to = text::integer(to.strip_suffix(":1").unwrap_or(to), from.into()..=6)?;
                (from..=to).map(|stones| stones.to_string()).collect()
            }
            _ => parse_list(written)?,
        };
        let mut seen = HashSet::new();
        for value in &values {
            require!(
                seen.insert(self.apply(rules, value)?),
                "{value} gives the same rules as an earlier value; remove it"
            );
        }
        Ok(Axis {
            key: key.into(),
            values: AxisValues::List(values),
            text: format!("{key}={}", written.split_whitespace().collect::<String>()),
        })
    }
}
