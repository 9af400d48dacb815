//! Saying how far the solving has come. It makes no forecast, since the last few positions or steps
//! take most of the time, and nothing before them tells how much.

use std::time::{Duration, Instant};

use super::wanted::Unsolved;
use crate::error::Result;
use crate::game::Position;
use crate::progress::Progress;
use crate::solver::Solver;
use crate::text::{grouped, rough_duration};

const FIRST_NOTICE_AFTER: Duration = Duration::from_secs(10);

/// Shows each step beside the bar, and now and then in a notice, which a log keeps.
struct Bulletin<'a> {
    progress: &'a dyn Progress,
    started: Instant,
    due: Duration,
    /// For the first notice.
    advice: Option<&'static str>,
}

impl<'a> Bulletin<'a> {
    fn new(progress: &'a dyn Progress, advice: Option<&'static str>) -> Self {
        Self {
            progress,
            started: Instant::now(),
            due: FIRST_NOTICE_AFTER,
            advice,
        }
    }

    fn post(&mut self, state: &str) {
        self.progress.status(state);
        if let Some(notice) = self.notice(state, self.started.elapsed()) {
            self.progress.notice(&notice);
        }
    }

    fn notice(&mut self, state: &str, elapsed: Duration) -> Option<String> {
        if elapsed < self.due {
            return None;
        }
        self.due = 2 * elapsed;
        let notice = format!("after {}, {state}", rough_duration(elapsed.as_secs_f64()));
        Some(match self.advice.take() {
            Some(advice) => format!("{notice}; {advice}"),
            None => notice,
        })
    }
}

/// Of many positions, which are solved from the fewest stones up.
pub struct Headway<'a> {
    bulletin: Bulletin<'a>,
    left: u64,
    most_stones: u8,
}

impl<'a> Headway<'a> {
    pub fn begin(unsolved: &[Unsolved], total: u64, progress: &'a dyn Progress) -> Self {
        let left = unsolved.len() as u64;
        // With a total, the bar would forecast by the quick first positions.
        progress.begin("positions", total - left, 0);
        let advice = "those take the longest, a --max-stones that is two lower about halves the \
                      time, and what is solved is kept";
        Self {
            bulletin: Bulletin::new(progress, Some(advice)),
            left,
            most_stones: unsolved.last().map_or(0, |last| last.rows.stones()),
        }
    }

    pub fn note(&mut self, done: &[Unsolved]) {
        self.left -= done.len() as u64;
        if let Some(latest) = done.last().filter(|_| self.left > 0) {
            self.bulletin.post(&format!(
                "positions left to solve: {}, with {} to {} stones in play",
                grouped(self.left),
                latest.rows.stones(),
                self.most_stones
            ));
        }
    }
}

/// The mover's final margin, found on all threads of the current pool.
pub fn watched_margin(solver: &Solver, position: Position, progress: &dyn Progress) -> Result<i32> {
    let mut bulletin = Bulletin::new(progress, None);
    solver.close_in_on_margin(position, |margins| {
        let (lowest, highest) = margins.into_inner();
        if lowest < highest {
            bulletin.post(&format!("the margin is between {lowest:+} and {highest:+}"));
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    #[test]
    fn notices_grow_rarer_and_only_the_first_has_the_advice() {
        let mut bulletin = Bulletin::new(&Silent, Some("wait"));
        let mut after = |seconds| bulletin.notice("busy", Duration::from_secs(seconds));
        assert_eq!(after(9), None);
        assert_eq!(after(12).unwrap(), "after 12 s, busy; wait");
        assert_eq!(after(23), None);
        assert_eq!(after(24).unwrap(), "after 24 s, busy");
    }
}
