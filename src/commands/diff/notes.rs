//! What either kind of diff may have to say of its two sides.

use super::change::Sides;
use crate::commands::choices::MANY_CHOICES;

pub fn reproducibility_warnings(sides: &Sides) -> Vec<String> {
    let mut warnings = Vec::new();
    for (letter, side) in [('A', &sides.a), ('B', &sides.b)] {
        if !side.reproducible {
            warnings.push(format!(
                "{letter} is not reproducible: it goes by the clock, or answered a repeated \
                 request differently. Try --freeze-clock, or judge it with compare."
            ));
        }
    }
    warnings
}

pub fn too_few_choices(count: Option<u64>) -> String {
    format!(
        "But that covers only {} real choices, and it takes {MANY_CHOICES} to call two \
         players identical.",
        count.unwrap_or_default()
    )
}
