//! A config's values, whichever syntax they were written in.

use serde_json::{Number, Value};

use crate::error::{Result, bad_input};
use crate::text;

#[derive(Clone, Debug)]
pub struct Node {
    /// Where the value begins, in bytes.
    pub offset: usize,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Null,
    Switch(bool),
    /// The literal is kept, since a float rounds large numbers and hides the zeros of `1.000`.
    Number {
        literal: String,
        value: Number,
    },
    Text(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// Where the key begins, in bytes.
    pub offset: usize,
    pub value: Node,
}

/// Why a text is no config.
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
}

impl SyntaxError {
    pub fn not_finite(offset: usize) -> Self {
        Self {
            offset,
            message: "the number is not finite".into(),
        }
    }
}

impl Node {
    /// The value as it would be typed after a flag.
    pub fn text(&self) -> Result<String> {
        match &self.content {
            Content::Switch(switch) => Ok(switch.to_string()),
            Content::Number { literal, .. } => Ok(literal.clone()),
            Content::Text(text) => Ok(text.clone()),
            Content::Null | Content::List(_) | Content::Table(_) => Err(bad_input!(
                "it takes a single value, not {}",
                text::quoted(&self.to_json().to_string())
            )),
        }
    }

    pub fn as_table(&self) -> Option<&[Entry]> {
        match &self.content {
            Content::Table(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn to_json(&self) -> Value {
        match &self.content {
            Content::Null => Value::Null,
            Content::Switch(switch) => Value::Bool(*switch),
            Content::Number { value, .. } => Value::Number(value.clone()),
            Content::Text(text) => Value::String(text.clone()),
            Content::List(nodes) => nodes.iter().map(Self::to_json).collect(),
            Content::Table(entries) => entries.iter().map(Entry::to_json).collect(),
        }
    }
}

impl Entry {
    pub fn to_json(&self) -> (String, Value) {
        (self.key.clone(), self.value.to_json())
    }
}
