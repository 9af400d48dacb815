//! The report of a review.

mod grades;
mod kinds;
mod mistakes;

use super::marks::Marks;
use super::settings::ReviewCommand;
use super::summary::{Review, SHOWN_PLAYERS, most_active};
use crate::commands::game_source::skipped_rows;
use crate::report::Document;
use crate::report::notes::{irreproducible, repeats};
use crate::settings::file_names::SUMMARY;
use crate::settings::{GamesToRead, Lang};

pub fn page(command: &ReviewCommand, review: &Review) -> Document {
    let lang = command.lang;
    let shown = most_active(&review.players);
    let mut notes = vec![
        coverage(review, command.max_stones, lang),
        definitions(lang),
    ];
    let mut answer = overall_sentence(&review.overall, lang);
    if let Some(difference) = kinds::difference_sentence(review, lang) {
        notes.insert(0, std::mem::replace(&mut answer, difference));
    }
    if matches!(command.games, GamesToRead::Folder(_)) {
        notes.insert(0, reviewed_games(review, lang));
    }
    notes.extend(repeats(review.repeated_games, lang));
    notes.extend(review.reproducible.map(|_| irreproducible(lang)));
    notes.extend(
        review
            .files
            .as_ref()
            .map(|it| skipped_rows::numbering(it, lang)),
    );
    if shown.len() < review.players.len() {
        let all = lang.count(review.players.len() as u64);
        notes.push(lang.say(
            format!(
                "Of {all} players, the {SHOWN_PLAYERS} with the most moves are shown. {SUMMARY} \
                 has all."
            ),
            format!(
                "Von {all} Spielern stehen hier die {SHOWN_PLAYERS} mit den meisten Zügen. \
                 {SUMMARY} hat alle."
            ),
        ));
    }
    notes.extend(
        review
            .skipped_rows
            .as_ref()
            .map(|it| skipped_rows::note(it, lang)),
    );

    let mut sections = kinds::sections(review, &shown, lang);
    sections.extend(grades::sections(review, &shown, lang));
    sections.extend(mistakes::sections(review, lang));
    sections.push(skipped_rows::section(review.skipped_rows.as_ref(), lang));
    Document {
        title: lang
            .say(
                "Review against perfect play",
                "Vergleich mit perfektem Spiel",
            )
            .into(),
        answer,
        notes,
        sections,
        lang,
    }
}

fn overall_sentence(overall: &Marks, lang: Lang) -> String {
    if overall.moves == 0 {
        let advice = lang.say(
            "No move was graded; try a larger --max-stones.",
            "Kein Zug wurde bewertet; ein größeres --max-stones kann helfen.",
        );
        return advice.into();
    }
    let moves = lang.counted(
        overall.moves,
        lang.say("graded move", "bewerteten Zug"),
        lang.say("graded moves", "bewerteten Zügen"),
    );
    let optimal = lang.percent(overall.optimal_rate.value);
    let lost = lang.number(overall.stones_lost_per_move.value, 2);
    let were = if overall.blunders == 1 { "was" } else { "were" };
    let blunders = lang.counted(
        overall.blunders,
        lang.say("blunder", "groben Fehler"),
        lang.say("blunders", "grobe Fehler"),
    );
    lang.say(
        format!(
            "Of {moves}, {optimal} were optimal; a move lost {lost} stones on average, and there \
             {were} {blunders}."
        ),
        format!(
            "Von {moves} waren {optimal} optimal; ein Zug verlor im Mittel {lost} Steine, und es \
             gab {blunders}."
        ),
    )
}

fn definitions(lang: Lang) -> String {
    let blunder = lang.say(
        "A blunder lowers the result under perfect play: a win to a draw or a loss, or a draw to a \
         loss.",
        "Ein grober Fehler verschlechtert das Ergebnis bei perfektem Spiel: Aus einem Sieg wird \
         ein Unentschieden oder eine Niederlage, oder aus einem Unentschieden eine Niederlage.",
    );
    format!("{blunder} {}", lang.brackets())
}

fn reviewed_games(review: &Review, lang: Lang) -> String {
    let [first, last] = [review.first_game, review.last_game].map(|it| lang.count(it));
    lang.say(
        format!("This review covers games {first} to {last}, and none that were added later."),
        format!("Ausgewertet sind die Partien {first} bis {last}, keine später hinzugekommenen."),
    )
}

fn coverage(review: &Review, max_stones: Option<u8>, lang: Lang) -> String {
    let share = lang.percent(review.coverage);
    let moves = lang.count(review.chosen_moves);
    let games = lang.games(review.games);
    let limit = lang.stones_limit(max_stones);
    lang.say(
        format!("Coverage: {share} of the {moves} chosen moves in {games}{limit}."),
        format!("Abdeckung: {share} der {moves} gewählten Züge aus {games}{limit}."),
    )
}
