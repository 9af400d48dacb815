//! `tune`

use serde_json::{Map, Value, json};

use super::ladder::cross_table_file;
use super::sweep::read_axes;
use super::{MATCH_OPENING_PLIES, optional_player, player, warn_if_noiseless};
use crate::cli::flags::{self, Flag, Takes, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, bad_input, require};
use crate::player::{Kind, Level, Player};
use crate::report::pages;
use crate::store::{self, Journal, Settings, json};
use crate::study::axis::Space;
use crate::study::levels::{self, Design};
use crate::study::tune::{Goal, Tuning};
use crate::study::{Seating, StageRunner};
use crate::text;

pub const SPEC: Spec = Spec {
    name: "tune",
    about: "Find the settings that give a wanted score, or design evenly spaced levels",
    examples: &[
        "--player medium --vary noise=0:10 --against medium --target 0.35",
        "--vary depth=2:6 --vary noise=0:10 --against easy --target 0.6 --seat both",
        "--levels 5 --from easy --to hard",
    ],
    operands: Operands::Config,
    own_flags: &[
        value(
            "player",
            "PLAYER",
            "Whose keys vary [default: medium, or with --levels one of the ends]",
        ),
        Flag {
            name: "vary",
            takes: Takes::Many("KEY=VALUES"),
            help: "FROM:TO, FROM:TO:STEP or A,B,C [default: noise=0:10; with --levels, depth and noise]",
        },
        value("against", "PLAYER", "The opponent [default: medium]"),
        value(
            "target",
            "SCORE",
            "The wanted score, between 0 and 1; a draw is half [default: 0.5]",
        ),
        value(
            "tolerance",
            "SCORE",
            "How near the whole interval must be [default: 0.01]",
        ),
        value("seat", "SEAT", "north, south or both [default: north]"),
        value(
            "levels",
            "N",
            "Design this many levels, 3 to 16, the two ends included",
        ),
        value("from", "PLAYER", "The first level [default: easy]"),
        value("to", "PLAYER", "The last level [default: hard]"),
        value(
            "games",
            "N",
            "With --levels: games for each pairing of the confirmation [default: as the steps need]",
        ),
    ],
    groups: &[flags::PLAYING, &[flags::RESUMABLE]],
    run,
};

/// A tuning decides as it goes how many games it plays, so it gets the whole cache.
const MANY_GAMES: u64 = u64::MAX;

fn run(invocation: &Invocation) -> Result<Exit> {
    let config = &invocation.config;
    let designs_levels = config.value("levels").is_some();
    let foreign: &[&str] = if designs_levels {
        &["against", "target", "tolerance", "seat"]
    } else {
        &["from", "to", "games"]
    };
    if let Some(flag) = foreign.iter().find(|flag| config.is_flag(flag)) {
        return Err(bad_input!(
            "--{flag} has no meaning {} --levels; remove it",
            if designs_levels { "with" } else { "without" }
        ));
    }
    if designs_levels {
        design_levels(invocation)
    } else {
        reach_target(invocation)
    }
}

fn reach_target(invocation: &Invocation) -> Result<Exit> {
    let (config, mut settings) = (&invocation.config, Settings::new(invocation.command));
    let (setup, roster) = (store::read_setup(config, 0)?, store::read_roster(config)?);
    let (player, opponent) = (
        player(config, &roster, "player", "medium")?,
        player(config, &roster, "against", "medium")?,
    );
    let axes = read_axes(
        invocation,
        &player,
        &["noise=0:10".into()],
        settings.set_player("player", &player),
    )?;
    let goal = Goal {
        target: config.get_or("target", "0.5", parse_target)?,
        tolerance: config.get_or("tolerance", "0.01", |text| text::decimal(text, 0.001..=0.5))?,
    };
    let seating = config.get_or("seat", "north", Seating::parse)?;
    settings
        .set_player("against", &opponent)
        .set("target", goal.target)
        .set("tolerance", goal.tolerance)
        .set("seat", seating.name());
    invocation.complete(&mut settings, &setup)?;
    let tuning = Tuning {
        space: Space::new(&player, &axes).map_err(|error| error.at(config.place(&["vary"])))?,
        setup,
        opponent,
        seating,
        goal,
    };

    let arena =
        invocation
            .machine
            .prepare(&tuning.setup, [&player, &tuning.opponent], MANY_GAMES)?;
    if axes.iter().all(|axis| axis.key != "noise") {
        warn_if_noiseless(invocation, &tuning.setup, [&player, &tuning.opponent]);
    }
    let (folder, arena) = (
        invocation.folder(&format!("tune-{player}"), &settings)?,
        arena()?,
    );
    let mut runner = StageRunner::new(&arena, Journal::open(&folder)?);
    let tuned = tuning.run(&mut runner)?;
    runner.journal.finish()?;
    let mut publication = Publication::new(&settings, &tuned, pages::tune::target(&tuning, &tuned));
    publication.files.push((
        "trials.csv",
        json::list_csv(&publication.json["trials"], &[], settings.dialect()?),
    ));
    export(&mut publication, &[("tuned".into(), &tuned.chosen)])?;
    invocation
        .publish(folder, &settings, publication)
        .map(|()| Exit::passing_if(tuned.success))
}

fn parse_target(text: &str) -> Result<f64> {
    let target = text::decimal(text, f64::MIN..=f64::MAX)?;
    require!(
        target > 0.0 && target < 1.0,
        "{target} is not strictly between 0 and 1; write 35 % as 0.35"
    );
    Ok(target)
}

fn design_levels(invocation: &Invocation) -> Result<Exit> {
    let (config, mut settings) = (&invocation.config, Settings::new(invocation.command));
    let (setup, roster) = (
        store::read_setup(config, MATCH_OPENING_PLIES)?,
        store::read_roster(config)?,
    );
    let levels: usize = config.get_or("levels", "", |text| text::integer(text, 3..=16))?;
    let ends = [
        player(config, &roster, "from", "easy")?,
        player(config, &roster, "to", "hard")?,
    ];
    require!(
        ends[0].kind != ends[1].kind,
        "--from and --to are the same player; name a weaker and a stronger one"
    );
    let has_keys = |end: &&Player| matches!(end.kind, Kind::Search(_) | Kind::External(_));
    let player = optional_player(config, &roster, "player")?
        .or_else(|| ends.iter().find(has_keys).cloned())
        .map_or_else(|| roster.parse("medium"), Ok)?;
    require!(
        !player.is_external() || config.value("vary").is_some(),
        "the keys of {player} are its own; name them, as in --vary depth=2:8 --vary noise=0:10"
    );

    settings
        .set("levels", levels)
        .set_player("from", &ends[0])
        .set_player("to", &ends[1])
        .set_player("player", &player);
    let axes = read_axes(invocation, &player, &default_axes(&ends), &mut settings)?;
    let space = Space::new(&player, &axes).map_err(|error| error.at(config.place(&["vary"])))?;
    require!(
        space.fine.is_some(),
        "{}: levels need one key that varies freely; add KEY=FROM:TO with no step",
        config.place(&["vary"])
    );
    let games = config
        .value("games")
        .map(|_| invocation.paired_games("games", "", &setup))
        .transpose()?;
    require!(
        games <= Some(levels::MAX_GAMES),
        "{}: the limit with --levels is {}",
        config.place(&["games"]),
        text::grouped(levels::MAX_GAMES)
    );
    invocation.complete(settings.set("games", games), &setup)?;
    let design = Design {
        setup,
        space,
        ends,
        levels,
        games,
    };

    let arena = invocation.machine.prepare(
        &design.setup,
        design.ends.iter().chain([&player]),
        MANY_GAMES,
    )?;
    let (folder, arena) = (invocation.folder("levels", &settings)?, arena()?);
    let mut runner = StageRunner::new(&arena, Journal::open(&folder)?);
    let result = design.run(&mut runner)?;
    runner.journal.finish()?;
    let mut publication =
        Publication::new(&settings, &result, pages::tune::levels(&design, &result));
    publication
        .files
        .push(cross_table_file(&publication.json["ladder"], &settings)?);
    export(
        &mut publication,
        &(1..)
            .map(|number| format!("level{number}"))
            .zip(&result.players)
            .collect::<Vec<_>>(),
    )?;
    invocation
        .publish(folder, &settings, publication)
        .map(|()| Exit::passing_if(result.success))
}

/// The depths between the two ends', and enough noise to come down to the weaker.
fn default_axes(ends: &[Player; 2]) -> [String; 2] {
    let depths = ends.each_ref().map(|end| match end.kind {
        Kind::Search(level) => level.lookahead.depth,
        Kind::Perfect { .. } => Level::HARD.lookahead.depth + 2,
        _ => 1,
    });
    let noise = if depths.contains(&1) { 50 } else { 20 };
    [
        format!(
            "depth={}:{}",
            depths[0].min(depths[1]),
            depths[0].max(depths[1])
        ),
        format!("noise=0:{noise}"),
    ]
}

/// Adds the players as a config for other commands, and as JSON for a game.
fn export(publication: &mut Publication, players: &[(String, &Player)]) -> Result<()> {
    let mut config = Settings::new("");
    let mut entries = Vec::new();
    for (name, player) in players {
        config.describe(player).describe(&player.named(name));
        let spelt = |(key, value): (String, Value)| {
            (
                if player.is_external() {
                    key
                } else {
                    key.replace('-', "_")
                },
                value,
            )
        };
        entries.push(json!({ "name": name, "spec": player.to_string(), "params": player.parameters().into_iter().map(spelt).collect::<Map<_, _>>() }));
    }
    let names: Vec<&str> = players.iter().map(|(name, _)| name.as_str()).collect();
    config.set("ladder", (names.len() > 1).then_some(&names[..]));
    publication.page.notes.push(format!(
        "players.toml defines {} for --config, and players.json has the parameters for a game.",
        names.join(", ")
    ));
    publication.files.push((
        "players.toml",
        config.without("command").to_toml()?.into_bytes(),
    ));
    publication.files.push((
        "players.json",
        json::text(&json::document(None, &json!({ "players": entries }))).into_bytes(),
    ));
    Ok(())
}
