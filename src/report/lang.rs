//! Words and numbers in English or German.

use crate::game::drawing::Labels;
use crate::game::{BySeat, Seat};
use crate::settings::Lang;
use crate::stats::Estimate;
use crate::stats::elo::Elo;
use crate::stats::move_figures::FigureKind;
use crate::text;

use crate::game::Phase;

/// A rate whose interval is narrower than this gets a second decimal.
const NARROW_INTERVAL: f64 = 0.004;

impl Lang {
    pub fn say<T>(self, english: T, german: T) -> T {
        if self == Self::En { english } else { german }
    }

    pub fn seat(self, seat: Seat) -> &'static str {
        match seat {
            Seat::South => self.say("South", "Süd"),
            Seat::North => self.say("North", "Nord"),
        }
    }

    pub fn phase(self, phase: Phase) -> &'static str {
        let german = match phase {
            Phase::Opening => "Eröffnung",
            Phase::Middlegame => "Mittelspiel",
            Phase::Endgame => "Endspiel",
        };
        self.say(phase.name(), german)
    }

    pub fn board_labels(self) -> Labels {
        Labels {
            seats: BySeat::from_fn(|seat| self.seat(seat)),
            to_move: self.say(Labels::ENGLISH.to_move, "am Zug"),
        }
    }

    pub fn brackets(self) -> &'static str {
        self.say(
            "Brackets hold 95 % intervals.",
            "In Klammern stehen 95-%-Intervalle.",
        )
    }

    /// The end of a sentence about coverage.
    pub fn stones_limit(self, max_stones: Option<u8>) -> String {
        let Some(stones) = max_stones else {
            return String::new();
        };
        self.say(
            format!(", those with at most {stones} stones in play"),
            format!(", nämlich die mit höchstens {stones} Steinen im Spiel"),
        )
    }

    pub fn games(self, count: u64) -> String {
        self.counted(
            count,
            self.say("game", "Partie"),
            self.say("games", "Partien"),
        )
    }

    pub fn count(self, count: u64) -> String {
        text::grouped(count).replace(',', self.say(",", "."))
    }

    pub fn counted(self, count: u64, one: &str, many: &str) -> String {
        let noun = if count == 1 { one } else { many };
        format!("{} {noun}", self.count(count))
    }

    /// A value that rounds to zero has no sign.
    pub fn number(self, value: f64, decimals: usize) -> String {
        let rounded = format!("{value:.decimals$}");
        let is_zero = !rounded.contains(|digit| matches!(digit, '1'..='9'));
        let shown = if is_zero {
            rounded.trim_start_matches('-')
        } else {
            &rounded
        };
        shown.replace('.', self.say(".", ","))
    }

    pub fn percent(self, fraction: f64) -> String {
        format!("{} %", self.number(100.0 * fraction, 1))
    }

    pub fn interval(self, estimate: Estimate, decimals: usize) -> String {
        let low = self.number(estimate.low, decimals);
        let high = self.number(estimate.high, decimals);
        format!("{low} {} {high}", self.say("to", "bis"))
    }

    /// As `42.5 % (34.0 to 51.4)`.
    pub fn rate(self, rate: Estimate) -> String {
        let is_narrow = rate.high - rate.low < NARROW_INTERVAL;
        let decimals = if is_narrow { 2 } else { 1 };
        let percents = rate.map(|rate| 100.0 * rate);
        let value = self.number(percents.value, decimals);
        format!("{value} % ({})", self.interval(percents, decimals))
    }

    pub fn mean(self, mean: Estimate, decimals: usize) -> String {
        let value = self.number(mean.value, decimals);
        format!("{value} ({})", self.interval(mean, decimals))
    }

    pub fn figure(self, kind: FigureKind, estimate: Estimate) -> String {
        match kind {
            FigureKind::Rate => self.rate(estimate),
            FigureKind::Mean => self.mean(estimate, 2),
        }
    }

    pub fn elo(self, elo: Elo) -> String {
        match elo {
            Elo::Estimate(estimate) if estimate.low == estimate.high => {
                self.number(estimate.value, 0)
            }
            Elo::Estimate(estimate) => self.mean(estimate, 0),
            Elo::AtLeast(bound) => format!("≥ {} (lower bound)", self.number(bound, 0)),
            Elo::AtMost(bound) => format!("≤ {} (upper bound)", self.number(bound, 0)),
        }
    }
}
