//! The settings that choose a variant of the rules.

use super::reader::Reader;
use super::setting::{Form, Group, Heading, Setting};
use crate::error::Result;
use crate::game::Rules;
use crate::text;

pub const RULES: Group = &[&STONES, &EMPTY_CAPTURE];

pub const STONES: Setting<u8> = Setting::new(
    "stones",
    Form::Value("N"),
    "Stones in each pit, 1 to 6",
    |text| text::integer(text, 1..=6),
)
.default_to(|| Rules::default().stones())
.under(Heading::Rules);

pub const EMPTY_CAPTURE: Setting<bool> =
    Setting::switch("empty-capture", "Capture also when the facing pit is empty")
        .under(Heading::Rules);

pub fn read_rules(reader: &mut Reader) -> Result<Rules> {
    let stones = reader.get(&STONES)?;
    let empty_capture = reader.get(&EMPTY_CAPTURE)?;
    Rules::new(stones, empty_capture)
}

/// For rules that a file holds.
pub fn record_rules(reader: &mut Reader, rules: Rules) {
    reader.record(&STONES, &rules.stones());
    reader.record(&EMPTY_CAPTURE, &rules.empty_capture());
}
