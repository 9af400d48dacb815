//! The settings that choose a variant of the rules.

use super::reader::Reader;
use super::setting::{Form, Group, Heading, Setting};
use crate::error::Result;
use crate::game::{RuleKey, Rules};
use crate::text;

pub const RULES: Group = &[
    &STONES,
    &EMPTY_CAPTURE,
    &SWITCHES[0].1,
    &SWITCHES[1].1,
    &SWITCHES[2].1,
    &CHOICES[0].1,
    &CHOICES[1].1,
];

const STONES: Setting<u8> = Setting::new(
    RuleKey::Stones.name(),
    Form::Value("N"),
    "Stones in each pit, 1 to 6",
    |text| text::integer(text, 1..=6),
)
.default_to(|| Rules::default().stones())
.under(Heading::Rules);

const EMPTY_CAPTURE: Setting<bool> = Setting::switch(
    RuleKey::EmptyCapture.name(),
    "Capture also when the facing pit is empty",
)
.under(Heading::Rules);

const SWITCHES: [(RuleKey, Setting<bool>); 3] = [
    switch(RuleKey::NoCapture, "Never capture"),
    switch(
        RuleKey::SkipOrigin,
        "A lap passes over the pit that was emptied",
    ),
    switch(
        RuleKey::StopAtMajority,
        "Stop once a store holds more than half of all stones",
    ),
];

const CHOICES: [(RuleKey, Setting<String>); 2] = [
    choice::<{ RuleKey::Ending as usize }>(
        "Whose empty row ends the game; mover is the side to move next",
    ),
    choice::<{ RuleKey::Leftovers as usize }>(
        "Who gets the stones that are left; finisher is the side that ran out",
    ),
];

const fn switch(key: RuleKey, help: &'static str) -> (RuleKey, Setting<bool>) {
    let setting = Setting::switch(key.name(), help);
    (key, setting.under(Heading::Rules).unstored_at_default())
}

/// The key comes as its place in [`RuleKey::ALL`], since a setting's functions can capture nothing.
const fn choice<const KEY: usize>(help: &'static str) -> (RuleKey, Setting<String>) {
    let parse = |word: &str| {
        let key = RuleKey::ALL[KEY];
        Ok(text::plain(
            &Rules::default().with_value(key, word)?.value(key),
        ))
    };
    let key = RuleKey::ALL[KEY];
    let mut setting = Setting::new(key.name(), Form::Value("NAME"), help, parse);
    setting.declaration.options = || RuleKey::ALL[KEY].words();
    let setting = setting.default_to(|| RuleKey::ALL[KEY].words()[0].into());
    (key, setting.under(Heading::Rules).unstored_at_default())
}

pub fn read_rules(reader: &mut Reader) -> Result<Rules> {
    let mut rules = Rules::new(reader.get(&STONES)?, reader.get(&EMPTY_CAPTURE)?)?;
    for (key, setting) in &SWITCHES {
        let changed = rules.with_value(*key, &reader.get(setting)?.to_string());
        rules = changed.map_err(|error| reader.blame(setting, error))?;
    }
    for (key, setting) in &CHOICES {
        rules = rules.with_value(*key, &reader.get(setting)?)?;
    }
    Ok(rules)
}

/// Whether the user has named this rule, and not merely left it at its default.
pub fn is_rule_given(reader: &Reader, key: RuleKey) -> bool {
    reader.is_given(&named(key))
}

/// The rules that a file states, but for those that the user has named.
pub fn read_rules_over(reader: &mut Reader, stated: Rules) -> Result<Rules> {
    let asked_for = read_rules(reader)?;
    let not_given = |key: &RuleKey| !is_rule_given(reader, *key);
    let mut keys = stated.keys_that_differ(asked_for).filter(not_given);
    let rules = keys.try_fold(asked_for, |rules, key| {
        let value = text::plain(&stated.value(key));
        rules
            .with_value(key, &value)
            .map_err(|error| error.at("with the file's rules"))
    })?;
    record_rules(reader, rules);
    Ok(rules)
}

pub fn record_rules(reader: &mut Reader, rules: Rules) {
    for key in RuleKey::ALL {
        reader.record(&named(key), &rules.value(key));
    }
}

/// Enough of the key's setting to find it by.
fn named(key: RuleKey) -> Setting<String> {
    Setting::text(key.name(), Form::ConfigOnly, "")
}
