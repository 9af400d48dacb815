//! `hint`

use serde_json::json;

use super::player;
use crate::arena::{Setup, Stream};
use crate::cli::flags::{self, switch, value};
use crate::cli::parser::{Operands, Spec};
use crate::cli::{Exit, Invocation};
use crate::error::{Result, bad_input, require};
use crate::game::{Game, Position, parse_moves};
use crate::interrupt::Halt;
use crate::player::MoveChooser;
use crate::progress::Progress;
use crate::report::{pages, render};
use crate::search::Draws;
use crate::solver::Workload;
use crate::study::hint;
use crate::{store, text};

pub const SPEC: Spec = Spec {
    name: "hint",
    about: "Show each pit's exact score, a player's choice and its reason",
    examples: &[
        "--moves '3+6 2+1'",
        "2,3,0,4,4,4,4/4,4,4,5,4,4,2/s --player medium",
        "--player perfect --stones 3",
    ],
    operands: Operands::Other(
        "POSITION",
        "South's pits and store / North's / s or n [default: the start]",
        1,
    ),
    own_flags: &[
        value(
            "moves",
            "MOVES",
            "Moves to play from the position first, such as '3+6 2'",
        ),
        value("player", "PLAYER", "Who chooses [default: hard]"),
        switch(
            "value-only",
            "Give only the position's value under perfect play",
        ),
        value(
            "draws",
            "WORDS",
            "One 32-bit word for each legal pit, in place of the seed's",
        ),
        value("params", "JSON", "An external player's parameters"),
    ],
    groups: &[&[
        flags::CONFIG,
        flags::DRAWS,
        flags::RULES,
        flags::PLAYERS,
        flags::CONSOLE,
        flags::MACHINE,
        flags::SOLVER,
    ]],
    run,
};

fn run(invocation: &Invocation) -> Result<Exit> {
    let (config, machine) = (&invocation.config, &invocation.machine);
    let (setup, value_only) = (store::read_setup(config, 0)?, config.switch("value-only")?);
    let mut player = player(
        config,
        &store::read_roster(config)?,
        "player",
        if value_only { "perfect" } else { "hard" },
    )?;
    config.get("params", |text| player.set_params(text))?;
    require!(
        !value_only || player.is_perfect(),
        "--value-only gives the value under perfect play; drop --player {player}"
    );

    let start = invocation
        .operands
        .first()
        .map_or(Ok(Position::start(setup.rules)), |text| text.parse())?;
    start.require_unfinished()?;
    let mut game = Game::new(start, setup.rules);
    config.get("moves", |text| game.extend(parse_moves(text)?))?;
    let position = game.position();
    require!(
        !position.is_over(),
        "these moves finish the game, so there is no move to suggest; drop the last one"
    );
    let draws = config
        .get("draws", |text| parse_draws(text, position))?
        .unwrap_or_else(|| next_draws(&setup, &game));

    let solver = player
        .is_perfect()
        .then(|| machine.solver(setup.rules, position.rows().stones(), Workload::OnePosition))
        .transpose()?;
    if solver.is_some() {
        invocation.console.begin("positions", 0, 0);
    }
    let (mut chooser, pool) = (
        MoveChooser::new(&machine.resources(0, solver)?, &Halt::default()),
        machine.pool()?,
    );
    if value_only {
        let value = pool.install(|| hint::value(chooser.solver(), position))?;
        let sentence = || {
            format!(
                "With perfect play, the final margin for {} is {value:+}.\n",
                position.turn()
            )
        };
        invocation.show(&json!({ "position": position, "value": value }), sentence)?;
    } else {
        let console = &*invocation.console;
        let hint = pool.install(|| {
            hint::hint(
                &mut chooser,
                &player,
                position,
                setup.rules,
                &draws,
                console,
            )
        })?;
        invocation.show(&hint, || render::terminal(&pages::game::hint(&hint)))?;
    }
    Ok(Exit::Done)
}

/// The draws that game 1 of this seed would have after these moves.
fn next_draws(setup: &Setup, game: &Game) -> Draws {
    let mut stream = Stream::new(setup.generator, setup.seed, 1);
    let each_move =
        (0..=game.moves().len()).map(|index| stream.take(game.before(index).legal_moves().len()));
    each_move.fold(Draws::default(), |_, latest| latest)
}

fn parse_draws(text: &str, position: Position) -> Result<Draws> {
    let words: Vec<u32> = text
        .split(',')
        .map(|word| text::integer(word, 0..=u32::MAX.into()))
        .collect::<Result<_>>()?;
    let (mut draws, legal) = (Draws::default(), position.legal_moves().len());
    if words.len() != legal {
        return Err(bad_input!(
            "there are {} words for {legal} legal pits; give one for each",
            words.len()
        ));
    }
    draws.0[..legal].copy_from_slice(&words);
    Ok(draws)
}
