//! Grading every move against perfect play.

mod marks;
mod source;
mod values;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;

pub use self::marks::Marks;
use self::marks::{GameMarks, MarkBook, Phase};
use self::source::GameSource;
pub use self::source::ListFile;
use self::values::Values;
use crate::arena::Arena;
use crate::error::{Result, bad_input, require};
use crate::game::{Game, Move, Pit, Position, Rules};
use crate::interrupt::Halt;
use crate::settings::commands::review::{COMMAND, FINGERPRINTS, ReviewTask, ReviewedGames};
use crate::settings::{Destination, Reuse, Task};
use crate::solver::{Solver, Workload};
use crate::store::{Grade, GradesFile};
use crate::study::equipment::Equipment;
use crate::study::expect::Figures;
use crate::study::output::Output;
use crate::text::is_same_path;
use serde_json::json;

const LISTED_MISTAKES: usize = 6;

pub const FIGURES: Figures = Figures {
    of: "review",
    applies_to: |task| matches!(task, Task::Review(_)),
    blank: || json!(Review::blank()),
};

pub fn review(task: &ReviewTask, equipment: &Equipment, output: &mut Output) -> Result<Review> {
    if let ReviewedGames::Folder(run) = &task.games {
        place_beside(run, &mut output.destination)?;
    }
    let source = GameSource::open(&task.games)?;
    let overview = source.overview()?;
    output
        .settings
        .add(&FINGERPRINTS, &vec![overview.fingerprint]);
    let max_stones = overview.most_stones.min(task.max_stones.unwrap_or(u8::MAX));
    equipment
        .require_solvable(max_stones)
        .map_err(|error| error.at("without a lower --max-stones"))?;

    let dialect = output.destination.dialect;
    let folder = output.open()?;
    let rules = source.rules();
    let solver = equipment.solver(rules, max_stones, Workload::ManyGames)?;
    let reviewer = Reviewer {
        source: &source,
        rules,
        max_stones,
        solver: &solver,
    };
    let mut grades = GradesFile::create(folder, dialect)?;
    reviewer.review(&equipment.arena(0, None)?, &mut grades)
}

/// By default, the review of a run goes into the run's folder.
fn place_beside(run: &Path, destination: &mut Destination) -> Result<()> {
    if let Some(out) = &destination.out {
        require!(
            !is_same_path(out, run),
            "--out is the run itself; choose another folder, or leave it out"
        );
        return Ok(());
    }
    destination.out = Some(run.join(COMMAND.name));
    // A run has one review, and the solved values are kept elsewhere, so nothing is lost.
    destination.reuse = Reuse {
        force: true,
        ..Reuse::default()
    };
    Ok(())
}

struct Reviewer<'a> {
    pub source: &'a GameSource,
    pub rules: Rules,
    /// Positions with more stones in play are not graded.
    pub max_stones: u8,
    pub solver: &'a Solver,
}

#[derive(Default, Serialize)]
pub struct Review {
    pub games: u64,
    /// Only if there are several.
    pub files: Option<Vec<ListFile>>,
    #[serde(flatten)]
    pub overall: Marks,
    /// Graded or not.
    pub chosen_moves: u64,
    pub coverage: f64,
    pub players: Vec<Marks>,
    pub seats: Vec<Marks>,
    pub phases: Vec<Marks>,
    /// By player, seat and phase together.
    pub groups: Vec<Marks>,
    pub worst_mistakes: Vec<Mistake>,
    pub repeated_mistakes: Vec<Mistake>,
}

impl Review {
    fn blank() -> Self {
        let mut of_a_player = Marks::default();
        of_a_player.group.player = Some(String::new());
        Self {
            players: vec![of_a_player],
            seats: vec![Marks::default()],
            phases: vec![Marks::default()],
            groups: vec![Marks::default()],
            ..Self::default()
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Mistake {
    /// Where it was first made.
    pub game: u64,
    pub ply: usize,
    pub position: Position,
    pub pit: Pit,
    pub best_pit: Pit,
    #[serde(flatten)]
    pub grade: Grade,
    pub stones_lost: u8,
    pub blunder: bool,
    pub times: u64,
}

impl Reviewer<'_> {
    /// Each move to grade, with its index and the position before it.
    fn graded<'g>(&self, game: &'g Game) -> impl Iterator<Item = (usize, Position, &'g Move)> {
        game.chosen()
            .map(|(index, played)| (index, game.before(index), played))
            .filter(|(_, position, _)| position.rows().stones() <= self.max_stones)
    }

    fn positions_to_solve(&self) -> Result<HashMap<crate::game::Rows, Option<Pit>>> {
        let mut wanted = HashMap::new();
        self.source.visit_games(|_, game| {
            for (_, position, played) in self.graded(game) {
                for (rows, pit) in [
                    (position.rows(), Some(played.pit)),
                    (played.after.rows(), None),
                ] {
                    if self.solver.look_up(rows).is_none() {
                        let known = wanted.entry(rows).or_insert(pit);
                        *known = known.or(pit);
                    }
                }
            }
            Ok(())
        })?;
        Ok(wanted)
    }

    pub fn review(&self, arena: &Arena, file: &mut GradesFile) -> Result<Review> {
        let values = Values::solve(arena, self.solver, self.rules, self.positions_to_solve()?)?;
        let (mut book, mut mistakes, mut games, mut chosen_moves) =
            (MarkBook::default(), HashMap::new(), 0, 0);
        self.source.visit_games(|number, game| {
            let (players, mut marks) = (self.source.players(number), GameMarks::default());
            for (index, position, played) in self.graded(game) {
                let margin = |value: Option<i32>| {
                    value
                        .map(|value| position.lead(played.seat) + value)
                        .ok_or_else(|| {
                            bad_input!("game {number} changed during the review; start it again")
                        })
                };
                let grade = Grade {
                    best_margin: margin(values.of(position.rows()))?,
                    margin: margin(values.of_move(position.rows(), played.pit, self.rules))?,
                };
                let (ply, pit, phase) = (index + 1, played.pit, Phase::of(position));
                marks.add(played.seat, phase, grade);
                file.add(
                    (number, ply),
                    &players[played.seat],
                    phase.name(),
                    position,
                    pit,
                    grade,
                )?;
                if grade.stones_lost() > 0 {
                    let first = Mistake {
                        game: number,
                        ply,
                        position,
                        pit,
                        best_pit: pit,
                        grade,
                        stones_lost: grade.stones_lost(),
                        blunder: grade.is_blunder(),
                        times: 0,
                    };
                    mistakes.entry((position, pit)).or_insert(first).times += 1;
                }
            }
            book.add(&players, &marks);
            (games, chosen_moves) = (games + 1, chosen_moves + game.chosen().count() as u64);
            Ok(())
        })?;
        file.flush()?;

        let mut mistakes: Vec<Mistake> = mistakes.into_values().collect();
        mistakes.sort_by_key(|mistake| {
            (
                Reverse((mistake.stones_lost, mistake.times)),
                mistake.game,
                mistake.ply,
            )
        });
        let worst_mistakes = self.with_best_moves(mistakes.iter())?;
        mistakes.sort_by_key(|mistake| Reverse(mistake.times));
        let overall = book.overall();
        Ok(Review {
            games,
            files: self.source.files(),
            chosen_moves,
            coverage: overall.moves as f64 / chosen_moves.max(1) as f64,
            overall,
            players: book.split_by([true, false, false]),
            seats: book.split_by([false, true, false]),
            phases: book.split_by([false, false, true]),
            groups: book.split_by([true; 3]),
            worst_mistakes,
            repeated_mistakes: self
                .with_best_moves(mistakes.iter().filter(|mistake| mistake.times > 1))?,
        })
    }

    /// A grade needs only two values, so the better move is found just for the mistakes listed.
    fn with_best_moves<'m>(
        &self,
        mistakes: impl Iterator<Item = &'m Mistake>,
    ) -> Result<Vec<Mistake>> {
        let complete = |mistake: &Mistake| {
            let value = mistake.grade.best_margin - mistake.position.lead(mistake.position.turn());
            Ok(Mistake {
                best_pit: self.solver.best_move(
                    mistake.position.rows(),
                    value,
                    &Halt::default(),
                )?,
                ..mistake.clone()
            })
        };
        mistakes.take(LISTED_MISTAKES).map(complete).collect()
    }
}
