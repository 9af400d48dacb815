//! The audits of a tuning's players, since tuning can make a level easy to memorise unnoticed.

use serde::Serialize;

use crate::arena::Setup;
use crate::commands::level_audit::LevelAudit;
use crate::commands::level_audit::page::{GAMES_PER_PERSON, win_rate};
use crate::commands::level_audit::settings::{Effort, RoteLimits};
use crate::error::{Error, Result};
use crate::job::Journal;
use crate::player::Player;
use crate::report::{Section, Table};
use crate::settings::Lang::En;

#[derive(Default, Serialize)]
pub struct TunedAudit {
    /// Such as `before`, `after` or `level2`.
    pub name: String,
    #[serde(flatten)]
    pub audit: Option<LevelAudit>,
    /// Why there is none. A program may play only one seat, or need the keys that are tuned.
    pub failure: Option<String>,
}

impl TunedAudit {
    pub fn blank() -> Self {
        Self::of("", LevelAudit::blank())
    }

    pub fn of(name: &str, audit: LevelAudit) -> Self {
        Self {
            name: name.into(),
            audit: Some(audit),
            failure: None,
        }
    }

    /// A player's fault here does not cost the tuning.
    pub fn take(
        journal: &mut Journal,
        setup: &Setup,
        (name, player): (&str, &Player),
        effort: Effort,
    ) -> Result<Self> {
        match LevelAudit::take(journal, setup, player, effort) {
            Ok(audit) => Ok(Self::of(name, audit)),
            Err(Error::Failed(cause)) if player.is_external() => Ok(Self {
                name: name.into(),
                audit: None,
                failure: cause.lines().next().map(String::from),
            }),
            Err(error) => Err(error),
        }
    }

    /// For a tuning that was confirmed in so many games.
    pub fn before_and_after(
        journal: &mut Journal,
        setup: &Setup,
        players: [&Player; 2],
        (limits, games): (RoteLimits, u64),
    ) -> Result<Vec<Self>> {
        let named = ["before", "after"].into_iter().zip(players);
        let take = |named: (&str, &Player)| {
            Self::take(journal, setup, named, limits.effort_after(games, named.1))
        };
        named.map(take).collect()
    }
}

pub fn section(audits: &[TunedAudit]) -> Section {
    let mut table = Table::new([
        String::new(),
        "Rote as South".into(),
        "Rote as North".into(),
        format!("Different games in {GAMES_PER_PERSON}"),
        "South in self-play".into(),
        "Search width".into(),
    ]);
    let mut remark =
        "The rote columns show how often the best line found wins. For the lines, run kalah-lab \
                      audit NAME with this folder's players.toml as --config."
            .to_owned();
    if audits
        .iter()
        .flat_map(|it| &it.audit)
        .any(|it| it.is_narrow)
    {
        remark += " A rate with ≥ is from a narrower search than audit's. It may be far too low, so \
                   do not compare it with another row's.";
    }
    for TunedAudit {
        name,
        audit,
        failure,
    } in audits
    {
        let mut row = vec![name.clone()];
        if let Some(audit) = audit {
            row.extend(audit.rote.both().map(|(_, rote)| match audit.is_narrow {
                true => format!("≥ {}", En.percent(rote.win_rate.low)),
                false => win_rate(rote),
            }));
            row.push(En.mean(audit.variety.distinct_games, 1));
            row.push(En.rate(audit.seats.south_score));
            row.push(En.count(audit.width as u64));
        }
        if let Some(failure) = failure {
            remark += &format!(" The row \"{name}\" could not be measured: {failure}.");
        }
        row.resize(table.header.len(), String::new());
        table.add_row(row);
    }
    Section::new("Rote, variety and seats", table).remark(remark)
}
