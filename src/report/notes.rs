//! The notes under the answer of every page about played games.

use crate::arena::Setup;
use crate::game::{HouseRule, Rules};
use crate::player::{Doubt, DoubtCause};
use crate::settings::Lang;
use crate::text::first_few;

const NAMED_FILES: usize = 8;

pub fn standard_notes(setup: &Setup, reproducible: bool, lang: Lang) -> Vec<String> {
    let mut notes = vec![format!("{} {}", origin(setup, lang), lang.brackets())];
    notes.extend((!reproducible).then(|| irreproducible(lang)));
    notes
}

/// A headline, and after it every rule that is not the standard.
pub fn with_rules(headline: &str, all_rules: &[Rules], lang: Lang) -> String {
    if all_rules.iter().all(|rules| *rules == Rules::default()) {
        return headline.into();
    }
    let named: Vec<String> = all_rules
        .iter()
        .map(|&it| rules_in_words(it, lang))
        .collect();
    let named = named.join(lang.say("; in part ", "; teils "));
    format!("{headline} {}: {named}.", lang.say("Rules", "Regeln"))
}

fn house_rule(rule: HouseRule, lang: Lang) -> &'static str {
    let [english, german] = match rule {
        HouseRule::EmptyCapture => ["empty capture", "Fang auch bei leerer Grube gegenüber"],
        HouseRule::NoCapture => ["no captures", "kein Fangen"],
        HouseRule::SkipOrigin => [
            "a lap skips the emptied pit",
            "eine Runde lässt die geleerte Grube aus",
        ],
        HouseRule::EndingMover => [
            "only the next mover's empty row ends the game",
            "nur die leere Reihe der Seite am Zug beendet die Partie",
        ],
        HouseRule::LeftoversFinisher => [
            "leftovers go to the side that ran out",
            "der Rest geht an die Seite ohne Steine",
        ],
        HouseRule::LeftoversNobody => {
            ["leftovers count for nobody", "der Rest zählt für niemanden"]
        }
        HouseRule::StopAtMajority => [
            "the game stops at a majority",
            "die Partie endet bei der Mehrheit",
        ],
    };
    lang.say(english, german)
}

fn rules_in_words(rules: Rules, lang: Lang) -> String {
    let mut words = Vec::new();
    if rules.stones() != Rules::default().stones() {
        let [one, many] = lang.say(
            ["stone a pit", "stones a pit"],
            ["Stein je Grube", "Steine je Grube"],
        );
        words.push(lang.counted(rules.stones().into(), one, many));
    }
    words.extend(
        rules
            .house_rules()
            .map(|rule| house_rule(rule, lang).into()),
    );
    if words.is_empty() {
        return lang.say("the standard", "Standard").into();
    }
    words.join(", ")
}

pub fn repeats(count: u64, lang: Lang) -> Option<String> {
    let games = lang.count(count);
    let note = lang.say(
        format!("Games that repeat earlier ones: {games}. The intervals allow for that."),
        format!("Partien, die frühere wiederholen: {games}. Die Intervalle berücksichtigen das."),
    );
    (count > 0).then_some(note)
}

pub fn irreproducible(lang: Lang) -> String {
    let warning = lang.say(
        "This result is not reproducible: a player goes by the clock, or answered a repeated \
         request differently.",
        "Dieses Ergebnis ist nicht reproduzierbar: Ein Spieler richtet sich nach der Uhr oder \
         beantwortete eine wiederholte Anfrage anders.",
    );
    warning.into()
}

/// Why the result is not called reproducible. That replaces a vaguer note.
pub fn add_doubts(notes: &mut Vec<String>, doubts: &[Doubt], lang: Lang) {
    let says_more =
        |it: &Doubt| matches!(it.cause, DoubtCause::DoesNotRepeat | DoubtCause::OnDevice);
    if doubts.iter().any(says_more) {
        notes.retain(|note| *note != irreproducible(lang));
    }
    notes.extend(doubts.iter().map(|it| doubt(it, lang)));
}

fn doubt(Doubt { player, cause }: &Doubt, lang: Lang) -> String {
    match cause {
        DoubtCause::NotChecked => lang.say(
            format!(
                "With --same-players, it was not checked that {player} stayed the same during \
                 this work. The result may mix two versions."
            ),
            format!(
                "Mit --same-players wurde nicht geprüft, ob {player} gleich geblieben ist. Das \
                 Ergebnis kann zwei Versionen mischen."
            ),
        ),
        DoubtCause::NotCheckable => lang.say(
            format!(
                "This work was resumed or merged, and we could not check that {player} stayed \
                 the same."
            ),
            format!(
                "Diese Arbeit entstand in Teilen, und die Züge von {player} belegen nicht, dass \
                 er gleich blieb."
            ),
        ),
        DoubtCause::DoesNotRepeat => lang.say(
            format!(
                "This result is not reproducible: {player} gave other moves for the same \
                 requests. If it watches the clock, try --freeze-clock."
            ),
            format!(
                "Dieses Ergebnis ist nicht reproduzierbar: {player} zog bei gleichen Anfragen \
                 anders."
            ),
        ),
        DoubtCause::OnDevice => lang.say(
            format!(
                "This result is not reproducible: {player} played on a simulated device, whose \
                 time never passes in quite the same way."
            ),
            format!(
                "Dieses Ergebnis ist nicht reproduzierbar: {player} spielte auf einem simulierten \
                 Gerät, dessen Zeit nie genau gleich vergeht."
            ),
        ),
        DoubtCause::RealClock => lang.say(
            format!(
                "This result is not reproducible: in the version that began it, {player} spent \
                 its time budget on the real clock."
            ),
            format!(
                "Dieses Ergebnis ist nicht reproduzierbar: In der Version, die es begann, maß \
                 {player} sein Zeitlimit an der echten Uhr."
            ),
        ),
        DoubtCause::KeepsState => lang.say(
            format!(
                "This result is not reproducible: {player} keeps state from game to game, and \
                 has restart = false."
            ),
            format!(
                "Dieses Ergebnis ist nicht reproduzierbar: {player} behält seinen Zustand von \
                 Partie zu Partie und hat restart = false."
            ),
        ),
        DoubtCause::RewritesFile => lang.say(
            format!(
                "This result may not be reproducible: {player} changes a file that it reads, so \
                 no process of it starts afresh."
            ),
            format!(
                "Dieses Ergebnis ist vielleicht nicht reproduzierbar: {player} ändert eine Datei, \
                 die er liest."
            ),
        ),
    }
}

/// For two external players that came out identical.
pub fn differing_files(names: &[String]) -> String {
    if names.is_empty() {
        return "None of their files differs. If you expected an edit to show, see that each \
                player uses its own version, and that a command lists its data under files."
            .into();
    }
    format!(
        "Their moves are the same, although these files differ: {}. For a cmd: player, we cannot \
         see which of them it loads.",
        first_few(names, NAMED_FILES)
    )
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
