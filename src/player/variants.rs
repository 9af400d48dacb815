//! The sets of parameters that one program plays with.

use super::spec::Player;

/// Of more, only this many are examined. It covers any ladder.
pub const VARIANTS_PER_PROGRAM: usize = 32;

/// The external ones of these players, by program.
pub fn by_program<'a>(players: &[&'a Player]) -> Vec<Vec<&'a Player>> {
    let mut programs: Vec<Vec<&Player>> = Vec::new();
    for &player in players {
        let Some(external) = player.as_external() else {
            continue;
        };
        let has_its_program = |variants: &&mut Vec<&Player>| {
            let first = variants[0].as_external();
            first.is_some_and(|first| first.shares_program_with(external))
        };
        match programs.iter_mut().find(has_its_program) {
            Some(variants) => variants.push(player),
            None => programs.push(vec![player]),
        }
    }
    programs
}

/// Up to the limit, from the first to the last.
pub fn representatives<'a>(variants: &[&'a Player]) -> Vec<&'a Player> {
    let last = variants.len() - 1;
    let place = |step: usize| step * last / (VARIANTS_PER_PROGRAM - 1);
    let mut chosen: Vec<&Player> = (0..VARIANTS_PER_PROGRAM)
        .map(|step| variants[place(step)])
        .collect();
    chosen.dedup();
    chosen
}
