//! The claims, their conditions and their verdicts in words.

use crate::commands::advice::claims::{Claim, Condition, LATE_STONES, Test};
use crate::commands::advice::finding::{Finding, MIN_GAMES, Split, Verdict};
use crate::commands::advice::observations::CLOSE_MARGIN;
use crate::commands::advice::puzzles::Theme;
use crate::game::MistakeKind;
use crate::game::pattern::BIG_CAPTURE;
use crate::settings::Lang;

/// Its number on the page, with a letter if the rule has several claims.
pub fn label(claim: Claim) -> String {
    let letter = match claim {
        Claim::ExtraTurn | Claim::DangerNeedsEmptyPit => "a",
        Claim::FeedingExtraTurn | Claim::FillingThreatenedPit => "b",
        Claim::ExposingExtraTurn => "c",
        _ => "",
    };
    format!("{}{letter}", claim.rule())
}

pub fn statement(claim: Claim, lang: Lang) -> &'static str {
    let [english, german] = match claim {
        Claim::ExtraTurn => [
            "An extra turn is worth more than its stone",
            "Ein Zusatzzug ist mehr wert als sein Stein",
        ],
        Claim::FeedingExtraTurn => [
            "It can pay to decline an extra turn that feeds a capture",
            "Es kann sich lohnen, auf einen Zusatzzug zu verzichten, der einen Fang ermöglicht",
        ],
        Claim::ExposingExtraTurn => [
            "It can pay to decline one that leaves a full pit facing an empty one",
            "Ebenso bei einem, nach dem eine volle Grube einer leeren gegenübersteht",
        ],
        Claim::DangerNeedsEmptyPit => [
            "A full pit is in danger only while the facing pit is empty",
            "Eine volle Grube ist nur in Gefahr, solange die Grube gegenüber leer ist",
        ],
        Claim::FillingThreatenedPit => [
            "Do not add to a full pit that the opponent can capture",
            "Fülle keine volle Grube auf, die der Gegner fangen kann",
        ],
        Claim::SmallCapture => [
            "Take a small capture, and do not wait",
            "Nimm einen kleinen Fang, statt zu warten",
        ],
        Claim::CaptureAfterEmptying => [
            "Captures often come right after a pit is emptied",
            "Ein Fang folgt oft direkt auf das Leeren einer Grube",
        ],
        Claim::SowingAcross => [
            "Sowing into the opponent's row is not automatically bad",
            "In die Reihe des Gegners zu säen ist nicht automatisch schlecht",
        ],
        Claim::LoneStone => [
            "Play a single stone in pit 6 when the extra turn is worth it, above all late",
            "Spiele einen einzelnen Stein in Grube 6, wenn der Zusatzzug es wert ist, vor allem spät",
        ],
        Claim::KeepAStone => [
            "Keep a stone, unless your store beats the other store and row",
            "Behalte einen Stein, außer dein Speicher übertrifft Speicher und Reihe des Gegners",
        ],
        Claim::CapturesDecide => [
            "Captures decide close games",
            "Fänge entscheiden knappe Partien",
        ],
        Claim::ComputerStores => [
            "In doubt, the computer prefers to store a stone",
            "Im Zweifel bringt der Computer lieber einen Stein in den Speicher",
        ],
    };
    lang.say(english, german)
}

/// What a claim about games counts. `reference` is what chance gives, where that matters.
pub fn shares_sentence(claim: Claim, share: &str, reference: &str, lang: Lang) -> String {
    match claim {
        Claim::DangerNeedsEmptyPit => lang.say(
            format!(
                "Of the full pits that were captured, {share} faced an empty pit when the turn \
                 began."
            ),
            format!(
                "Von den gefangenen vollen Gruben standen {share} einer leeren gegenüber, als der \
                 Gegner an die Reihe kam."
            ),
        ),
        Claim::CaptureAfterEmptying => lang.say(
            format!("{share} of the captures land in the pit that their player sowed last."),
            format!(
                "{share} der Fänge landen in der Grube, aus der ihr Spieler zuletzt gesät hat."
            ),
        ),
        Claim::CapturesDecide => lang.say(
            format!(
                "Where a game was won by up to {CLOSE_MARGIN} stones and one side captured more, \
                 that side won {share}."
            ),
            format!(
                "Wer in einer Partie mit bis zu {CLOSE_MARGIN} Steinen Abstand mehr fing, gewann \
                 zu {share}."
            ),
        ),
        _ => lang.say(
            format!(
                "Where both are optimal, our reconstruction of Medium stores in {share} of the \
                 cases, and chance gives {reference}. Its evaluation does count a stored stone \
                 higher."
            ),
            format!(
                "Wo beides optimal ist, wählt unser Nachbau von Mittel in {share} der Fälle den \
                 Speicher; der Zufall ergäbe {reference}. Seine Bewertung zählt einen Stein im \
                 Speicher allerdings höher."
            ),
        ),
    }
}

/// Why a move is an example for a claim about games, or an exception to it.
pub fn sighting(claim: Claim, is_as_claimed: bool, lang: Lang) -> &'static str {
    let [english, german] = match (claim, is_as_claimed) {
        (Claim::DangerNeedsEmptyPit, true) => [
            "This turn captures a full pit, which already faces an empty one.",
            "Gleich wird eine volle Grube gefangen, die schon einer leeren gegenübersteht.",
        ],
        (Claim::DangerNeedsEmptyPit, false) => [
            "This turn captures a full pit, though the facing pit is not empty yet.",
            "Gleich wird eine volle Grube gefangen, obwohl die gegenüber noch nicht leer ist.",
        ],
        (Claim::CaptureAfterEmptying, true) => [
            "It captures in the pit that this player sowed last.",
            "Der Fang landet in der Grube, aus der dieser Spieler zuletzt gesät hat.",
        ],
        (Claim::CaptureAfterEmptying, false) => [
            "It captures in another pit than this player sowed last.",
            "Der Fang landet nicht in der Grube, aus der dieser Spieler zuletzt gesät hat.",
        ],
        (Claim::CapturesDecide, true) => [
            "That is the largest capture of the side that captures more, and narrowly wins.",
            "Das ist der größte Fang der Seite, die mehr fängt und knapp gewinnt.",
        ],
        (Claim::CapturesDecide, false) => [
            "That is the largest capture of the side that captures more, and narrowly loses.",
            "Das ist der größte Fang der Seite, die mehr fängt und knapp verliert.",
        ],
        (_, true) => [
            "Medium chooses that and stores a stone, though a move that stores none is as good.",
            "Mittel wählt diesen Zug mit einem Stein für den Speicher; einer ohne wäre gleich gut.",
        ],
        (_, false) => [
            "Medium chooses that and stores nothing, though a move that stores is as good.",
            "Mittel wählt diesen Zug ohne Stein für den Speicher; einer mit wäre gleich gut.",
        ],
    };
    lang.say(english, german)
}

pub fn verdict(finding: &Finding, lang: Lang) -> String {
    if finding.verdict == Verdict::NotJudged {
        return without_verdict(finding, lang);
    }
    if let Some(split) = &finding.only_when {
        let holds = lang.say("holds only when", "gilt nur, wenn");
        return format!("{holds} {}", condition(finding.claim, split, lang));
    }
    let words = match finding.verdict {
        Verdict::Holds | Verdict::HoldsOnlyWhen => lang.say("holds", "gilt"),
        Verdict::DoesNotHold => lang.say("does not hold", "gilt nicht"),
        Verdict::NoMeaning => lang.say(
            "has no meaning under these rules",
            "hat unter diesen Regeln keinen Sinn",
        ),
        Verdict::CannotBeTested if finding.samples < MIN_GAMES => lang.say(
            "cannot be tested: it arises in too few games",
            "nicht prüfbar: kommt in zu wenigen Partien vor",
        ),
        Verdict::CannotBeTested | Verdict::NotJudged => lang.say(
            "cannot be tested: these games leave it open",
            "nicht prüfbar: diese Partien lassen es offen",
        ),
    };
    words.into()
}

/// What the games show of a claim that is too open for a verdict.
fn without_verdict(finding: &Finding, lang: Lang) -> String {
    let start = lang.say("no verdict", "kein Urteil");
    if finding.claim.test() == Test::Unquantified {
        let cause = lang.say("the page gives no share", "die Seite nennt keinen Anteil");
        return format!("{start}: {cause}");
    }
    if let Some(split) = &finding.only_when {
        let pays = lang.say("it pays when", "es lohnt sich, wenn");
        return format!("{start}; {pays} {}", condition(finding.claim, split, lang));
    }
    let Some(figures) = finding
        .moves
        .as_ref()
        .filter(|_| finding.samples >= MIN_GAMES)
    else {
        let cause = lang.say(
            "it arises in too few games",
            "kommt in zu wenigen Partien vor",
        );
        return format!("{start}; {cause}");
    };
    let share = lang.percent(figures.better_rate.value);
    lang.say(
        format!("{start}; it pays in {share} of the cases"),
        format!("{start}; es lohnt sich in {share} der Fälle"),
    )
}

/// What goes against the advice, as a noun.
fn alternative(claim: Claim, lang: Lang) -> &'static str {
    match claim {
        Claim::FeedingExtraTurn | Claim::ExposingExtraTurn => {
            lang.say("such extra turn", "solcher Zusatzzug")
        }
        Claim::FillingThreatenedPit => lang.say("move that adds to it", "auffüllender Zug"),
        Claim::SmallCapture => lang.say("quiet move", "stiller Zug"),
        Claim::SowingAcross => lang.say(
            "quiet move within the own row",
            "stiller Zug in der eigenen Reihe",
        ),
        Claim::KeepAStone => lang.say("move that runs the row dry", "die Reihe leerender Zug"),
        _ => lang.say("other move", "anderer Zug"),
    }
}

fn condition(claim: Claim, split: &Split, lang: Lang) -> String {
    let pick = |met, unmet| if split.is_met { met } else { unmet };
    let advised = lang.say(
        pick("an advised move", "no advised move"),
        pick("ein empfohlener Zug", "kein empfohlener Zug"),
    );
    let article = lang.say(pick("some", "no"), pick("ein", "kein"));
    let other = format!("{article} {}", alternative(claim, lang));
    match split.condition {
        Condition::Late => lang.say(
            format!(
                "{} {LATE_STONES} stones are in play",
                pick("at most", "more than")
            ),
            format!(
                "{} {LATE_STONES} Steine im Spiel sind",
                pick("höchstens", "mehr als")
            ),
        ),
        Condition::AdvisedFeedsCapture => {
            format!(
                "{advised} {}",
                lang.say("feeds a capture", "dem Gegner einen Fang ermöglicht")
            )
        }
        Condition::AdvisedCaptures => format!("{advised} {}", lang.say("captures", "fängt")),
        Condition::OtherAllowsBigCapture => lang.say(
            format!("{other} allows a capture of {BIG_CAPTURE} or more"),
            format!("{other} einen Fang von {BIG_CAPTURE} oder mehr zulässt"),
        ),
        Condition::OtherCaptures => format!("{other} {}", lang.say("captures", "fängt")),
        Condition::OtherGivesExtraTurn => {
            format!(
                "{other} {}",
                lang.say("gives an extra turn", "einen Zusatzzug bringt")
            )
        }
        Condition::OnlyAdvisedAvoidsBigCapture => lang.say(
            format!(
                "{} the only way to end the turn safe from a capture of {BIG_CAPTURE} or more",
                pick("that is", "that is not")
            ),
            format!(
                "{} einen Fang von {BIG_CAPTURE} oder mehr im Gegenzug verhindert",
                pick("nur das", "nicht nur das")
            ),
        ),
    }
}

pub fn theme(theme: Theme, lang: Lang) -> &'static str {
    match theme.0 {
        MistakeKind::MissedCapture => lang.say("Capture", "Fang"),
        MistakeKind::AllowedCapture => lang.say("Defence", "Verteidigung"),
        MistakeKind::MissedExtraTurn => lang.say("Extra turn", "Zusatzzug"),
        MistakeKind::ExtraTurnOrder => {
            lang.say("Order of extra turns", "Reihenfolge der Zusatzzüge")
        }
        MistakeKind::BadFinish => lang.say("Finish", "Abschluss"),
        MistakeKind::QuietError => lang.say("Quiet move", "Stiller Zug"),
    }
}
