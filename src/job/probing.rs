//! Probing external players for state before the work, on all threads.

use crate::arena::{Arena, Worker};
use crate::error::Result;
use crate::game::Rules;
use crate::player::{Conduct, Observations, Player, VARIANTS_PER_PROGRAM, representatives};

/// `programs` has the sets of parameters of each. A worker probes any other when it first meets it.
pub fn before_work(
    programs: &[Vec<&Player>],
    rules: Rules,
    arena: &Arena,
    observations: &Observations,
) -> Result<()> {
    let (few, many): (Vec<_>, Vec<_>) = programs
        .iter()
        .partition(|it| it.len() <= VARIANTS_PER_PROGRAM);
    let each_by_itself: Vec<&Player> = few.into_iter().flatten().copied().collect();
    probe(&each_by_itself, rules, arena)?;
    for variants in many {
        for_all_variants(&representatives(variants), rules, arena, observations)?;
    }
    Ok(())
}

/// Probes some sets of parameters of one program, and takes the result for all its others too.
pub fn for_all_variants(
    variants: &[&Player],
    rules: Rules,
    arena: &Arena,
    observations: &Observations,
) -> Result<()> {
    if let Some(external) = variants[0].as_external() {
        observations.presume(external, probe(variants, rules, arena)?);
    }
    Ok(())
}

/// Gives what holds for all of them.
fn probe(players: &[&Player], rules: Rules, arena: &Arena) -> Result<Conduct> {
    let probe = |worker: &mut Worker, index| worker.chooser.conduct(players[index as usize], rules);
    let mut of_all = Conduct::PLAIN;
    arena.progress.status("finding out whether they keep state");
    let count = players.len() as u64;
    arena.for_each("players", count, probe, |it| of_all = of_all.worse(it))?;
    arena.progress.status("");
    Ok(of_all)
}
