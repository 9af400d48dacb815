//! The tree of the first turns: each line in theory, in some games, and in practice.

use serde::Serialize;
use serde_json::{Value, json};

use super::practice;
use super::settings::{OpeningsCommand, OpeningsGames};
use super::tree::{Branch, Tree};
use crate::commands::analysis::Analysis;
use crate::commands::exact_values::{PositionValues, Wanted};
use crate::commands::game_source::opening::read_games;
use crate::error::Result;
use crate::game::{Game, GradedGame, Position, Rules, Seat, turns};
use crate::import::SkippedRows;
use crate::job::{Journal, PendingResult, Runtime};
use crate::stats::Estimate;

pub fn figures() -> Value {
    json!(Openings::blank())
}

#[derive(Default, Serialize)]
pub struct Openings {
    /// Those from the usual start.
    pub games: u64,
    /// Those of them that widen the intervals.
    pub repeated_games: u64,
    pub other_starts: u64,
    /// Those whose first move was given or random.
    pub unchosen_games: u64,
    pub skipped_rows: Option<SkippedRows>,
    /// The share of the lines that have a value.
    pub coverage: f64,
    /// Of the start, if every first turn has one.
    pub value: Option<i32>,
    /// The first turns that keep that value.
    pub best_in_theory: Vec<String>,
    /// The first turn with the highest practice score, and then any that may be as good.
    pub best_in_practice: Vec<String>,
    /// Whether the players lack noise, so that each line's practice games amount to one.
    pub replayed: bool,
    pub reproducible: bool,
    pub empty_capture: bool,
    pub lines: Vec<Line>,
    /// Perfect play from the start.
    pub perfect_game: Option<GradedGame>,
}

#[derive(Serialize)]
pub struct Line {
    pub moves: String,
    /// South's final margin under perfect play.
    pub value: Option<i32>,
    pub games: u64,
    pub south_score: Option<Estimate>,
    pub turns: u8,
    /// Of all the games.
    pub share: f64,
    pub practice_games: u64,
    pub practice_score: Option<Estimate>,
    #[serde(skip)]
    pub graded: GradedGame,
}

pub fn explore(
    command: &OpeningsCommand,
    runtime: &Runtime,
    pending: &mut PendingResult,
) -> Result<Openings> {
    let (given, rules) = match &command.games {
        OpeningsGames::Given(games) => {
            let (source, _) = read_games(games, runtime, pending)?;
            let rules = source.rules();
            (Some(source), rules)
        }
        OpeningsGames::Played(rules) => (None, *rules),
    };
    let mut tree = Tree::grow(rules, command.turns)?;
    let setup = command.sample.setup(rules);
    let max_stones = setup
        .most_stones()
        .min(command.max_stones.unwrap_or(u8::MAX));
    let players = command.sample.players.0.each_ref();
    let analysis = Analysis::open_for_games(&setup, max_stones, &players, runtime, pending)?;
    let source = match given {
        Some(source) => source,
        None => analysis.play(&command.sample, &setup)?,
    };
    tree.count(&source)?;

    let values = solve(&tree, max_stones, &analysis)?;
    let mut openings = Openings {
        games: tree.games,
        repeated_games: tree.repeats.count(),
        empty_capture: rules.empty_capture(),
        other_starts: tree.other_starts,
        unchosen_games: tree.unchosen_games,
        skipped_rows: source.skipped_rows(),
        ..Openings::default()
    };
    let practices = Journal::run(&analysis.arena, analysis.folder, |journal| {
        let all_games = tree.branches.len() as u64 * command.sample.games;
        journal.progress().begin("games", 0, all_games);
        let play_on = |branch: &Branch| practice::play_on(&branch.game, &command.sample, journal);
        let practices: Vec<_> = tree.branches.iter().map(play_on).collect::<Result<_>>()?;
        openings.reproducible = journal.reproducible && source.is_reproducible();
        Ok(practices)
    })?;
    openings.replayed = practices.iter().flatten().all(|practice| practice.replayed);
    for (branch, practice) in tree.branches.iter().zip(practices) {
        let is_covered = branch.game.position().rows().stones() <= max_stones;
        openings.lines.push(Line {
            moves: turns(branch.game.moves()),
            value: souths_value(&branch.game, &values).filter(|_| is_covered),
            games: branch.games,
            south_score: branch.score(),
            turns: branch.turns,
            share: branch.games as f64 / tree.games.max(1) as f64,
            practice_games: practice.map_or(0, |_| command.sample.games),
            practice_score: practice.map(|practice| practice.score),
            graded: values.graded(branch.game.clone(), max_stones),
        });
    }
    openings.conclude(Position::start(rules), &values)?;
    Ok(openings)
}

/// Every position of every line, so that each move has a grade.
fn solve<'a>(tree: &Tree, max_stones: u8, analysis: &'a Analysis) -> Result<PositionValues<'a>> {
    let rules = tree.branches[0].game.rules();
    let mut wanted = Wanted::new(&analysis.solver, rules);
    for played in tree.branches.iter().flat_map(|branch| branch.game.moves()) {
        if played.after.rows().stones() <= max_stones {
            wanted.position(played.after);
        }
    }
    PositionValues::solve(&analysis.arena, wanted)
}

fn souths_value(line: &Game, values: &PositionValues) -> Option<i32> {
    let end = line.position();
    let margin = values.margin(end)?;
    Some(if end.turn() == Seat::South {
        margin
    } else {
        -margin
    })
}

impl Openings {
    fn blank() -> Self {
        let rules = Rules::default();
        let line = Line {
            moves: String::new(),
            value: Some(0),
            games: 0,
            south_score: Some(Estimate::default()),
            turns: 0,
            share: 0.0,
            practice_games: 0,
            practice_score: Some(Estimate::default()),
            graded: GradedGame::ungraded(Game::new(Position::start(rules), rules)),
        };
        Self {
            value: Some(0),
            lines: vec![line],
            ..Self::default()
        }
    }

    fn conclude(&mut self, start: Position, values: &PositionValues) -> Result<()> {
        let with_values = self.lines.iter().filter(|line| line.value.is_some());
        self.coverage = with_values.count() as f64 / self.lines.len() as f64;

        let first_turns: Vec<&Line> = self.lines.iter().filter(|it| it.turns == 1).collect();
        let all_values: Option<Vec<i32>> = first_turns.iter().map(|line| line.value).collect();
        self.value = all_values.and_then(|values| values.into_iter().max());
        if let Some(value) = self.value {
            let best = first_turns.iter().filter(|line| line.value == Some(value));
            self.best_in_theory = best.map(|line| line.moves.clone()).collect();
            self.perfect_game = Some(values.best_line(start, value)?);
        }
        if !self.replayed {
            self.best_in_practice = best_in_practice(&first_turns);
        }
        Ok(())
    }
}

/// The highest score, and those whose intervals reach its own.
fn best_in_practice(lines: &[&Line]) -> Vec<String> {
    let with_score = |line: &&Line| Some((line.practice_score?, line.moves.clone()));
    let mut scored: Vec<(Estimate, String)> = lines.iter().filter_map(with_score).collect();
    scored.sort_by(|(a, _), (b, _)| b.value.total_cmp(&a.value));
    let least = scored.first().map_or(0.0, |(best, _)| best.low);
    scored.retain(|(score, _)| score.high >= least);
    scored.into_iter().map(|(_, moves)| moves).collect()
}
