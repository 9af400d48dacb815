//! Text as people write it: files in any usual encoding, numbers, paths and misspelt names.

mod decode;
mod lists;
mod names;
mod numbers;
mod paths;

pub use decode::{open, read};
pub use lists::{first_few, indented};
pub use names::{
    choice, key, plain, quoted, shell_word, shortened, unknown, with_formula_guard,
    without_formula_guard,
};
pub use numbers::{
    decimal, duration, grouped, integer, milliseconds, rough_duration, switch, thousandths,
};
pub use paths::{folders_above, is_same_path, path_spelling, shown_path};
