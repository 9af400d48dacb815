//! A review's examples, as boards.

use crate::commands::review::examples::Mistake;
use crate::commands::review::summary::Review;
use crate::game::drawing::Mark;
use crate::game::turns;
use crate::report::moves::{self, kind_name, signed};
use crate::report::{Board, Section};
use crate::settings::Lang;

pub fn sections(review: &Review, lang: Lang) -> [Section; 3] {
    let boards = |mistakes: &[Mistake]| mistakes.iter().map(|it| board(it, lang)).collect();
    let mut by_kind = review.mistakes_by_kind.clone();
    let in_focus = review.largest_difference.as_ref().map(|it| it.kind);
    by_kind.sort_by_key(|mistake| Some(mistake.kind) != in_focus);
    let of_each_kind = lang.say("A mistake of each kind", "Ein Fehler jeder Art");
    let worst = lang.say("The worst mistakes", "Die schwersten Fehler");
    let repeated = lang.say("The most repeated mistakes", "Die häufigsten Fehler");
    [
        Section::of_boards(of_each_kind, boards(&by_kind)),
        Section::of_boards(worst, boards(&review.worst_mistakes)).files_only(),
        Section::of_boards(repeated, boards(&review.repeated_mistakes)).files_only(),
    ]
}

fn board(mistake: &Mistake, lang: Lang) -> Board {
    let better_line = lang.say("The better line", "Besser");
    let as_played = lang.say("As played", "Wie gespielt");
    let marks = [
        Mark::new(mistake.pit, '?'),
        Mark::new(mistake.best_pit, '!'),
    ];
    Board::new(caption(mistake, lang), mistake.position, marks).with_lines([
        moves::line(better_line.into(), &mistake.line, 0, lang),
        moves::line(as_played.into(), &mistake.as_played, mistake.ply - 1, lang),
    ])
}

fn caption(mistake: &Mistake, lang: Lang) -> String {
    let mut place = moves::place(mistake.game, mistake.ply, lang);
    if mistake.times > 1 {
        let times = lang.count(mistake.times);
        place += &lang.say(
            format!(", {times} times in all"),
            format!(", insgesamt {times}-mal"),
        );
    }
    let seat = mistake.position.turn();
    let mut player = lang.seat(seat).to_owned();
    if mistake.player != seat.name() {
        player = format!("{} ({player})", mistake.player);
    }
    let Mistake { pit, best_pit, .. } = mistake;
    let margin = signed(mistake.grade.margin);
    let best = signed(mistake.grade.best_margin);
    let kind = kind_name(mistake.kind, lang);
    let line = turns(mistake.line.game.moves());
    lang.say(
        format!(
            "{place}, {kind}: {player} plays pit {pit} (?) for a margin of {margin}, where pit \
             {best_pit} (!) gets {best}. Its line is {line}"
        ),
        format!(
            "{place}, {kind}: {player} spielt Grube {pit} (?) mit dem Endabstand {margin}, \
             Grube {best_pit} (!) bringt {best}. Die Variante ist {line}"
        ),
    )
}
