//! The shape of our JSON documents, and their flat forms for CSV.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::csv_table::Field;
use crate::settings::{COMMAND_KEY, Dialect, FORMAT, FORMAT_KEY, IDENTITY_KEY, ResultSettings};

/// A result as a document: the format first, each interval beside its figure, and no nulls for
/// absent keys.
pub fn document(settings: Option<&ResultSettings>, result: &impl Serialize) -> Value {
    let mut document = Map::new();
    document.insert(FORMAT_KEY.into(), FORMAT.into());
    if let Some(settings) = settings {
        document.insert(COMMAND_KEY.into(), settings.command().name.into());
        document.insert(IDENTITY_KEY.into(), settings.identity().into());
        document.insert("settings".into(), settings.to_json());
    }
    if let Value::Object(fields) = tidy(json!(result)) {
        document.extend(fields);
    }
    document.into()
}

pub fn text(document: &Value) -> String {
    format!("{document:#}\n")
}

fn tidy(value: Value) -> Value {
    // Twelve decimals hide the last-digit differences between platforms' logarithms.
    let rounded = |end: &Value| end.as_f64().map(|end| (end * 1e12).round() / 1e12 + 0.0);
    match value {
        Value::Array(entries) => entries.into_iter().map(tidy).collect(),
        Value::Object(fields) => {
            let mut tidied = Map::new();
            for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
                if let Some(figure) = value.get("$value") {
                    let end = |key: &str| {
                        if value[key] == *figure {
                            figure.as_f64()
                        } else {
                            rounded(&value[key])
                        }
                    };
                    let interval = json!([end("$low"), end("$high")]);
                    debug_assert!(
                        figure.is_number() && interval[0].is_number() && interval[1].is_number(),
                        "{key} is not finite"
                    );
                    tidied.extend([
                        (key.clone(), figure.clone()),
                        (format!("{key}_ci95"), interval),
                    ]);
                } else {
                    tidied.insert(key, tidy(value));
                }
            }
            tidied.into()
        }
        scalar => scalar,
    }
}

/// A figure outside any list: its dotted name, its value, and its interval or null.
pub type Figure<'a> = (String, &'a Value, &'a Value);

pub fn figures(document: &Value) -> Vec<Figure<'_>> {
    let mut found = Vec::new();
    for (key, value) in document.as_object().into_iter().flatten() {
        match value {
            Value::Object(_) => found.extend(
                figures(value)
                    .into_iter()
                    .map(|(name, value, interval)| (format!("{key}.{name}"), value, interval)),
            ),
            Value::Array(_) => {}
            _ => found.push((key.clone(), value, &document[format!("{key}_ci95")])),
        }
    }
    found
}

/// `summary.csv`: one figure a row.
pub fn figures_csv(document: &Value, dialect: Dialect) -> Vec<u8> {
    let row = |(name, value, interval): Figure| {
        vec![
            name.into(),
            value.clone(),
            interval[0].clone(),
            interval[1].clone(),
        ]
    };
    dialect.table(
        ["figure", "value", "ci95_low", "ci95_high"],
        figures(document)
            .into_iter()
            .filter(|(name, ..)| name != IDENTITY_KEY)
            .map(row),
    )
}

/// A list of objects as a table. An interval takes two columns, and nesting joins names with `_`.
pub fn list_csv(list: &Value, leading_columns: &[&str], dialect: Dialect) -> Vec<u8> {
    let flat = |entry: &Value| {
        let mut row = Map::new();
        for (name, value, interval) in figures(entry) {
            // A varied key is a column under its own name, unless another column has that.
            let is_free = |key: &&str| {
                entry
                    .get(key.split("_ci95").next().unwrap_or(key))
                    .is_none()
            };
            let name = name
                .strip_prefix("values.")
                .filter(is_free)
                .unwrap_or(&name)
                .replace('.', "_");
            row.insert(name.clone(), value.clone());
            if interval.is_array() {
                row.extend([
                    (format!("{name}_ci95_low"), interval[0].clone()),
                    (format!("{name}_ci95_high"), interval[1].clone()),
                ]);
            }
        }
        row
    };
    let entries = list.as_array().map_or(&[][..], Vec::as_slice);
    let mut columns: Map<String, Value> = leading_columns
        .iter()
        .map(|&column| (column.into(), Value::Null))
        .collect();
    entries.iter().for_each(|entry| columns.extend(flat(entry)));
    let fields = |mut row: Map<String, Value>| {
        columns
            .keys()
            .map(|column| row.remove(column).unwrap_or_default())
            .collect::<Vec<Field>>()
    };
    dialect.table(columns.keys(), entries.iter().map(flat).map(fields))
}
