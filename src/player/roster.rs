//! The one parser of player specs, with the names that a config defines.

use serde_json::{Map, Value};

use super::external::{External, Program};
use super::{Kind, Level, Player, Surroundings};
use crate::error::{Result, bad_input, require};
use crate::text::{self, plain};

const BUILT_IN: [(&[&str], Kind); 6] = [
    (&["easy", "leicht"], Kind::Search(Level::EASY)),
    (&["medium", "mittel"], Kind::Search(Level::MEDIUM)),
    (&["hard", "schwer"], Kind::Search(Level::HARD)),
    (&["random"], Kind::Random),
    (&["greedy"], Kind::Search(Level::GREEDY)),
    (&["perfect"], Kind::Perfect { noise: 0 }),
];

#[derive(Clone, Default)]
pub struct Roster {
    /// Whether the levels' own time budgets apply.
    clock: bool,
    surroundings: Surroundings,
    named: Vec<(String, Player)>,
}

impl Roster {
    pub fn new(clock: bool, surroundings: Surroundings) -> Self {
        Self {
            clock,
            surroundings,
            named: Vec::new(),
        }
    }

    /// Parses a spec from the command line, whose files are in the working folder and not the config's.
    pub fn parse_argument(&self, spec: &str) -> Result<Player> {
        let surroundings = Surroundings {
            freeze_clock: self.surroundings.freeze_clock,
            ..Surroundings::default()
        };
        Self {
            surroundings,
            ..self.clone()
        }
        .parse(spec)
    }

    /// Adds a `[players.NAME]` table, or a spec under a name.
    pub fn define(&mut self, name: &str, definition: &Value) -> Result<()> {
        let (name, key) = (name.trim(), text::key(name));
        require!(
            !name.is_empty() && !name.contains(|symbol: char| symbol == ':' || symbol.is_control()),
            "a player's name must not be empty or hold a colon; rename it"
        );
        let taken = self.built_in(&key).is_some()
            || ["js", "cmd"].contains(&key.as_str())
            || self.named.iter().any(|(earlier, _)| *earlier == key);
        require!(!taken, "the name {name:?} is taken; choose another");
        let player = match definition {
            Value::String(spec) => self.parse(spec)?,
            Value::Object(table) => self.parse_table(table)?,
            _ => {
                return Err(bad_input!(
                    "a player is a table of keys or a spec, such as \"medium:depth=5\""
                ));
            }
        };
        self.named.push((key, player.named(name)));
        Ok(())
    }

    pub fn parse(&self, spec: &str) -> Result<Player> {
        require!(
            !spec.trim().contains(char::is_control),
            "the player {} holds a control character; remove it",
            text::quoted(spec)
        );
        let (name, rest) = spec
            .split_once(':')
            .map_or((spec, ""), |(name, rest)| (name, rest.trim()));
        let key = text::key(name);
        let program = match key.as_str() {
            "js" => Program::Js(rest.into()),
            "cmd" => Program::parse_command(rest)?,
            _ => {
                let named = || {
                    self.named
                        .iter()
                        .find(|(known, _)| *known == key)
                        .map(|(_, player)| player.clone())
                };
                let base = self.built_in(&key).or_else(named).ok_or_else(|| {
                    let built_in = BUILT_IN
                        .into_iter()
                        .flat_map(|(names, _)| names.iter().copied());
                    text::unknown(
                        "player",
                        name.trim(),
                        built_in.chain(self.named.iter().map(|(name, _)| name.as_str())),
                    )
                })?;
                return with_overrides(base, rest);
            }
        };
        Ok(Player::new(
            &format!("{key}:{rest}"),
            self.external(program, Map::new(), false)?,
        ))
    }

    fn built_in(&self, key: &str) -> Option<Player> {
        let (names, mut kind) = BUILT_IN
            .into_iter()
            .find(|(names, _)| names.contains(&key))?;
        if let Kind::Search(level) = &mut kind {
            level.budget_ms = level.budget_ms.filter(|_| self.clock);
        }
        Some(Player::new(names[0], kind))
    }

    fn external(
        &self,
        program: Program,
        params: Map<String, Value>,
        freeze_clock: bool,
    ) -> Result<Kind> {
        Ok(Kind::External(Box::new(External::new(
            program,
            params,
            freeze_clock,
            &self.surroundings,
        )?)))
    }

    fn parse_table(&self, table: &Map<String, Value>) -> Result<Player> {
        let mut table: Map<String, Value> = table
            .iter()
            .map(|(key, value)| (text::key(key), value.clone()))
            .collect();
        let program = match (table.remove("js"), table.remove("cmd")) {
            (None, None) => {
                let untimed_medium = Player::new(
                    "medium",
                    Kind::Search(Level {
                        budget_ms: None,
                        ..Level::MEDIUM
                    }),
                );
                let base = table
                    .remove("base")
                    .map_or(Ok(untimed_medium), |base| self.parse(&plain(&base)))?;
                return table
                    .iter()
                    .try_fold(base, |player, (key, value)| player.with(key, &plain(value)));
            }
            (Some(Value::String(file)), None) => Program::Js(file),
            (None, Some(Value::String(command))) => Program::parse_command(&command)?,
            (None, Some(Value::Array(words))) => {
                Program::Command(words.iter().map(plain).collect())
            }
            _ => {
                return Err(bad_input!(
                    "give either js = \"ai.js\" or cmd = [\"program\", \"argument\"]"
                ));
            }
        };
        let Value::Object(params) = table.remove("params").unwrap_or(Map::new().into()) else {
            return Err(bad_input!(
                "params must be a table, such as {{ depth = 6 }}"
            ));
        };
        let freeze_clock = table
            .remove("freeze-clock")
            .map_or(Ok(false), |value| text::switch(&plain(&value)))?;
        if let Some(key) = table.keys().next() {
            return Err(bad_input!(
                "unknown key {key:?}; an external player has js or cmd, freeze-clock, and its own keys under params"
            ));
        }
        Ok(Player::new(
            "",
            self.external(program, params, freeze_clock)?,
        ))
    }
}

fn with_overrides(mut player: Player, overrides: &str) -> Result<Player> {
    let items: Vec<&str> = overrides
        .split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .collect();
    let mut seen = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(digits) = items
            .get(index + 1)
            .filter(|next| next.bytes().all(|byte| byte.is_ascii_digit()))
        {
            return Err(bad_input!(
                "{item},{digits} has a decimal comma, but commas separate keys; write {item}.{digits}"
            ));
        }
        let (key, value) = item.split_once('=').ok_or_else(|| {
            bad_input!(
                "{} has no value; write key=value, as in medium:depth=5",
                text::quoted(item)
            )
        })?;
        require!(
            !seen.contains(&text::key(key)),
            "the key {} is given twice; keep one",
            text::quoted(key)
        );
        seen.push(text::key(key));
        player = player.with(key, value)?;
    }
    Ok(player)
}
