//! The rules as keys and values, which is how flags, configs, sweeps and JSON have them.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::house_rule::HouseRule;
use super::rules::Rules;
use crate::error::{Result, require};
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKey {
    Stones,
    EmptyCapture,
    NoCapture,
    SkipOrigin,
    StopAtMajority,
    Ending,
    Leftovers,
}

/// A value's word, and the house rule that it stands for. The standard comes first.
pub type Word = (&'static str, Option<HouseRule>);

const ENDINGS: [Word; 2] = [
    ("either-row", None),
    ("mover", Some(HouseRule::EndingMover)),
];
const LEFTOVERS: [Word; 3] = [
    ("owner", None),
    ("finisher", Some(HouseRule::LeftoversFinisher)),
    ("nobody", Some(HouseRule::LeftoversNobody)),
];

enum Values {
    Stones,
    Switch(HouseRule),
    Words(&'static [Word]),
}

impl RuleKey {
    pub const ALL: [Self; 7] = [
        Self::Stones,
        Self::EmptyCapture,
        Self::NoCapture,
        Self::SkipOrigin,
        Self::StopAtMajority,
        Self::Ending,
        Self::Leftovers,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Stones => "stones",
            Self::EmptyCapture => "empty-capture",
            Self::NoCapture => "no-capture",
            Self::SkipOrigin => "skip-origin",
            Self::StopAtMajority => "stop-at-majority",
            Self::Ending => "ending",
            Self::Leftovers => "leftovers",
        }
    }

    fn values(self) -> Values {
        match self {
            Self::Stones => Values::Stones,
            Self::EmptyCapture => Values::Switch(HouseRule::EmptyCapture),
            Self::NoCapture => Values::Switch(HouseRule::NoCapture),
            Self::SkipOrigin => Values::Switch(HouseRule::SkipOrigin),
            Self::StopAtMajority => Values::Switch(HouseRule::StopAtMajority),
            Self::Ending => Values::Words(&ENDINGS),
            Self::Leftovers => Values::Words(&LEFTOVERS),
        }
    }

    /// None for a number or a switch.
    pub fn words(self) -> Vec<&'static str> {
        match self.values() {
            Values::Words(words) => words.iter().map(|&(word, _)| word).collect(),
            _ => Vec::new(),
        }
    }
}

impl Rules {
    pub(crate) fn value(self, key: RuleKey) -> Value {
        match key.values() {
            Values::Stones => self.stones().into(),
            Values::Switch(rule) => self.has(rule).into(),
            Values::Words(words) => {
                let applies = |(_, rule): &&Word| rule.is_some_and(|rule| self.has(rule));
                words.iter().find(applies).unwrap_or(&words[0]).0.into()
            }
        }
    }

    /// The same with one key changed.
    pub(crate) fn with_value(self, key: RuleKey, value: &str) -> Result<Self> {
        match key.values() {
            Values::Stones => self.with_stones(text::integer(value, 1..=6)?),
            Values::Switch(rule) if text::switch(value)? => self.adding(rule),
            Values::Switch(rule) => Ok(self.without(rule)),
            Values::Words(words) => {
                let (_, chosen) = text::choice(key.name(), value, words, |(word, _)| word)?;
                let rules = words.iter().filter_map(|&(_, rule)| rule);
                let cleared = rules.fold(self, Self::without);
                Ok(chosen.map_or(cleared, |rule| cleared.with(rule)))
            }
        }
    }

    /// The same with the house rules of a [name](Self::name) too.
    pub(crate) fn with_named(self, name: &str) -> Result<Self> {
        let mut words = name.split('+').map(str::trim);
        words.try_fold(self, |rules, word| {
            if word.is_empty() || text::key(word) == Self::STANDARD {
                return Ok(rules);
            }
            rules.adding(text::choice(
                "house rule",
                word,
                &HouseRule::ALL,
                HouseRule::name,
            )?)
        })
    }

    /// [`Self::with`] for a user's words, which may contradict each other.
    fn adding(self, rule: HouseRule) -> Result<Self> {
        if let Some(rival) = rule.rival() {
            require!(
                !self.has(rival),
                "{} and {} exclude each other; turn one off",
                rival.name(),
                rule.name()
            );
        }
        Ok(self.with(rule))
    }

    pub(crate) fn keys_that_differ(self, other: Self) -> impl Iterator<Item = RuleKey> {
        let keys = RuleKey::ALL.into_iter();
        keys.filter(move |&key| self.value(key) != other.value(key))
    }

    /// The command-line arguments that turn the `other` rules into these.
    pub(crate) fn flags_from(self, other: Self) -> Vec<String> {
        let mut flags = Vec::new();
        for key in self.keys_that_differ(other) {
            let flag = format!("--{}", key.name());
            match self.value(key) {
                Value::Bool(true) => flags.push(flag),
                Value::Bool(false) => flags.push(flag + "=false"),
                value => flags.extend([flag, text::plain(&value)]),
            }
        }
        flags
    }

    /// For the column `house_rules`, unless there are none. Empty capture has a column of its own.
    pub(crate) fn further_house_rules(self) -> Option<String> {
        let further = self.without(HouseRule::EmptyCapture);
        further.house_rules().next().map(|_| further.name())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let entry = |key: RuleKey| (key.name().replace('-', "_"), self.value(key));
        serializer.collect_map(RuleKey::ALL.map(entry))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_rules_come_back_from_their_values_and_from_their_name() {
        let standard = Rules::new(2, false).unwrap();
        for rules in standard.all_combinations() {
            let set = |so_far: Rules, key| so_far.with_value(key, &text::plain(&rules.value(key)));
            assert_eq!(
                RuleKey::ALL.into_iter().try_fold(Rules::default(), set),
                Ok(rules)
            );
            assert_eq!(standard.with_named(&rules.name()), Ok(rules));
        }
    }
}
