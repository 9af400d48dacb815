//! Fitting each person's model, and measuring it.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::history::{FOLDS, History};
use super::models::{CasualModel, NoisySearch};
use super::own_games::OwnGames;
use super::people;
use super::prediction::Prediction;
use super::sample::Sample;
use super::settings::FitCommand;
use super::strength::{self, LevelRating, ResultCheck, Rivalry};
use crate::arena::{Arena, Setup};
use crate::commands::game_source::opening::read_games;
use crate::commands::habits;
use crate::error::{Result, require};
use crate::import::SkippedRows;
use crate::job::{Journal, PendingResult, Runtime, Status};
use crate::player::Player;
use crate::settings::{Seating, USUAL_MATCH_PLIES};
use crate::stats::elo::{Elo, EloKind};
use crate::stats::habits::Habits;
use crate::stats::logit::MAX_OPTIONS;

/// One for each fold.
pub const MIN_GAMES: u64 = FOLDS as u64;
/// About 30 games. With fewer, chance alone moves a model by more than 100 Elo.
pub const ENOUGH_MOVES: u64 = 400;
const HABIT_STREAMS: u64 = 1000;
/// The cache need not be larger than for these.
const GAMES_FOR_A_PERSON: u64 = 30_000;

pub fn figures() -> Value {
    json!(Fit {
        players: vec![FittedPerson::default()],
        ..Fit::default()
    })
}

#[derive(Default, Serialize)]
pub struct Fit {
    pub players: Vec<FittedPerson>,
    /// Those who have too few games for any fit.
    pub left_out: Vec<String>,
    pub skipped_rows: Option<SkippedRows>,
}

#[derive(Default, Serialize)]
pub struct FittedPerson {
    pub player: String,
    /// The names in the games that it stands for.
    pub members: Vec<String>,
    pub games: u64,
    /// Rows that are not counted, since another has the same game or goes on with it.
    pub repeated_games: u64,
    /// Those that were a choice among several.
    pub moves: u64,
    /// Fewer, if a sample was taken.
    pub fitted_moves: u64,
    pub too_few_moves: bool,
    pub params: Map<String, Value>,
    #[serde(skip)]
    pub model: Option<Player>,
    pub elo: Elo,
    pub elo_is: EloKind,
    pub levels: Vec<LevelRating>,
    pub predictions: Predictions,
    pub habits: Habits,
    /// In its own games against `habits_opponent`.
    pub model_habits: Habits,
    pub habits_opponent: String,
    pub results: Vec<ResultCheck>,
}

#[derive(Default, Serialize)]
pub struct Predictions {
    pub model: Prediction,
    pub noisy_search: Prediction,
    pub random: Prediction,
}

impl Fit {
    pub fn status(&self) -> Status {
        let has_too_few = self.players.iter().any(|person| person.too_few_moves);
        Status::undecided_if(has_too_few || !self.left_out.is_empty())
    }
}

pub fn fit(command: &FitCommand, runtime: &Runtime, pending: &mut PendingResult) -> Result<Fit> {
    let (source, _) = read_games(&command.games, runtime, pending)?;
    let mut fit = Fit {
        skipped_rows: source.skipped_rows(),
        ..Fit::default()
    };
    let mut people = Vec::new();
    let chosen = people::choose(&command.who, &source)?;
    for person in &chosen {
        let games = OwnGames::new(person, &source)?;
        let history = History::of(&games)?;
        if history.games - history.repeats.count() < MIN_GAMES {
            fit.left_out.push(person.name.clone());
        } else {
            people.push((games, history));
        }
    }
    require!(
        !people.is_empty(),
        "too few moves to fit {}: that takes {MIN_GAMES} different games, and 30 or more for a \
         model worth using; log more games, or fit a group with --who GROUP=A,B",
        fit.left_out.join(", ")
    );

    let folder = pending.open()?;
    let arena = runtime.arena(GAMES_FOR_A_PERSON * people.len() as u64, None)?;
    let fitter = Fitter {
        arena: &arena,
        from_start: Setup {
            seed: command.seed,
            ..Setup::plain(source.rules())
        },
    };
    fit.players = Journal::run(&arena, folder, |journal| {
        let fit_one = |(games, history): &_| fitter.fit(journal, games, history);
        people.iter().map(fit_one).collect()
    })?;
    Ok(fit)
}

struct Fitter<'a> {
    arena: &'a Arena,
    from_start: Setup,
}

impl Fitter<'_> {
    fn fit(
        &self,
        journal: &mut Journal,
        games: &OwnGames,
        history: &History,
    ) -> Result<FittedPerson> {
        let person = games.person;
        let decisions = history.decisions(games)?;
        let worth = history.repeats.worth();
        let sample = Sample::new(&decisions, worth, self.from_start.rules, self.arena)?;
        let models = CasualModel::fit(&sample, self.arena)?;
        let as_player = |model: &CasualModel| Player::casual(model.player(), &person.name);
        let model = as_player(&models.of_all);

        let as_on_the_ladder = Setup {
            opening_plies: USUAL_MATCH_PLIES,
            ..self.from_start.clone()
        };
        let without_fold = models.without_fold.each_ref().map(as_player);
        let (elo, levels) = strength::rate(journal, &as_on_the_ladder, &model, &without_fold)?;
        let rivalries = strength::rivalries(history);
        let [model_habits, opponents_habits] = self.habits(journal, &model, rivalries.first())?;
        Ok(FittedPerson {
            player: person.name.clone(),
            members: person.members(),
            games: history.games,
            repeated_games: history.repeated_games,
            moves: history.choices,
            fitted_moves: sample.len(),
            too_few_moves: worth.of(history.choices) < ENOUGH_MOVES,
            params: model.parameters(),
            elo,
            elo_is: elo.kind(),
            levels,
            predictions: self.predictions(&person.name, &sample, &models.without_fold)?,
            habits: history.habits.habits(person.name.clone(), worth),
            model_habits,
            habits_opponent: opponents_habits.player,
            results: strength::check_results(journal, &self.from_start, &model, &rivalries)?,
            model: Some(model),
        })
    }

    /// The model's and its opponent's, in games like most of the person's if those are known.
    fn habits(
        &self,
        journal: &mut Journal,
        model: &Player,
        usual: Option<&Rivalry>,
    ) -> Result<[Habits; 2]> {
        let easy: Player = "easy".parse()?;
        let opponent = usual.map_or(&easy, |rivalry| &rivalry.opponent);
        let seating = usual.map_or(Seating::Both, |rivalry| rivalry.seat.into());
        let players = [model, opponent];
        habits::measure(
            journal,
            &self.from_start,
            players,
            seating,
            0..HABIT_STREAMS,
        )
    }

    fn predictions(
        &self,
        name: &str,
        sample: &Sample,
        without_fold: &[CasualModel],
    ) -> Result<Predictions> {
        let searches = NoisySearch::fit(sample, self.arena)?;
        Ok(Predictions {
            model: Prediction::new(name.into(), sample, |choice, fold| {
                without_fold[fold].chances(choice)
            }),
            noisy_search: Prediction::new(searches.of_all.spec(), sample, |choice, fold| {
                searches.without_fold[fold].chances(choice)
            }),
            random: Prediction::new("random".into(), sample, |choice, _| {
                [1.0 / choice.count as f64; MAX_OPTIONS]
            }),
        })
    }
}
