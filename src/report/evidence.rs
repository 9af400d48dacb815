//! What to say of games that show less than their number suggests.

use crate::arena::Setup;
use crate::settings::Lang::En;
use crate::stats::{Evidence, Shortfall};
use crate::text::first_few;

const NAMED_ROWS: usize = 3;

/// The cause and its remedy as sentences, or `None` if every game counts.
pub fn discount(evidence: &Evidence, setup: &Setup) -> Option<String> {
    if evidence.replayed && evidence.shortfall != Some(Shortfall::NoChoices) {
        return Some(replays(evidence, setup));
    }
    if !evidence.is_discounted() && evidence.shortfall.is_none() {
        return None;
    }
    let remedy = if setup.opening_plies > 0 {
        "Use fewer --opening-plies."
    } else {
        "Give --openings that leave more to play."
    };
    Some(format!(
        "{} of the openings leave the players hardly a choice, and their games are no evidence. \
         {remedy}",
        En.percent(evidence.idle_share)
    ))
}

fn replays(evidence: &Evidence, setup: &Setup) -> String {
    let remedy = match (setup.openings.is_empty(), setup.opening_plies) {
        (true, 0) => "Add --opening-plies 6, or give a player noise of a stone or so.",
        (false, 0) => "Give more --openings, or add --opening-plies.",
        _ => "Use more --opening-plies.",
    };
    format!(
        "Neither player shows noise, so replaying an opening adds nothing, and all the games \
         amount to {}. {remedy}",
        En.counted(evidence.samples, "sample", "samples")
    )
}

/// For rows that each have their own evidence, such as cells. It explains the worst.
pub fn discounted_rows<'a>(
    rows: impl IntoIterator<Item = (String, &'a Evidence)>,
    setup: &Setup,
) -> Option<String> {
    let mut discounted: Vec<_> = rows.into_iter().collect();
    discounted.retain(|(_, evidence)| discount(evidence, setup).is_some());
    discounted.sort_by_key(|(_, evidence)| evidence.samples);
    let (_, worst) = *discounted.first()?;
    let names: Vec<String> = discounted.into_iter().map(|(name, _)| name).collect();
    let state = match worst.shortfall {
        Some(_) => "Undecided",
        None => "With wider intervals",
    };
    let names = first_few(&names, NAMED_ROWS);
    Some(format!("{state}: {names}. {}", discount(worst, setup)?))
}
