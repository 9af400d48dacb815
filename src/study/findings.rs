//! What each kind of study finds.

use serde_json::{Value, json};

use super::analysis::{advice, hint, hint_file, openings, replay, review};
use super::practice::Practice;
use super::regression::slowdown::Slowdown;
use super::regression::{check, compare, diff_players, diff_runs, gate, snapshot};
use super::self_play::bench;
use super::status::Status;
use super::tuning::{fit, ladder, levels, maximise, sweep, target};
use crate::arena::Setup;
use crate::settings::Lang;
use crate::settings::commands::advice::AdviceTask;
use crate::settings::commands::compare::CompareTask;
use crate::settings::commands::hint::HintFileTask;
use crate::settings::commands::ladder::LadderTask;
use crate::settings::commands::maximise::MaximiseTask;
use crate::settings::commands::openings::OpeningsTask;
use crate::settings::commands::review::ReviewTask;
use crate::settings::commands::run::RunTask;
use crate::settings::commands::tune::{LevelsTask, TargetTask};
use crate::stats::{Shortfall, Summary};
use crate::store::long_list::LongList;

/// What a study found, with its task where the report needs that too.
pub enum Findings {
    Run(RunTask, Summary),
    Replay(Lang, replay::Replay),
    Hint(hint::Hint),
    Hints(HintFileTask, hint_file::Hints),
    PositionValue(hint::PositionValue),
    Practice(Practice),
    Check(check::PlayerCheck),
    RunDiff(diff_runs::RunDiff),
    Snapshot(snapshot::TakenSnapshot),
    /// A snapshot has no games, and so no setup.
    PlayerDiff(Option<Setup>, diff_players::PlayerDiff),
    Compare(CompareTask, compare::Comparison),
    Gate(gate::Gate),
    Sweep(Setup, sweep::Grid),
    Fit(fit::Fit),
    Target(TargetTask, target::Tuned),
    Levels(LevelsTask, levels::Levels),
    Maximised(MaximiseTask, maximise::Maximised),
    Ladder(LadderTask, ladder::Ladder),
    Review(ReviewTask, review::Review),
    Advice(AdviceTask, advice::Advice),
    Openings(OpeningsTask, openings::Openings),
    Bench(bench::Bench),
}

impl Findings {
    /// With any [`Self::long_list`] left empty.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Run(_, summary) => json!(summary),
            Self::Replay(_, replay) => json!(replay),
            Self::Hint(hint) => json!(hint),
            Self::Hints(_, hints) => json!(hints),
            Self::PositionValue(value) => json!(value),
            Self::Practice(practice) => json!(practice),
            Self::Check(check) => json!(check),
            Self::Snapshot(taken) => json!(taken),
            Self::Gate(gate) => json!(gate),
            Self::RunDiff(diff) => json!(diff),
            Self::PlayerDiff(_, diff) => json!(diff),
            Self::Compare(_, comparison) => json!(comparison),
            Self::Sweep(_, grid) => json!(grid),
            Self::Fit(fit) => json!(fit),
            Self::Target(_, tuned) => json!(tuned),
            Self::Levels(_, levels) => json!(levels),
            Self::Maximised(_, found) => json!(found),
            Self::Ladder(_, ladder) => json!(ladder),
            Self::Review(_, review) => json!(review),
            Self::Advice(_, advice) => json!(advice),
            Self::Openings(_, openings) => json!(openings),
            Self::Bench(bench) => json!(bench),
        }
    }

    pub fn long_list(&self) -> Option<LongList<'_>> {
        let Self::Sweep(_, grid) = self else {
            return None;
        };
        Some(LongList {
            key: "cells",
            length: grid.cells.len(),
            entry: Box::new(|index| json!(grid.cells[index])),
        })
    }

    pub(super) fn slowdown(&self) -> Option<Slowdown> {
        match self {
            Self::PlayerDiff(_, diff) => diff.slowdown.clone(),
            Self::Compare(_, comparison) => comparison.slowdown.clone(),
            _ => None,
        }
    }

    /// Whether it passes or fails without any expectations.
    pub(super) fn has_verdict(&self) -> bool {
        matches!(
            self,
            Self::RunDiff(_)
                | Self::PlayerDiff(..)
                | Self::Compare(..)
                | Self::Target(..)
                | Self::Levels(..)
                | Self::Maximised(..)
        )
    }

    /// `has_expectations` says whether a config expects figures, which then need evidence too.
    pub(super) fn status(&self, has_expectations: bool) -> Status {
        match self {
            Self::Check(check) => Status::passed_if(check.passed),
            Self::RunDiff(diff) => diff.verdict.status(),
            Self::PlayerDiff(_, diff) => diff.status(),
            Self::Compare(_, comparison) => Status::of(comparison.verdict),
            Self::Gate(gate) => gate.verdict,
            Self::Fit(fit) => fit.status(),
            Self::Target(_, tuned) => tuned.outcome.status(),
            Self::Levels(_, levels) if levels.undecided => Status::Undecided,
            Self::Levels(_, levels) => Status::passed_if(levels.success),
            Self::Maximised(_, found) => found.status(),
            Self::Ladder(_, ladder) => Status::undecided_if(ladder.is_undecided()),
            // A sweep claims nothing, and from the start position it often has cells without noise.
            Self::Sweep(_, grid) => Status::undecided_if(match grid.shortfall() {
                Some(Shortfall::NoChoices) => true,
                Some(Shortfall::FewOpenings) => has_expectations,
                None => false,
            }),
            Self::Run(..)
            | Self::Replay(..)
            | Self::Hints(..)
            | Self::Hint(_)
            | Self::PositionValue(_)
            | Self::Practice(_)
            | Self::Snapshot(_)
            | Self::Review(..)
            | Self::Advice(..)
            | Self::Openings(..)
            | Self::Bench(_) => Status::Passed,
        }
    }
}
