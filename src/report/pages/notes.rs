//! The notes under the answer of every page about played games.

use crate::arena::Setup;
use crate::settings::Lang;

pub fn standard_notes(setup: &Setup, reproducible: bool, lang: Lang) -> Vec<String> {
    let mut notes = vec![format!("{} {}", origin(setup, lang), lang.brackets())];
    notes.extend((!reproducible).then(|| irreproducible(lang)));
    notes
}

pub fn capture_rule(empty_capture: bool, lang: Lang) -> Option<String> {
    let note = lang.say(
        "These are the rules of --empty-capture: a stone captures even if the facing pit is empty.",
        "Es gelten die Regeln von --empty-capture: Ein Stein fängt auch, wenn die Grube gegenüber \
         leer ist.",
    );
    empty_capture.then(|| note.into())
}

pub fn repeats(count: u64, lang: Lang) -> Option<String> {
    let games = lang.count(count);
    let note = lang.say(
        format!("Games that mostly repeat earlier ones, for which intervals are widened: {games}."),
        format!(
            "Partien, die frühere großteils wiederholen und die Intervalle verbreitern: {games}."
        ),
    );
    (count > 0).then_some(note)
}

pub fn irreproducible(lang: Lang) -> String {
    let warning = lang.say(
        "This result is not reproducible: a player has a time budget, or answered a repeated \
         request differently. For a js: player, try --freeze-clock.",
        "Dieses Ergebnis ist nicht reproduzierbar: Ein Spieler hat ein Zeitlimit oder \
         beantwortete eine wiederholte Anfrage anders.",
    );
    warning.into()
}

/// Where the games began. Every report says so, since it can change the answer.
fn origin(setup: &Setup, lang: Lang) -> String {
    let given = setup.openings.len();
    let plies = setup.opening_plies;
    let in_turn = if setup.is_shuffled {
        "shuffled"
    } else {
        "in turn"
    };
    match (given, plies) {
        (0, 0) => lang.say(
            "Games begin from the start position.".into(),
            "Die Partien beginnen in der Grundstellung.".into(),
        ),
        (0, 1) => lang.say(
            "Games begin with one random opening ply.".into(),
            "Die Partien beginnen mit einem zufälligen Eröffnungszug.".into(),
        ),
        (0, _) => lang.say(
            format!("Games begin with {plies} random opening plies."),
            format!("Die Partien beginnen mit {plies} zufälligen Eröffnungszügen."),
        ),
        (1, 0) => lang.say(
            "Games begin with one given opening.".into(),
            "Die Partien beginnen mit einer vorgegebenen Eröffnung.".into(),
        ),
        (_, 0) => lang.say(
            format!("Games begin with {given} given openings, {in_turn}."),
            format!("Die Partien beginnen reihum mit {given} vorgegebenen Eröffnungen."),
        ),
        _ => lang.say(
            format!(
                "Games begin with {given} given openings, {in_turn}, and {plies} random plies."
            ),
            format!(
                "Die Partien beginnen reihum mit {given} vorgegebenen Eröffnungen und {plies} \
                 zufälligen Zügen."
            ),
        ),
    }
}
