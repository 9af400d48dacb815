//! What new work would destroy without having been told to.

use std::path::{Path, PathBuf};

use super::checksums::edited_files;
use super::plan::FolderPlan;
use super::record::{find_edit, read_config};
use super::refusal::{Place, Refusal};
use super::survey::Survey;
use crate::error::{Result, require};
use crate::settings::file_names::{ALL_GAMES, CONFIG};
use crate::settings::{Agreement, CommandList, EXPECTATIONS, ResultSettings, Reuse};
use crate::store::games::has_additions;
use crate::text::is_same_path;

/// Refuses a folder in which the `wanted` result would replace or remove one of its `inputs`.
/// Not even `--force` allows that.
pub fn require_inputs_kept(
    root: &Path,
    wanted: &ResultSettings,
    reuse: Reuse,
    inputs: &[PathBuf],
) -> Result<()> {
    let commands = wanted.commands();
    let mut at_stake = vec![root.to_path_buf()];
    at_stake.extend(wanted.files().iter().map(|name| root.join(name)));
    let annexes = commands.annexes();
    let mut folders = vec![Place::Root.path(root), Place::Staging.path(root)];
    folders.extend(annexes.map(|command| root.join(command.name)));
    for folder in folders {
        let Ok(Some(stored)) = read_config(&folder, commands) else {
            continue;
        };
        // The plan names an edit, which says more.
        let is_refused = !reuse.force && find_edit(&folder, &stored).is_some();
        let stored = stored.settings;
        at_stake.extend(stored.files().iter().map(|name| folder.join(name)));
        // A result's own config is written again with all that it says.
        let comparable = wanted.comparable_with(&stored, reuse.trusts_players);
        let is_repeated = stored
            .differences(&comparable, Agreement::Definition)
            .is_empty();
        let is_resumed = reuse.resume && stored.command().name == wanted.command().name;
        if is_repeated || is_resumed || is_refused || reuse.in_place {
            at_stake.retain(|path| *path != folder.join(CONFIG));
        }
    }
    at_stake
        .iter()
        .try_for_each(|path| require_no_input(path, inputs))
}

/// For a file or a folder that `--out` is about to write.
pub fn require_no_input(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    require!(
        !path.exists() || !inputs.iter().any(|input| is_same_path(input, path)),
        "{} is an input of this command, and the result would take its place; choose another --out",
        path.display()
    );
    Ok(())
}

/// What the plan would take from the finished result in the folder, unless it is forced to.
pub fn loss(
    root: &Path,
    survey: &Survey,
    plan: &FolderPlan,
    wanted: &ResultSettings,
    reuse: Reuse,
) -> Option<Refusal> {
    let old = survey.result.as_ref().filter(|old| old.is_finished)?;
    // Staged work was let in before, perhaps by force.
    let was_allowed = plan.continues() && survey.staged.as_ref().is_some_and(|it| it.holds_games);
    let old = &old.settings;
    let is_its_successor = old.differs_only_in_size(&wanted.comparable_with(old, true));
    if reuse.force || was_allowed && !is_its_successor {
        return None;
    }
    let copies_games = plan.extends() || reuse.in_place;
    let is_lost = |name: &String| match name.as_str() {
        // Its comments are carried over, and an edited setting is refused by name.
        CONFIG => {
            let expectations = old.value(&EXPECTATIONS);
            let is_dropped = expectations.is_some() && expectations != wanted.value(&EXPECTATIONS);
            is_dropped && !reuse.resume
        }
        name if ALL_GAMES.contains(&name) && copies_games => has_additions(&root.join(name)),
        _ => true,
    };
    if let Some(name) = edited_files(root, &old.files()).into_iter().find(is_lost) {
        return Some(Refusal::EditedFile(name));
    }
    if old.value(&EXPECTATIONS).is_some() && wanted.value(&EXPECTATIONS).is_none() {
        return Some(Refusal::ForgottenExpectations);
    }
    let (name, flags) = wanted.forgotten_file(old)?;
    let is_there = root.join(&name).exists();
    is_there.then_some(Refusal::ForgottenFile { name, flags })
}

/// For a file that is about to be added to.
pub fn require_no_result_file(path: &Path, commands: CommandList) -> Result<()> {
    let Ok(real) = path.canonicalize() else {
        return Ok(());
    };
    let folder = real.parent().unwrap_or(&real);
    let stored = read_config(folder, commands).ok().flatten();
    let files = stored.map_or_else(Vec::new, |stored| stored.settings.files());
    require!(
        !files.iter().any(|name| real.ends_with(name)),
        "{} is part of a stored result, which more rows would damage; name another file",
        path.display()
    );
    Ok(())
}
