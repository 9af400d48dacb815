//! The sections about the claims: an overview, and each one with its boards.

use super::words::{self, label, statement};
use crate::commands::advice::claims::{Claim, LATE_STONES};
use crate::commands::advice::finding::{Example, Finding, MIN_GAMES};
use crate::game::drawing::Mark;
use crate::game::{GradedGame, Pit};
use crate::report::moves::{self, signed};
use crate::report::{Board, Chart, Range, RangeChart, Section, Table};
use crate::settings::Lang;

pub fn verdicts(findings: &[Finding], lang: Lang) -> Section {
    let mut table = Table::new(lang.say(["", "Advice", "Verdict"], ["", "Rat", "Urteil"]));
    for finding in findings {
        table.add_row([
            label(finding.claim),
            statement(finding.claim, lang).into(),
            words::verdict(finding, lang),
        ]);
    }
    Section::new(lang.say("Verdicts", "Urteile"), table)
}

pub fn about_moves(findings: &[Finding], lang: Lang) -> Section {
    let gained = lang.say("Stones gained", "Gewonnene Steine");
    let mut table = Table::new([
        "",
        cases_header(lang),
        lang.say("Optimal if followed", "Optimal, wenn befolgt"),
        lang.say("If not", "Wenn nicht"),
        lang.say("Better than all else", "Besser als alles andere"),
        gained,
    ]);
    let mut rows = Vec::new();
    for finding in findings {
        let Some(figures) = &finding.moves else {
            continue;
        };
        table.add_row([
            label(finding.claim),
            lang.number(finding.cases_per_game.value, 2),
            lang.rate(figures.optimal_rate),
            lang.percent(figures.others_optimal_rate.value),
            lang.percent(figures.better_rate.value),
            lang.mean(figures.gain, 1),
        ]);
        // Its wide interval would squeeze all the others.
        if finding.samples < MIN_GAMES {
            continue;
        }
        rows.push(Range {
            label: format!(
                "{} {}",
                label(finding.claim),
                statement(finding.claim, lang)
            ),
            text: lang.number(figures.gain.value, 1),
            estimate: figures.gain,
            series: usize::from(figures.gain.value < finding.bar.unwrap_or(0.0)),
        });
    }
    let chart = RangeChart {
        x_label: gained.into(),
        rows,
        reference: Some(0.0),
    };
    let title = lang.say(
        "What following the advice gains",
        "Was es bringt, dem Rat zu folgen",
    );
    Section::new(title, table)
        .chart(Chart::Ranges(chart))
        .remark(lang.say(
            "The gain compares the advised moves with the other moves of the same position, by \
             their mean final margin under perfect play.",
            "Das ist der mittlere exakte Endabstand nach den empfohlenen Zügen, abzüglich dessen \
             nach den anderen Zügen derselben Stellung.",
        ))
}

pub fn about_games(findings: &[Finding], lang: Lang) -> Section {
    let mut table = Table::new(["", cases_header(lang), lang.say("Finding", "Befund")]);
    for finding in findings.iter().filter(|it| it.shares.is_some()) {
        table.add_row([
            label(finding.claim),
            lang.number(finding.cases_per_game.value, 2),
            figures_sentences(finding, lang),
        ]);
    }
    Section::new(
        lang.say("What happens in the games", "Was in den Partien geschieht"),
        table,
    )
}

fn cases_header(lang: Lang) -> &'static str {
    lang.say("Cases a game", "Fälle je Partie")
}

fn figures_sentences(finding: &Finding, lang: Lang) -> String {
    if let Some(shares) = &finding.shares {
        let reference = lang.percent(shares.reference_share.unwrap_or_default().value);
        return words::shares_sentence(finding.claim, &lang.rate(shares.share), &reference, lang);
    }
    let Some(figures) = &finding.moves else {
        return String::new();
    };
    let gain = lang.mean(figures.gain, 1);
    let better = lang.rate(figures.better_rate);
    let mut text = lang.say(
        format!(
            "Following it gains {gain} stones, and beats all other moves in {better} of the cases."
        ),
        format!(
            "Der Rat ändert den Endabstand um {gain} Steine und schlägt in {better} der Fälle \
             alle anderen Züge."
        ),
    );
    if let Some(bar) = finding.bar {
        let bar = lang.number(bar, 0);
        text += &lang.say(
            format!(" To hold, it must gain more than {bar}."),
            format!(" Ab einem Gewinn von mehr als {bar} gilt er."),
        );
    }
    if let (Some(late), Some(early)) = (figures.late_gain, figures.early_gain) {
        let [late, early] = [late, early].map(|gain| lang.mean(gain, 1));
        text += &lang.say(
            format!(
                " With at most {LATE_STONES} stones in play it gains {late}, and before {early}."
            ),
            format!(" Bei höchstens {LATE_STONES} Steinen im Spiel sind es {late}, davor {early}."),
        );
    }
    if let Some(split) = &finding.only_when {
        let then = lang.mean(split.gain, 1);
        let otherwise = lang.mean(split.gain_otherwise, 1);
        text += &lang.say(
            format!(" Under the condition it gains {then}, and elsewhere {otherwise}."),
            format!(" Unter der Bedingung sind es {then}, sonst {otherwise}."),
        );
    }
    text
}

pub fn in_detail(finding: &Finding, lang: Lang) -> Section {
    let mut boards = Vec::new();
    for (is_as_claimed, example) in [(true, &finding.example), (false, &finding.exception)] {
        boards.extend(
            example
                .as_ref()
                .map(|it| board(finding.claim, is_as_claimed, it, lang)),
        );
    }
    let title = format!(
        "{}. {} – {}",
        label(finding.claim),
        statement(finding.claim, lang),
        words::verdict(finding, lang)
    );
    Section::of_boards(title, boards)
        .remark(figures_sentences(finding, lang))
        .files_only()
}

fn board(claim: Claim, is_as_claimed: bool, example: &Example, lang: Lang) -> Board {
    let role = match (example.other_pit, is_as_claimed) {
        (Some(_), true) => lang.say("Here it pays", "Hier lohnt es sich"),
        (Some(_), false) => lang.say("Here it does not", "Hier lohnt es sich nicht"),
        (None, true) => lang.say("Here it is so", "Hier ist es so"),
        (None, false) => lang.say("Here it is not", "Hier ist es nicht so"),
    };
    let seat = lang.seat(example.position.turn());
    let pit = example.pit;
    let Some(other_pit) = example.other_pit else {
        let place = moves::place(example.game, example.ply, lang);
        let why = words::sighting(claim, is_as_claimed, lang);
        let caption = lang.say(
            format!("{role}. {place}: pit {pit} (*) for {seat}. {why}"),
            format!("{role}. {place}: Grube {pit} (*) für {seat}. {why}"),
        );
        let name = lang.say("The game", "Die Partie");
        let game = moves::line(name.into(), &example.lines[0], example.ply - 1, lang);
        return Board::new(caption, example.position, [Mark::new(pit, '*')]).with_lines([game]);
    };

    let margin_of = |line: &GradedGame| signed(line.grades[&0].margin);
    let advised = margin_of(&example.lines[0]);
    let other = margin_of(&example.lines[1]);
    let [mark, other_mark] = if is_as_claimed {
        ['!', '?']
    } else {
        ['?', '!']
    };
    let caption = lang.say(
        format!(
            "{role}. {seat} follows the advice with pit {pit} ({mark}) for a margin of \
             {advised}, and pit {other_pit} ({other_mark}) gets {other}."
        ),
        format!(
            "{role}. {seat} folgt dem Rat mit Grube {pit} ({mark}) und erreicht den Endabstand \
             {advised}; Grube {other_pit} ({other_mark}) bringt {other}."
        ),
    );
    let line = |(pit, graded): (Pit, &GradedGame)| {
        moves::line(
            format!("{} {pit}", lang.say("Pit", "Grube")),
            graded,
            0,
            lang,
        )
    };
    let marks = [Mark::new(pit, mark), Mark::new(other_pit, other_mark)];
    let lines = [pit, other_pit].into_iter().zip(&example.lines).map(line);
    Board::new(caption, example.position, marks).with_lines(lines)
}
