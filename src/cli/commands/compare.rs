//! `compare`

use super::{MATCH_OPENING_PLIES, player, warn_if_noiseless};
use crate::arena::Setup;
use crate::cli::flags::{self, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, require};
use crate::progress::Progress;
use crate::report::pages;
use crate::stats::sprt::{Claim, Verdict};
use crate::store::{self, Columns, Folder, Settings, StoredRun};
use crate::study::compare::{Comparison, Match, MatchLog};
use crate::text;

pub const SPEC: Spec = Spec {
    name: "compare",
    about: "Did it get weaker? Test a candidate against a baseline in seat-swapped pairs",
    examples: &[
        "--baseline medium --candidate medium:depth=5",
        "--baseline js:old/ai.js --candidate js:ai.js --expect same",
        "--candidate hard --games 500",
    ],
    operands: Operands::Config,
    own_flags: &[
        value(
            "baseline",
            "PLAYER",
            "The player as it was [default: medium]",
        ),
        value(
            "candidate",
            "PLAYER",
            "The player as it is now [default: medium]",
        ),
        value(
            "expect",
            "CLAIM",
            "not-weaker, same or stronger [default: not-weaker]",
        ),
        value("margin", "ELO", "The difference that matters [default: 20]"),
        value(
            "max-games",
            "N",
            "Where the sequential test gives up [default: 100000]",
        ),
        value(
            "games",
            "N",
            "Play exactly this many, and judge by the interval",
        ),
    ],
    groups: &[flags::PLAYING, &[flags::RESUMABLE]],
    run,
};

/// Most matches end long before their limit, so their cache need not be larger than for this.
const USUAL_GAMES: u64 = 20_000;

pub fn read_match(
    invocation: &Invocation,
    setup: Setup,
    names: [String; 2],
    columns: Columns,
) -> Result<Match> {
    let config = &invocation.config;
    let [has_games, has_limit] = ["games", "max-games"].map(|key| config.value(key).is_some());
    require!(
        !(has_games && has_limit && config.is_flag("games") == config.is_flag("max-games")),
        "{}: games fixes the number of games and max-games limits a sequential test; give only one",
        config.place(&["games"])
    );
    let fixed = has_games && !config.is_flag("max-games");
    let is_claim = config
        .value("expect")
        .is_some_and(|expect| !store::is_expectations(expect));
    Ok(Match {
        claim: if is_claim {
            config.get_or("expect", "", Claim::parse)?
        } else {
            Claim::NotWeaker
        },
        margin: config.get_or("margin", "20", |text| text::decimal(text, 0.1..=1000.0))?,
        max_pairs: invocation.paired_games(
            if fixed { "games" } else { "max-games" },
            "100000",
            &setup,
        )? / 2,
        columns: Columns {
            pair: true,
            ..columns
        },
        dialect: invocation.dialect()?,
        fixed,
        names,
        setup,
    })
}

fn run(invocation: &Invocation) -> Result<Exit> {
    let config = &invocation.config;
    let (setup, roster) = (
        store::read_setup(config, MATCH_OPENING_PLIES)?,
        store::read_roster(config)?,
    );
    let (baseline, candidate) = (
        player(config, &roster, "baseline", "medium")?,
        player(config, &roster, "candidate", "medium")?,
    );
    let players = [&candidate, &baseline];
    let rules = read_match(
        invocation,
        setup,
        players.map(ToString::to_string),
        Columns::for_players(players),
    )?;

    if rules.fixed && !config.is_flag("games") {
        invocation.console.notice(&format!(
            "the config fixes the match at {} games; --max-games gives a sequential test",
            text::grouped(2 * rules.max_pairs)
        ));
    }

    let mut settings = Settings::new(invocation.command);
    settings
        .set_player("baseline", &baseline)
        .set_player("candidate", &candidate)
        .set("expect", rules.claim.name())
        .set("margin", rules.margin);
    settings.set(
        if rules.fixed { "games" } else { "max-games" },
        2 * rules.max_pairs,
    );
    invocation.complete(&mut settings, &rules.setup)?;
    let arena = invocation.machine.prepare(
        &rules.setup,
        players,
        (2 * rules.max_pairs).min(if rules.fixed { u64::MAX } else { USUAL_GAMES }),
    )?;
    warn_if_noiseless(invocation, &rules.setup, players);

    let folder = invocation.folder(&format!("compare-{candidate}-{baseline}"), &settings)?;
    let mut log = MatchLog::open(&rules, &folder, &*invocation.console)?;
    if let Some(finished) = folder.finished_part() {
        log.import(&mut StoredRun::open(finished)?.games()?)?;
    }
    log.play(&arena()?, players)?;
    publish(invocation, folder, &settings, &rules, &log.finish())
}

pub fn publish(
    invocation: &Invocation,
    folder: Folder,
    settings: &Settings,
    rules: &Match,
    result: &Comparison,
) -> Result<Exit> {
    invocation.publish(
        folder,
        settings,
        Publication::new(settings, result, pages::compare::page(rules, result)),
    )?;
    Ok(match result.verdict {
        Verdict::Pass => Exit::Done,
        Verdict::Fail => Exit::CheckFailed,
        Verdict::Undecided => Exit::Undecided,
    })
}
