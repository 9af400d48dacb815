//! Counting the openings of some streams, to learn how much their games can show.

use std::ops::Range;

use super::opening_trial::OpeningTrial;
use super::setup::Setup;
use super::stream::streams_of;
use crate::stats::{Evidence, Repeats, Shortfall, Worth, position_hash};

/// With fewer openings than this, replays leave a result undecided.
const MIN_SAMPLES: u64 = 10;
/// Idle games end level and pull a score towards one half, so no more than this share may be idle.
const MAX_IDLE_SHARE: f64 = 0.1;
/// Random openings that are as varied as this many different ones are a fair sample of them all,
/// also where they recur.
const PLENTY_OF_OPENINGS: f64 = 1000.0;
const STREAMS_TO_SHOW_PLENTY: u64 = 20_000;
/// Longer than any list of openings many times over, so further streams would change nothing.
const MAX_SURVEYED_STREAMS: u64 = 1 << 20;

/// Counts how often each opening comes up.
pub struct OpeningCensus<'a> {
    setup: &'a Setup,
    trial: OpeningTrial,
    streams: u64,
    idle_streams: u64,
    visits: Repeats,
    has_plenty: bool,
}

impl<'a> OpeningCensus<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            trial: OpeningTrial::new(),
            streams: 0,
            idle_streams: 0,
            visits: Repeats::default(),
            has_plenty: false,
        }
    }

    /// Of these streams, counted from 0.
    pub fn take(setup: &'a Setup, indices: Range<u64>) -> Self {
        let mut census = Self::new(setup);
        // Without openings, every stream begins as the first does.
        let most = if setup.has_openings() {
            MAX_SURVEYED_STREAMS
        } else {
            1
        };
        for stream in streams_of(indices).take(most as usize) {
            census.add(stream);
        }
        census
    }

    /// The stream is counted from 1.
    pub fn add(&mut self, stream: u64) {
        self.streams += 1;
        let Some(opening) = self.trial.open_position(self.setup, stream) else {
            self.idle_streams += 1;
            return;
        };
        if !self.has_plenty {
            self.visits.add(Some(position_hash(opening)));
            let is_random = self.setup.opening_plies > 0;
            self.has_plenty = is_random && self.visits.samples() >= PLENTY_OF_OPENINGS;
        }
    }

    /// How many different openings the setup has, if they are no fair sample of all games.
    pub fn few_openings(setup: &'a Setup) -> Option<u64> {
        let census = Self::take(setup, 0..STREAMS_TO_SHOW_PLENTY);
        let is_few = !census.has_plenty && census.visits.samples() < PLENTY_OF_OPENINGS;
        is_few.then_some(census.visits.games() - census.visits.count())
    }

    /// Whether the setup's random openings are a fair sample of all games, also where they recur.
    pub fn has_plenty(setup: &'a Setup) -> bool {
        Self::take(setup, 0..STREAMS_TO_SHOW_PLENTY).has_plenty
    }

    /// `units` were played on these streams, and perhaps on more of their kind.
    pub fn evidence(&self, units: u64, has_noise: bool) -> Evidence {
        let all = units.max(1) as f64;
        let idle_share = self.idle_streams as f64 / self.streams.max(1) as f64;
        let with_choices = all * (1.0 - idle_share);
        let counts_replays = has_noise || self.has_plenty;
        let worth_of_replays = Worth::new(self.visits.samples(), with_choices.round() as u64);
        let replayed = !counts_replays && worth_of_replays != Worth::FULL;
        let independent = if replayed {
            self.visits.samples()
        } else {
            with_choices
        };
        let worth = Worth::new(independent, units);

        let samples = worth.of(units);
        let shortfall = if idle_share > MAX_IDLE_SHARE {
            Some(Shortfall::NoChoices)
        } else if replayed && samples < MIN_SAMPLES {
            Some(Shortfall::FewOpenings)
        } else {
            None
        };
        Evidence {
            units,
            samples,
            idle_share,
            replayed,
            shortfall,
            worth,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::Opening;
    use crate::game::Position;
    use crate::game::{Game, Rules, parse_moves};

    fn evidence(openings: &[&str], plies: usize, units: u64, has_noise: bool) -> Evidence {
        let parse = |line: &&str| {
            let rules = Rules::default();
            let mut game = Game::new(line.parse().unwrap_or(Position::start(rules)), rules);
            game.extend(parse_moves(line).unwrap_or_default()).unwrap();
            Opening(game)
        };
        let setup = Setup {
            openings: openings.iter().map(parse).collect(),
            opening_plies: plies,
            ..Setup::default()
        };
        OpeningCensus::take(&setup, 0..units).evidence(units, has_noise)
    }

    #[test]
    fn without_noise_each_opening_is_one_sample() {
        for (openings, samples) in [(&[][..], 1), (&["3+6", "2"], 2), (&["2", "2", "2"], 1)] {
            let found = evidence(openings, 0, 3000, false);
            assert_eq!(found.samples, samples);
            assert_eq!(found.shortfall, Some(Shortfall::FewOpenings));
            assert_eq!(evidence(openings, 0, 3000, true).worth, Worth::FULL);
        }
        // Two plies can go 35 ways, which are not all equally likely.
        let two_plies = evidence(&[], 2, 3000, false);
        assert!((33..=35).contains(&two_plies.samples), "{two_plies:?}");
        assert_eq!(two_plies.shortfall, None);
    }

    #[test]
    fn the_usual_random_openings_count_in_full() {
        for units in [1, 10, 100, 1000, 3000, 50_000] {
            let found = evidence(&[], 6, units, false);
            assert!(!found.is_discounted(), "{found:?}");
        }
    }

    #[test]
    fn openings_that_leave_no_choice_are_no_evidence() {
        let decided = "4,4,4,0,0,0,25/4,4,3,0,0,0,0/s";
        let forced = "0,0,0,0,0,1,20/4,4,4,4,4,4,3/s";
        for (openings, plies) in [(&[][..], 60), (&[], 100), (&[decided], 0), (&[forced], 0)] {
            let found = evidence(openings, plies, 500, true);
            assert_eq!(found.shortfall, Some(Shortfall::NoChoices));
            assert!(found.samples < 10, "{found:?}");
        }
    }
}
