//! What to say of the user's files: how their games are numbered, and which rows were left out.

use super::ListFile;
use crate::import::SkippedRows;
use crate::report::{Section, Table};
use crate::settings::Lang;
use crate::settings::file_names::{REPORT, SUMMARY};

pub fn numbering(files: &[ListFile], lang: Lang) -> String {
    let to = lang.say("to", "bis");
    let range = |it: &ListFile| format!("{} {to} {} in {}", it.first_game, it.last_game, it.name);
    let ranges: Vec<String> = files.iter().map(range).collect();
    let numbered = lang.say("The games are numbered", "Die Partien haben die Nummern");
    format!("{numbered} {}.", ranges.join(", "))
}

pub fn note(skipped: &SkippedRows, lang: Lang) -> String {
    let rows = lang.counted(
        skipped.count,
        lang.say("bad row was", "fehlerhafte Zeile wurde"),
        lang.say("bad rows were", "fehlerhafte Zeilen wurden"),
    );
    let listed = match skipped.first.len() as u64 {
        listed if listed < skipped.count => {
            format!(
                "{} {}",
                lang.say("the first", "die ersten"),
                lang.count(listed)
            )
        }
        1 => lang.say("it", "sie").into(),
        _ => lang.say("each", "jede").into(),
    };
    lang.say(
        format!("{rows} skipped. {REPORT} and {SUMMARY} list {listed}, with the cause."),
        format!("{rows} übersprungen. {REPORT} und {SUMMARY} nennen {listed} mit der Ursache."),
    )
}

pub fn section(skipped: Option<&SkippedRows>, lang: Lang) -> Section {
    let mut table = Table::new(lang.say(["Row", "Cause"], ["Zeile", "Ursache"]));
    for row in skipped.iter().flat_map(|skipped| &skipped.first) {
        table.add_row([format!("{}:{}", row.file, row.line), row.cause.clone()]);
    }
    Section::new(lang.say("Skipped rows", "Übersprungene Zeilen"), table).html_only()
}
