//! Lists and long texts within a message.

/// Up to `most` items between commas, and how many more there are.
pub fn first_few(items: &[String], most: usize) -> String {
    if items.len() <= most {
        return items.join(", ");
    }
    let more = items.len() - most;
    format!("{} and {more} more", items[..most].join(", "))
}

/// Every line, moved to the right.
pub fn indented(text: &str, columns: usize) -> String {
    let margin = " ".repeat(columns);
    let lines: Vec<String> = text.lines().map(|line| format!("{margin}{line}")).collect();
    lines.join("\n")
}
