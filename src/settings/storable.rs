//! How the values of settings are written down.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use crate::arena::Opening;
use crate::error::Result;
use crate::player::{Device, Player};
use crate::text;

pub trait Storable {
    /// The one spelling that a stored config has, and that is read back as the same value.
    fn to_stored(&self) -> Value;

    /// As it would be typed after a flag.
    fn to_typed(&self) -> String {
        text::plain(&self.to_stored())
    }

    /// The players in it, whose tables and files a stored config needs too.
    fn players(&self) -> Vec<&Player> {
        Vec::new()
    }
}

/// One of a few words.
pub trait Choice: Copy + 'static {
    /// What an error calls it.
    const KIND: &str;
    const ALL: &[Self];

    fn word(self) -> &'static str;

    fn words() -> Vec<&'static str> {
        Self::ALL.iter().map(|option| option.word()).collect()
    }

    fn from_word(word: &str) -> Result<Self> {
        text::choice(Self::KIND, word, Self::ALL, Self::word)
    }
}

impl<T: Choice> Storable for T {
    fn to_stored(&self) -> Value {
        self.word().into()
    }
}

macro_rules! stored_as_they_are {
    ($($kind:ty),+) => {$(
        impl Storable for $kind {
            fn to_stored(&self) -> Value {
                self.to_owned().into()
            }
        }
    )+};
}

stored_as_they_are!(bool, u8, usize, String, Value);

impl Storable for u64 {
    fn to_stored(&self) -> Value {
        // TOML's integers end at 2^63 - 1.
        match i64::try_from(*self) {
            Ok(number) => number.into(),
            Err(_) => self.to_string().into(),
        }
    }
}

impl Storable for f64 {
    fn to_stored(&self) -> Value {
        (*self).into()
    }

    fn to_typed(&self) -> String {
        self.to_string()
    }
}

impl Storable for Duration {
    fn to_stored(&self) -> Value {
        self.as_secs_f64().to_stored()
    }

    fn to_typed(&self) -> String {
        self.as_secs_f64().to_typed()
    }
}

impl Storable for PathBuf {
    fn to_stored(&self) -> Value {
        self.to_string_lossy().into()
    }
}

impl Storable for Device {
    fn to_stored(&self) -> Value {
        self.to_value()
    }
}

impl Storable for Opening {
    fn to_stored(&self) -> Value {
        self.to_string().into()
    }
}

impl Storable for Player {
    fn to_stored(&self) -> Value {
        self.to_string().into()
    }

    fn players(&self) -> Vec<&Player> {
        vec![self]
    }
}

impl<T: Storable> Storable for Vec<T> {
    fn to_stored(&self) -> Value {
        self.iter().map(T::to_stored).collect()
    }

    fn players(&self) -> Vec<&Player> {
        self.iter().flat_map(T::players).collect()
    }
}
