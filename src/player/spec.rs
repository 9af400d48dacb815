//! A player: what it is called and how it plays.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Map, Value};

use super::casual::Casual;
use super::device::{DEVICE_KEY, Device};
use super::external::{External, SourceFile, Wanted};
use super::keys::{Grain, Level, TERM_KEYS, in_stones, parse_noise};
use crate::error::{Result, bad_input, require};
use crate::game::Rules;
use crate::search::Lookahead;
use crate::text;

/// Shorter names are often one letter apart on purpose.
const MIN_LENGTH_FOR_NEAR_MISS: usize = 4;
/// In thousandths of a stone. The shipped levels' scores are this far apart, or equal.
const LEAST_NOISE: i32 = 100;

/// A player, parsed from a spec such as `medium` or `hard:depth=10,noise=0.5`.
///
/// It is displayed as its spec, in one spelling:
///
/// ```
/// let player: kalah_lab::Player = "Mittel: Pit_Weight = 0.50".parse()?;
/// assert_eq!(player.to_string(), "medium:pit-weight=0.5");
/// # Ok::<(), kalah_lab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    name: String,
    /// What a config says of `name`, unless the name explains itself.
    definition: Option<Value>,
    /// The keys after the colon, and their values.
    overrides: BTreeMap<String, String>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Random,
    Search(Level),
    Casual(Casual),
    Perfect { noise: i32 },
    External(Box<External>),
}

impl Kind {
    /// Sets a key that this kind has, and gives the value in its one spelling.
    fn set(&mut self, key: &str, value: &str) -> Result<String> {
        match self {
            Self::Random => unreachable!("it has no keys"),
            Self::Search(level) => level.set(key, value),
            Self::Casual(casual) => casual.set(key, value),
            Self::Perfect { noise } => {
                *noise = parse_noise(value).map_err(|error| error.at("noise"))?;
                Ok(in_stones(*noise).to_string())
            }
            Self::External(external) => external.set(key, value),
        }
    }
}

impl Player {
    pub(super) fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.into(),
            definition: None,
            overrides: BTreeMap::new(),
            kind,
        }
    }

    pub(crate) fn external(name: &str, external: External) -> Self {
        Self::new(name, Kind::External(Box::new(external)))
    }

    pub(crate) fn casual(casual: Casual, name: &str) -> Self {
        Self::new(name, Kind::Casual(casual)).named(name)
    }

    /// The same player under a name that only messages and measured times go by.
    pub(crate) fn called(self, name: &str) -> Self {
        Self::new(name, self.kind)
    }

    pub(crate) fn is_spelt_like(&self, other: &Self) -> bool {
        self.name == other.name && self.overrides == other.overrides
    }

    /// The same player under a name that a config has to define.
    pub(crate) fn named(&self, name: &str) -> Self {
        Self {
            definition: Some(self.config_table().into()),
            ..Self::new(name, self.kind.clone())
        }
    }

    /// The table that defines this player in a config.
    fn config_table(&self) -> Map<String, Value> {
        let base = match &self.kind {
            Kind::External(external) => return external.config_table(),
            // A table without a base is a searching player's.
            Kind::Search(_) => return self.parameters(),
            Kind::Random => "random",
            Kind::Casual(_) => "casual",
            Kind::Perfect { .. } => "perfect",
        };
        let mut table = Map::new();
        table.insert("base".into(), base.into());
        table.extend(self.parameters());
        table
    }

    /// The name and table that a config needs to understand this player's spec.
    pub(crate) fn definition(&self) -> Option<(&str, &Value)> {
        let table = self.definition.as_ref()?;
        Some((&self.name, table))
    }

    /// Refuses a key that this player does not have.
    pub(crate) fn require_key(&self, key: &str) -> Result<()> {
        let key = self.spelling(key);
        let quoted = text::quoted(&key);
        match &self.kind {
            Kind::Random => Err(bad_input!(
                "the random player takes no keys; remove {quoted}"
            )),
            Kind::Search(_) => Level::require_key(&key),
            Kind::Casual(_) => Casual::require_key(&key),
            Kind::Perfect { .. } => {
                require!(
                    key == "noise",
                    "the perfect player takes only the key noise; remove {quoted}"
                );
                Ok(())
            }
            Kind::External(_) => self.refuse_misspelt_parameter(&key),
        }
    }

    /// A program may have parameters that its table leaves out, so only a near miss is refused.
    fn refuse_misspelt_parameter(&self, key: &str) -> Result<()> {
        let table = self.definition.as_ref();
        let Some(declared) = table.and_then(|table| table["params"].as_object()) else {
            return Ok(());
        };
        let is_near = |name: &String| {
            name.len() >= MIN_LENGTH_FOR_NEAR_MISS && strsim::damerau_levenshtein(name, key) == 1
        };
        if !declared.contains_key(key) && declared.keys().any(is_near) {
            return Err(text::unknown("parameter", key, declared.keys()));
        }
        Ok(())
    }

    /// The same player with one key changed.
    pub(crate) fn with(&self, key: &str, value: &str) -> Result<Self> {
        self.require_key(key)?;
        // A `cmd:` spec has no room for keys. Stored tallies also know a `js:` one by this name.
        let mut player = if self.is_external() && self.definition.is_none() {
            self.named("external")
        } else {
            self.clone()
        };
        player.set(key, value)?;
        Ok(player)
    }

    /// Changes a key that it has, and keeps its name.
    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = self.spelling(key);
        if key == DEVICE_KEY {
            self.apply_own_budget();
        }
        let value = self.kind.set(&key, value)?;
        self.overrides.insert(key, value);
        Ok(())
    }

    /// A config's player has none, since its stored table no longer tells its base.
    fn apply_own_budget(&mut self) {
        if let (Kind::Search(level), None) = (&mut self.kind, &self.definition) {
            level.budget_ms = level.budget_ms.or(Level::shipped_budget_ms(&self.name));
        }
    }

    /// The same player on a device. One that has no budget to spend there stays as it is.
    pub(crate) fn on_device(&self, device: Device) -> Self {
        let mut player = self.clone();
        let name = device.to_string();
        let placed = match &mut player.kind {
            Kind::External(external) => external.put_on(device),
            Kind::Search(_) => player.set(DEVICE_KEY, &name),
            _ => return player,
        };
        player.overrides.insert(DEVICE_KEY.into(), name);
        placed.map_or_else(|_| self.clone(), |()| player)
    }

    /// The one that it was given.
    pub(crate) fn device(&self) -> Option<Device> {
        match &self.kind {
            Kind::Search(level) => level.budget_ms.and(level.device),
            Kind::External(external) => external.options.device,
            _ => None,
        }
    }

    /// For a flag that only an external player takes.
    pub(crate) fn external_mut(&mut self) -> Result<&mut External> {
        match &mut self.kind {
            Kind::External(external) => Ok(external),
            _ => Err(bad_input!(
                "only js: and cmd: players take that; write a built-in player's keys after a colon"
            )),
        }
    }

    /// A key as this player spells it. A user's program chooses its own spelling.
    pub(crate) fn spelling(&self, key: &str) -> String {
        let wanted = text::key(key);
        for (name, _) in self.parameters() {
            if text::key(&name) == wanted {
                return name;
            }
        }
        if self.is_external() {
            key.trim().into()
        } else {
            wanted
        }
    }

    pub(crate) fn parameters(&self) -> Map<String, Value> {
        match &self.kind {
            Kind::Random => Map::new(),
            Kind::Search(level) => level.parameters(),
            Kind::Casual(casual) => casual.parameters(),
            Kind::Perfect { noise } => Map::from_iter([("noise".into(), in_stones(*noise))]),
            Kind::External(external) => external.parameters(),
        }
    }

    /// As it would be typed, if the player has one for this key.
    pub(crate) fn value_of(&self, key: &str) -> Option<String> {
        let place = TERM_KEYS.iter().position(|term| *term == key);
        if let (Kind::Search(level), Some(place)) = (&self.kind, place) {
            return Some(in_stones(level.term_values()[place].into()).to_string());
        }
        self.parameters().get(key).map(text::plain)
    }

    pub(crate) fn as_external(&self) -> Option<&External> {
        match &self.kind {
            Kind::External(external) => Some(external),
            _ => None,
        }
    }

    /// Describes an external player to `with`, for finding or starting its process.
    pub(crate) fn as_wanted<T>(&self, rules: Rules, with: impl FnOnce(Wanted) -> T) -> Option<T> {
        let external = self.as_external()?;
        Some(with(Wanted {
            spec: &self.to_string(),
            name: &self.name,
            external,
            rules,
        }))
    }

    /// What its table says, if it says anything.
    pub(crate) fn restarts(&self) -> Option<bool> {
        self.as_external()?.options.restart
    }

    /// Without its keys.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_external(&self) -> bool {
        matches!(self.kind, Kind::External(_))
    }

    /// Whether it is a `js:` player, whose clock is ours.
    pub(crate) fn is_module(&self) -> bool {
        self.as_external().is_some_and(|it| it.clock().is_some())
    }

    /// Whether it is a user's program on a device, whose time never passes in quite the same way.
    pub(crate) fn is_timed(&self) -> bool {
        self.is_external() && self.device().is_some()
    }

    /// Whether it is a built-in player with a time budget.
    pub(crate) fn has_budget(&self) -> bool {
        matches!(&self.kind, Kind::Search(level) if level.budget_ms.is_some())
    }

    pub(crate) fn may_tell_depths(&self) -> bool {
        self.has_budget() || self.is_external()
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(self.kind, Kind::Random)
    }

    pub(crate) fn is_casual(&self) -> bool {
        matches!(self.kind, Kind::Casual(_))
    }

    /// That of a built-in player that searches.
    pub(crate) fn lookahead(&self) -> Option<Lookahead> {
        match &self.kind {
            Kind::Search(level) => Some(level.lookahead),
            Kind::Casual(casual) => Some(casual.lookahead()),
            _ => None,
        }
    }

    pub(crate) fn is_perfect(&self) -> bool {
        matches!(self.kind, Kind::Perfect { .. })
    }

    /// Whether the draws do little but break its ties.
    pub(crate) fn is_noiseless(&self) -> bool {
        match self.kind {
            Kind::Search(Level { noise, .. }) | Kind::Perfect { noise } => noise < LEAST_NOISE,
            _ => false,
        }
    }

    pub(crate) fn source_files(&self) -> &[SourceFile] {
        match &self.kind {
            Kind::External(external) => &external.files,
            _ => &[],
        }
    }

    pub(crate) fn grain(&self, key: &str) -> Grain {
        match self.parameters().get(key) {
            Some(Value::Bool(_)) => Grain::Switch,
            _ => Level::grain(&text::key(key)),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (key, value)) in self.overrides.iter().enumerate() {
            let separator = if index == 0 { ':' } else { ',' };
            write!(f, "{separator}{key}={value}")?;
        }
        Ok(())
    }
}
