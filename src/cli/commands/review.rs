//! `review`

use crate::cli::flags::{self, value};
use crate::cli::output::Publication;
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, bad_input, require};
use crate::game::MAX_STONES;
use crate::report::pages;
use crate::solver::Workload;
use crate::store::{self, GradesFile, REVIEW_FOLDER, Reuse, Settings, StoredRun};
use crate::study::review::{Reviewer, Source};
use crate::text;

pub const SPEC: Spec = Spec {
    name: "review",
    about: "Grade every move of a run, or of a file of move lists, against perfect play",
    examples: &[
        "reports/strategy-page --out page-review",
        "my-run --max-stones 30",
        "club-games.txt",
    ],
    operands: Operands::Other(
        "DIR|FILE",
        "A run's folder, which gets the subfolder review; or move lists, one game a line",
        1,
    ),
    own_flags: &[value(
        "max-stones",
        "N",
        "Grade only positions with at most this many stones in play",
    )],
    groups: &[&[
        flags::CONFIG,
        flags::RULES,
        flags::FOLDER,
        flags::CONSOLE,
        (flags::MACHINE.0, &[flags::THREADS]),
        flags::SOLVER,
    ]],
    run,
};

fn run(invocation: &Invocation) -> Result<Exit> {
    let (config, names) = (&invocation.config, invocation.sources()?);
    let path = &invocation.operand_path(names.first().ok_or_else(|| {
        bad_input!("name a run's folder or a file of move lists, as in: kalah-lab review DIR")
    })?);
    let max_stones: Option<u8> = config.get("max-stones", |text| {
        text::integer(text, 2..=MAX_STONES.into())
    })?;
    let mut settings = Settings::new(invocation.command);
    settings
        .set("sources", &names[..])
        .set("max-stones", max_stones)
        .set("csv-dialect", invocation.dialect()?.name());
    let (source, rules) = if path.is_dir() {
        require!(
            !config.is_flag("stones") && !config.is_flag("empty-capture"),
            "a run's folder holds its own rules; remove --stones and --empty-capture"
        );
        let out = invocation.out()?.and_then(|out| out.canonicalize().ok());
        require!(
            out.is_none() || out != path.canonicalize().ok(),
            "--out is the run itself; choose another folder, or leave it out"
        );
        let run = StoredRun::open(path)?;
        let rules = run.setup.rules;
        (Source::Run(Box::new(run)), rules)
    } else {
        let rules = store::read_rules(config)?;
        settings
            .set("stones", rules.stones())
            .set("empty-capture", rules.empty_capture());
        (Source::read_list(path, rules)?, rules)
    };
    let (fingerprint, most_stones) = source.survey()?;
    settings.set("fingerprints", [fingerprint]);
    let stones = max_stones.map_or(most_stones, |limit| limit.min(most_stones));
    invocation
        .machine
        .require_solvable(stones)
        .map_err(|error| error.at("without a lower --max-stones"))?;

    let folder = match invocation.out()? {
        // A run has one review, and the solved values are kept elsewhere, so replacing it loses nothing.
        None if path.is_dir() => invocation.open_folder(
            &path.join(REVIEW_FOLDER),
            &settings,
            Reuse {
                force: true,
                ..Reuse::default()
            },
        )?,
        _ => invocation.folder(
            &format!("review-{}", path.file_stem().unwrap_or_default().display()),
            &settings,
        )?,
    };
    let solver = invocation
        .machine
        .solver(rules, stones, Workload::ManyGames)?;
    let reviewer = Reviewer {
        source: &source,
        rules,
        max_stones: stones,
        solver: &solver,
    };
    let review = reviewer.review(
        &invocation.machine.arena(0, None)?,
        &mut GradesFile::create(&folder, settings.dialect()?)?,
    )?;
    invocation
        .publish(
            folder,
            &settings,
            Publication::new(&settings, &review, pages::review::page(&review, max_stones)),
        )
        .map(|()| Exit::Done)
}
