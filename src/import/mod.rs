//! Games and positions as people write them.

mod list;

pub use list::read_list;
