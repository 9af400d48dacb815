//! Text as people write it: files, numbers, paths and misspelt names.

mod decode;
mod escaping;
mod lists;
mod names;
mod numbers;
mod paths;
mod quoting;

pub use decode::{encoding_named, open, read, read_encoded};
pub use escaping::{escaped, escaped_lines, escaped_message, is_unsafe_to_show};
pub use lists::{first_few, indented};
pub use names::{
    choice, key, plain, quoted, require_short_name, shortened, unknown, with_formula_guard,
    without_formula_guard,
};
pub use numbers::{
    decimal, duration, grouped, integer, milliseconds, rough_duration, switch, thousandths,
};
pub use paths::{folders_above, is_same_path, path_spelling, shown_path, without_detours};
pub use quoting::{Quoting, shell_word};
