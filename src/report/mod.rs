//! Documents, charts and boards, the phrases that reports share, and their renderers.

mod board;
mod chart;
mod content;
pub mod depths;
mod document;
pub mod evidence;
mod github;
mod lang;
pub mod moves;
pub mod notes;
pub mod rates;
pub mod render;

pub use board::Board;
pub use chart::{
    BarChart, Chart, CurveChart, CurvePoint, HeatMap, Point, Range, RangeChart, ReferenceLine,
    Series,
};
pub use content::Content;
pub use document::{Document, LinkedVerdict, Section, Table};
pub use github::{GitHubCheck, GitHubReport, inert};
