//! Every flag, once. A flag is also the config key of the same name.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    One(&'static str),
    Many(&'static str),
}

#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    pub takes: Takes,
    pub help: &'static str,
}

pub const fn switch(name: &'static str, help: &'static str) -> Flag {
    Flag {
        name,
        takes: Takes::Nothing,
        help,
    }
}

pub const fn value(name: &'static str, placeholder: &'static str, help: &'static str) -> Flag {
    Flag {
        name,
        takes: Takes::One(placeholder),
        help,
    }
}

/// Flags under one heading of `--help`.
pub type Group = (&'static str, &'static [Flag]);

/// Keys that only a config has.
pub const CONFIG_ONLY: [&str; 7] = [
    "format",
    "command",
    "players",
    "files",
    "ladder",
    "sources",
    "fingerprints",
];

pub const RULES: Group = (
    "Rules",
    &[
        value("stones", "N", "Stones in each pit, 1 to 6 [default: 4]"),
        switch("empty-capture", "Capture also when the facing pit is empty"),
    ],
);

pub const DRAWS: Group = (
    "Games",
    &[
        value("seed", "N", "Seed of the random draws [default: 1]"),
        value("rng", "NAME", "chacha8 or mulberry32 [default: chacha8]"),
    ],
);

pub const OPENINGS: Group = (
    "Games",
    &[
        value(
            "opening-plies",
            "N",
            "Random moves that begin each game [default: 6 for compare, ladder, tune --levels and diff, else 0]",
        ),
        value(
            "openings",
            "FILE",
            "Positions or move lists, one a line, used in turn",
        ),
    ],
);

pub const PLAYERS: Group = (
    "Players",
    &[
        switch(
            "clock",
            "Apply the levels' own time budgets; the result is then not reproducible",
        ),
        switch(
            "freeze-clock",
            "Stop Date and performance.now for js: players",
        ),
        value(
            "move-timeout",
            "SECONDS",
            "How long an external player may take for a move [default: 10]",
        ),
    ],
);

pub const EVENTS: Group = (
    "Output",
    &[
        value(
            "events",
            "FORMAT",
            "The log of every move: csv, jsonl or none [default: csv]",
        ),
        switch("gzip", "Compress that log"),
        value(
            "lang",
            "LANG",
            "Language of summary.md: en or de [default: en]",
        ),
    ],
);

pub const FOLDER: Group = (
    "Output",
    &[
        value(
            "out",
            "DIR",
            "The result's folder [default: reports/runs/NAME-HASH]",
        ),
        switch(
            "force",
            "Replace our own files in a folder that holds something else",
        ),
        value(
            "csv-dialect",
            "NAME",
            "standard, or excel-de for German Excel [default: standard]",
        ),
    ],
);

pub const RESUME: Flag = switch(
    "resume",
    "Continue an interrupted result, or extend one to more --games",
);
pub const RESUMABLE: Group = ("Output", &[RESUME]);

pub const CONSOLE: Group = (
    "Output",
    &[
        switch("json", "Print the result as one JSON document"),
        switch("quiet", "Show no progress and no notices"),
    ],
);
pub const CONFIG: Group = (
    "Options",
    &[value(
        "config",
        "FILE",
        "A TOML or JSON config, or the name of a built-in one; flags override it",
    )],
);

pub const THREADS: Flag = value("threads", "N", "Worker threads [default: all cores]");
pub const MACHINE: Group = (
    "Computing (never changes a result)",
    &[
        THREADS,
        value(
            "cache-mb",
            "N",
            "Cache of searched positions; 0 turns it off [default: 256]",
        ),
    ],
);

pub const SOLVER: Group = (
    "Perfect play (never changes a result)",
    &[
        value(
            "database-stones",
            "N",
            "Stones in play that the endgame database covers, up to 24 [default: 12 to 22, by the work]",
        ),
        value(
            "database-dir",
            "DIR",
            "Where it is kept [default: $KALAH_LAB_DATABASE_DIR, or the user's cache folder]",
        ),
        value(
            "table-mb",
            "N",
            "The solver's transposition table [default: 32 to 1024, by the work]",
        ),
        switch(
            "insist",
            "Solve even with more than 48 stones in play, which can take days",
        ),
    ],
);

/// What every command that plays games takes.
pub const PLAYING: &[Group] = &[
    CONFIG, DRAWS, OPENINGS, RULES, PLAYERS, FOLDER, CONSOLE, MACHINE, SOLVER,
];
