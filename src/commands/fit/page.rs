//! The report of a fit.

use super::fitting::{ENOUGH_MOVES, Fit, FittedPerson, MIN_GAMES};
use super::prediction::Prediction;
use super::strength::MODEL_ERROR;
use crate::commands::export::with_players;
use crate::commands::game_source::skipped_rows;
use crate::commands::habits;
use crate::error::Result;
use crate::game::Seat;
use crate::job::PageContext;
use crate::player::Player;
use crate::report::rates::rate_range;
use crate::report::{Chart, Content, Document, RangeChart, Section, Table};
use crate::settings::Lang::En;
use crate::text::{first_few, plain};

const NAMED_PEOPLE: usize = 5;
const NAMED_MEMBERS: usize = 20;

pub fn content(fit: &Fit, context: &PageContext) -> Result<Content> {
    let mut players: Vec<(String, &Player)> = Vec::new();
    for person in &fit.players {
        players.extend(person.model.as_ref().map(|it| (person.player.clone(), it)));
    }
    with_players(page(fit), &players, context)
}

fn page(fit: &Fit) -> Document {
    let people = &fit.players;
    let mut notes: Vec<String> = people.iter().flat_map(cautions).collect();
    notes.extend(
        fit.skipped_rows
            .as_ref()
            .map(|it| skipped_rows::note(it, En)),
    );
    notes.push("Brackets hold 95 % intervals. Forced moves are not counted.".into());
    Document {
        title: "Fit to people's games".into(),
        answer: answer(fit),
        notes,
        sections: vec![
            strength(people),
            predictions(people),
            habits(people),
            results(people),
            weights(people).html_only(),
            skipped_rows::section(fit.skipped_rows.as_ref(), En),
        ],
        lang: En,
    }
}

fn answer(fit: &Fit) -> String {
    let mut sentences = Vec::new();
    let too_few = fit.players.iter().filter(|person| person.too_few_moves);
    let too_few: Vec<String> = too_few.map(|person| person.player.clone()).collect();
    if !too_few.is_empty() {
        sentences.push(format!(
            "TOO FEW MOVES: with fewer than {ENOUGH_MOVES}, which is about 30 games, a model is \
             only a guess. Log more games of {}.",
            first_few(&too_few, NAMED_PEOPLE)
        ));
    }
    if !fit.left_out.is_empty() {
        sentences.push(format!(
            "TOO FEW MOVES: there is no model of {}, with fewer than {MIN_GAMES} games.",
            first_few(&fit.left_out, NAMED_PEOPLE)
        ));
    }
    sentences.push(match &fit.players[..] {
        [person] => format!(
            "{} plays at {} Elo, where Easy is 0. Fitted to {} moves, the model predicts {} of \
             the moves in games that it has not seen.",
            person.player,
            En.elo(person.elo),
            En.count(person.fitted_moves),
            En.percent(person.predictions.model.hit_rate.value)
        ),
        people => format!("{} players were fitted.", people.len()),
    });
    sentences.join(" ")
}

fn cautions(person: &FittedPerson) -> Vec<String> {
    let name = &person.player;
    let mut cautions = Vec::new();
    if person.members.len() > 1 {
        let members = first_few(&person.members, NAMED_MEMBERS);
        cautions.push(format!("{name} stands for {members}."));
    }
    if Seat::BOTH.map(Seat::name).contains(&name.as_str()) {
        cautions.push(format!(
            "{name} is whoever had that seat. If a column names the players, give it, as in \
             --columns south=user,north=level."
        ));
    }
    if person.repeated_games > 0 {
        cautions.push(format!(
            "Rows of {name} that repeat another game or its beginning are left out: {}.",
            En.count(person.repeated_games)
        ));
    }
    if person.fitted_moves < person.moves {
        cautions.push(format!(
            "Of the {} moves of {name}, a sample of {} was fitted, since more would hardly change \
             the model.",
            En.count(person.moves),
            En.count(person.fitted_moves)
        ));
    }
    for result in &person.results {
        let [own, model] = [result.score, result.model_score];
        if own.low <= model.high && model.low <= own.high {
            continue;
        }
        let consequence = if result.agrees {
            "Allow for that in what you tune."
        } else {
            "Do not rely on it, or on its rating."
        };
        cautions.push(format!(
            "The model misses something: as {} against {}, {name} scored {} and it scores {}. \
             {consequence}",
            result.seat,
            result.opponent,
            En.percent(own.value),
            En.percent(model.value)
        ));
    }
    let [model, search] = [&person.predictions.model, &person.predictions.noisy_search];
    if search.log_loss.high < model.log_loss.low {
        cautions.push(format!(
            "{} predicts {name} better than the model does, so use that in its place.",
            search.player
        ));
    }
    cautions
}

fn strength(people: &[FittedPerson]) -> Section {
    let mut table = Table::new(["Player", "Games", "Moves", "Elo"]);
    for person in people {
        let [games, moves] = [person.games, person.moves].map(|count| En.count(count));
        table.add_row([person.player.clone(), games, moves, En.elo(person.elo)]);
    }
    for level in &people[0].levels {
        let blank = String::new;
        table.add_row([level.player.clone(), blank(), blank(), En.elo(level.elo)]);
    }
    Section::new("On the ladder of the shipped levels", table).remark(format!(
        "We rate a person by their model. The interval includes the sampling error, and \
         {MODEL_ERROR} Elo for what a model may get wrong."
    ))
}

fn predictions(people: &[FittedPerson]) -> Section {
    let mut table = Table::new(["Moves of", "Predicted by", "Guessed", "Log loss"]);
    let mut ranges = Vec::new();
    for person in people {
        let all = &person.predictions;
        let named = |prediction: &Prediction| prediction.player.clone();
        let rows = [
            ("the model".into(), &all.model),
            (named(&all.noisy_search), &all.noisy_search),
            (named(&all.random), &all.random),
        ];
        for (series, (label, prediction)) in rows.into_iter().enumerate() {
            let in_chart = format!("{} by {label}", person.player);
            ranges.push(rate_range(in_chart, prediction.hit_rate, series, En));
            table.add_row([
                person.player.clone(),
                label,
                En.rate(prediction.hit_rate),
                En.mean(prediction.log_loss, 3),
            ]);
        }
    }
    let chart = RangeChart {
        x_label: "Moves guessed (%)".into(),
        rows: ranges,
        reference: None,
    };
    Section::new("Predicting games that were not fitted", table)
        .chart(Chart::Ranges(chart))
        .remark("For comparison, we also fit a search with noise. A lower log loss is better.")
}

fn habits(people: &[FittedPerson]) -> Section {
    let mut rows = Vec::new();
    for person in people {
        rows.push((person.player.clone(), &person.habits));
        let label = format!("its model, against {}", person.habits_opponent);
        rows.push((label, &person.model_habits));
    }
    habits::section(rows)
}

fn results(people: &[FittedPerson]) -> Section {
    let mut table = Table::new(["Player", "Against", "Games", "Score", "The model's"]);
    for person in people {
        for result in &person.results {
            table.add_row([
                format!("{} as {}", person.player, result.seat),
                result.opponent.clone(),
                En.count(result.games),
                En.rate(result.score),
                En.rate(result.model_score),
            ]);
        }
    }
    Section::new("Finished games from the start position", table)
}

fn weights(people: &[FittedPerson]) -> Section {
    let names = people.iter().map(|person| person.player.as_str());
    let mut table = Table::new(["Key"].into_iter().chain(names));
    for key in people[0].params.keys() {
        let values = people.iter().map(|person| plain(&person.params[key]));
        table.add_row(Vec::from_iter([key.clone()].into_iter().chain(values)));
    }
    Section::new("The fitted keys", table)
}
