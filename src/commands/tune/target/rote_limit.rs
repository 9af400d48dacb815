//! `--max-rote`: the first listed setting that reaches the target and is hard to beat by rote.

use super::confirming::search_and_confirm;
use super::result::{Outcome, RoteTrial, Tuned};
use crate::commands::level_audit::LevelAudit;
use crate::commands::tune::audits::TunedAudit;
use crate::commands::tune::settings::TargetCommand;
use crate::error::Result;
use crate::job::Journal;

/// If no setting does both, it gives the hardest to beat of those that reach the target, or else
/// the nearest to the target.
pub fn tune(command: &TargetCommand, max_rote: f64, journal: &mut Journal) -> Result<Tuned> {
    let (setup, limits) = (&command.setup, command.rote_limits);
    let mut tunings = Vec::new();
    let mut rote_trials = Vec::new();
    for setting in &command.space.coarse {
        let mut narrowed = command.clone();
        narrowed.space.coarse = vec![setting.clone()];
        let mut tuned = search_and_confirm(&narrowed, journal)?;
        let mut shortcoming = 1.0 + (tuned.aimed_figure().value - command.goal.target).abs();
        if tuned.success {
            let player = &tuned.players[0];
            let audit = LevelAudit::take(journal, setup, player, limits.full_effort(player))?;
            let trial = RoteTrial::of(&audit);
            shortcoming = trial.win_rate.high;
            rote_trials.push(trial);
            tuned.audits.push(TunedAudit::of("after", audit));
        }
        tunings.push((shortcoming, tuned));
        if shortcoming <= max_rote {
            break;
        }
    }

    let search_games = tunings.iter().map(|(_, it)| it.search_games).sum();
    let best = tunings
        .into_iter()
        .min_by(|one, other| one.0.total_cmp(&other.0));
    let (shortcoming, mut tuned) = best.expect("a space has a setting");
    if tuned.success && shortcoming > max_rote {
        tuned.success = false;
        tuned.outcome = Outcome::BeatenByRote;
    }
    let mut audit =
        |named: (_, _)| TunedAudit::take(journal, setup, named, limits.full_effort(named.1));
    if tuned.audits.is_empty() {
        tuned.audits.push(audit(("after", &tuned.players[0]))?);
    }
    tuned.audits.insert(0, audit(("before", &command.player))?);
    Ok(Tuned {
        search_games,
        rote_trials,
        ..tuned
    })
}
