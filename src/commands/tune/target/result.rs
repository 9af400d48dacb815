//! What a tuning to a target finds.

use serde::Serialize;
use serde_json::{Value, json};

use crate::commands::browser_cost::Cost;
use crate::commands::level_audit::LevelAudit;
use crate::commands::tune::audits::TunedAudit;
use crate::commands::tune::settings::Aim;
use crate::game::Seat;
use crate::job::Status;
use crate::player::Player;
use crate::stats::habits::Habits;
use crate::stats::{Estimate, Evidence};

pub fn figures() -> Value {
    json!(Tuned {
        trials: vec![Trial {
            score: Some(Estimate::default()),
            opponent_wins: Some(Estimate::default()),
            ..Trial::default()
        }],
        habits: vec![Habits::default()],
        costs: vec![Cost::default()],
        rote_trials: vec![RoteTrial::default()],
        audits: vec![TunedAudit::blank()],
        ..Tuned::default()
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Reached,
    /// A value looked right, and the confirmations disagreed.
    Unconfirmed,
    #[default]
    OutOfReach,
    /// The settings that reach the target have a rote line that wins too often.
    BeatenByRote,
    /// The games are too little evidence, whatever they scored.
    Undecided,
}

impl Outcome {
    pub fn as_far_as_shown(self, confirmation: Evidence, trials: &[Trial]) -> Self {
        let is_shown = match self {
            Self::Reached => confirmation.shortfall.is_none(),
            Self::Unconfirmed => !confirmation.is_discounted(),
            Self::OutOfReach => !trials.iter().all(|trial| trial.lacks_evidence),
            Self::BeatenByRote => true,
            Self::Undecided => false,
        };
        if is_shown { self } else { Self::Undecided }
    }

    pub fn status(self) -> Status {
        match self {
            Self::Reached => Status::Passed,
            Self::Unconfirmed | Self::OutOfReach | Self::BeatenByRote => Status::Failed,
            Self::Undecided => Status::Undecided,
        }
    }
}

#[derive(Default, Serialize)]
#[serde(tag = "kind", rename = "target")]
pub struct Tuned {
    pub outcome: Outcome,
    pub success: bool,
    /// The nearest found, if the target is out of reach.
    pub player: String,
    /// That one player, for export.
    #[serde(skip)]
    pub players: Vec<Player>,
    pub aim: Aim,
    /// Of the confirmation alone, as are the next three.
    pub score: Estimate,
    pub opponent_wins: Estimate,
    pub games: u64,
    pub evidence: Evidence,
    pub search_games: u64,
    pub reproducible: bool,
    /// The lowest and the highest value of the aim that were seen.
    pub reachable: [f64; 2],
    pub trials: Vec<Trial>,
    pub costs: Vec<Cost>,
    /// The player's, then the opponent's.
    pub habits: Vec<Habits>,
    pub audits: Vec<TunedAudit>,
    /// With `--max-rote`: the settings that reached the target, in the order tried.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rote_trials: Vec<RoteTrial>,
}

impl Tuned {
    pub fn aimed_figure(&self) -> Estimate {
        match self.aim {
            Aim::Score => self.score,
            Aim::OpponentWins => self.opponent_wins,
        }
    }
}

#[derive(Default, Serialize)]
pub struct Trial {
    pub player: String,
    pub games: u64,
    /// It has the one of these two that is the aim.
    pub score: Option<Estimate>,
    pub opponent_wins: Option<Estimate>,
    #[serde(skip)]
    pub aimed_figure: Estimate,
    #[serde(skip)]
    pub lacks_evidence: bool,
    /// The fine key's value, if this trial has the chosen coarse settings.
    #[serde(skip)]
    pub place: Option<f64>,
}

/// A setting, and the surer of its two seats' lines.
#[derive(Default, Serialize)]
pub struct RoteTrial {
    pub player: String,
    pub seat: Option<Seat>,
    pub pits: String,
    pub win_rate: Estimate,
}

impl RoteTrial {
    pub fn of(audit: &LevelAudit) -> Self {
        let (seat, rote) = audit.surest_rote();
        Self {
            player: audit.player.clone(),
            seat: (!rote.pits.is_empty()).then_some(seat),
            pits: rote.pits.clone(),
            win_rate: rote.win_rate,
        }
    }
}
