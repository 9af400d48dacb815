//! TOML as a tree of values with places.

use serde_json::Number;
use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::tree::{Entry, Node, NodeValue, SyntaxError};

/// Text copied from a web page often has these, and they look like plain spaces.
const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

pub fn parse(text: &str) -> Result<Vec<Entry>, SyntaxError> {
    let text = with_plain_spaces(text);
    let document = DeTable::parse(&text).map_err(|error| SyntaxError {
        offset: error.span().map_or(0, |span| span.start),
        message: error.message().trim().into(),
    })?;
    entries(document.get_ref())
}

/// Leaves strings as they are, and every byte in its place.
fn with_plain_spaces(text: &str) -> String {
    let mut plain = text.to_owned();
    let unquoted = Source::new(text)
        .lex()
        .filter(|token| token.kind() == TokenKind::Atom);
    for span in unquoted.map(|token| token.span()) {
        for (index, space) in text[span.start()..span.end()].match_indices(NO_BREAK_SPACES) {
            let start = span.start() + index;
            plain.replace_range(start..start + space.len(), &" ".repeat(space.len()));
        }
    }
    plain
}

fn entries(table: &DeTable) -> Result<Vec<Entry>, SyntaxError> {
    let mut entries = Vec::new();
    for (key, value) in table {
        entries.push(Entry {
            key: key.get_ref().to_string(),
            offset: key.span().start,
            value: node(value)?,
        });
    }
    Ok(entries)
}

fn node(value: &Spanned<DeValue>) -> Result<Node, SyntaxError> {
    let offset = value.span().start;
    let not_finite = || SyntaxError::not_finite(offset);
    let content = match value.get_ref() {
        DeValue::Boolean(switch) => NodeValue::Switch(*switch),
        DeValue::Integer(number) => integer(number).ok_or_else(not_finite)?,
        DeValue::Float(number) => float(number.as_str()).ok_or_else(not_finite)?,
        DeValue::String(text) => NodeValue::Text(text.to_string()),
        DeValue::Datetime(date) => NodeValue::Text(date.to_string()),
        DeValue::Array(values) => {
            NodeValue::List(values.iter().map(node).collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => NodeValue::Table(entries(table)?),
    };
    Ok(Node { offset, content })
}

fn integer(number: &DeInteger) -> Option<NodeValue> {
    let Ok(whole) = i128::from_str_radix(number.as_str(), number.radix()) else {
        return float(&number.to_string());
    };
    let literal = whole.to_string();
    let value = literal.parse().ok()?;
    Some(NodeValue::Number { literal, value })
}

fn float(literal: &str) -> Option<NodeValue> {
    Some(NodeValue::Number {
        literal: literal.into(),
        value: Number::from_f64(literal.parse().ok()?)?,
    })
}
