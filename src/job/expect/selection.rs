//! Which of a config's expectations apply to a job.

use serde_json::Value;

use super::check::Check;
use super::figures::{Catalogue, could_name};
use super::unchecked::{Obstacle, Unchecked};
use crate::error::{Result, require};
use crate::job::any_command::Job;
use crate::settings::{EXPECTATIONS, Expectation, ResultSettings};
use crate::store::json;
use crate::store::long_list::LongList;

/// A printed 1 stands for up to 1.5.
const LEAST_PERCENTAGE: f64 = 2.0;

#[derive(Default)]
pub struct Selection {
    to_check: Vec<Expectation>,
    pub unchecked: Vec<Unchecked>,
    /// The table, if the result should keep it.
    to_store: Option<Value>,
}

impl Selection {
    /// Refuses a figure that no command has.
    pub fn new(job: &Job, own_figures: Value) -> Result<Self> {
        let mut selection = Self::default();
        let Some(table) = &job.expectations else {
            return Ok(selection);
        };
        let all_figures = job.all_figures.iter().map(|figures| figures());
        let catalogues: Vec<Catalogue> = all_figures.map(Catalogue::new).collect();
        let own_catalogue = Catalogue::new(own_figures);
        let expectations = table.parse(&|name| catalogues.iter().any(|it| it.is_group(name)))?;
        // Commands share the names of some figures, such as `games`, and not their values.
        let command = job.settings.command().name;
        let is_anothers_table = table.stored_command().is_some_and(|it| it != command);
        selection.to_store = (!is_anothers_table).then(|| table.to_stored(&expectations));

        for expectation in expectations {
            require_fraction(&expectation).map_err(|error| table.blame(&expectation, error))?;
            let is_known = |it: &Catalogue| it.require(&expectation.figure).is_ok();
            let obstacle = match own_catalogue.require(&expectation.figure) {
                Err(unknown) if table.is_binding || !catalogues.iter().any(is_known) => {
                    return Err(table.blame(&expectation, unknown));
                }
                Err(_) => Obstacle::OtherCommand,
                Ok(()) if is_anothers_table => Obstacle::OtherCommand,
                Ok(()) if job.settings.shard().is_some() => Obstacle::Shard,
                Ok(()) if expectation.is_of_other_games => Obstacle::OtherGames,
                Ok(()) => {
                    selection.to_check.push(expectation);
                    continue;
                }
            };
            selection
                .unchecked
                .push(Unchecked::new(expectation, obstacle));
        }
        Ok(selection)
    }

    /// Whether figures were expected of this job and none could be checked. A job with a verdict
    /// of its own was not asked about another command's figures, and a shard leaves all to `merge`.
    pub fn checks_nothing(&self, has_own_verdict: bool, is_shard: bool) -> bool {
        let was_asked = |it: &Unchecked| it.cause == Obstacle::OtherGames || !has_own_verdict;
        self.to_check.is_empty() && self.unchecked.iter().any(was_asked) && !is_shard
    }

    pub fn store_in(&self, settings: &mut ResultSettings) {
        if let Some(table) = &self.to_store {
            settings.add(&EXPECTATIONS, table);
        }
    }

    pub fn check(&self, figures: &Value, long_list: Option<&LongList>) -> Vec<Check> {
        if self.to_check.is_empty() {
            return Vec::new();
        }
        let mut summary = json::into_document(None, figures.clone());
        if let Some(list) = long_list {
            // An entry that no figure names only has to keep its place.
            let if_named = |(place, entry)| {
                let mut figures = self.to_check.iter().map(|it| &it.figure);
                let is_named = figures.any(|figure| could_name(figure, place, &entry));
                if is_named { entry } else { Value::Null }
            };
            summary[list.key] = (1..).zip(list.entries()).map(if_named).collect();
        }
        let check = |expectation| Check::new(expectation, &summary);
        self.to_check.iter().map(check).collect()
    }
}

/// Reports show rates as percentages, so a limit of 50 is an easy slip, and one that nothing fails.
fn require_fraction(expectation: &Expectation) -> Result<()> {
    let mut parts = expectation.figure.split('.');
    let is_rate = parts.any(|part| part.trim_end_matches("_ci95").ends_with("rate"));
    let accepted = &expectation.accepted;
    let high = accepted.high;
    require!(
        !is_rate || accepted.is_open_above() || high < LEAST_PERCENTAGE,
        "a rate is at most 1; for {high} %, write \"{high}%\""
    );
    Ok(())
}
