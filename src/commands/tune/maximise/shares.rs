//! How the budget of games is divided.

use super::settings::MaximiseCommand;
use super::trial::OPPONENTS;

const CONFIRMATION: Share = Share {
    percent: 15,
    most_pairs_each: 20_000,
};
const KEYS: Share = Share {
    percent: 10,
    most_pairs_each: 4000,
};
const CHECKS: Share = Share {
    percent: 5,
    most_pairs_each: 500,
};
/// Both versions against each opponent, one match from the start position, and the habits.
const CHECK_MATCHES: u64 = 2 * OPPONENTS + 2;

struct Share {
    percent: u64,
    most_pairs_each: u64,
}

impl Share {
    fn for_each(&self, matches: u64, all_pairs: u64) -> u64 {
        (all_pairs * self.percent / 100 / matches).min(self.most_pairs_each)
    }
}

/// The pairs of each kind of match.
pub struct Shares {
    pub search: u64,
    pub each_confirmation: u64,
    pub each_key: u64,
    pub each_check: u64,
}

impl Shares {
    /// Whatever the others do not need goes to the search.
    pub fn of(command: &MaximiseCommand, confirmations: u64) -> Self {
        let pairs = command.games / 2;
        let keys = command.knobs.len() as u64;
        let each_confirmation = CONFIRMATION.for_each(confirmations, pairs);
        let each_key = KEYS.for_each(keys, pairs);
        let each_check = CHECKS.for_each(CHECK_MATCHES, pairs);
        let others =
            confirmations * each_confirmation + keys * each_key + CHECK_MATCHES * each_check;
        Self {
            search: pairs - others,
            each_confirmation,
            each_key,
            each_check,
        }
    }
}
