//! Text as people write it: files in any usual encoding, numbers, and misspelt names.

mod file;
mod names;
mod numbers;

pub use file::{folders_above, open, read, read_list};
pub use names::{choice, key, plain, quoted, shell_word, unknown};
pub use numbers::{
    decimal, duration, grouped, integer, rough_duration, switch, thousandths, thousandths_text,
};
