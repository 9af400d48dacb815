//! What a level costs a browser: the positions that a plain alpha-beta visits for one move.

use serde::{Deserialize, Serialize};

use crate::arena::{GameNumbers, Setup};
use crate::error::Result;
use crate::game::{BySeat, Game, Rules};
use crate::interrupt::Halt;
use crate::job::Journal;
use crate::job::journal::Stage;
use crate::player::Player;
use crate::report::{Section, Table};
use crate::search::{Instructions, Lookahead, plain_search_positions};
use crate::settings::Lang::En;
use crate::stats::Merge;

pub const SHIPPED_LEVELS: [&str; 3] = ["easy", "medium", "hard"];
const SAMPLE_GAMES: u64 = 20;
/// Beyond this depth a plain search takes most of a second for each game, so fewer are sampled.
const MAX_QUICK_DEPTH: u8 = 8;
const DEEP_SAMPLE_GAMES: u64 = 4;
/// A browser would need seconds for such a move. A game's count ends at the first.
pub const MAX_POSITIONS: u64 = 50_000_000;

#[derive(Default, Serialize)]
pub struct Cost {
    pub player: String,
    pub sampled_moves: u64,
    pub median_positions: u64,
    pub worst_positions: u64,
    /// If so, the two figures are only of the moves up to one that passed the limit.
    pub beyond_limit: bool,
}

/// The costs of those `players` that are built-in searchers, and of the shipped levels. A
/// player with a time budget has none, since it visits as many positions as the time allows.
pub fn measure(journal: &mut Journal, setup: &Setup, players: &[Player]) -> Result<Vec<Cost>> {
    let setup = setup.without_openings();
    let mut costs = Vec::new();
    for player in &with_shipped_levels(players)? {
        if player.has_budget() {
            // A journal of the first release has a stage here.
            journal.next_stage += 1;
        } else if let Some(lookahead) = player.lookahead() {
            let sample = sample_moves(journal, &setup, player, lookahead)?;
            costs.push(sample.into_cost(player));
        }
    }
    Ok(costs)
}

fn with_shipped_levels(players: &[Player]) -> Result<Vec<Player>> {
    let mut players = players.to_vec();
    for name in SHIPPED_LEVELS {
        let shipped: Player = name.parse()?;
        if !players.contains(&shipped) {
            players.push(shipped);
        }
    }
    Ok(players)
}

fn sample_moves(
    journal: &mut Journal,
    setup: &Setup,
    player: &Player,
    lookahead: Lookahead,
) -> Result<CostSample> {
    let games = if lookahead.depth <= MAX_QUICK_DEPTH {
        SAMPLE_GAMES
    } else {
        DEEP_SAMPLE_GAMES
    };
    journal.progress().begin("games", 0, games);
    journal.progress().status(&format!("cost of {player}"));
    let stage = Stage {
        kind: "cost",
        players: &[player],
        indices: 0..games,
        games_per_stream: 1,
    };
    journal.tally(&stage, |worker, streams, sample: &mut CostSample| {
        // A group that is interrupted must add nothing, since it will be played again.
        let mut of_group = CostSample::default();
        for record in worker.play_group(
            setup,
            BySeat([player; 2]),
            streams,
            GameNumbers::ONE_PER_STREAM,
        )? {
            of_group.add_game(&record.game, setup.rules, lookahead)?;
        }
        sample.merge(&of_group);
        Ok(())
    })
}

/// The positions visited for each sampled move.
#[derive(Default, Serialize, Deserialize)]
struct CostSample(Vec<u64>);

impl CostSample {
    fn add_game(&mut self, game: &Game, rules: Rules, lookahead: Lookahead) -> Result<()> {
        let halt = Halt::default();
        let instructions = Instructions::chosen();
        for (index, _) in game.chosen() {
            let rows = game.before(index).rows();
            let positions =
                plain_search_positions(instructions, rows, rules, lookahead, MAX_POSITIONS, &halt)?;
            self.0.push(positions);
            if positions > MAX_POSITIONS {
                break;
            }
        }
        Ok(())
    }

    fn into_cost(self, player: &Player) -> Cost {
        let Self(mut positions) = self;
        positions.sort_unstable();
        let moves = positions.len();
        Cost {
            player: player.to_string(),
            sampled_moves: moves as u64,
            median_positions: positions[moves / 2],
            worst_positions: positions[moves - 1],
            beyond_limit: positions[moves - 1] > MAX_POSITIONS,
        }
    }
}

impl Merge for CostSample {
    fn merge(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }
}

pub fn section(costs: &[Cost]) -> Section {
    let mut table = Table::new(["Player", "Median", "Worst"]);
    for cost in costs {
        let mut median = En.count(cost.median_positions);
        let mut worst = En.count(cost.worst_positions);
        if cost.beyond_limit {
            median.clear();
            worst = format!("≥ {}", En.count(MAX_POSITIONS));
        }
        table.add_row([cost.player.clone(), median, worst]);
    }
    Section::new("Cost in a browser: positions per move", table).remark(
        "These are the positions that a plain alpha-beta search visits, in a sample of each \
             level's own games.",
    )
}
