//! Lists within a message.

/// Up to `most` items between commas, and how many more there are.
pub fn first_few(items: &[String], most: usize) -> String {
    if items.len() <= most {
        return items.join(", ");
    }
    let more = items.len() - most;
    format!("{} and {more} more", items[..most].join(", "))
}
