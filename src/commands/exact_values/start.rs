//! The value of the start position.

use crate::error::Result;
use crate::game::{Pits, Position, Rules};
use crate::job::Runtime;
use crate::solver::{Solved, SolvedValues, Workload};

/// South's final margin under perfect play, unless the start has more than `max_stones`, or is too
/// large to solve.
pub fn start_margin(rules: Rules, max_stones: u8, runtime: &Runtime) -> Result<Option<i32>> {
    let start = Position::start(rules);
    let rows = start.rows();
    if rows.stones() > max_stones || runtime.require_solvable(rules, rows.stones()).is_err() {
        return Ok(None);
    }
    let folder = runtime.machine.solver.folder.as_deref();
    let (file, known) = SolvedValues::open(folder, rules, |it| it == rows);
    if let Some(solved) = known.get(&rows) {
        return Ok(Some(solved.value.into()));
    }
    let solver = runtime.solver(rules, rows.stones(), Workload::OnePosition)?;
    runtime.progress().begin("positions", 0, 0);
    runtime.progress().status("solving the start");
    let margin = runtime.pool()?.install(|| solver.final_margin(start))?;
    let solved = Solved {
        value: margin as i8,
        best_pits: Pits::from_bits(0),
    };
    file.add(rows, solved);
    Ok(Some(margin))
}
