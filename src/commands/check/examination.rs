//! The steps of a check, in their order.

use std::time::{Duration, Instant};

use serde::Serialize;

use super::flaws::Flaw;
use super::habits::Habits;
use super::interview::{Exchange, Interview};
use super::legality;
use super::probes::PROBES;
use super::rules::{self, Trial};
use super::settings::CheckCommand;
use super::step::{CheckStep, StepName, StepVerdict};
use super::tactics::{Attempt, TACTICS, TacticScore};
use crate::error::{Error, Result};
use crate::game::{Position, Seat};
use crate::interrupt::Halt;
use crate::job::{Runtime, sample};
use crate::player::diagnosis::{Deviation, Numbering, Rule};
use crate::player::{MoveChooser, Player, Question};
use crate::solver::Workload;

const STARTS: StepName = StepName::new("starts", "Starts and answers");
const KEEPS_ANSWERING: StepName = StepName::new("keeps-answering", "Keeps answering");

const SET_UP: StepName = StepName::new("positions-alone", "Positions without a game");

const MOST_GAME_POSITIONS: usize = 120;
const REPLAYED_POSITIONS: usize = 30;
const FEWEST_GAME_POSITIONS: usize = 12;
/// A slow player gets fewer positions from games, since it is asked about each up to four times.
const TIME_FOR_GAME_POSITIONS: Duration = Duration::from_millis(1500);

#[derive(Default, Serialize)]
pub struct PlayerCheck {
    pub player: String,
    pub passed: bool,
    /// The one in which all of its moves were legal, if there is exactly one.
    pub numbering: Option<Numbering>,
    pub rules_checked: bool,
    pub rule_differences: Vec<Deviation>,
    /// With which we play by its rules, if it differs only by house rules.
    pub agreeing_flags: Option<Vec<String>>,
    #[serde(flatten)]
    pub habits: Habits,
    pub tactics: Vec<TacticScore>,
    pub steps: Vec<CheckStep>,
}

pub fn check(command: &CheckCommand, runtime: &Runtime) -> Result<PlayerCheck> {
    let mut solver = None;
    if command.player.is_perfect() {
        let stones = command.setup.most_stones();
        solver = Some(runtime.solver(command.setup.rules, stones, Workload::ManyGames)?);
    }
    let resources = runtime.resources(0, solver)?;
    let start = |player: Player| Interview {
        player,
        rules: command.setup.rules,
        chooser: MoveChooser::new(&resources, &Halt::default()),
        progress: runtime.progress(),
    };
    runtime.progress().begin("moves", 0, 0);

    let mut found = PlayerCheck {
        player: command.player.to_string(),
        ..PlayerCheck::default()
    };
    match take_steps(command, &start, &mut found) {
        Ok(()) => {}
        // The player's fault is a finding, and no failure of the check.
        Err(Error::Failed(fault)) => {
            let name = if found.steps.is_empty() {
                STARTS
            } else {
                KEEPS_ANSWERING
            };
            found.steps.push(name.with(StepVerdict::Fail, fault));
        }
        Err(error) => return Err(error),
    }
    found.passed = !found.has_failed();
    Ok(found)
}

impl PlayerCheck {
    fn has_failed(&self) -> bool {
        let mut verdicts = self.steps.iter().map(|step| step.verdict);
        verdicts.any(|verdict| verdict == StepVerdict::Fail)
    }
}

fn take_steps<'a>(
    command: &CheckCommand,
    start: &dyn Fn(Player) -> Interview<'a>,
    found: &mut PlayerCheck,
) -> Result<()> {
    let CheckCommand { player, setup } = command;
    let mut interview = start(player.clone());
    let opening = interview.ask(Question::without_chance(Position::start(setup.rules)))?;
    let finding = format!("its first answer took {:.2} s", opening.time.as_secs_f64());
    found.steps.push(STARTS.with(StepVerdict::Pass, finding));

    let mut probed = ask_probes(&mut interview);
    let is_sound = (probed.as_ref()).is_ok_and(|all| all.iter().all(|(_, it)| it.pit().is_some()));
    let only_replays = !is_sound && only_replays(command, start)?;
    if only_replays {
        found.steps.push(only_replays_step());
        probed = Ok(Vec::new());
        interview = start(player.clone());
    }
    let probed = probed?;
    let in_games = ask_game_positions(&mut interview, command)?;
    let mut attempts = Vec::new();
    for tactic in TACTICS.iter().filter(|it| !it.is_made_up || !only_replays) {
        attempts.push(tactic.attempt(&mut interview, setup)?);
    }

    let mut trials = Vec::new();
    for (rule, exchange) in &probed {
        let rule = Some(*rule);
        trials.push(Trial { rule, exchange });
    }
    let in_puzzles = attempts.iter().flat_map(|attempt| &attempt.exchanges);
    for exchange in [&opening].into_iter().chain(&in_games).chain(in_puzzles) {
        let rule = None;
        trials.push(Trial { rule, exchange });
    }

    let exchanges: Vec<&Exchange> = trials.iter().map(|trial| trial.exchange).collect();
    if let [only] = legality::numberings(&exchanges)[..] {
        found.numbering = Some(only);
    }
    for seat in Seat::BOTH {
        found.steps.push(legality::step(seat, &exchanges));
    }
    if found.has_failed() {
        // Nothing else can be said of moves that we cannot read.
        return Ok(());
    }

    let rules = rules::examine(player, &trials, setup.rules);
    found.rules_checked = rules.were_checked;
    found.rule_differences = rules.differences;
    found.agreeing_flags = rules.flags;
    found.steps.extend(rules.steps);

    drop(interview);
    (found.habits).observe(player, &in_games, start, &mut found.steps)?;
    let has_misses = attempts.iter().any(Attempt::has_misses);
    let flaw = has_misses
        .then(|| Flaw::explaining(&exchanges, setup.rules))
        .flatten();
    for mut attempt in attempts {
        if let Some(flaw) = flaw {
            attempt.explain(flaw);
        }
        found.tactics.push(attempt.score);
        found.steps.push(attempt.step);
    }
    Ok(())
}

/// Whether it fails on positions by themselves, and plays them when it has the moves before them.
fn only_replays<'a>(
    command: &CheckCommand,
    start: &dyn Fn(Player) -> Interview<'a>,
) -> Result<bool> {
    let in_games = sample::questions(&command.setup, REPLAYED_POSITIONS)?;
    let alone = |it: &Question| Question::alone(it.position, it.draws);
    let plays = |questions: Vec<Question>| match start(command.player.clone()).ask_all(questions) {
        Ok(exchanges) => Ok(exchanges.iter().all(|it| it.pit().is_some())),
        Err(Error::Failed(_)) => Ok(false),
        Err(error) => Err(error),
    };
    Ok(!plays(in_games.iter().map(alone).collect())? && plays(in_games)?)
}

fn only_replays_step() -> CheckStep {
    let finding = "it plays only positions that it can reach by the game's moves, so the positions \
                   that are built for each rule were left out";
    let remedy = "it can play every game from the usual start; for those positions, a snapshot, \
                  or openings that are positions, set its board from the request's start";
    SET_UP.with(StepVerdict::Unchecked, finding).remedy(remedy)
}

fn ask_probes(interview: &mut Interview) -> Result<Vec<(Rule, Exchange)>> {
    let mut probed = Vec::new();
    for seat in Seat::BOTH {
        for probe in &PROBES {
            if let Some(position) = probe.position(interview.rules, seat) {
                let exchange = interview.ask(Question::without_chance(position))?;
                probed.push((probe.rule, exchange));
            }
        }
    }
    Ok(probed)
}

fn ask_game_positions(interview: &mut Interview, command: &CheckCommand) -> Result<Vec<Exchange>> {
    let began = Instant::now();
    let mut exchanges = Vec::new();
    for question in sample::questions(&command.setup, MOST_GAME_POSITIONS)? {
        if exchanges.len() >= FEWEST_GAME_POSITIONS && began.elapsed() > TIME_FOR_GAME_POSITIONS {
            break;
        }
        exchanges.push(interview.ask(question)?);
    }
    Ok(exchanges)
}
