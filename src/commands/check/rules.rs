//! Does it play by our rules? Only the boards that it returns can tell.

use super::interview::Exchange;
use super::step::{CheckStep, StepName, StepVerdict};
use crate::game::{HouseRule, Rules};
use crate::player::Player;
use crate::player::diagnosis::{Deviation, Outcome, Rule, explanations};

const RULES: StepName = StepName::new("rules", "Rules");
const IN_GAMES: StepName = StepName::new("rules-in-games", "Positions from games");

const STEPS: [(Rule, StepName); 7] = [
    (Rule::Sowing, StepName::new("sowing", "Sowing")),
    (Rule::ExtraTurn, StepName::new("extra-turn", "Extra turn")),
    (Rule::Capture, StepName::new("capture", "Capture")),
    (
        Rule::CaptureAfterLap,
        StepName::new("capture-after-lap", "Capture after a lap"),
    ),
    (Rule::Laps, StepName::new("laps", "Laps")),
    (Rule::Ending, StepName::new("ending", "End of the game")),
    (
        Rule::FinalSweep,
        StepName::new("final-sweep", "Final sweep"),
    ),
];

/// A legal move, and the rule that its position was built for, if any.
pub struct Trial<'a> {
    pub rule: Option<Rule>,
    pub exchange: &'a Exchange,
}

pub struct RulesFindings {
    pub steps: Vec<CheckStep>,
    pub were_checked: bool,
    pub differences: Vec<Deviation>,
    /// With which all its boards would agree.
    pub flags: Option<Vec<String>>,
}

/// A returned board. Its causes are none if it agrees, or if we have no name for the difference.
struct JudgedBoard {
    rule: Option<Rule>,
    outcome: Outcome,
    causes: Vec<Deviation>,
    extra_turn: Option<bool>,
}

pub fn examine(player: &Player, trials: &[Trial], rules: Rules) -> RulesFindings {
    let single_step = |step| RulesFindings {
        steps: vec![step],
        were_checked: false,
        differences: Vec::new(),
        flags: None,
    };
    let boards = match judge_boards(trials, rules) {
        Ok(boards) if boards.is_empty() => return single_step(without_boards(player)),
        Ok(boards) => boards,
        Err(cause) => return single_step(RULES.with(StepVerdict::Fail, cause)),
    };
    let mut differences = Deviation::ALL.to_vec();
    differences.retain(|deviation| boards.iter().any(|board| board.causes.contains(deviation)));

    let all_are_explained = boards
        .iter()
        .all(|board| board.outcome.follows_from(&differences));

    let mut steps = Vec::new();
    for (rule, name) in STEPS {
        steps.push(rule_step(rule, name, &boards, &differences));
    }
    steps.push(games_step(&boards));
    RulesFindings {
        steps,
        were_checked: true,
        flags: Deviation::flags(&differences, rules).filter(|_| all_are_explained),
        differences,
    }
}

fn without_boards(player: &Player) -> CheckStep {
    let Some(external) = player.as_external() else {
        return RULES.with(
            StepVerdict::Note,
            "a built-in player has no rules of its own",
        );
    };
    // Only a js: player has a clock of ours.
    let line = match external.clock() {
        Some(_) => "return { move, board: cellsAfterTheMove };",
        None => r#"{"id": 7, "move": 2, "board": [the 14 cells after the move]}"#,
    };
    let finding = "it returns no board, so its rules went unchecked, and it may play another game";
    RULES.with(StepVerdict::Unchecked, finding).remedy(format!(
        "add the board that its own rules give after the move and any final sweep:\n{line}"
    ))
}

/// The error is about something that is no board.
fn judge_boards(trials: &[Trial], rules: Rules) -> Result<Vec<JudgedBoard>, String> {
    let mut boards = Vec::new();
    for Trial { rule, exchange } in trials {
        let (Some(pit), Some(board)) = (exchange.pit(), &exchange.reply.board) else {
            continue;
        };
        let position = exchange.position();
        let theirs = board
            .clone()
            .map_err(|why| format!("in {position}, {why}"))?;
        boards.push(JudgedBoard {
            rule: *rule,
            outcome: Outcome {
                position,
                pit,
                rules,
                theirs,
            },
            causes: Vec::new(),
            extra_turn: exchange.reply.extra_turn,
        });
    }
    let outcomes: Vec<Outcome> = boards.iter().map(|board| board.outcome).collect();
    let for_all = explanations(&outcomes).into_iter().next();
    for board in boards.iter_mut().filter(|board| !board.outcome.agrees()) {
        board.causes = match (&for_all, &explanations(&[board.outcome])[..]) {
            (Some(deviations), _) => board.outcome.causes(deviations),
            (None, [only]) => only.clone(),
            (None, _) => Vec::new(),
        };
    }
    notice_stops_at_majority(&mut boards);
    Ok(boards)
}

/// A board does not show that stop, but an extra turn that is missing only there does.
fn notice_stops_at_majority(boards: &mut [JudgedBoard]) {
    let mut wrong_turns: Vec<_> = boards.iter_mut().filter(|it| it.has_wrong_turn()).collect();
    if wrong_turns
        .iter()
        .all(|board| board.withholds_turn_at_majority())
    {
        for board in &mut wrong_turns {
            board.causes.push(Deviation::EndsAtMajority);
        }
    }
}

impl JudgedBoard {
    fn is_unexplained(&self) -> bool {
        !self.outcome.agrees() && self.causes.is_empty()
    }

    /// Once the game is over, it does not matter who would move.
    fn has_wrong_turn(&self) -> bool {
        let Outcome {
            position,
            pit,
            rules,
            ..
        } = self.outcome;
        let played = position.play_legal(pit, rules);
        let is_comparable = self.outcome.agrees() && self.causes.is_empty();
        is_comparable && !played.after.is_over() && self.extra_turn == Some(!played.extra_turn)
    }

    fn withholds_turn_at_majority(&self) -> bool {
        let stopping = self.outcome.rules.with(HouseRule::StopAtMajority);
        let played = self.outcome.position.play_legal(self.outcome.pit, stopping);
        self.extra_turn == Some(false) && played.after.is_over()
    }
}

/// A difference counts against the rule that it breaks, in whichever position it showed.
fn rule_step(rule: Rule, name: StepName, boards: &[JudgedBoard], all: &[Deviation]) -> CheckStep {
    let mut deviations = all.to_vec();
    deviations.retain(|deviation| deviation.description().rules.contains(&rule));
    if let Some(first) = deviations.first() {
        let showing = boards.iter().filter(|board| board.causes.contains(first));
        let clearest = showing.min_by_key(|board| (board.rule != Some(rule), board.causes.len()));
        let outcome = &clearest.expect("each difference has its board").outcome;
        let step = name
            .with(StepVerdict::Fail, Deviation::names(&deviations))
            .remedy(Deviation::remedies(&deviations, outcome.rules));
        return step.example(outcome);
    }
    let own: Vec<&JudgedBoard> = boards.iter().filter(|it| it.rule == Some(rule)).collect();
    if own.is_empty() {
        let finding = "it got no position for this, as with too few stones, or returned no board";
        return name.with(StepVerdict::Unchecked, finding);
    }
    if let Some(wrong) = own.iter().find(|board| board.is_unexplained()) {
        return unexplained(name, wrong);
    }
    if rule == Rule::ExtraTurn {
        return extra_turn_step(name, boards);
    }
    if rule == Rule::Ending && fits_either_ending(boards) {
        let finding = "its boards keep the leftovers, and so fit either rule of ending";
        let remedy = "empty the pits of its board when its game ends, or choose --ending yourself";
        return name.with(StepVerdict::Unchecked, finding).remedy(remedy);
    }
    agreement(name, &own)
}

fn fits_either_ending(boards: &[JudgedBoard]) -> bool {
    let endings = [
        Deviation::EndsWhenEitherRowIsEmpty,
        Deviation::EndsOnlyWhenSideToMoveIsEmpty,
    ];
    let fits = |ending| boards.iter().all(|it| it.outcome.follows_from(&[ending]));
    endings.into_iter().all(fits)
}

fn extra_turn_step(name: StepName, boards: &[JudgedBoard]) -> CheckStep {
    if let Some(wrong) = boards.iter().find(|board| board.has_wrong_turn()) {
        let Outcome { position, pit, .. } = wrong.outcome;
        let says = if wrong.extra_turn == Some(true) {
            "an"
        } else {
            "no"
        };
        let finding = format!("it gives {says} extra turn for pit {pit} in {position}");
        let remedy = "move again exactly when the last stone falls into the mover's store";
        return name.with(StepVerdict::Fail, finding).remedy(remedy);
    }
    if boards.iter().any(|board| board.extra_turn.is_some()) {
        return name.with(StepVerdict::Pass, "it moves again exactly when we do");
    }
    let finding = "the last stone reaches its store, but a board does not show who moves next";
    name.with(StepVerdict::Unchecked, finding)
        .remedy("add extraTurn (in JSON, extra_turn) to its reply, as true or false")
}

fn games_step(boards: &[JudgedBoard]) -> CheckStep {
    let own: Vec<&JudgedBoard> = boards.iter().filter(|it| it.rule.is_none()).collect();
    if own.is_empty() {
        return IN_GAMES.with(StepVerdict::Unchecked, "it returned no board there");
    }
    match own.iter().find(|board| board.is_unexplained()) {
        Some(wrong) => unexplained(IN_GAMES, wrong),
        None => agreement(IN_GAMES, &own),
    }
}

fn unexplained(name: StepName, wrong: &JudgedBoard) -> CheckStep {
    let finding = "its board differs in a way that we have no name for";
    name.with(StepVerdict::Fail, finding)
        .remedy("compare the two boards, and the rules in docs/game.md")
        .example(&wrong.outcome)
}

fn agreement(name: StepName, boards: &[&JudgedBoard]) -> CheckStep {
    let count = boards.len();
    let differing = boards.iter().filter(|it| !it.outcome.agrees()).count();
    if differing == 0 {
        return name.with(StepVerdict::Pass, format!("all {count} boards are ours"));
    }
    let finding = format!("{differing} of {count} boards differ, but only by a rule that failed");
    name.with(StepVerdict::Note, finding)
}
