//! The fixed positions of a snapshot. Committed snapshots hold them, so they never change.

mod blocks;

use std::collections::HashSet;

use crate::arena::{Generator, Setup, Stream};
use crate::error::Result;
use crate::game::{BySeat, Game, Position, Rules, Seat};
use crate::import::SnapshotQuestion;
use crate::job::sample::plain_worker;
use crate::player::{Player, Question};

pub use self::blocks::{BLOCK, ask_all, for_each_block, numbered};

/// How often each position of the first plies is asked, with other draws. Every game has them.
const ASKED_BY_PLY: [usize; 4] = [40, 12, 3, 1];
/// They play each other in turn, so that there are both likely and odd positions.
const PLAYERS: [&str; 3] = ["medium:depth=4,noise=4", "easy", "random"];
/// With few stones, some kinds of position are rare or impossible.
const MAX_GAMES: u64 = 3000;
/// Successive positions are alike, so only every third is taken.
const STRIDE: usize = 3;
const LAP_STONES: u8 = 13;
const LAST_STONES: u8 = 8;

/// In the order of the file.
#[derive(Clone, Copy)]
enum Kind {
    Opening,
    Middle,
    Ending,
    LastStones,
    Capture,
    Lap,
}

/// For each seat, by kind.
const QUOTAS: [usize; 6] = [260, 260, 240, 170, 230, 160];

impl Kind {
    fn of(position: Position, rules: Rules) -> Self {
        let stones = position.rows().stones();
        let all_stones = Position::start(rules).rows().stones();
        let mut moves = (position.legal_moves()).map(|pit| position.play_legal(pit, rules));
        if moves.clone().any(|played| played.sown >= LAP_STONES) {
            Self::Lap
        } else if stones <= LAST_STONES {
            Self::LastStones
        } else if moves.any(|played| played.captured > 0) {
            Self::Capture
        } else if stones > all_stones / 4 * 3 {
            Self::Opening
        } else if stones > all_stones / 2 {
            Self::Middle
        } else {
            Self::Ending
        }
    }
}

fn questions(rules: Rules) -> Result<Vec<SnapshotQuestion>> {
    let mut positions: Vec<Position> = first_lines(rules).iter().map(Game::position).collect();
    let seen = positions.iter().copied().collect();
    positions.extend(positions_from_games(rules, seen)?);
    Ok(with_draws(positions))
}

/// So many of them, evenly spread, or else all.
pub fn some_questions(rules: Rules, count: Option<usize>) -> Result<Vec<SnapshotQuestion>> {
    let all = questions(rules)?;
    let total = all.len();
    let count = count.unwrap_or(total);
    let begins_a_share = |place: usize| place * count % total < count;
    let taken = (0..).zip(all).filter(|&(place, _)| begins_a_share(place));
    Ok(taken.map(|(_, question)| question).collect())
}

/// Those of the first plies, with which a snapshot begins. Here each has the moves that lead to it.
pub fn first_questions(rules: Rules) -> Vec<Question> {
    let lines = first_lines(rules);
    let questions = with_draws(lines.iter().map(Game::position).collect());
    let numbered = (1..).zip(lines.iter().zip(questions));
    numbered
        .map(|(number, (line, it))| Question::next_in(line, number, it.draws()))
        .collect()
}

fn with_draws(positions: Vec<Position>) -> Vec<SnapshotQuestion> {
    // No game has stream 0.
    let mut stream = Stream::new(Generator::ChaCha8, Setup::DEFAULT_SEED, 0);
    let question = |position: Position| {
        let draws = stream.take(position.legal_moves().len());
        SnapshotQuestion::new(position, &draws)
    };
    positions.into_iter().map(question).collect()
}

fn is_choice(position: Position) -> bool {
    position.legal_moves().len() > 1
}

fn first_lines(rules: Rules) -> Vec<Game> {
    let mut lines = Vec::new();
    let mut at_this_ply = vec![Game::new(Position::start(rules), rules)];
    for times in ASKED_BY_PLY {
        let mut at_next_ply = Vec::new();
        for line in at_this_ply
            .into_iter()
            .filter(|it| is_choice(it.position()))
        {
            for pit in line.position().legal_moves() {
                let mut longer = line.clone();
                longer.push(line.position().play_legal(pit, rules));
                at_next_ply.push(longer);
            }
            lines.extend(std::iter::repeat_n(line, times));
        }
        at_this_ply = at_next_ply;
    }
    lines
}

fn positions_from_games(rules: Rules, mut seen: HashSet<Position>) -> Result<Vec<Position>> {
    let players: Vec<Player> = PLAYERS.into_iter().map(str::parse).collect::<Result<_>>()?;
    let setup = Setup::plain(rules);
    let mut worker = plain_worker();
    let mut by_kind: [BySeat<Vec<Position>>; QUOTAS.len()] = Default::default();
    let mut missing = Seat::BOTH.len() * QUOTAS.iter().sum::<usize>();
    for stream in 1..=MAX_GAMES {
        let turn = stream as usize;
        let south = &players[turn % players.len()];
        let north = &players[turn / players.len() % players.len()];
        let game = &worker.play(&setup, BySeat([south, north]), stream)?.game;
        for index in (turn / players.len().pow(2) % STRIDE..game.moves().len()).step_by(STRIDE) {
            let position = game.before(index);
            let kind = Kind::of(position, rules) as usize;
            let taken = &mut by_kind[kind][position.turn()];
            if is_choice(position) && taken.len() < QUOTAS[kind] && seen.insert(position) {
                taken.push(position);
                missing -= 1;
            }
        }
        if missing == 0 {
            break;
        }
    }
    let lists = by_kind.into_iter().flat_map(|by_seat| by_seat.0);
    Ok(lists.flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_has_its_positions_in_both_seats() {
        let rules = Rules::default();
        let mut counts = [BySeat([0; 2]); QUOTAS.len()];
        for SnapshotQuestion { position, .. } in questions(rules).unwrap() {
            counts[Kind::of(position, rules) as usize][position.turn()] += 1;
        }
        for (count, quota) in counts.into_iter().zip(QUOTAS) {
            assert!(count.0.iter().all(|&count| count >= quota), "{count:?}");
        }
    }

    /// Other positions would change every line of a snapshot that is taken again.
    #[test]
    fn the_positions_are_pinned() {
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for question in questions(Rules::default()).unwrap() {
            hash.update(format!("{} {:?}", question.position, question.thousandths).as_bytes());
        }
        assert_eq!(format!("{:016x}", hash.digest()), "642a8dc2a8fe5493");
    }
}
