//! The command that asks a failed program for the same move again.

use std::time::Duration;

use serde_json::Value;

use super::description::External;
use super::launch::{Executable, Launch};
use super::node::Clock;
use crate::game::Rules;
use crate::game::layout::CELLS_PER_SIDE;
use crate::player::question::Question;
use crate::text::Quoting;

pub fn repeat_command(
    external: &External,
    rules: Rules,
    question: &Question,
    timeout: Duration,
) -> String {
    let launch = &external.launch;
    let mut words = vec![
        "kalah-lab".into(),
        "hint".into(),
        question.start.to_string(),
    ];
    if !question.moves.is_empty() {
        let pit = |cell: &u8| (cell % CELLS_PER_SIDE as u8 + 1).to_string();
        let pits: Vec<String> = question.moves.iter().map(pit).collect();
        words.extend(["--moves".into(), pits.join(" ")]);
    }
    words.extend(["--draws".into(), draws_list(question)]);
    // The program and its parameters in full, since a tuned player has no name in any config.
    words.extend(["--player".into(), player_spec(launch)]);
    let params = external.told_params().unwrap_or_default();
    if !params.is_empty() {
        words.extend(["--params".into(), Value::from(params).to_string()]);
    }
    if external.dir.is_some() {
        words.extend(["--dir".into(), launch.folder.display().to_string()]);
    }
    words.extend(rules.flags_from(Rules::default()));
    if launch.freezes_clock() {
        words.push("--freeze-clock".into());
    }
    if let Some(Clock::On(device)) = launch.clock() {
        words.extend(["--device".into(), device.to_string()]);
    }
    words.extend(["--move-timeout".into(), timeout.as_secs_f64().to_string()]);
    Quoting::NATIVE.join(&words)
}

/// One draw for each legal move.
fn draws_list(question: &Question) -> String {
    let used = &question.draws.0[..question.position.legal_moves().len()];
    let draws: Vec<String> = used.iter().map(u32::to_string).collect();
    draws.join(",")
}

fn player_spec(launch: &Launch) -> String {
    match &launch.executable {
        Executable::Node { module, .. } => format!("js:{}", module.display()),
        Executable::Direct(words) => {
            let words = words.iter().map(|word| word.to_string_lossy());
            format!("cmd:{}", Quoting::NATIVE.join(words))
        }
    }
}
