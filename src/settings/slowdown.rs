//! The limit on how much slower a candidate may be.

use super::setting::{Form, Role, Setting};
use crate::text;

pub const MAX_SLOWDOWN: Setting<f64> = Setting::new(
    "max-slowdown",
    Form::Value("RATIO"),
    "Fail a candidate that takes more than this many times as long as the baseline",
    |text| text::decimal(text, 1.0..=1000.0),
)
.role(Role::Checks);
