//! The report on the page's advice.

mod claims;
mod puzzles;
mod words;

use serde_json::Value;

use super::finding::Verdict;
use super::judging::Advice;
use super::settings::{AdviceCommand, AdviceGames, CLAIMS, PUZZLES};
use crate::commands::game_source::skipped_rows;
use crate::job::PageContext;
use crate::job::headline::checked;
use crate::report::notes::{irreproducible, repeats};
use crate::report::{Content, Document};
use crate::settings::Lang;
use crate::store::json;

const PUZZLE_COLUMNS: [&str; 8] = [
    "position",
    "pit",
    "theme",
    "depth",
    "margin",
    "next_best_margin",
    "line",
    "empty_capture",
];
/// The keys of a claim that `advice.csv` has, each of the figures with its interval.
const CLAIM_FACTS: [&str; 9] = [
    "rule", "claim", "advice", "verdict", "finding", "bar", "cases", "games", "samples",
];
const CLAIM_FIGURES: [&str; 9] = [
    "cases_per_game",
    "optimal_rate",
    "others_optimal_rate",
    "gain",
    "share",
    "reference_share",
    "better_rate",
    "late_gain",
    "early_gain",
];

pub fn content(command: &AdviceCommand, advice: &Advice, context: &PageContext) -> Content {
    checked(page(command, advice), context)
        .with_markdown()
        .with_file(CLAIMS, claims_table(advice, command.lang, context))
        .with_file(PUZZLES, context.table("/puzzles", &PUZZLE_COLUMNS))
}

fn claims_table(advice: &Advice, lang: Lang, context: &PageContext) -> Vec<u8> {
    let mut rows = Vec::new();
    for (index, finding) in advice.claims.iter().enumerate() {
        let mut row = context.summary.document["claims"][index].clone();
        if let Value::Object(fields) = &mut row {
            fields.retain(|_, value| !value.is_object());
        }
        row["advice"] = words::statement(finding.claim, lang).into();
        row["finding"] = words::verdict(finding, lang).into();
        rows.push(row);
    }
    let mut columns: Vec<String> = CLAIM_FACTS.map(String::from).into();
    columns.extend(
        CLAIM_FIGURES
            .into_iter()
            .flat_map(json::columns_with_interval),
    );
    let columns: Vec<&str> = columns.iter().map(String::as_str).collect();
    json::list_csv(&rows.into(), &columns, context.dialect)
}

fn page(command: &AdviceCommand, advice: &Advice) -> Document {
    let lang = command.lang;
    let mut notes = vec![coverage(command, advice), method(advice, lang)];
    notes.extend(repeats(advice.repeated_games, lang));
    notes.extend((!advice.reproducible).then(|| irreproducible(lang)));
    notes.extend(
        advice
            .files
            .as_ref()
            .map(|it| skipped_rows::numbering(it, lang)),
    );
    notes.extend(
        advice
            .skipped_rows
            .as_ref()
            .map(|it| skipped_rows::note(it, lang)),
    );

    let findings = &advice.claims;
    let mut sections = vec![
        claims::verdicts(findings, lang),
        claims::about_moves(findings, lang),
        claims::about_games(findings, lang),
    ];
    sections.extend(
        findings
            .iter()
            .map(|finding| claims::in_detail(finding, lang)),
    );
    sections.extend(puzzles::sections(&advice.puzzles, lang));
    sections.push(skipped_rows::section(advice.skipped_rows.as_ref(), lang));
    Document {
        title: lang
            .say(
                "The page's advice, tested",
                "Die Ratschläge der Seite, geprüft",
            )
            .into(),
        answer: answer(advice, lang),
        notes,
        sections,
        lang,
    }
}

fn answer(advice: &Advice, lang: Lang) -> String {
    let count = |verdict| {
        advice
            .claims
            .iter()
            .filter(|it| it.verdict == verdict)
            .count()
    };
    let all = advice.claims.len();
    let holding = count(Verdict::Holds);
    let conditional = count(Verdict::HoldsOnlyWhen);
    let failing = count(Verdict::DoesNotHold);
    let open = count(Verdict::CannotBeTested);
    let unjudged = count(Verdict::NotJudged);
    let meaningless = match count(Verdict::NoMeaning) {
        0 => String::new(),
        count => lang.say(
            format!(" No meaning under these rules: {count}."),
            format!(" Unter diesen Regeln ohne Sinn: {count}."),
        ),
    };
    lang.say(
        format!(
            "The page's advice makes {all} claims. True: {holding}. True only under a condition: \
             {conditional}. False: {failing}. Not testable with these games: {open}. Too open for \
             a verdict, so only measured: {unjudged}.{meaningless}"
        ),
        format!(
            "Die Ratschläge der Seite enthalten {all} Aussagen. Richtig: {holding}. Nur unter \
             einer Bedingung richtig: {conditional}. Falsch: {failing}. Mit diesen Partien nicht \
             prüfbar: {open}. Zu offen für ein Urteil und nur gemessen: {unjudged}.{meaningless}"
        ),
    )
}

fn coverage(command: &AdviceCommand, advice: &Advice) -> String {
    let lang = command.lang;
    let share = lang.percent(advice.coverage);
    let choices = lang.count(advice.choices);
    let mut games = lang.games(advice.games);
    if let AdviceGames::Played(sample, _) = &command.games {
        let player = &sample.players.0[0];
        games += &lang.say(
            format!(" of {player} against itself"),
            format!(" von {player} gegen sich selbst"),
        );
    }
    let limit = lang.stones_limit(Some(command.max_stones));
    lang.say(
        format!("Coverage: {share} of the {choices} positions with a choice in {games}{limit}."),
        format!(
            "Abdeckung: {share} der {choices} Stellungen mit mehreren Zügen aus {games}{limit}."
        ),
    )
}

fn method(advice: &Advice, lang: Lang) -> String {
    let puzzles = advice.puzzles.len();
    let sentences = lang.say(
        format!(
            "A verdict holds for positions like these, and for perfect play after the move. \
             Puzzles in {PUZZLES}: {puzzles}."
        ),
        format!(
            "Ein Urteil gilt für Stellungen wie diese und für perfektes Spiel nach dem Zug. \
             Aufgaben in {PUZZLES}: {puzzles}."
        ),
    );
    format!("{sentences} {}", lang.brackets())
}
