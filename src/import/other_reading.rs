//! Other notations and rules under which a game that we cannot read may have been written.

use super::line::{Spelling, WrittenGame, play_as, usual_start};
use super::notation::Notation;
use super::replayed::Replayed;
use crate::arena::Opening;
use crate::error::{Error, Result, bad_input};
use crate::game::{Game, RuleKey, Rules, Seat, turns};
use crate::player::diagnosis::{Deviation, OtherPosition};

/// A longer game is not spelt out again in a message.
const MAX_RESPELT_MOVES: usize = 12;

/// One game is legal under some long list of changes by chance.
const MAX_CHANGES_FOR_ONE_GAME: usize = 2;

/// Those that show in a log, and that we cannot play.
const UNPLAYABLE: [Deviation; 5] = [
    Deviation::EndsOnlyWhenSideThatMovedIsEmpty,
    Deviation::CaptureLeavesLandingStone,
    Deviation::CaptureInOtherRow,
    Deviation::NoCaptureAfterLap,
    Deviation::SowsIntoOtherStore,
];

#[derive(Clone)]
pub struct OtherReading {
    pub spelling: Spelling,
    /// What the user asked for.
    asked_for: Spelling,
    unplayable: Vec<Deviation>,
    /// Whether North began some games, though the moves do not show it.
    north_may_begin: bool,
}

impl OtherReading {
    pub fn new(spelling: Spelling, asked_for: Spelling) -> Self {
        Self {
            spelling,
            asked_for,
            unplayable: Vec::new(),
            north_may_begin: false,
        }
    }

    /// The likeliest come first.
    pub fn all(asked_for: Spelling) -> Vec<Self> {
        let spellings = other_spellings(asked_for).into_iter();
        let mut all: Vec<Self> = spellings.map(|it| Self::new(it, asked_for)).collect();
        all.push(Self {
            north_may_begin: true,
            ..Self::new(asked_for, asked_for)
        });
        let mut combinations = Vec::from(UNPLAYABLE.map(|rule| vec![rule]));
        for (index, &first) in UNPLAYABLE.iter().enumerate() {
            let later = UNPLAYABLE[index + 1..].iter();
            combinations.extend(later.map(|&second| vec![first, second]));
        }
        let mut near_rules = asked_for.rules.all_combinations();
        near_rules.retain(|rules| rules.keys_that_differ(asked_for.rules).count() <= 1);
        for unplayable in combinations {
            for &rules in &near_rules {
                all.push(Self {
                    unplayable: unplayable.clone(),
                    ..Self::new(Spelling { rules, ..asked_for }, asked_for)
                });
            }
        }
        all.sort_by_cached_key(Self::changes);
        all
    }

    /// How far it is from what the user asked for.
    fn changes(&self) -> usize {
        let Spelling { notation, rules } = self.spelling;
        let of_rules = rules.keys_that_differ(self.asked_for.rules).count() + self.unplayable.len();
        of_rules
            + usize::from(notation != self.asked_for.notation)
            + usize::from(self.north_may_begin)
    }

    /// Each way in which the game is legal.
    pub fn replays(&self, written: WrittenGame) -> Vec<Replayed> {
        let mut ways = vec![written];
        if self.north_may_begin && written.start.is_none() {
            let start = Some(usual_start(self.spelling.rules, Seat::North));
            ways.push(WrittenGame { start, ..written });
        }
        ways.into_iter().filter_map(|it| self.replay(it)).collect()
    }

    fn replay(&self, written: WrittenGame) -> Option<Replayed> {
        let Spelling { notation, rules } = self.spelling;
        if self.unplayable.is_empty() {
            return Some(Replayed::of(&self.spelling.play(written).ok()?));
        }
        let moves = notation.unwrap_or_default().parse(written.moves).ok()?;
        let mut position = OtherPosition::new(written.start_under(rules, &moves));
        let mut movers = Vec::new();
        for written_move in moves {
            let mover = position.turn;
            position = position.after(written_move.pit, rules, &self.unplayable)?;
            let is_wrong_side = written_move.seat == Some(mover.other());
            if is_wrong_side || written_move.claims_extra_turn() && position.turn != mover {
                return None;
            }
            movers.push(mover);
        }
        Some(Replayed::new(position.cells, position.is_over, movers))
    }

    /// Unfinished games are legal in many ways, but hardly by chance up to their end.
    pub fn needs_a_finished_game(&self) -> bool {
        self.spelling.rules.stones() != self.asked_for.rules.stones()
            || self.has_other_house_rules()
    }

    /// Besides empty capture, which is so common that it is always worth a try.
    fn has_other_house_rules(&self) -> bool {
        let [own, asked_for] =
            [self.spelling, self.asked_for].map(|it| it.rules.further_house_rules());
        own != asked_for || !self.unplayable.is_empty()
    }

    /// The end of a sentence such as "All rows agree".
    pub fn description(&self) -> String {
        let flags = self.flags();
        if self.north_may_begin {
            return "if North began some of the games, or if the seats' columns are swapped; say \
                    who began in a column start, as north or south"
                .into();
        }
        if self.unplayable.is_empty() {
            return format!("with {flags}");
        }
        let with_flags = if flags.is_empty() { "" } else { " and with " };
        format!(
            "under a house rule that we cannot play{with_flags}{flags}: {}. Have the game that \
             wrote this follow our rules: {}",
            Deviation::names(&self.unplayable),
            Deviation::fixes(&self.unplayable)
        )
    }

    fn flags(&self) -> String {
        let Spelling { notation, rules } = self.spelling;
        let mut flags = Vec::new();
        if let Some(notation) = notation.filter(|_| notation != self.asked_for.notation) {
            flags.push(format!("--notation {}", notation.name()));
        }
        flags.extend(rules.flags_from(self.asked_for.rules));
        flags.join(" ")
    }

    /// The end of a sentence that says how the game then goes.
    pub fn outcome(&self, written: WrittenGame) -> String {
        let game = self.spelling.play(written).ok();
        let is_playable = self.unplayable.is_empty() && !self.north_may_begin;
        let Some(game) = game.filter(|_| is_playable) else {
            return String::new();
        };
        let end = game.position();
        if !end.is_over() {
            let is_short = game.moves().len() <= MAX_RESPELT_MOVES;
            let respelt = is_short.then(|| format!(", as {}", turns(game.moves())));
            return respelt.unwrap_or_default();
        }
        let Some(winner) = game.winner() else {
            return format!("; it is then a draw, {0}-{0}", end.store(Seat::South));
        };
        let [won, lost] = [winner, winner.other()].map(|seat| end.store(seat));
        format!("; {winner} then wins {won}-{lost}")
    }
}

fn other_spellings(asked_for: Spelling) -> Vec<Spelling> {
    let own_notation = asked_for.notation.unwrap_or_default();
    let other_notations = Notation::ALL.into_iter().filter(|&it| it != own_notation);
    let mut notations = vec![asked_for.notation];
    notations.extend(other_notations.map(Some));
    let mut all_stones = vec![asked_for.rules.stones()];
    all_stones.extend(Rules::STONES.filter(|&stones| stones != asked_for.rules.stones()));

    let mut spellings = Vec::new();
    for stones in all_stones {
        let with_stones = asked_for
            .rules
            .with_stones(stones)
            .expect("they are within the limit");
        for rules in with_stones.all_combinations() {
            // Trying every notation with every set of rules would take seconds.
            let is_near = rules
                .keys_that_differ(with_stones)
                .all(|key| key == RuleKey::EmptyCapture);
            let tries_all = is_near || stones == asked_for.rules.stones();
            let notations = if tries_all {
                &notations[..]
            } else {
                &notations[..1]
            };
            spellings.extend(
                notations
                    .iter()
                    .map(|&notation| Spelling { notation, rules }),
            );
        }
    }
    spellings.retain(|it| (it.notation, it.rules) != (asked_for.notation, asked_for.rules));
    spellings
}

/// For a single game, such as a flag gives. An error says how else it would be legal.
impl Spelling {
    /// A line that may play the game to its end.
    pub fn game(self, line: &str) -> Result<Game> {
        self.play_or_explain(self.split(line)?)
    }

    pub fn opening(self, line: &str) -> Result<Opening> {
        Opening::new(self.game(line)?)
    }

    pub fn play_or_explain(self, written: WrittenGame) -> Result<Game> {
        self.play(written)
            .map_err(|error| self.explain(written, error))
    }

    pub(super) fn explain(self, written: WrittenGame, error: Error) -> Error {
        if play_as(self.notation.unwrap_or_default(), self.rules, written).is_ok() {
            return error;
        }
        let mut legal = Vec::new();
        let is_likely = |other: &OtherReading| {
            other.changes() <= MAX_CHANGES_FOR_ONE_GAME || !other.has_other_house_rules()
        };
        for other in OtherReading::all(self).into_iter().filter(is_likely) {
            let is_over = other.replays(written).first().map(|it| it.is_over);
            if is_over.is_some_and(|is_over| is_over || !other.needs_a_finished_game()) {
                legal.push((is_over, other));
            }
        }
        legal.sort_by_key(|(is_over, _)| *is_over != Some(true));
        let error = written.with_hint_of_braces(error);
        let Some((_, other)) = legal.first() else {
            return error;
        };
        let outcome = other.outcome(written);
        bad_input!("{error}. It is legal {}{outcome}", other.description())
    }
}
