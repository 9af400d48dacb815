//! What to do with a folder, from what is there and what is wanted. Nothing here touches a file.

use super::refusal::{Place, Refusal};
use super::survey::{Occupant, Survey};
use crate::settings::{Agreement, Difference, FINGERPRINTS, ResultSettings, Reuse, SOURCES_KEY};

/// Each place is where the work is done.
#[derive(Debug, PartialEq)]
pub enum FolderPlan {
    /// There is no result.
    Fresh(Place),
    /// Unfinished work goes on.
    Continue(Place),
    /// What is there is the beginning of the wanted result, or all of it. The rest is staged.
    Extend,
    /// Staged work goes on, as an extension of what is in the folder itself.
    ContinueExtending,
    /// What is there makes way, and nothing of it is used.
    Replace(Place),
    Refuse(Refusal),
}

impl FolderPlan {
    pub fn workplace(&self) -> Place {
        match self {
            Self::Fresh(place) | Self::Continue(place) | Self::Replace(place) => *place,
            Self::Extend | Self::ContinueExtending => Place::Staging,
            Self::Refuse(_) => Place::Root,
        }
    }

    pub fn continues(&self) -> bool {
        matches!(self, Self::Continue(_) | Self::ContinueExtending)
    }

    pub fn extends(&self) -> bool {
        matches!(self, Self::Extend | Self::ContinueExtending)
    }
}

pub fn plan(survey: &Survey, wanted: &ResultSettings, reuse: Reuse) -> FolderPlan {
    let situation = Situation {
        survey,
        wanted,
        reuse,
    };
    situation.plan().unwrap_or_else(FolderPlan::Refuse)
}

/// The earlier work that a plan builds on, or replaces without having been told to.
pub fn work_at_stake(survey: &Survey, plan: &FolderPlan, reuse: Reuse) -> Vec<Place> {
    let mut places = match plan {
        FolderPlan::Continue(Place::Staging) if !reuse.force && is_unbegun_rerun(survey) => {
            vec![Place::Root]
        }
        FolderPlan::Continue(place) => vec![*place],
        FolderPlan::ContinueExtending => vec![Place::Root, Place::Staging],
        FolderPlan::Extend => vec![Place::Root],
        FolderPlan::Replace(_) if !reuse.force && !reuse.in_place => vec![Place::Root],
        FolderPlan::Replace(_) | FolderPlan::Fresh(_) | FolderPlan::Refuse(_) => Vec::new(),
    };
    places.retain(|&place| {
        survey
            .at(place)
            .is_some_and(|it| it.is_finished || it.holds_games)
    });
    places
}

/// Whether the staged work is to play the result again, and has no games yet to tell by whom.
fn is_unbegun_rerun(survey: &Survey) -> bool {
    let (Some(result), Some(staged)) = (&survey.result, &survey.staged) else {
        return false;
    };
    !staged.holds_games && staged.settings.short_hash() == result.settings.short_hash()
}

struct Situation<'a> {
    survey: &'a Survey,
    wanted: &'a ResultSettings,
    reuse: Reuse,
}

impl Situation<'_> {
    fn plan(&self) -> Result<FolderPlan, Refusal> {
        self.protect_users_files()?;
        let finished = self.survey.result.as_ref().filter(|old| old.is_finished);
        let unfinished = self.unfinished();
        if finished.is_none() && unfinished.is_none() {
            return self.without_a_result();
        }
        if self.rebuilds_in_place() || self.reuse.force && !self.reuse.resume {
            return Ok(FolderPlan::Replace(self.place_to_begin()));
        }
        if let Some(edit) = finished.and_then(|old| old.edit.clone()) {
            return Err(Refusal::Edited(Place::Root, edit));
        }
        if let Some((place, work)) = unfinished {
            return self.continuing(place, work);
        }
        if let Some(finished) = finished {
            self.require_fit(Place::Root, finished, Agreement::Definition)?;
        }
        Ok(if self.reuse.resume {
            FolderPlan::Extend
        } else {
            FolderPlan::Replace(Place::Staging)
        })
    }

    /// An older result stays whole meanwhile if it is finished, or is read.
    fn place_to_begin(&self) -> Place {
        let survey = self.survey;
        let has_finished = survey.result.as_ref().is_some_and(|old| old.is_finished);
        if has_finished || self.reuse.in_place || survey.has_staging_folder {
            Place::Staging
        } else {
            Place::Root
        }
    }

    /// Not even `--force` writes over a file that is no part of the result in the folder.
    fn protect_users_files(&self) -> Result<(), Refusal> {
        let result = self.survey.result.as_ref();
        let ours = result.map_or_else(Vec::new, |old| old.settings.files());
        let mut taken = self.survey.taken_names.iter();
        match taken.find(|name| !ours.contains(name)) {
            Some(name) => Err(Refusal::UsersFile(name.clone())),
            None => Ok(()),
        }
    }

    fn without_a_result(&self) -> Result<FolderPlan, Refusal> {
        match &self.survey.any_name {
            Some(name) if !self.reuse.force => Err(Refusal::NotEmpty(name.clone())),
            _ => Ok(FolderPlan::Fresh(self.place_to_begin())),
        }
    }

    /// A replacement that failed before its first game is in nobody's way.
    fn staged(&self) -> Option<&Occupant> {
        let fits = |work: &Occupant| {
            self.obstacles(work, Agreement::DefinitionAndFiles)
                .is_empty()
        };
        let staged = self.survey.staged.as_ref();
        staged.filter(|work| work.holds_games || fits(work))
    }

    fn unfinished(&self) -> Option<(Place, &Occupant)> {
        if let Some(work) = self.staged() {
            return Some((Place::Staging, work));
        }
        let result = self.survey.result.as_ref()?;
        (!result.is_finished).then_some((Place::Root, result))
    }

    /// A rebuild may take the place of an earlier one, and of no other staged work.
    fn rebuilds_in_place(&self) -> bool {
        let is_same_result = |work: &Occupant| {
            let differences = work
                .settings
                .differences(self.wanted, Agreement::Definition);
            differences.is_empty()
        };
        self.reuse.in_place && self.staged().is_none_or(is_same_result)
    }

    fn continuing(&self, place: Place, work: &Occupant) -> Result<FolderPlan, Refusal> {
        if let Some(edit) = work.edit.as_ref().filter(|_| work.holds_games) {
            return Err(Refusal::Edited(place, edit.clone()));
        }
        if place == Place::Root && self.reuse.resume && self.changes_only_files(work) {
            // Its games are copied into files of the new form.
            return Ok(if work.holds_games {
                FolderPlan::Extend
            } else {
                FolderPlan::Replace(place)
            });
        }
        self.require_fit(place, work, Agreement::DefinitionAndFiles)?;
        if work.edit.is_some() {
            // No game was played with the old settings, but the files may have their headers.
            return Ok(FolderPlan::Replace(place));
        }
        // Staged work of the same size and form is meant to replace the result, not to reuse it.
        let is_its_beginning = |old: &Occupant| {
            let grows = old.settings.size() != work.settings.size();
            grows && self.obstacles(old, Agreement::Definition).is_empty()
                || self.changes_only_files(old)
        };
        let result = self
            .survey
            .result
            .as_ref()
            .filter(|old| old.is_finished || old.holds_games);
        if self.reuse.resume && place == Place::Staging && result.is_some_and(is_its_beginning) {
            return Ok(FolderPlan::ContinueExtending);
        }
        Ok(FolderPlan::Continue(place))
    }

    fn changes_only_files(&self, old: &Occupant) -> bool {
        self.obstacles(old, Agreement::Definition).is_empty()
            && !self
                .obstacles(old, Agreement::DefinitionAndFiles)
                .is_empty()
    }

    fn require_fit(
        &self,
        place: Place,
        old: &Occupant,
        agreement: Agreement,
    ) -> Result<(), Refusal> {
        let obstacles = self.obstacles(old, agreement);
        if obstacles.is_empty() {
            return Ok(());
        }
        Err(Refusal::OtherSettings(place, obstacles))
    }

    /// The settings that keep the wanted result from building on `old`.
    fn obstacles(&self, old: &Occupant, agreement: Agreement) -> Vec<Difference> {
        let wanted = self
            .wanted
            .comparable_with(&old.settings, self.reuse.trusts_players);
        let mut obstacles = if self.reuse.resume {
            old.settings.obstacles_to_extending(&wanted, agreement)
        } else {
            old.settings.differences(&wanted, agreement)
        };
        if self.reuse.is_annex {
            obstacles.retain(|it| it.key != SOURCES_KEY && it.key != FINGERPRINTS.name());
        }
        obstacles
    }
}

#[cfg(test)]
mod tests;
