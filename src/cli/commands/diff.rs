//! `diff`

use std::path::Path;

use super::{MATCH_OPENING_PLIES, operand_player};
use crate::cli::flags::{self, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, bad_input, require};
use crate::report::pages;
use crate::store::{self, Settings, StoredRun};
use crate::study::diff_runs::Change;
use crate::study::{diff_players, diff_runs};

pub const SPEC: Spec = Spec {
    name: "diff",
    about: "Did behaviour change? Compare two run folders, or two players move by move",
    examples: &["before after", "medium js:ai.js", "medium medium:pit-weight=0.65 --games 1000"],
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
    let verdict = if is_path(a) || is_path(b) || Path::new(a).is_dir() && Path::new(b).is_dir() {
        runs(invocation, [a, b])
    } else {
        players(invocation, [a, b])
    };
    Ok(match verdict? {
        Change::Identical => Exit::Done,
        Change::Different => Exit::CheckFailed,
        Change::Undecided => Exit::Undecided,
    })
}

fn runs(invocation: &Invocation, names: [&String; 2]) -> Result<Change> {
    let [a, b] = [StoredRun::open(Path::new(names[0]))?, StoredRun::open(Path::new(names[1]))?];
    let out = invocation.out()?.and_then(|out| out.canonicalize().ok());
    require!(
        out.is_none() || [&a, &b].iter().all(|run| run.path.canonicalize().ok() != out),
        "--out is one of the two runs; choose another folder"
    );
    let (mut settings, names) = (Settings::new(invocation.command), names.map(String::clone));
    settings.set("sources", &names[..]).set("csv-dialect", invocation.dialect()?.name());
    // Bad rows turn up only while reading, and should leave no folder behind.
    let diff = diff_runs::diff([&a, &b], &*invocation.console)?;
    invocation.publish(
        invocation.folder("diff", &settings)?,
        &settings,
        Publication::new(&settings, &diff, pages::diff::runs(&names, &diff)),
    )?;
    Ok(diff.verdict)
}

fn players(invocation: &Invocation, specs: [&String; 2]) -> Result<Change> {
    let (setup, roster) = (
        store::read_setup(&invocation.config, MATCH_OPENING_PLIES)?,
        store::read_roster(&invocation.config)?,
    );
    let parse = |spec: &String| {
        operand_player(invocation, &roster, spec).map_err(|error| {
            error.at(format!(
                "{} is no run folder, so it was read as a player",
                crate::text::quoted(spec)
            ))
        })
    };
    let ([a, b], games) =
        ([parse(specs[0])?, parse(specs[1])?], invocation.games("games", "200", &setup)?);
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
