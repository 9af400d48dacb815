//! The shape of our JSON documents, and their flat forms for CSV.

use std::borrow::Borrow;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::csv_table::Field;
use crate::settings::{COMMAND_KEY, Dialect, FORMAT, FORMAT_KEY, IDENTITY_KEY, ResultSettings};

/// Twelve decimals hide the last-digit differences between platforms' logarithms.
const ROUNDING_SCALE: f64 = 1e12;
/// Added to a figure's key, it gives the key of its interval.
const INTERVAL_SUFFIX: &str = "_ci95";

/// A result as a document: the format first, each interval beside its figure, and no nulls for
/// absent keys.
pub fn document(settings: Option<&ResultSettings>, result: &impl Serialize) -> Value {
    into_document(settings, json!(result))
}

/// The same without a copy.
pub fn into_document(settings: Option<&ResultSettings>, result: Value) -> Value {
    let mut document = Map::new();
    document.insert(FORMAT_KEY.into(), FORMAT.into());
    if let Some(settings) = settings {
        document.insert(COMMAND_KEY.into(), settings.command().name.into());
        document.insert(IDENTITY_KEY.into(), settings.identity().into());
        document.insert("settings".into(), settings.to_json());
    }
    if let Value::Object(fields) = tidy(result) {
        document.extend(fields);
    }
    document.into()
}

pub fn text(document: &Value) -> String {
    format!("{document:#}\n")
}

pub(super) fn tidy(value: Value) -> Value {
    match value {
        Value::Array(entries) => entries.into_iter().map(tidy).collect(),
        Value::Object(fields) => tidy_object(fields).into(),
        scalar => scalar,
    }
}

fn tidy_object(fields: Map<String, Value>) -> Map<String, Value> {
    let mut tidied = Map::new();
    for (key, value) in fields {
        if value.is_null() {
            continue;
        }
        // An estimate is serialised as `$value`, `$low` and `$high`.
        let Some(figure) = value.get("$value") else {
            tidied.insert(key, tidy(value));
            continue;
        };
        let low = interval_end(&value["$low"], figure);
        let high = interval_end(&value["$high"], figure);
        debug_assert!(
            figure.is_number() && low.is_number() && high.is_number(),
            "{key} is not finite"
        );
        let interval_key = format!("{key}{INTERVAL_SUFFIX}");
        tidied.insert(key, figure.clone());
        tidied.insert(interval_key, json!([low, high]));
    }
    tidied
}

/// Rounded, unless it is the figure itself, which rounding could put outside its own interval.
fn interval_end(end: &Value, figure: &Value) -> Value {
    if end == figure {
        json!(figure.as_f64())
    } else {
        json!(end.as_f64().map(rounded))
    }
}

fn rounded(number: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (number * ROUNDING_SCALE).round() / ROUNDING_SCALE + 0.0
}

/// A value outside any list.
struct FlatFigure<'a> {
    /// The keys that lead to it, joined by dots.
    name: String,
    value: &'a Value,
    /// Null if it has none.
    interval: &'a Value,
}

fn flat_figures(document: &Value) -> Vec<FlatFigure<'_>> {
    let Some(fields) = document.as_object() else {
        return Vec::new();
    };
    let mut figures = Vec::new();
    for (key, value) in fields {
        match value {
            Value::Object(_) => {
                for mut nested in flat_figures(value) {
                    nested.name = format!("{key}.{}", nested.name);
                    figures.push(nested);
                }
            }
            Value::Array(_) => {}
            _ => figures.push(FlatFigure {
                name: key.clone(),
                value,
                interval: &document[format!("{key}{INTERVAL_SUFFIX}")],
            }),
        }
    }
    figures
}

/// `summary.csv`: one figure a row.
pub fn figures_csv(document: &Value, dialect: Dialect) -> Vec<u8> {
    let rows = flat_figures(document)
        .into_iter()
        .filter(|figure| figure.name != IDENTITY_KEY)
        .map(figure_row);
    dialect.table(["figure", "value", "ci95_low", "ci95_high"], rows)
}

fn figure_row(figure: FlatFigure) -> Vec<Field> {
    vec![
        figure.name.into(),
        figure.value.clone(),
        figure.interval[0].clone(),
        figure.interval[1].clone(),
    ]
}

/// A list of objects as a table. An interval takes two columns, and nesting joins names with `_`.
pub fn list_csv(list: &Value, leading_columns: &[&str], dialect: Dialect) -> Vec<u8> {
    let entries = list.as_array().map(Vec::as_slice).unwrap_or_default();
    entries_csv(entries.iter(), leading_columns, dialect)
}

pub(super) fn entries_csv(
    entries: impl Iterator<Item = impl Borrow<Value>> + Clone,
    leading_columns: &[&str],
    dialect: Dialect,
) -> Vec<u8> {
    let columns = all_columns(leading_columns, entries.clone());
    let rows = entries.map(|entry| entry_row(entry.borrow(), &columns));
    dialect.table(&columns, rows)
}

/// The three columns that [`list_csv`] gives a figure.
pub fn columns_with_interval(figure: &str) -> [String; 3] {
    let end = |end| format!("{figure}{INTERVAL_SUFFIX}_{end}");
    [figure.into(), end("low"), end("high")]
}

/// The leading columns, and then the others in the order in which they first appear.
fn all_columns(
    leading_columns: &[&str],
    entries: impl Iterator<Item = impl Borrow<Value>>,
) -> Vec<String> {
    // A map serves as a set that keeps its order.
    let mut columns = Map::new();
    for &column in leading_columns {
        columns.insert(column.into(), Value::Null);
    }
    for entry in entries {
        columns.extend(fields_by_column(entry.borrow()));
    }
    columns.into_iter().map(|(column, _)| column).collect()
}

fn entry_row(entry: &Value, columns: &[String]) -> Vec<Field> {
    let mut fields = fields_by_column(entry);
    let mut row = Vec::with_capacity(columns.len());
    for column in columns {
        row.push(fields.remove(column).unwrap_or_default());
    }
    row
}

fn fields_by_column(entry: &Value) -> Map<String, Field> {
    let mut fields = Map::new();
    for FlatFigure {
        name,
        value,
        interval,
    } in flat_figures(entry)
    {
        let column = column_name(&name, entry);
        let [figure, low, high] = columns_with_interval(&column);
        fields.insert(figure, value.clone());
        if interval.is_array() {
            fields.insert(low, interval[0].clone());
            fields.insert(high, interval[1].clone());
        }
    }
    fields
}

/// A varied key is a column under its own name, unless another column has that.
fn column_name(dotted_name: &str, entry: &Value) -> String {
    let name = match dotted_name.strip_prefix("values.") {
        Some(varied_key) if !is_taken(varied_key, entry) => varied_key,
        _ => dotted_name,
    };
    name.replace('.', "_")
}

/// Whether one of the entry's own figures, or its interval, could have a column of this name.
fn is_taken(column: &str, entry: &Value) -> bool {
    let (figure, _) = column.split_once(INTERVAL_SUFFIX).unwrap_or((column, ""));
    entry.get(figure).is_some()
}
