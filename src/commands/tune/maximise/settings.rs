//! The settings of `tune --maximise`.

use super::knob::Knob;
use crate::arena::Setup;
use crate::commands::level_audit::settings::RoteLimits;
use crate::error::{Result, bad_input, require};
use crate::player::{Kind, Player, TERM_KEYS};
use crate::settings::axis::{read_axes, vary};
use crate::settings::setup::{self, MATCH_OPENING_PLIES};
use crate::settings::space::require_distinct;
use crate::settings::{Axis, Reader, Setting};
use crate::text::grouped;

pub const WITH_MAXIMISE: &str = "with --maximise";

pub const MAXIMISE: Setting<bool> =
    Setting::switch("maximise", "Find the strongest values of many keys at once")
        .also_spelt("maximize")
        .unstored_at_default();

pub const KNOBS: Setting<String> = vary("")
    .default_described("the nine terms of the evaluation")
    .only_when(WITH_MAXIMISE);

pub const BUDGET: Setting<u64> = setup::games("games", "")
    .default_described("400,000, or 20,000 for an external player")
    .only_when(WITH_MAXIMISE)
    .picks_sample();

pub const MAXIMISE_OPENING_PLIES: Setting<usize> = MATCH_OPENING_PLIES.only_when(WITH_MAXIMISE);

pub const PATH: &str = "path.csv";

const USUAL_BUDGET: u64 = 400_000;
const EXTERNAL_BUDGET: u64 = 20_000;
const MIN_BUDGET: u64 = 1000;
/// The search then keeps to streams that no confirmation has.
const MAX_BUDGET: u64 = 1 << 30;
const MAX_KNOBS: usize = 32;
/// In the order of [`TERM_KEYS`].
const TERM_RANGES: [&str; TERM_KEYS.len()] = [
    "-0.25:1", "-0.25:1", "-0.25:1", "-0.25:1", "-0.25:1", "-0.25:1", "0:3", "-0.5:2", "-1:2",
];

pub struct MaximiseCommand {
    pub setup: Setup,
    /// As it is before any key varies.
    pub player: Player,
    pub knobs: Vec<Knob>,
    /// For the search and all that follows it.
    pub games: u64,
    pub rote_limits: RoteLimits,
}

impl MaximiseCommand {
    pub fn read(reader: &mut Reader, player: Player) -> Result<Self> {
        let setup = setup::read_setup(reader, &MAXIMISE_OPENING_PLIES)?;
        let mut axes = read_axes(reader, &KNOBS, &player)?;
        if axes.is_empty() {
            axes = term_axes(&player)?;
            reader.record(&KNOBS, &axes);
        }
        let knobs = knobs(&axes, &player).map_err(|error| reader.blame(&KNOBS, error))?;
        warn_of_excluded_values(&knobs, reader);
        reader.folder_name = format!("maximise-{player}");
        Ok(Self {
            setup,
            knobs,
            games: read_budget(reader, &player)?,
            rote_limits: RoteLimits::read(reader)?,
            player,
        })
    }

    /// With a place for each knob.
    pub fn player_at(&self, places: &[f64]) -> Result<Player> {
        self.player_with(self.knobs.iter().zip(places))
    }

    /// The same, but one knob's key is left as the player has it.
    pub fn player_without(&self, left_out: &Knob, places: &[f64]) -> Result<Player> {
        let all = self.knobs.iter().zip(places);
        self.player_with(all.filter(|(knob, _)| knob.key != left_out.key))
    }

    fn player_with<'a>(&self, turned: impl Iterator<Item = (&'a Knob, &'a f64)>) -> Result<Player> {
        let mut player = self.player.clone();
        for (knob, &place) in turned {
            player = player.with(&knob.key, &knob.value_at(place))?;
        }
        Ok(player)
    }
}

fn term_axes(player: &Player) -> Result<Vec<Axis>> {
    if !matches!(player.kind, Kind::Search(_)) {
        return Err(bad_input!(
            "only a built-in search has terms to take by default; name the keys of {player}, as \
             in --vary KEY=LOW:HIGH"
        ));
    }
    let axis = |(key, range)| Axis::parse(&format!("{key}={range}"), player);
    TERM_KEYS.into_iter().zip(TERM_RANGES).map(axis).collect()
}

fn knobs(axes: &[Axis], player: &Player) -> Result<Vec<Knob>> {
    require_distinct(axes)?;
    require!(
        axes.len() <= MAX_KNOBS,
        "{} keys are more than the limit of {MAX_KNOBS}; vary fewer",
        axes.len()
    );
    axes.iter().map(|axis| Knob::new(axis, player)).collect()
}

fn warn_of_excluded_values(knobs: &[Knob], reader: &Reader) {
    for knob in knobs {
        if let Some(own) = knob.excluded_own_value() {
            reader.progress.warn(&format!(
                "the range of {} leaves out the player's own value of {own}, so all that is tried \
                 may be weaker than the player; widen it if that is not meant",
                knob.key
            ));
        }
    }
}

fn read_budget(reader: &mut Reader, player: &Player) -> Result<u64> {
    let given = reader.optional_with(&BUDGET, |games, _| {
        require!(
            (MIN_BUDGET..=MAX_BUDGET).contains(&games),
            "{games} is outside the limit of {} to {} {WITH_MAXIMISE}",
            grouped(MIN_BUDGET),
            grouped(MAX_BUDGET)
        );
        Ok(games)
    })?;
    let usual = if player.is_external() {
        EXTERNAL_BUDGET
    } else {
        USUAL_BUDGET
    };
    let games = given.unwrap_or(usual);
    reader.record(&BUDGET, &games);
    Ok(games)
}
