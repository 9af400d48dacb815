//! `diff`

use super::{MATCH_OPENING_PLIES, operand_player};
use crate::cli::flags::{self, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, bad_input, require};
use crate::player::Roster;
use crate::report::pages;
use crate::store::{self, Settings, StoredRun};
use crate::study::diff_runs::Change;
use crate::study::{diff_players, diff_runs};

pub const SPEC: Spec = Spec {
    name: "diff",
    about: "Did behaviour change? Compare two run folders, or two players move by move",
    examples: &[
        "before after",
        "medium js:ai.js",
        "medium medium:pit-weight=0.65 --games 1000",
    ],
    operands: Operands::Other("A B", "Two run folders, or two players", 2),
    own_flags: &[value(
        "games",
        "N",
        "For players: the games whose positions are put to both [default: 200]",
    )],
    groups: &[flags::PLAYING],
    run,
};

fn run(invocation: &Invocation) -> Result<Exit> {
    let names = invocation.operands_or("sources")?;
    let [a, b] = &names[..] else {
        return Err(bad_input!(
            "diff needs two run folders or two players, as in: kalah-lab diff medium js:ai.js"
        ));
    };
    let is_path = |name: &str| !name.contains(':') && name.contains(std::path::is_separator);
    // A folder may be named like a player, such as the folder of a tuning.
    let roster = store::read_roster(&invocation.config)?;
    let is_folder = |name: &String| invocation.operand_path(name).is_dir();
    let only_a_folder =
        |name: &String| is_path(name) || is_folder(name) && roster.parse(name).is_err();
    let verdict = if [a, b].into_iter().any(only_a_folder) || [a, b].into_iter().all(is_folder) {
        let folders = invocation.sources()?;
        runs(invocation, [&folders[0], &folders[1]])
    } else {
        players(invocation, &roster, [a, b])
    };
    Ok(match verdict? {
        Change::Identical => Exit::Done,
        Change::Different => Exit::CheckFailed,
        Change::Undecided => Exit::Undecided,
    })
}

fn runs(invocation: &Invocation, names: [&String; 2]) -> Result<Change> {
    let [a, b] = names.map(|name| StoredRun::open(&invocation.operand_path(name)));
    let [a, b] = [a?, b?];
    let out = invocation.out()?.and_then(|out| out.canonicalize().ok());
    require!(
        out.is_none()
            || [&a, &b]
                .iter()
                .all(|run| run.path.canonicalize().ok() != out),
        "--out is one of the two runs; choose another folder"
    );
    let (mut settings, names) = (Settings::new(invocation.command), names.map(String::clone));
    settings
        .set("sources", &names[..])
        .set("csv-dialect", invocation.dialect()?.name());
    let (folder, diff) = invocation
        .folder("diff", &settings)?
        .attempt(|_| diff_runs::diff([&a, &b], &names, &*invocation.console))?;
    invocation.publish(
        folder,
        &settings,
        Publication::new(&settings, &diff, pages::diff::runs(&diff)),
    )?;
    Ok(diff.verdict)
}

fn players(invocation: &Invocation, roster: &Roster, specs: [&String; 2]) -> Result<Change> {
    let setup = store::read_setup(&invocation.config, MATCH_OPENING_PLIES)?;
    let parse = |spec: &String| {
        operand_player(invocation, roster, spec).map_err(|error| {
            error.at(format!(
                "{} is no run folder, so it was read as a player",
                crate::text::quoted(spec)
            ))
        })
    };
    let ([a, b], games) = (
        [parse(specs[0])?, parse(specs[1])?],
        invocation.games("games", "200", &setup)?,
    );
    let mut settings = Settings::new(invocation.command);
    settings
        .set("sources", [a.to_string(), b.to_string()])
        .describe(&a)
        .describe(&b)
        .set("games", games);
    invocation.complete(&mut settings, &setup)?;

    let arena = invocation.machine.prepare(&setup, [&a, &b], 2 * games)?;
    let folder = invocation.folder(&format!("diff-{a}-{b}"), &settings)?;
    let diff = diff_players::diff(&arena()?, &setup, [&a, &b], games)?;
    invocation.publish(
        folder,
        &settings,
        Publication::new(&settings, &diff, pages::diff::players(&setup, &diff)),
    )?;
    Ok(diff.verdict)
}
