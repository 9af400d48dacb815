//! JSON as a tree of values with places. Comments and a comma after the last entry are allowed.

use std::collections::HashSet;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::tree::{Entry, Node, NodeValue, SyntaxError};
use crate::text;

/// Anything looser could read a slip, such as a decimal comma, as something else.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse_object(text: &str) -> Result<Vec<Entry>, SyntaxError> {
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &OPTIONS);
    let document = parsed.map_err(|error| SyntaxError {
        offset: error.range().start,
        message: error.kind().to_string(),
    })?;
    match document.value {
        Some(Value::Object(object)) => entries(&object),
        _ => Err(SyntaxError {
            offset: 0,
            message: "expected an object".into(),
        }),
    }
}

fn entries(object: &Object) -> Result<Vec<Entry>, SyntaxError> {
    let mut entries = Vec::new();
    let mut keys = HashSet::new();
    for property in &object.properties {
        let key = property.name.as_str();
        let offset = property.name.start();
        if !keys.insert(key) {
            let message = format!("duplicate key {}", text::quoted(key));
            return Err(SyntaxError { offset, message });
        }
        entries.push(Entry {
            key: key.into(),
            offset,
            value: node(&property.value)?,
        });
    }
    Ok(entries)
}

fn node(value: &Value) -> Result<Node, SyntaxError> {
    let offset = value.start();
    let content = match value {
        Value::NullKeyword(_) => NodeValue::Null,
        Value::BooleanLit(switch) => NodeValue::Switch(switch.value),
        Value::NumberLit(number) => NodeValue::Number {
            literal: number.value.into(),
            value: (number.value.parse()).map_err(|_| SyntaxError::not_finite(offset))?,
        },
        Value::StringLit(text) => NodeValue::Text(text.value.to_string()),
        Value::Array(array) => {
            NodeValue::List(array.elements.iter().map(node).collect::<Result<_, _>>()?)
        }
        Value::Object(object) => NodeValue::Table(entries(object)?),
    };
    Ok(Node { offset, content })
}
