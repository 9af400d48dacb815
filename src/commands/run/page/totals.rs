//! The sections on all games together.

use crate::game::Seat;
use crate::report::rates::rate_range;
use crate::report::{Chart, RangeChart, Section, Table};
use crate::settings::Lang;
use crate::stats::summary::{Captures, ExtraTurns, Side};
use crate::stats::{Estimate, Summary};

pub fn outcomes(summary: &Summary, lang: Lang) -> Section {
    let outcomes = &summary.outcomes;
    let mut table = Table::new(lang.say(
        ["Outcome", "Games", "Share"],
        ["Ausgang", "Partien", "Anteil"],
    ));
    let mut ranges = Vec::new();
    let mut add_outcome = |name: &str, games: u64, rate: Estimate| {
        table.add_row([name.into(), lang.count(games), lang.rate(rate)]);
        let series = ranges.len();
        ranges.push(rate_range(name, rate, series, lang));
    };
    add_outcome(
        lang.say("South wins", "Süd gewinnt"),
        outcomes.south_wins,
        outcomes.south_win_rate,
    );
    add_outcome(
        lang.say("North wins", "Nord gewinnt"),
        outcomes.north_wins,
        outcomes.north_win_rate,
    );
    add_outcome(
        lang.say("Draws", "Unentschieden"),
        outcomes.draws,
        outcomes.draw_rate,
    );

    let chart = RangeChart {
        x_label: lang.say("Games (%)", "Partien (%)").into(),
        rows: ranges,
        reference: Some(0.0),
    };
    Section::new(lang.say("Outcomes", "Ausgänge"), table)
        .chart(Chart::Ranges(chart))
        .remark(outcomes_remark(summary, lang))
}

fn outcomes_remark(summary: &Summary, lang: Lang) -> String {
    let margin = lang.mean(summary.margins.mean, 2);
    let mut distinct = lang.count(summary.distinct_games);
    if !summary.distinct_games_exact {
        distinct = format!("{} {distinct}", lang.say("about", "etwa"));
    }
    lang.say(
        format!("South's mean margin is {margin} stones. Distinct games: {distinct}."),
        format!(
            "Der mittlere Vorsprung von Süd beträgt {margin} Steine. \
             Verschiedene Partien: {distinct}."
        ),
    )
}

/// The figures of one seat, or of both together.
struct PlayColumn<'a> {
    chosen_moves: u64,
    extra_turns: &'a ExtraTurns,
    captures: &'a Captures,
    mean_swept: Estimate,
}

impl<'a> PlayColumn<'a> {
    fn of_both(summary: &'a Summary) -> Self {
        Self {
            chosen_moves: summary.chosen_moves,
            extra_turns: &summary.extra_turns,
            captures: &summary.captures,
            mean_swept: summary.sweep.mean,
        }
    }

    fn of_side(side: &'a Side) -> Self {
        Self {
            chosen_moves: side.chosen_moves,
            extra_turns: &side.extra_turns,
            captures: &side.captures,
            mean_swept: side.mean_swept,
        }
    }
}

pub fn play(summary: &Summary, lang: Lang) -> Section {
    let both = PlayColumn::of_both(summary);
    let south = PlayColumn::of_side(&summary.seats.south);
    let north = PlayColumn::of_side(&summary.seats.north);

    let mut table = Table::new([
        "",
        lang.say("Both", "Beide"),
        lang.seat(Seat::South),
        lang.seat(Seat::North),
    ]);
    let mut add_row = |english: &str, german: &str, cell: &dyn Fn(&PlayColumn) -> String| {
        let name = lang.say(english, german);
        table.add_row([name.into(), cell(&both), cell(&south), cell(&north)]);
    };
    add_row("Moves chosen", "Gewählte Züge", &|column| {
        lang.count(column.chosen_moves)
    });
    add_row("Extra turns", "Zusatzzüge", &|column| {
        lang.count(column.extra_turns.count)
    });
    add_row("Extra-turn rate", "Zusatzzug-Quote", &|column| {
        lang.rate(column.extra_turns.rate)
    });
    add_row("Mean chain", "Mittlere Kette", &|column| {
        lang.mean(column.extra_turns.chains.mean, 2)
    });
    add_row("Longest chain", "Längste Kette", &|column| {
        column.extra_turns.chains.max.to_string()
    });
    add_row("Captures", "Fänge", &|column| {
        lang.count(column.captures.count)
    });
    add_row("Capture rate", "Fangquote", &|column| {
        lang.rate(column.captures.rate)
    });
    add_row("Mean capture", "Mittlerer Fang", &|column| {
        lang.mean(column.captures.mean, 2)
    });
    add_row("Stones swept", "Steine im Sweep", &|column| {
        lang.mean(column.mean_swept, 2)
    });
    Section::new(lang.say("Play", "Spielweise"), table)
}

pub fn length_remark(summary: &Summary, lang: Lang) -> String {
    let length = &summary.length;
    let mean = lang.mean(length.mean, 1);
    let deviation = lang.number(length.deviation, 1);
    let min = length.min;
    let max = length.max;
    let percentiles = [
        length.p5, length.p25, length.p50, length.p75, length.p95, length.p99,
    ];
    let percentiles = percentiles.map(|moves| moves.to_string()).join("/");
    lang.say(
        format!(
            "Mean {mean}, deviation {deviation}, minimum {min}, maximum {max}. \
             Percentiles 5/25/50/75/95/99: {percentiles}."
        ),
        format!(
            "Mittelwert {mean}, Standardabweichung {deviation}, Minimum {min}, Maximum {max}. \
             Perzentile 5/25/50/75/95/99: {percentiles}."
        ),
    )
}

pub fn sweep(summary: &Summary, lang: Lang) -> Section {
    let sweep = &summary.sweep;
    let mut table = Table::new(lang.say(["", "Games", "Share"], ["", "Partien", "Anteil"]));
    let mut add_row = |english: &str, german: &str, games: u64| {
        let name = lang.say(english, german);
        let share = Estimate::share_of(games, summary.games, summary.worth());
        table.add_row([name.into(), lang.count(games), lang.rate(share)]);
    };
    add_row(
        "South ran out",
        "Süd hatte keine Steine mehr",
        sweep.south_ran_out,
    );
    add_row(
        "North ran out",
        "Nord hatte keine Steine mehr",
        sweep.north_ran_out,
    );
    add_row("Both at once", "Beide zugleich", sweep.both_ran_out);
    if let Some(games) = sweep.stopped_at_majority {
        add_row(
            "None: a store had a majority",
            "Keiner: Ein Speicher hatte die Mehrheit",
            games,
        );
    }
    add_row(
        "The leader then lost",
        "Wer führte, verlor durch ihn",
        sweep.reversed_leader,
    );
    add_row(
        "It changed the result, ties included",
        "Er änderte den Ausgang, Gleichstand mitgezählt",
        sweep.changed_leader,
    );
    Section::new(lang.say("The sweep", "Der Schluss-Sweep"), table)
}
