//! A grid of scores, each tile the stronger in colour the further it is from even.

use maud::{Markup, html};

use super::layout::{LINE_CHARS, LINE_HEIGHT, PLOT_RIGHT, height_of, paragraph, thinned};
use crate::report::chart::HeatMap;
use crate::report::render::scale::{BASELINE_DROP, LABEL_GAP};
use crate::report::render::shorten::{shortened, wrapped};
use crate::report::render::svg::{Anchor, Drawing, label, rounded, soft_label};

const EVEN: f64 = 0.5;
/// The colours span at least this much on each side of even, so that noise stays pale.
const MIN_SPREAD: f64 = 0.05;
const MIN_OPACITY: f64 = 0.04;
const OPACITY_RANGE: f64 = 0.56;

const MAX_TILES_PER_SIDE: usize = 32;
const GRID_TOP: f64 = 24.0;
const MAX_GRID_HEIGHT: f64 = 260.0;
const MAX_TILE_HEIGHT: f64 = 34.0;
const TILE_GAP: f64 = 1.0;
// A smaller tile has no room for its score.
const MIN_LABELLED_WIDTH: f64 = 24.0;
const MIN_LABELLED_HEIGHT: f64 = 16.0;

const CHAR_WIDTH: f64 = 7.5;
/// With a longer name, the rows are numbered, and their names stand below the map.
const ROW_NAME_CHARS: usize = 18;
const ROW_NAME_PADDING: f64 = 14.0;
const COLUMN_NAME_CHARS: usize = 18;
const COLUMN_NAME_PADDING: f64 = 8.0;
const X_TITLE_CHARS: usize = 36;
const Y_TITLE_BASELINE: f64 = 14.0;

// Down from the bottom of the grid.
const COLUMN_NAME_DROP: f64 = 16.0;
const X_TITLE_DROP: f64 = 34.0;
const SWATCH_DROP: f64 = 47.0;
const LEGEND_TEXT_DROP: f64 = 58.0;
const FOOT_HEIGHT: f64 = 66.0;

const LEGEND_LEFT: f64 = 150.0;
const SWATCHES_PER_SIDE: u32 = 4;
const SWATCHES: u32 = 2 * SWATCHES_PER_SIDE + 1;
const SWATCH_WIDTH: f64 = 15.0;
const SWATCH_HEIGHT: f64 = 13.0;

pub fn draw(map: &HeatMap) -> Drawing {
    let grid = TileGrid::new(map);
    let x_title = shortened(&map.x_label, X_TITLE_CHARS);
    let y_title = shortened(&map.y_label, LINE_CHARS);
    let middle = grid.left.midpoint(PLOT_RIGHT);
    let key_height = if grid.key.is_empty() {
        0.0
    } else {
        height_of(&grid.key) + LABEL_GAP
    };
    let content = html! {
        (soft_label(0.0, Y_TITLE_BASELINE, Anchor::Start, &y_title))
        @for down in 0..grid.rows.len() { (grid.row(down)) }
        (grid.column_names())
        (soft_label(middle, grid.bottom() + X_TITLE_DROP, Anchor::Middle, &x_title))
        (grid.legend())
        (paragraph(0.0, grid.bottom() + FOOT_HEIGHT + LINE_HEIGHT, &grid.key))
    };
    Drawing {
        height: grid.bottom() + FOOT_HEIGHT + key_height,
        content,
    }
}

struct TileGrid<'a> {
    map: &'a HeatMap,
    /// The indices of the map's rows that are shown.
    rows: Vec<usize>,
    /// The indices of the map's columns that are shown.
    columns: Vec<usize>,
    row_names: Vec<String>,
    /// Lines that say what the numbers of the rows stand for.
    key: Vec<String>,
    left: f64,
    tile_width: f64,
    tile_height: f64,
    /// How far from even a score of full colour is.
    spread: f64,
}

impl<'a> TileGrid<'a> {
    fn new(map: &'a HeatMap) -> Self {
        let rows = thinned(map.rows.len(), MAX_TILES_PER_SIDE);
        let columns = thinned(map.columns.len(), MAX_TILES_PER_SIDE);
        let mut row_names = map.rows.clone();
        let mut key = Vec::new();
        if row_names
            .iter()
            .any(|name| name.chars().count() > ROW_NAME_CHARS)
        {
            row_names = (1..=map.rows.len()).map(|it| it.to_string()).collect();
            for &row in &rows {
                let number = format!("{} ", row_names[row]);
                let name = map.rows[row].trim_start_matches(&number);
                key.extend(wrapped(&format!("{number}{name}"), LINE_CHARS));
            }
        }
        let left = ROW_NAME_PADDING + widest_name(&row_names, &rows, ROW_NAME_CHARS);
        let scores = map.scores.iter().flatten().flatten();
        Self {
            map,
            left,
            tile_width: (PLOT_RIGHT - left) / columns.len() as f64,
            tile_height: (MAX_GRID_HEIGHT / rows.len() as f64).min(MAX_TILE_HEIGHT),
            spread: scores
                .map(|score| (score - EVEN).abs())
                .fold(MIN_SPREAD, f64::max),
            rows,
            columns,
            row_names,
            key,
        }
    }

    fn bottom(&self) -> f64 {
        GRID_TOP + self.tile_height * self.rows.len() as f64
    }

    fn row(&self, down: usize) -> Markup {
        let row = self.rows[down];
        let top = GRID_TOP + self.tile_height * down as f64;
        let rows_per_name = (LINE_HEIGHT / self.tile_height).ceil() as usize;
        html! {
            @if down.is_multiple_of(rows_per_name) {
                @let name = &self.row_names[row];
                (soft_label(self.left - LABEL_GAP, self.baseline(top), Anchor::End, name))
            }
            @for (across, &column) in self.columns.iter().enumerate() {
                @if let Some(score) = self.map.scores[row][column] {
                    (self.tile(self.left + self.tile_width * across as f64, top, score))
                }
            }
        }
    }

    /// Of the text in a row that begins at `top`.
    fn baseline(&self, top: f64) -> f64 {
        top + self.tile_height / 2.0 + BASELINE_DROP
    }

    fn tile(&self, left: f64, top: f64, score: f64) -> Markup {
        let width = self.tile_width;
        let height = self.tile_height;
        html! {
            (self.swatch(left, top, width - TILE_GAP, height - TILE_GAP, score))
            @if width >= MIN_LABELLED_WIDTH && height >= MIN_LABELLED_HEIGHT {
                @let percent = format!("{:.0}", 100.0 * score);
                (label(left + width / 2.0, self.baseline(top), Anchor::Middle, &percent))
            }
        }
    }

    /// A rectangle in the colour of `score`.
    fn swatch(&self, left: f64, top: f64, width: f64, height: f64, score: f64) -> Markup {
        let class = if score >= EVEN {
            "solid s0"
        } else {
            "solid s1"
        };
        let opacity = MIN_OPACITY + OPACITY_RANGE * (score - EVEN).abs() / self.spread;
        html! {
            rect class=(class) x=(rounded(left)) y=(rounded(top))
                width=(rounded(width)) height=(rounded(height))
                opacity=(format!("{opacity:.2}")) {}
        }
    }

    fn column_names(&self) -> Markup {
        let names = &self.map.columns;
        let name_width = COLUMN_NAME_PADDING + widest_name(names, &self.columns, COLUMN_NAME_CHARS);
        let columns_per_name = (name_width / self.tile_width).ceil() as usize;
        let y = self.bottom() + COLUMN_NAME_DROP;
        html! {
            @for (across, &column) in self.columns.iter().enumerate().step_by(columns_per_name) {
                @let x = self.left + self.tile_width * (across as f64 + 0.5);
                (soft_label(x, y, Anchor::Middle, &shortened(&names[column], COLUMN_NAME_CHARS)))
            }
        }
    }

    fn legend(&self) -> Markup {
        let lowest = format!("Score {:.0} %", 100.0 * (EVEN - self.spread));
        let highest = format!("{:.0} %", 100.0 * (EVEN + self.spread));
        let right = LEGEND_LEFT + SWATCH_WIDTH * f64::from(SWATCHES);
        let top = self.bottom() + SWATCH_DROP;
        let baseline = self.bottom() + LEGEND_TEXT_DROP;
        html! {
            (soft_label(LEGEND_LEFT - LABEL_GAP, baseline, Anchor::End, &lowest))
            @for step in (0..SWATCHES).map(f64::from) {
                @let left = LEGEND_LEFT + SWATCH_WIDTH * step;
                @let score = EVEN + self.spread * (step / f64::from(SWATCHES_PER_SIDE) - 1.0);
                (self.swatch(left, top, SWATCH_WIDTH, SWATCH_HEIGHT, score))
            }
            (soft_label(right + LABEL_GAP, baseline, Anchor::Start, &highest))
        }
    }
}

/// The width of the longest name that is shown, once it is cut to `max_chars`.
fn widest_name(names: &[String], shown: &[usize], max_chars: usize) -> f64 {
    let lengths = shown.iter().map(|&index| names[index].chars().count());
    let longest = lengths.max().unwrap_or(1).min(max_chars);
    CHAR_WIDTH * longest as f64
}
