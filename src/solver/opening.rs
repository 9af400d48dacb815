//! The one way to get a solver.

use std::sync::Arc;

use rayon::ThreadPool;

use super::exact::Solver;
use super::options::{SolverConfig, Workload};
use crate::error::Result;
use crate::game::Rules;
use crate::progress::Progress;

impl SolverConfig {
    /// A solver for positions with up to `stones` in play. The `pool` builds its database.
    pub fn open(
        &self,
        rules: Rules,
        stones: u8,
        workload: Workload,
        pool: &ThreadPool,
        progress: &dyn Progress,
    ) -> Result<Arc<Solver>> {
        let options = self.options(rules, stones, workload);
        let solver = pool.install(|| Solver::open(rules, options, progress))?;
        Ok(Arc::new(solver))
    }
}
