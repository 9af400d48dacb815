//! The command that asks a failed program for the same move again.

use std::time::Duration;

use serde_json::Value;

use super::command_line::Quoting;
use super::launch::Launch;
use super::protocol::Question;

pub fn repeat_command(launch: &Launch, question: &Question, timeout: Duration) -> String {
    let mut words = vec![
        "kalah-lab".into(),
        "hint".into(),
        question.position.to_string(),
    ];
    words.extend(["--draws".into(), draws_list(question)]);
    // The program and its parameters in full, since a tuned player has no name in any config.
    words.extend(["--player".into(), player_spec(launch)]);
    if !question.params.is_empty() {
        let params = Value::from(question.params.clone());
        words.extend(["--params".into(), params.to_string()]);
    }
    words.extend(question.rules.flags());
    if launch.freezes_clock() {
        words.push("--freeze-clock".into());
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
    match launch {
        Launch::Node { module, .. } => format!("js:{}", module.display()),
        Launch::Direct(words) => {
            let words = words.iter().map(|word| word.to_string_lossy());
            format!("cmd:{}", Quoting::NATIVE.join(words))
        }
    }
}
