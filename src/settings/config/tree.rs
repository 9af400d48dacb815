//! A config's values, whichever syntax they were written in.

use serde_json::{Number, Value};

use crate::error::{Result, bad_input};
use crate::text;

#[derive(Clone, Debug)]
pub struct Node {
    /// Where the value begins, in bytes.
    pub offset: usize,
    pub content: NodeValue,
}

#[derive(Clone, Debug)]
pub enum NodeValue {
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
            NodeValue::Switch(switch) => Ok(switch.to_string()),
            NodeValue::Number { literal, .. } => Ok(literal.clone()),
            NodeValue::Text(text) => Ok(text.clone()),
            NodeValue::Null | NodeValue::List(_) | NodeValue::Table(_) => Err(bad_input!(
                "it takes a single value, not {}",
                text::quoted(&self.to_json().to_string())
            )),
        }
    }

    /// A single value stands for a list of one.
    pub fn list_entries(&self) -> &[Self] {
        match &self.content {
            NodeValue::List(nodes) => nodes,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn as_table(&self) -> Option<&[Entry]> {
        match &self.content {
            NodeValue::Table(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn find_null(&self) -> Option<&Self> {
        match &self.content {
            NodeValue::Null => Some(self),
            NodeValue::List(nodes) => nodes.iter().find_map(Self::find_null),
            NodeValue::Table(entries) => entries.iter().find_map(|entry| entry.value.find_null()),
            _ => None,
        }
    }

    fn shift(&mut self, by: usize) {
        self.offset += by;
        match &mut self.content {
            NodeValue::List(nodes) => nodes.iter_mut().for_each(|node| node.shift(by)),
            NodeValue::Table(entries) => entries.iter_mut().for_each(|entry| entry.shift(by)),
            _ => {}
        }
    }

    pub fn to_json(&self) -> Value {
        match &self.content {
            NodeValue::Null => Value::Null,
            NodeValue::Switch(switch) => Value::Bool(*switch),
            NodeValue::Number { value, .. } => Value::Number(value.clone()),
            NodeValue::Text(text) => Value::String(text.clone()),
            NodeValue::List(nodes) => nodes.iter().map(Self::to_json).collect(),
            NodeValue::Table(entries) => entries.iter().map(Entry::to_json).collect(),
        }
    }
}

impl Entry {
    /// Moves all its offsets on.
    pub fn shift(&mut self, by: usize) {
        self.offset += by;
        self.value.shift(by);
    }

    pub fn to_json(&self) -> (String, Value) {
        (self.key.clone(), self.value.to_json())
    }
}

/// The entry of a table that has this key, in any spelling.
pub fn field<'a>(entries: &'a [Entry], key: &str) -> Option<&'a Entry> {
    entries.iter().find(|entry| text::key(&entry.key) == key)
}
