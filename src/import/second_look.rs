//! Whether a file is better read in another way than the user asked for.

use super::agreement::RowChecker;
use super::columns::{Column, Content};
use super::file_rows::FileRows;
use super::layout::Layout;
use super::list::FirstNumbers;
use super::other_reading::OtherReading;
use super::row::{OwnedRow, Row};
use super::survey::Survey;
use crate::error::{Error, Result, bad_input, require};
use crate::text::grouped;

use super::line::Spelling;
use crate::game::{HouseRule, RuleKey};

/// Fewer may well have been given up at that very move.
const MIN_STOPPED_GAMES: u64 = 3;

/// No game is over sooner, and few are abandoned.
const MOVES_OF_A_FRAGMENT: usize = 2;
/// Fewer lines of two moves each are too short to be one game.
const MIN_ROUNDS: u64 = 5;

pub struct SecondLook<'a> {
    file: &'a FileRows,
    survey: &'a Survey,
}

/// How well a reading does. More rows count first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    rows: u64,
    finished_games: u64,
}

/// Tries one reading on rows of one file.
struct Trial<'a> {
    file: &'a FileRows,
    reading: &'a OtherReading,
    checker: RowChecker,
    fit: Fit,
}

impl<'a> Trial<'a> {
    fn new(file: &'a FileRows, reading: &'a OtherReading) -> Self {
        Self {
            file,
            reading,
            checker: RowChecker::new(file.seat_numbers),
            fit: Fit::default(),
        }
    }

    fn add(&mut self, row: &Row) {
        let Ok(written) = row.written_game(self.reading.spelling, self.file.seat_numbers) else {
            return;
        };
        for replayed in self.reading.replays(written) {
            let agrees = match self.file.content {
                Content::Games => self.checker.require_agreement(row, &replayed).is_ok(),
                Content::Openings => !replayed.is_over,
            };
            if agrees {
                self.fit.rows += 1;
                self.fit.finished_games += u64::from(replayed.is_over);
                return;
            }
        }
    }

    fn on_sample(&mut self, sample: &[OwnedRow]) -> Fit {
        sample.iter().for_each(|row| self.add(&row.as_row()));
        self.fit
    }

    fn on_all_rows(mut self) -> Result<Fit> {
        self.file.visit_whole(|row| self.add(row))?;
        Ok(self.fit)
    }
}

impl<'a> SecondLook<'a> {
    pub fn new(file: &'a FileRows, survey: &'a Survey) -> Self {
        Self { file, survey }
    }

    /// Refuses a file with bad rows that may not be skipped, or one that could mean something else.
    pub fn require_one_reading(&self) -> Result<()> {
        if let Some((line, cause)) = self.survey.first_faults.first() {
            self.judge_bad_rows(*line, cause)?;
        }
        self.refuse_row_numbers()?;
        if self.file.content == Content::Games {
            self.refuse_fragments()?;
            self.refuse_other_capture()?;
            self.refuse_stops_at_majority()?;
        }
        Ok(())
    }

    fn judge_bad_rows(&self, line: u64, cause: &str) -> Result<()> {
        let name = &self.file.name;
        let survey = self.survey;
        let other = self.better_reading()?;
        if !self.file.reading.skips_bad_rows {
            let error = bad_input!("{name}:{line}: {cause}");
            let error = self.with_hints(error, other.is_some());
            return Err(match other {
                Some((reading, fit)) => bad_input!("{error}. {}", self.agreement(&reading, fit)),
                None => self.with_remedy(error),
            });
        }
        // The rows that happen to be legal under the wrong rule are misread too.
        if let Some((reading, fit)) = other
            && (fit.finished_games > survey.finished_games || self.is_mostly_bad())
        {
            return Err(bad_input!(
                "{name}:{line}: {cause}. No row is skipped, since the file is probably misread. {}",
                self.agreement(&reading, fit)
            ));
        }
        require!(
            !self.is_mostly_bad(),
            "{name}: {} of its {} rows are bad, which is too many to skip. The first is line \
             {line}: {cause}",
            grouped(survey.bad_rows.len() as u64),
            grouped(survey.rows)
        );
        Ok(())
    }

    fn is_mostly_bad(&self) -> bool {
        2 * self.survey.good_rows() < self.survey.rows
    }

    /// The one that does best on a sample, if it also reads more of the whole file.
    fn better_reading(&self) -> Result<Option<(OtherReading, Fit)>> {
        let survey = self.survey;
        let mut best: Option<(Fit, OtherReading)> = None;
        for reading in OtherReading::all(self.file.reading.spelling) {
            let mut trial = Trial::new(self.file, &reading);
            let on_bad_rows = trial.on_sample(&survey.bad_sample);
            let is_chance = on_bad_rows.finished_games == 0 && reading.needs_a_finished_game();
            if on_bad_rows.rows == 0 || is_chance {
                continue;
            }
            let fit = trial.on_sample(&survey.good_sample);
            if best.as_ref().is_none_or(|(best_fit, _)| fit > *best_fit) {
                best = Some((fit, reading));
            }
        }
        let Some((_, reading)) = best else {
            return Ok(None);
        };
        let fit = Trial::new(self.file, &reading).on_all_rows()?;
        // A few rows may agree with any reading by chance.
        let reads_more = fit.rows > survey.good_rows() && 2 * fit.rows > survey.rows;
        let is_better = reads_more && fit.finished_games >= survey.finished_games;
        Ok(is_better.then_some((reading, fit)))
    }

    fn agreement(&self, reading: &OtherReading, fit: Fit) -> String {
        let description = reading.description();
        let rows = self.survey.rows;
        if rows == 1 {
            let only = self.survey.bad_sample[0].as_row();
            let written = only.written_game(reading.spelling, self.file.seat_numbers);
            let outcome = written.map(|it| reading.outcome(it)).unwrap_or_default();
            return format!("It is legal {description}{outcome}");
        }
        let units = match self.file.layout {
            Layout::Gathered(_) => "games",
            _ => "rows",
        };
        if fit.rows == rows {
            return format!("All {} {units} agree {description}", grouped(rows));
        }
        let [agreeing, rows] = [fit.rows, rows].map(grouped);
        format!("Of the {rows} {units}, {agreeing} agree {description}")
    }

    /// What the first bad row alone suggests.
    fn with_hints(&self, error: Error, has_other_reading: bool) -> Error {
        let first = self.survey.bad_sample.first().map(OwnedRow::as_row);
        let spelling = self.file.reading.spelling;
        let Some(Ok(written)) = first.map(|it| it.written_game(spelling, self.file.seat_numbers))
        else {
            return error;
        };
        // A slip in one move may be legal in some other way by chance. Other symbols are no slip.
        let notation = spelling.notation.unwrap_or_default();
        if notation.parse(written.moves).is_err() && !has_other_reading {
            return spelling.explain(written, error);
        }
        written.with_hint_of_braces(error)
    }

    fn with_remedy(&self, error: Error) -> Error {
        match self.file.layout.doubt() {
            Some(doubt) => bad_input!("{error}. Note that {doubt}"),
            None if self.file.content == Content::Games && !self.is_mostly_bad() => {
                bad_input!("{error}. To leave out such rows, add --skip-bad-rows")
            }
            None => error,
        }
    }

    /// Lines that begin 1, 2, 3 and are legal games both with those numbers and without.
    fn refuse_row_numbers(&self) -> Result<()> {
        let spelling = self.file.reading.spelling;
        let counts_up = matches!(
            self.file.layout,
            Layout::List {
                counts_up: true,
                ..
            }
        );
        if !counts_up || spelling.notation.is_some() || self.survey.finished_games > 0 {
            return Ok(());
        }
        let is_legal_without_number = |row: &OwnedRow| {
            let line = row.as_row().get(Column::Moves);
            let rest = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
            spelling
                .split(rest)
                .and_then(|it| spelling.play(it))
                .is_ok()
        };
        require!(
            !self.survey.good_sample.iter().all(is_legal_without_number),
            "{}: the first numbers of the lines count up; {}; if they are moves, add --notation \
             pits",
            self.file.name,
            FirstNumbers::remedy()
        );
        Ok(())
    }

    fn refuse_fragments(&self) -> Result<()> {
        let survey = self.survey;
        let are_fragments =
            survey.longest_game <= MOVES_OF_A_FRAGMENT && survey.finished_games == 0;
        if survey.good_rows() < 2 || survey.moves == 0 || !are_fragments {
            return Ok(());
        }
        let name = &self.file.name;
        let [first, second] = [0, 1].map(|index| survey.good_sample[index].as_row());
        require!(
            !first.has(Column::Game) || first.get(Column::Game) != second.get(Column::Game),
            "{name} seems to have a row for each move; name that column with --columns move=NAME, \
             in place of moves=NAME"
        );
        let is_a_short_list = survey.longest_game > 1 && survey.good_rows() < MIN_ROUNDS;
        require!(
            is_a_short_list || self.file.reading.spelling.notation.is_some(),
            "{name}: no row has more than {MOVES_OF_A_FRAGMENT} moves. Write a game on one line, \
             or make a table with the columns game and move; if each row is a game of its own, add \
             --notation pits"
        );
        Ok(())
    }

    fn is_named(&self, rule: RuleKey) -> bool {
        self.file.reading.named_rules.contains(&rule)
    }

    /// Such games are legal under any rules, and would pass for given up.
    fn refuse_stops_at_majority(&self) -> Result<()> {
        let survey = self.survey;
        let unfinished = survey.good_rows() - survey.finished_games;
        if self.is_named(RuleKey::StopAtMajority) || unfinished < MIN_STOPPED_GAMES {
            return Ok(());
        }
        let spelling = self.file.reading.spelling;
        let rules = spelling.rules.with(HouseRule::StopAtMajority);
        let reading = OtherReading::new(Spelling { rules, ..spelling }, spelling);
        let fit = Trial::new(self.file, &reading).on_all_rows()?;
        require!(
            fit.rows < survey.good_rows()
                || fit.finished_games < survey.finished_games + MIN_STOPPED_GAMES,
            "{}: {} of its games are unfinished, but end just as a store gets more than half of all \
             stones; add --stop-at-majority, or if they were given up, add --stop-at-majority=false",
            self.file.name,
            grouped(fit.finished_games - survey.finished_games)
        );
        Ok(())
    }

    /// Under the wrong rule of capture, moves often stay legal while the boards differ.
    fn refuse_other_capture(&self) -> Result<()> {
        let survey = self.survey;
        let spelling = self.file.reading.spelling;
        let is_named =
            self.is_named(RuleKey::EmptyCapture) || spelling.rules.has(HouseRule::NoCapture);
        if is_named || survey.finished_games == survey.good_rows() {
            return Ok(());
        }
        let reading = OtherReading::new(spelling.with_other_capture(), spelling);
        let fit = Trial::new(self.file, &reading).on_all_rows()?;
        require!(
            fit.rows < survey.good_rows() || fit.finished_games <= survey.finished_games,
            "{}: {} of its games are unfinished, but end with their last move under the other \
             rule of capture; add {}, or if they were given up, add {}",
            self.file.name,
            grouped(fit.finished_games - survey.finished_games),
            spelling.other_capture_flag(),
            reading.spelling.other_capture_flag()
        );
        Ok(())
    }
}
