//! The variants of the game.

use std::fmt;
use std::ops::RangeInclusive;

use super::house_rule::HouseRule;
use super::layout::PITS;
use crate::error::{Result, require};

/// Those that change where stones fall, when a game ends, or what it is then worth.
const BEYOND_CAPTURES: u8 = HouseRule::SkipOrigin as u8
    | HouseRule::EndingMover as u8
    | HouseRule::LeftoversFinisher as u8
    | HouseRule::LeftoversNobody as u8;

/// A variant of the rules. The default is the game as Stone Pits plays it.
///
/// ```
/// use kalah_lab::{HouseRule, Rules};
///
/// let rules = Rules::new(3, false)?.with(HouseRule::NoCapture).with(HouseRule::SkipOrigin);
/// assert!(rules.has(HouseRule::NoCapture));
/// # Ok::<(), kalah_lab::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    stones: u8,
    /// The bits of its house rules. The next two follow from them, and spare each move that work.
    house_rules: u8,
    least_captured: i8,
    leftover_sign: i8,
}

impl Default for Rules {
    fn default() -> Self {
        Self::from_bits(4, 0)
    }
}

impl Rules {
    pub(crate) const STONES: RangeInclusive<u8> = 1..=6;
    pub(crate) const STANDARD: &str = "standard";

    /// Rules with this many stones in each pit at the start, with or without empty capture.
    ///
    /// # Errors
    /// Unless `stones` is 1 to 6.
    pub fn new(stones: u8, empty_capture: bool) -> Result<Self> {
        let rules = Self::default().with_stones(stones)?;
        Ok(rules.with_if(HouseRule::EmptyCapture, empty_capture))
    }

    #[inline(always)]
    fn from_bits(stones: u8, house_rules: u8) -> Self {
        let count = |rule: HouseRule| i8::from(house_rules & rule as u8 != 0);
        Self {
            stones,
            house_rules,
            least_captured: 1 - count(HouseRule::EmptyCapture) - 2 * count(HouseRule::NoCapture),
            leftover_sign: 1
                - count(HouseRule::LeftoversNobody)
                - 2 * count(HouseRule::LeftoversFinisher),
        }
    }

    /// The same with a house rule. It replaces any that it cannot be played with.
    #[must_use]
    pub fn with(self, rule: HouseRule) -> Self {
        let kept = rule.rival().map_or(self, |rival| self.without(rival));
        Self::from_bits(self.stones, kept.house_rules | rule as u8)
    }

    pub(crate) fn without(self, rule: HouseRule) -> Self {
        Self::from_bits(self.stones, self.house_rules & !(rule as u8))
    }

    pub(crate) fn with_if(self, rule: HouseRule, applies: bool) -> Self {
        if applies {
            self.with(rule)
        } else {
            self.without(rule)
        }
    }

    pub(crate) fn with_stones(self, stones: u8) -> Result<Self> {
        require!(
            Self::STONES.contains(&stones),
            "{stones} stones per pit is outside the limit of 1 to 6"
        );
        Ok(Self { stones, ..self })
    }

    /// Whether that house rule applies.
    #[inline(always)]
    pub fn has(self, rule: HouseRule) -> bool {
        self.house_rules & rule as u8 != 0
    }

    pub(crate) fn house_rules(self) -> impl Iterator<Item = HouseRule> {
        HouseRule::ALL
            .into_iter()
            .filter(move |&rule| self.has(rule))
    }

    /// Of its house rules, as in `no-capture+skip-origin`.
    pub(crate) fn name(self) -> String {
        let names: Vec<&str> = self.house_rules().map(HouseRule::name).collect();
        if names.is_empty() {
            return Self::STANDARD.into();
        }
        names.join("+")
    }

    /// The stones in each pit at the start.
    pub fn stones(self) -> u8 {
        self.stones
    }

    /// Whether a last stone in an own empty pit is captured when the facing pit is empty too.
    pub fn empty_capture(self) -> bool {
        self.has(HouseRule::EmptyCapture)
    }

    /// A store with more than this has won.
    pub(crate) fn half_of_stones(self) -> u8 {
        PITS as u8 * self.stones
    }

    /// What the facing pit must hold for a capture. Without captures, no pit holds that much.
    #[inline(always)]
    pub(crate) fn least_captured(self) -> u64 {
        self.least_captured as u64
    }

    /// What a stone that is left in a row at the end adds to that side's lead: 1, 0 or -1.
    #[inline(always)]
    pub(crate) fn leftover_sign(self) -> i32 {
        self.leftover_sign.into()
    }

    #[inline(always)]
    pub(crate) fn differ_beyond_captures(self) -> bool {
        self.house_rules & BEYOND_CAPTURES != 0
    }

    /// For rules that do not [differ beyond captures](Self::differ_beyond_captures). It changes
    /// nothing, but lets the compiler drop the code for the others.
    #[inline(always)]
    pub(crate) fn known_to_differ_only_in_captures(self) -> Self {
        Self {
            house_rules: self.house_rules & !BEYOND_CAPTURES,
            leftover_sign: 1,
            ..self
        }
    }

    /// What a stored score or value depends on. The stones only decide where a game starts.
    #[inline]
    pub(crate) fn identity(self) -> RulesIdentity {
        RulesIdentity(self.house_rules & !(HouseRule::StopAtMajority as u8))
    }

    /// Every combination of house rules, with these stones. Those with fewer come first.
    pub(crate) fn all_combinations(self) -> Vec<Self> {
        let mut all = vec![Self::from_bits(self.stones, 0)];
        for rule in HouseRule::ALL {
            let fits = |rules: &&Self| rule.rival().is_none_or(|rival| !rules.has(rival));
            let with_it: Vec<Self> = all.iter().filter(fits).map(|it| it.with(rule)).collect();
            all.extend(with_it);
        }
        all.sort_by_key(|rules| rules.house_rules.count_ones());
        all
    }

    /// One set of rules for each identity, with the default stones.
    #[cfg(test)]
    pub(crate) fn every_variant() -> Vec<Self> {
        let mut all = Self::default().all_combinations();
        all.retain(|rules| !rules.has(HouseRule::StopAtMajority));
        all
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules")
            .field("stones", &self.stones)
            .field("house_rules", &Vec::from_iter(self.house_rules()))
            .finish()
    }
}

/// Everything in [`Rules`] that decides how a position is played on. Cache keys, file names and
/// file headers know the rules only through it.
///
/// Codes and names are in users' files, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RulesIdentity(u8);

impl RulesIdentity {
    /// For cache keys and file headers.
    #[inline]
    pub const fn code(self) -> u8 {
        self.0
    }

    /// For file names.
    pub fn name(self) -> String {
        Rules::from_bits(Rules::default().stones, self.0).name()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_variants_differ;

    #[test]
    fn every_variant_has_its_own_identity() {
        assert_eq!(Rules::every_variant().len(), 3 * 2 * 2 * 3);
        assert_variants_differ(|rules| rules.identity().code());
        assert_variants_differ(|rules| rules.identity().name());
    }

    #[test]
    fn the_stones_and_the_stop_at_a_majority_are_no_part_of_the_identity() {
        for rules in Rules::every_variant() {
            for stones in 1..=6 {
                let other = rules
                    .with_stones(stones)
                    .unwrap()
                    .with(HouseRule::StopAtMajority);
                assert_eq!(other.identity(), rules.identity());
            }
        }
    }
}
