//! The cases of the claims that say what happens in games.

use std::cmp::Ordering;

use super::finding::PARTS;
use super::solved_game::SolvedGame;
use crate::arena::Setup;
use crate::commands::exact_values::best_of;
use crate::error::Result;
use crate::game::pattern::{BIG_CAPTURE, Pattern, Sowing, pits_with};
use crate::game::{BySeat, Game, Pit, Seat};
use crate::player::{MoveChooser, Player, Question};

/// A game that ends within this many stones is close.
pub const CLOSE_MARGIN: i32 = 4;

/// What one game shows of a claim.
#[derive(Default)]
pub struct Observed(pub Vec<Sighting>);

pub struct Sighting {
    /// Of the move that shows it.
    pub index: usize,
    pub pit: Pit,
    pub is_as_claimed: bool,
    /// The share that chance would give, in [`PARTS`], if the claim has to beat that.
    pub by_chance: Option<u64>,
}

impl Observed {
    fn add(&mut self, index: usize, pit: Pit, is_as_claimed: bool, by_chance: Option<u64>) {
        self.0.push(Sighting {
            index,
            pit,
            is_as_claimed,
            by_chance,
        });
    }
}

fn sowing_at(game: &Game, index: usize) -> Sowing {
    let pit = game.moves()[index].pit;
    Sowing::new(game.before(index).rows(), pit, game.rules())
}

/// When a full pit was captured, was the facing pit already empty as that turn began?
pub fn danger_needs_empty_pit(game: &Game) -> Observed {
    let mut observed = Observed::default();
    let moves = game.moves();
    for (index, played) in game.chosen() {
        let landing = sowing_at(game, index).capturing_pit();
        let Some(landing) = landing.filter(|_| played.captured >= BIG_CAPTURE) else {
            continue;
        };
        let extra_turns = moves[..index].iter().rev().take_while(|it| it.extra_turn);
        let first = index - extra_turns.count();
        let was_empty = game.before(first).rows().own.get(landing) == 0;
        observed.add(first, moves[first].pit, was_empty, None);
    }
    observed
}

/// Did a capture land in the pit that its player sowed last?
pub fn capture_after_emptying(game: &Game) -> Observed {
    let mut observed = Observed::default();
    for (index, played) in game.chosen() {
        let Some(landing) = sowing_at(game, index).capturing_pit() else {
            continue;
        };
        let mut earlier = game.moves()[..index].iter();
        let previous = earlier.rfind(|it| it.seat == played.seat);
        let was_just_emptied = previous.is_some_and(|it| it.pit == landing);
        observed.add(index, played.pit, was_just_emptied, None);
    }
    observed
}

/// Did the side that captured more win a close game?
pub fn captures_decide(game: &Game) -> Observed {
    let mut observed = Observed::default();
    let end = game.position();
    let is_close = |winner: &Seat| end.is_over() && end.lead(*winner) <= CLOSE_MARGIN;
    let Some(winner) = game.winner().filter(is_close) else {
        return observed;
    };
    let mut captured = BySeat([0; 2]);
    for played in game.moves() {
        captured[played.seat] += u32::from(played.captured);
    }
    let captor = match captured[Seat::South].cmp(&captured[Seat::North]) {
        Ordering::Greater => Seat::South,
        Ordering::Less => Seat::North,
        Ordering::Equal => return observed,
    };
    let own_moves = game
        .moves()
        .iter()
        .enumerate()
        .filter(|(_, it)| it.seat == captor);
    if let Some((index, largest)) = own_moves.max_by_key(|(_, played)| played.captured) {
        observed.add(index, largest.pit, captor == winner, None);
    }
    observed
}

/// Where storing a stone and leaving it are both optimal, and `computer` does one of the two,
/// does it store? By chance, any of those moves would do.
pub fn computer_stores(
    game: &SolvedGame,
    computer: &Player,
    chooser: &mut MoveChooser,
) -> Result<Observed> {
    let rules = game.game.rules();
    let draws: Vec<_> = Setup::plain(rules)
        .draws_of(game.game, game.number)
        .collect();
    let mut observed = Observed::default();
    for solved in &game.positions {
        let with = |pattern| pits_with(pattern, solved.position.rows(), rules);
        let tied = best_of(&solved.margins).without(with(Pattern::Capture));
        let storing = tied.and(with(Pattern::Stores));
        if storing.is_empty() || storing == tied {
            continue;
        }
        let question = Question::alone(solved.position, draws[solved.index]);
        let choice = chooser.choose(computer, rules, &question)?;
        if tied.contains(choice.pit) {
            let by_chance = PARTS * storing.len() as u64 / tied.len() as u64;
            observed.add(
                solved.index,
                choice.pit,
                storing.contains(choice.pit),
                Some(by_chance),
            );
        }
    }
    Ok(observed)
}
