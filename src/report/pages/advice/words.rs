//! The claims, their conditions and their verdicts in words.

use crate::game::MistakeKind;
use crate::game::pattern::BIG_CAPTURE;
use crate::settings::Lang;
use crate::study::analysis::advice::{
    CLOSE_MARGIN, Claim, Condition, Finding, LATE_STONES, MIN_GAMES, Split, Theme, Verdict,
};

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
            "Decline an extra turn that feeds a capture",
            "Verzichte auf einen Zusatzzug, der einen Fang füttert",
        ],
        Claim::ExposingExtraTurn => [
            "Decline an extra turn that leaves a full pit facing an empty one",
            "Verzichte auf einen Zusatzzug, nach dem eine volle Grube einer leeren gegenübersteht",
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
            "Sowing into the opponent's row is not bad in itself",
            "In die Reihe des Gegners zu säen ist an sich nicht schlecht",
        ],
        Claim::LoneStone => [
            "Keep a single stone in pit 6 for later",
            "Spare einen einzelnen Stein in Grube 6 auf",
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

/// What a claim about games counts, and what that is held against.
pub fn shares_sentence(claim: Claim, share: &str, reference: &str, lang: Lang) -> String {
    match claim {
        Claim::DangerNeedsEmptyPit => lang.say(
            format!(
                "Of the full pits that were captured, {share} faced an empty pit when the turn \
                 began. \"Only\" needs more than {reference}."
            ),
            format!(
                "Von den gefangenen vollen Gruben standen {share} einer leeren gegenüber, als der \
                 Gegner an die Reihe kam. Für „nur“ müssen es mehr als {reference} sein."
            ),
        ),
        Claim::CaptureAfterEmptying => lang.say(
            format!(
                "{share} of the captures land in the pit that their player sowed last. \
                 \"Often\" needs more than {reference}."
            ),
            format!(
                "{share} der Fänge landen in der Grube, aus der ihr Spieler zuletzt gesät hat. \
                 Für „oft“ müssen es mehr als {reference} sein."
            ),
        ),
        Claim::CapturesDecide => lang.say(
            format!(
                "The side that captured more won {share} of the games that were won by up to \
                 {CLOSE_MARGIN} stones, and {reference} of the others."
            ),
            format!(
                "Wer mehr fing, gewann {share} der Partien mit bis zu {CLOSE_MARGIN} Steinen \
                 Abstand und {reference} der übrigen."
            ),
        ),
        _ => lang.say(
            format!(
                "Where both are optimal, our reconstruction of Medium stores in {share} of the \
                 cases, where chance gives {reference}."
            ),
            format!(
                "Wo beides optimal ist, wählt unser Nachbau von Mittel in {share} der Fälle den \
                 Speicher; der Zufall ergäbe {reference}."
            ),
        ),
    }
}

pub fn verdict(finding: &Finding, lang: Lang) -> String {
    if let Some(split) = &finding.only_when {
        let holds = lang.say("holds only when", "gilt nur, wenn");
        return format!("{holds} {}", condition(split, lang));
    }
    let words = match finding.verdict {
        Verdict::Holds | Verdict::HoldsOnlyWhen => lang.say("holds", "gilt"),
        Verdict::DoesNotHold => lang.say("does not hold", "gilt nicht"),
        Verdict::CannotBeTested if finding.games < MIN_GAMES => lang.say(
            "cannot be tested: it arises in too few games",
            "nicht prüfbar: kommt in zu wenigen Partien vor",
        ),
        Verdict::CannotBeTested => lang.say(
            "cannot be tested: these games leave it open",
            "nicht prüfbar: diese Partien lassen es offen",
        ),
    };
    words.into()
}

fn condition(split: &Split, lang: Lang) -> String {
    let pick = |met, unmet| if split.is_met { met } else { unmet };
    let advised = lang.say(
        pick("an advised move", "no advised move"),
        pick("ein empfohlener Zug", "kein empfohlener Zug"),
    );
    let other = lang.say(
        pick("an alternative", "no alternative"),
        pick("eine Alternative", "keine Alternative"),
    );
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
                lang.say("feeds a capture", "einen Fang füttert")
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
