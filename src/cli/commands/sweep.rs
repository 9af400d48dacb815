//! `sweep`

use super::{optional_player, player, warn_if_noiseless};
use crate::cli::flags::{self, Flag, Takes, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::Result;
use crate::player::Player;
use crate::progress::Progress;
use crate::report::pages;
use crate::store::{self, Folder, Journal, Settings, Shard, json};
use crate::study::StageRunner;
use crate::study::axis::{Axis, grid};
use crate::study::sweep::Sweep;
use crate::text::grouped;

pub const SPEC: Spec = Spec {
    name: "sweep",
    about: "Play a grid over player keys, on the same streams in every cell",
    examples: &[
        "--player medium --vary noise=0:3:0.5 --against medium",
        "--vary depth=2,4,6 --vary pit-weight=0:1:0.25 --against easy --opening-plies 6",
    ],
    operands: Operands::Config,
    own_flags: &[
        value("player", "PLAYER", "Whose keys vary [default: medium]"),
        Flag {
            name: "vary",
            takes: Takes::Many("KEY=VALUES"),
            help: "FROM:TO:STEP or A,B,C; repeat it for a grid [default: noise=0:3:0.5]",
        },
        value(
            "against",
            "PLAYER",
            "The opponent [default: none, for self-play]",
        ),
        value("games", "N", "Games in each cell [default: 2000]"),
        value(
            "shard",
            "I/N",
            "Play only part I of N of the cells, for merge to join",
        ),
    ],
    groups: &[flags::PLAYING, &[flags::RESUMABLE]],
    run,
};

/// The `--vary` settings or else `defaults`, which are noted in `settings`.
pub fn read_axes(
    invocation: &Invocation,
    player: &Player,
    defaults: &[String],
    settings: &mut Settings,
) -> Result<Vec<Axis>> {
    let mut axes = invocation
        .config
        .list("vary", |text| Axis::parse(text, player))?;
    if axes.is_empty() {
        axes = defaults
            .iter()
            .map(|text| {
                Axis::parse(text, player)
                    .map_err(|error| error.at(format!("with no --vary, the default is {text}")))
            })
            .collect::<Result<_>>()?;
    }
    for (axis, decimal) in axes
        .iter()
        .filter_map(|axis| Some((axis, axis.as_decimal_comma(player)?)))
    {
        invocation.console.warn(&format!(
            "{} is read as two values; if that is a decimal comma, write {}={decimal}",
            axis.text, axis.key
        ));
    }
    for axis in axes
        .iter()
        .filter(|axis| axis.splits_a_whole_number(player))
    {
        invocation.console.warn(&format!(
            "{} also tries fractions; if the parameter is a whole number, write {0}:1",
            axis.text
        ));
    }
    settings.set(
        "vary",
        axes.iter()
            .map(|axis| axis.text.clone())
            .collect::<Vec<_>>(),
    );
    Ok(axes)
}

pub fn read_sweep(invocation: &Invocation) -> Result<(Sweep, Settings)> {
    let (config, mut settings) = (&invocation.config, Settings::new("sweep"));
    let (setup, roster) = (store::read_setup(config, 0)?, store::read_roster(config)?);
    let (player, opponent) = (
        player(config, &roster, "player", "medium")?,
        optional_player(config, &roster, "against")?,
    );
    let axes = read_axes(
        invocation,
        &player,
        &["noise=0:3:0.5".into()],
        settings.set_player("player", &player),
    )?;
    let (cells, shard) = (
        grid(&player, &axes).map_err(|error| error.at(config.place(&["vary"])))?,
        config.get("shard", Shard::parse)?,
    );
    let games = if opponent.is_some() {
        invocation.paired_games("games", "2000", &setup)
    } else {
        invocation.games("games", "2000", &setup)
    }?;
    if let Some(opponent) = &opponent {
        settings.set_player("against", opponent);
    }
    invocation.complete(
        settings
            .set("games", games)
            .set("shard", shard.map(|shard| shard.to_string())),
        &setup,
    )?;
    let part = shard
        .unwrap_or(Shard::WHOLE)
        .part_of(cells.len() as u64, "cells")?;
    Ok((
        Sweep {
            keys: axes.into_iter().map(|axis| axis.key).collect(),
            setup,
            cells,
            part,
            opponent,
            games,
        },
        settings,
    ))
}

fn run(invocation: &Invocation) -> Result<Exit> {
    let (sweep, settings) = read_sweep(invocation)?;
    let arena = invocation.machine.prepare(
        &sweep.setup,
        sweep.cells.iter().chain(&sweep.opponent),
        sweep.total_games(),
    )?;
    if let Some(cell) = sweep.cells.iter().find(|cell| cell.is_noiseless()) {
        warn_if_noiseless(
            invocation,
            &sweep.setup,
            [cell].into_iter().chain(&sweep.opponent),
        );
    }
    let folder = invocation.folder(&format!("sweep-{}", sweep.keys.join("-")), &settings)?;
    let [cells, games, total] = [
        sweep.part.end - sweep.part.start,
        sweep.games,
        sweep.total_games(),
    ]
    .map(grouped);
    invocation.console.notice(&format!(
        "{cells} cells of {games} games lie ahead, {total} games in all"
    ));
    play(
        invocation,
        &sweep,
        StageRunner::new(&arena()?, Journal::open(&folder)?),
        folder,
        &settings,
    )
}

pub fn play(
    invocation: &Invocation,
    sweep: &Sweep,
    mut runner: StageRunner,
    folder: Folder,
    settings: &Settings,
) -> Result<Exit> {
    let grid = sweep.play(&mut runner)?;
    runner.journal.finish()?;
    let mut publication =
        Publication::new(settings, &grid, pages::sweep::page(&sweep.setup, &grid));
    publication.files.push((
        "sweep.csv",
        json::list_csv(&publication.json["cells"], &[], settings.dialect()?),
    ));
    invocation
        .publish(folder, settings, publication)
        .map(|()| Exit::Done)
}
