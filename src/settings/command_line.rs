//! The command that gives a stored result again.

use serde_json::Value;

use super::file_names::CONFIG;
use super::result_settings::ResultSettings;
use super::setting::{Form, Role};
use crate::text::{plain, shell_word};

impl ResultSettings {
    /// A command that gives this result again, from within its folder if flags cannot say it all.
    pub fn command_line(&self) -> String {
        let arguments = self.arguments();
        let arguments = arguments.unwrap_or_else(|| vec!["--config".into(), CONFIG.into()]);
        let mut words = vec!["kalah-lab".into(), self.command().name.into()];
        words.extend(arguments.iter().map(|argument| shell_word(argument)));
        words.join(" ")
    }

    fn arguments(&self) -> Option<Vec<String>> {
        let mut arguments = Vec::new();
        for (key, value) in &self.values.0 {
            let declaration = self.declaration(key)?;
            let flag = format!("--{key}");
            match (declaration.form, value) {
                _ if declaration.role == Role::Presents => {}
                (Form::Derived, _) | (Form::Switch, Value::Bool(false)) => {}
                (Form::Switch, _) => arguments.push(flag),
                (Form::Operand(_) | Form::Operands(_), Value::Array(entries)) => {
                    arguments.extend(entries.iter().map(plain));
                }
                (Form::Repeated(_), Value::Array(entries)) => {
                    for entry in entries {
                        arguments.extend([flag.clone(), plain(entry)]);
                    }
                }
                (_, Value::Array(_) | Value::Object(_)) => return None,
                (Form::Operand(_), _) => arguments.push(plain(value)),
                _ => arguments.extend([flag, plain(value)]),
            }
        }
        Some(arguments)
    }
}
