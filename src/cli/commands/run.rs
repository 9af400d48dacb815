//! `run`

use serde_json::{Value, json};

use super::{player, warn_if_noiseless};
use crate::arena::Setup;
use crate::cli::flags::{self, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::Result;
use crate::game::BySeat;
use crate::progress::Progress;
use crate::report::pages::run::{Audience, page};
use crate::report::{Lang, render};
use crate::stats::Summary;
use crate::store::{
    self, Columns, Config, Dialect, EventFormat, EventStyle, Folder, Settings, Shard, StoredRun,
    json,
};
use crate::study::expect::{Expectation, Status};
use crate::study::run::{Run, RunLog};

pub const SPEC: Spec = Spec {
    name: "run",
    about: "Play many games, log every move and report the statistics",
    examples: &[
        "strategy-page",
        "--games 1000000 --events none",
        "--south hard --north medium:depth=8,noise=0.5 --opening-plies 6",
    ],
    operands: Operands::Config,
    own_flags: &[
        value("south", "PLAYER", "Who moves first [default: medium]"),
        value("north", "PLAYER", "Who moves second [default: medium]"),
        value("games", "N", "How many games [default: 1000]"),
        value("shard", "I/N", "Play only part I of N, for merge to join"),
    ],
    groups: &[flags::PLAYING, &[flags::EVENTS, flags::RESUMABLE]],
    run,
};

/// A game has about this many moves for each stone in a pit at the start.
const MOVES_PER_STONE: u64 = 10;

/// The settings that shape a run's files without changing its games.
pub struct Presentation {
    pub style: EventStyle,
    lang: Lang,
    pub expectations: Vec<Expectation>,
}

impl Presentation {
    /// Reads them, and notes them in `settings`.
    pub fn read(config: &Config, settings: &mut Settings) -> Result<Self> {
        let dialect = config.get_or("csv-dialect", Dialect::default().name(), Dialect::parse)?;
        let style = EventStyle {
            format: config.get_or("events", "csv", EventFormat::parse)?,
            gzip: config.switch("gzip")?,
            dialect,
        };
        let lang = config.get_or("lang", "en", Lang::parse)?;
        settings
            .set("csv-dialect", dialect.name())
            .set("events", style.format.name())
            .set("gzip", style.gzip)
            .set("lang", lang.name());
        let expectations = Expectation::read_all(config)?;
        settings.set(
            "expect",
            config
                .value("expect")
                .filter(|_| !expectations.is_empty())
                .cloned(),
        );
        Ok(Self {
            style,
            lang,
            expectations,
        })
    }

    pub fn publish(
        &self,
        invocation: &Invocation,
        folder: Folder,
        settings: &Settings,
        setup: &Setup,
        summary: &Summary,
    ) -> Result<Exit> {
        let figures = json::document(None, summary);
        let checks = self
            .expectations
            .iter()
            .filter(|_| settings.get("shard").is_none())
            .map(|expectation| expectation.check(&figures))
            .collect::<Result<Vec<_>>>()?;
        let mut result = json!(summary);
        result["expectations"] = json!(checks);

        let mut publication = Publication::new(
            settings,
            &result,
            page(summary, &checks, setup, Audience::File(Lang::En)),
        );
        let table =
            |list: &Value, columns: &[&str]| json::list_csv(list, columns, self.style.dialect);
        let histogram = |owner: &str| table(&figures[owner]["histogram"], &["value", "count"]);
        publication.terminal_page = Some(page(summary, &checks, setup, Audience::Terminal));
        publication.files = vec![
            (
                "summary.md",
                render::markdown(&page(summary, &checks, setup, Audience::File(self.lang)))
                    .into_bytes(),
            ),
            ("captures.csv", histogram("captures")),
            ("lengths.csv", histogram("length")),
            ("margins.csv", histogram("margins")),
            (
                "openings.csv",
                table(&figures["first_turns"], &["first_turn", "start"]),
            ),
        ];
        invocation.publish(folder, settings, publication)?;
        Ok(Exit::passing_if(
            checks.iter().all(|check| check.status != Status::Fail),
        ))
    }
}

fn run(invocation: &Invocation) -> Result<Exit> {
    let (config, console) = (&invocation.config, &*invocation.console);
    let (setup, roster) = (store::read_setup(config, 0)?, store::read_roster(config)?);
    let (south, north) = (
        player(config, &roster, "south", "medium")?,
        player(config, &roster, "north", "medium")?,
    );
    let (games, shard) = (
        invocation.games("games", DEFAULT_GAMES, &setup)?,
        config.get("shard", Shard::parse)?,
    );

    let mut settings = Settings::new(invocation.command);
    settings
        .set_player("south", &south)
        .set_player("north", &north)
        .set("games", games)
        .set("shard", shard.map(|shard| shard.to_string()));
    invocation.complete(&mut settings, &setup)?;
    let mut presentation = Presentation::read(config, &mut settings)?;
    if !presentation.expectations.is_empty() && changes_sample(config, &setup, games) {
        console.notice("the config's expectations are skipped, since flags change its games, seed or generator");
        presentation.expectations.clear();
        settings.set("expect", Value::Null);
    } else if !presentation.expectations.is_empty() && shard.is_some() {
        console.notice("the config's expectations are skipped in a shard; merge checks them");
    }

    let players = [&south, &north];
    let names = BySeat(players.map(ToString::to_string));
    let run = Run {
        games: shard.unwrap_or(Shard::WHOLE).part_of(games, "games")?,
        columns: Columns::for_players(players),
        style: presentation.style,
        names,
        setup,
    };
    let arena = invocation
        .machine
        .prepare(&run.setup, players, run.games.end - run.games.start)?;
    warn_if_noiseless(invocation, &run.setup, players);
    warn_of_large_logs(invocation, &run);

    let folder = invocation.folder(&format!("{south}-vs-{north}"), &settings)?;
    let mut log = RunLog::open(&run, &folder, console)?;
    if let Some(finished) = folder.finished_part() {
        log.import(&mut StoredRun::open(finished)?.games()?)?;
    }
    log.play(&arena()?, BySeat(players))?;
    presentation.publish(invocation, folder, &settings, &run.setup, &log.finish()?)
}

const DEFAULT_GAMES: &str = "1000";

fn changes_sample(config: &Config, setup: &Setup, games: u64) -> bool {
    let file = config.file_alone();
    let differs = |key: &str, default: &str, used: u64| {
        file.get_or(key, default, |text| {
            crate::text::integer(text, 0..=u64::MAX)
        }) != Ok(used)
    };
    differs("games", DEFAULT_GAMES, games)
        || differs("seed", "1", setup.seed)
        || file
            .get("rng", crate::arena::Generator::parse)
            .map(Option::unwrap_or_default)
            != Ok(setup.generator)
}

fn warn_of_large_logs(invocation: &Invocation, run: &Run) {
    let (games, moves) = (
        (run.games.end - run.games.start) as f64,
        MOVES_PER_STONE * u64::from(run.setup.rules.stones()),
    );
    let logs = [
        (
            run.style.file_name(),
            moves * run.style.bytes_per_move(),
            if run.style.gzip {
                "--events none leaves it out"
            } else {
                "--gzip shrinks it, and --events none leaves it out"
            },
        ),
        (
            store::file::GAMES.into(),
            45 + 2 * moves,
            "check that the disk has room",
        ),
    ];
    for (name, bytes_per_game, remedy) in logs {
        let gigabytes = games * bytes_per_game as f64 / 1e9;
        if gigabytes > 1.0 {
            invocation.console.warn(&format!(
                "{name} will take about {gigabytes:.1} GB; {remedy}"
            ));
        }
    }
}
