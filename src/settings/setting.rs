//! What a setting is. Its help, its config key, its stored form and its part in a result's
//! identity all follow from one [`Setting`].

use serde_json::Value;

use super::storable::{Choice, Storable};
use crate::error::Result;
use crate::text;

/// What a setting has to do with the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Stored, and part of the identity.
    Defines,
    /// Stored, so that the folder can be rebuilt. It changes the files, and not the result.
    Presents,
    /// Stored. It is applied to the finished result, and so leaves no trace in unfinished work.
    Checks,
    /// Not stored. It only says how and where the result is computed.
    Computes,
}

/// How a setting is given. Each text is the placeholder in `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Switch,
    Value(&'static str),
    /// A flag that may be repeated, or a list in a config.
    Repeated(&'static str),
    /// The one word before the flags.
    Operand(&'static str),
    /// The words before the flags, or a list in a config.
    Operands(&'static str),
    ConfigOnly,
    /// Found out by the command and stored with its result. A config may hold it, to no effect.
    Derived,
}

impl Form {
    pub fn is_flag(self) -> bool {
        matches!(self, Self::Switch | Self::Value(_) | Self::Repeated(_))
    }

    pub fn is_operand(self) -> bool {
        matches!(self, Self::Operand(_) | Self::Operands(_))
    }
}

/// Where `--help` lists a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    /// What tells this command from the others.
    Own,
    /// What most commands have, and most users need.
    Common,
    Games,
    Files,
    Rules,
    Players,
    Output,
    Computing,
    PerfectPlay,
}

/// All of a setting that does not depend on its type.
#[derive(Clone, Copy)]
pub struct Declaration {
    /// The flag without its dashes, and the config key.
    pub name: &'static str,
    /// Another spelling of the flag.
    pub alias: Option<&'static str>,
    pub form: Form,
    pub help: &'static str,
    pub heading: Heading,
    pub role: Role,
    /// The words that it accepts, if it is a choice.
    pub options: fn() -> Vec<&'static str>,
    /// See [`Setting::default_described`].
    pub default_description: Option<&'static str>,
    /// See [`Setting::only_when`].
    pub condition: Option<&'static str>,
    pub is_rare: bool,
    pub is_config_key: bool,
    pub picks_sample: bool,
    pub can_grow: bool,
    pub is_stored_at_default: bool,
    pub is_text_in_json: bool,
}

pub struct Setting<T> {
    pub declaration: Declaration,
    pub default: Option<fn() -> T>,
    pub parse: fn(&str) -> Result<T>,
}

impl<T> Setting<T> {
    /// Until it is told otherwise, a setting defines the result, which is the safe mistake.
    pub const fn new(
        name: &'static str,
        form: Form,
        help: &'static str,
        parse: fn(&str) -> Result<T>,
    ) -> Self {
        let declaration = Declaration {
            name,
            alias: None,
            form,
            help,
            heading: Heading::Own,
            role: Role::Defines,
            options: Vec::new,
            default_description: None,
            condition: None,
            is_rare: false,
            is_config_key: true,
            picks_sample: false,
            can_grow: false,
            is_stored_at_default: true,
            is_text_in_json: false,
        };
        Self {
            declaration,
            default: None,
            parse,
        }
    }

    pub const fn name(&self) -> &'static str {
        self.declaration.name
    }

    pub const fn help(mut self, help: &'static str) -> Self {
        self.declaration.help = help;
        self
    }

    pub const fn also_spelt(mut self, alias: &'static str) -> Self {
        self.declaration.alias = Some(alias);
        self
    }

    pub const fn under(mut self, heading: Heading) -> Self {
        self.declaration.heading = heading;
        self
    }

    pub const fn role(mut self, role: Role) -> Self {
        self.declaration.role = role;
        self
    }

    /// For a list, the default's words are its entries.
    pub const fn default_to(mut self, default: fn() -> T) -> Self {
        self.default = Some(default);
        self.declaration.default_description = None;
        self
    }

    /// What the help says of a default that depends on the machine or on other settings.
    pub const fn default_described(mut self, description: &'static str) -> Self {
        self.declaration.default_description = Some(description);
        self
    }

    /// For a second declaration of one name, which has another default under this condition.
    pub const fn only_when(mut self, condition: &'static str) -> Self {
        self.declaration.condition = Some(condition);
        self
    }

    /// Leaves one of a command's own flags out of `-h`.
    pub const fn rare(mut self) -> Self {
        self.declaration.is_rare = true;
        self
    }

    pub const fn not_in_configs(mut self) -> Self {
        self.declaration.is_config_key = false;
        self
    }

    /// Another value gives other games than those of a config's printed figures.
    pub const fn picks_sample(mut self) -> Self {
        self.declaration.picks_sample = true;
        self
    }

    /// With `--resume`, a larger number extends a stored result.
    pub const fn can_grow(mut self) -> Self {
        self.declaration.can_grow = true;
        self
    }

    /// Leaves it out of a result that has the default. Every stored setting that is added after
    /// a release needs this, so that older results keep their identity.
    pub const fn unstored_at_default(mut self) -> Self {
        self.declaration.is_stored_at_default = false;
        self
    }

    /// For a number that JavaScript would round.
    pub const fn text_in_json(mut self) -> Self {
        self.declaration.is_text_in_json = true;
        self
    }
}

impl Setting<bool> {
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self::new(name, Form::Switch, help, text::switch).default_to(|| false)
    }
}

impl Setting<String> {
    /// For text that only other settings give a meaning, such as a player's name.
    pub const fn text(name: &'static str, form: Form, help: &'static str) -> Self {
        Self::new(name, form, help, |text| Ok(text.into()))
    }

    pub const fn player(name: &'static str, help: &'static str) -> Self {
        Self::text(name, Form::Value("PLAYER"), help)
    }
}

impl<T: Choice> Setting<T> {
    pub const fn choice(name: &'static str, form: Form, help: &'static str) -> Self {
        let mut setting = Self::new(name, form, help, T::from_word);
        setting.declaration.options = T::words;
        setting
    }
}

/// A setting of any type, so that a command can list its own.
pub trait AnySetting: Sync {
    fn declaration(&self) -> &Declaration;

    /// The default as the help shows it.
    fn default_text(&self) -> Option<String>;

    /// The value as it is stored, if `text` is valid.
    fn stored_form(&self, text: &str) -> Option<Value>;

    /// Whether a result with this value has it in its config.
    fn is_stored(&self, value: &Value) -> bool;
}

impl<T: Storable> AnySetting for Setting<T> {
    fn declaration(&self) -> &Declaration {
        &self.declaration
    }

    fn default_text(&self) -> Option<String> {
        match self.declaration.default_description {
            Some(description) => Some(description.into()),
            None => self.default.map(|default| default().to_typed()),
        }
    }

    fn stored_form(&self, text: &str) -> Option<Value> {
        (self.parse)(text).ok().map(|value| value.to_stored())
    }

    fn is_stored(&self, value: &Value) -> bool {
        let is_default = || {
            self.default
                .is_some_and(|default| default().to_stored() == *value)
        };
        let declaration = &self.declaration;
        declaration.role != Role::Computes && (declaration.is_stored_at_default || !is_default())
    }
}

/// Settings that several commands take together.
pub type Group = &'static [&'static dyn AnySetting];
