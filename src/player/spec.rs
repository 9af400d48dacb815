//! A player: what it is called and how it plays.

use std::fmt;

use serde_json::{Map, Value, json};

use super::external::External;
use super::keys::{parse_noise, stones};
use super::{Grain, Level, SourceFile};
use crate::error::{Result, bad_input, require};
use crate::text;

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
    overrides: Vec<(String, String)>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Random,
    Search(Level),
    Perfect { noise: i32 },
    External(Box<External>),
}

impl Player {
    pub(super) fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.into(),
            definition: None,
            overrides: Vec::new(),
            kind,
        }
    }

    /// The same player under a name that a config has to define.
    pub(crate) fn named(&self, name: &str) -> Self {
        let mut definition = Map::new();
        match &self.kind {
            Kind::External(external) => definition = external.definition(),
            Kind::Search(_) => {}
            Kind::Random => definition.extend([("base".into(), json!("random"))]),
            Kind::Perfect { .. } => definition.extend([("base".into(), json!("perfect"))]),
        }
        if !self.is_external() {
            definition.extend(self.parameters());
        }
        Self {
            definition: Some(definition.into()),
            ..Self::new(name, self.kind.clone())
        }
    }

    /// The name and table that a config needs to understand this player's spec.
    pub(crate) fn definition(&self) -> Option<(&str, &Value)> {
        self.definition
            .as_ref()
            .map(|definition| (self.name.as_str(), definition))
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
        let is_near = |own: &String| own.len() > 3 && strsim::damerau_levenshtein(own, key) == 1;
        if !declared.contains_key(key) && declared.keys().any(is_near) {
            return Err(text::unknown("parameter", key, declared.keys()));
        }
        Ok(())
    }

    /// The same player with one key changed.
    pub(crate) fn with(&self, key: &str, value: &str) -> Result<Self> {
        self.require_key(key)?;
        // A `js:` or `cmd:` spec has no room for keys, so such a player needs a name first.
        let mut player = if self.is_external() && self.definition.is_none() {
            self.named("external")
        } else {
            self.clone()
        };
        let key = self.spelling(key);
        let value = match &mut player.kind {
            Kind::Random => unreachable!("it has no keys"),
            Kind::Search(level) => level.set(&key, value)?,
            Kind::Perfect { noise } => {
                *noise = parse_noise(value).map_err(|error| error.at("noise"))?;
                stones(*noise).to_string()
            }
            Kind::External(external) => external.set(&key, value)?,
        };
        player.overrides.retain(|(earlier, _)| *earlier != key);
        player.overrides.push((key, value));
        player.overrides.sort();
        Ok(player)
    }

    /// Replaces an external player's parameters.
    pub(crate) fn set_params(&mut self, params: Map<String, Value>) -> Result<()> {
        let Kind::External(external) = &mut self.kind else {
            return Err(bad_input!(
                "only js: and cmd: players take parameters; write keys after a colon"
            ));
        };
        external.params = params;
        Ok(())
    }

    /// A key as this player spells it. A user's program chooses its own spelling.
    pub(crate) fn spelling(&self, key: &str) -> String {
        let own = self
            .parameters()
            .into_iter()
            .map(|(own, _)| own)
            .find(|own| text::key(own) == text::key(key));
        own.unwrap_or_else(|| {
            if self.is_external() {
                key.trim().into()
            } else {
                text::key(key)
            }
        })
    }

    pub(crate) fn parameters(&self) -> Map<String, Value> {
        match &self.kind {
            Kind::Random => Map::new(),
            Kind::Search(level) => level.keys(),
            Kind::Perfect { noise } => Map::from_iter([("noise".into(), stones(*noise))]),
            Kind::External(external) => external.params.clone(),
        }
    }

    pub(crate) fn is_external(&self) -> bool {
        matches!(self.kind, Kind::External(_))
    }

    pub(crate) fn is_timed(&self) -> bool {
        matches!(
            self.kind,
            Kind::Search(Level {
                budget_ms: Some(_),
                ..
            })
        )
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(self.kind, Kind::Random)
    }

    pub(crate) fn is_perfect(&self) -> bool {
        matches!(self.kind, Kind::Perfect { .. })
    }

    /// Whether the draws matter to it only in a tie.
    pub(crate) fn is_noiseless(&self) -> bool {
        matches!(
            self.kind,
            Kind::Search(Level { noise: 0, .. }) | Kind::Perfect { noise: 0 }
        )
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
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
