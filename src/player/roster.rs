//! The one parser of player specs, with the names that a config defines.

use std::collections::HashSet;
use std::str::FromStr;

use serde_json::Map;

use super::casual::Casual;
use super::device::{DEVICE_KEY, Device};
use super::external::{External, Program, RunOptions, SourceFile, Surroundings};
use super::keys::Level;
use super::spec::{Kind, Player};
use crate::error::{Error, Result, bad_input, require};
use crate::text;

/// Each with its names, the first of which is its one spelling.
const BUILT_IN: [(&[&str], Kind); 7] = [
    (&["easy", "leicht"], Kind::Search(Level::EASY)),
    (&["medium", "mittel"], Kind::Search(Level::MEDIUM)),
    (&["hard", "schwer"], Kind::Search(Level::HARD)),
    (&["random"], Kind::Random),
    (&["greedy"], Kind::Search(Level::GREEDY)),
    (&["casual"], Kind::Casual(Casual::DEFAULT)),
    (&["perfect"], Kind::Perfect { noise: 0 }),
];

#[derive(Clone, Default)]
pub struct Roster {
    /// Whether the levels' own time budgets apply.
    clock: bool,
    device: Option<Device>,
    /// Each under its name in the spelling of a key.
    named: Vec<(String, Player)>,
}

impl Roster {
    pub fn new(clock: bool, device: Option<Device>) -> Self {
        Self {
            clock: clock || device.is_some(),
            device,
            named: Vec::new(),
        }
    }

    /// What a table of keys changes, unless it names another base.
    pub fn default_base(&self) -> Player {
        let untimed = Level {
            budget_ms: None,
            device: self.device,
            ..Level::MEDIUM
        };
        Player::new("medium", Kind::Search(untimed))
    }

    /// Lets later specs use this name for this player. A stored result may be older than the
    /// built-in player of that name.
    pub fn define(&mut self, name: &str, player: &Player, is_stored: bool) -> Result<()> {
        let name = name.trim();
        let key = text::key(name);
        let is_forbidden = |symbol: char| symbol == ':' || symbol.is_control();
        require!(
            !name.is_empty() && !name.contains(is_forbidden),
            "a player's name must not be empty or hold a colon; rename it"
        );
        text::require_short_name(name)?;
        let is_defined = self.named.iter().any(|(known, _)| *known == key);
        let is_taken = is_defined || Self::is_reserved(&key) && !is_stored;
        require!(!is_taken, "the name {name:?} is taken; choose another");
        self.named.push((key, player.named(name)));
        Ok(())
    }

    /// Whether a name means something without any config.
    pub fn is_reserved(name: &str) -> bool {
        let key = text::key(name);
        let mut built_in = BUILT_IN.into_iter().flat_map(|(names, _)| names);
        built_in.any(|known| *known == key) || ["js", "cmd"].contains(&key.as_str())
    }

    pub fn parse(&self, spec: &str, surroundings: &Surroundings) -> Result<Player> {
        require!(
            !spec.trim().contains(char::is_control),
            "the player {} holds a control character; remove it",
            text::quoted(spec)
        );
        let (name, rest) = spec.split_once(':').unwrap_or((spec, ""));
        let rest = rest.trim();
        let key = text::key(name);
        let bare = |program, written: &str| {
            let external = External::new(
                program,
                Map::new(),
                RunOptions::default(),
                None,
                surroundings,
            )?;
            Ok(Player::external(&format!("{key}:{written}"), external))
        };
        match key.as_str() {
            "js" => {
                let (file, params) = split_module(rest, surroundings)?;
                let mut player = bare(Program::Js(file.into()), file)?;
                for (key, value) in overrides(params)? {
                    player.set(key, value)?;
                }
                Ok(player)
            }
            "cmd" => bare(Program::parse_command(rest)?, rest),
            _ => {
                let mut player = self.find(&key).ok_or_else(|| self.unknown(name))?;
                for (key, value) in overrides(rest)? {
                    player = player.with(key, value)?;
                }
                Ok(player)
            }
        }
    }

    fn find(&self, key: &str) -> Option<Player> {
        if let Some((_, player)) = self.named.iter().find(|(known, _)| known == key) {
            return Some(player.clone());
        }
        let (names, mut kind) = BUILT_IN
            .into_iter()
            .find(|(names, _)| names.contains(&key))?;
        if let Kind::Search(level) = &mut kind {
            level.budget_ms = level.budget_ms.filter(|_| self.clock);
            level.device = self.device;
        }
        Some(Player::new(names[0], kind))
    }

    fn unknown(&self, name: &str) -> Error {
        let built_in = BUILT_IN.into_iter().flat_map(|(names, _)| names).copied();
        let named = self.named.iter().map(|(name, _)| name.as_str());
        text::unknown("player", name.trim(), built_in.chain(named))
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self> {
        Roster::default().parse(spec, &Surroundings::default())
    }
}

/// A module's file and its parameters. A path may hold a colon too, so the file must exist.
fn split_module<'a>(spec: &'a str, surroundings: &Surroundings) -> Result<(&'a str, &'a str)> {
    let colons = spec.rmatch_indices(':').map(|(place, _)| place);
    for place in std::iter::once(spec.len()).chain(colons) {
        let file = spec[..place].trim_end();
        if SourceFile::find(file, surroundings)?.is_some() {
            return Ok((file, spec.get(place + 1..).unwrap_or_default()));
        }
    }
    Ok((spec, ""))
}

/// The keys and values of a list such as `depth=5,noise=1`.
fn overrides(list: &str) -> Result<Vec<(&str, &str)>> {
    let items: Vec<&str> = list
        .split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect();
    let is_digits = |item: &&&str| item.bytes().all(|byte| byte.is_ascii_digit());
    let mut overrides = Vec::new();
    let mut seen = HashSet::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(digits) = items.get(index + 1).filter(is_digits) {
            return Err(bad_input!(
                "{item},{digits} has a decimal comma, but commas separate keys; write \
                 {item}.{digits}"
            ));
        }
        let Some((key, value)) = item.split_once('=') else {
            return Err(bad_input!(
                "{} has no value; write key=value, as in medium:depth=5",
                text::quoted(item)
            ));
        };
        require!(
            seen.insert(text::key(key)),
            "the key {} is given twice; keep one",
            text::quoted(key)
        );
        overrides.push((key, value));
    }
    // A device needs the budget, wherever that stands.
    overrides.sort_by_key(|(key, _)| text::key(key) == DEVICE_KEY);
    Ok(overrides)
}
