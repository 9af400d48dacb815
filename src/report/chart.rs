//! What a chart shows, whatever draws it.

use crate::stats::Estimate;

pub enum Chart {
    Bars(BarChart),
    Ranges(RangeChart),
    Curves(CurveChart),
    Heat(HeatMap),
}

/// A histogram.
pub struct BarChart {
    pub x_label: String,
    pub y_label: String,
    pub bars: Vec<Point>,
}

/// One dot with its interval for each row. An infinite end is drawn as an arrow.
pub struct RangeChart {
    pub x_label: String,
    pub rows: Vec<Range>,
    /// A value that the axis includes. It is marked unless it is zero.
    pub reference: Option<f64>,
}

pub struct CurveChart {
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
    pub levels: Vec<ReferenceLine>,
    pub chosen: Option<Point>,
}

/// Scores around one half, by row and column.
pub struct HeatMap {
    pub x_label: String,
    pub y_label: String,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    pub scores: Vec<Vec<Option<f64>>>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub struct Range {
    pub label: String,
    pub text: String,
    pub estimate: Estimate,
    /// Picks the colour.
    pub series: usize,
}

pub struct Series {
    pub name: String,
    pub points: Vec<CurvePoint>,
}

#[derive(Clone, Copy)]
pub struct CurvePoint {
    pub x: f64,
    pub y: Estimate,
}

/// A horizontal line across the curves.
pub struct ReferenceLine {
    pub name: String,
    pub y: f64,
}

impl ReferenceLine {
    pub fn new(name: &str, y: f64) -> Self {
        Self {
            name: name.into(),
            y,
        }
    }
}
