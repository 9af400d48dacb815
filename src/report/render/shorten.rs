//! Text that must fit a label or a cell.

/// At most `length` characters, the last of them an ellipsis if any were cut.
pub fn shortened(text: &str, length: usize) -> String {
    if text.chars().count() <= length {
        return text.into();
    }
    let kept: String = text.chars().take(length.saturating_sub(1)).collect();
    kept + "…"
}
