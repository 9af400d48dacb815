//! The surest rote line that can be found for a seat, tried in real games.

use serde::{Deserialize, Serialize};

use super::line_search::{LEAST_GAIN, LineSearch, has_won};
use super::settings::Effort;
use crate::arena::{Arena, Setup, Worker};
use crate::error::Result;
use crate::game::{Game, GradedGame, Pit, Position, Seat, parse_moves};
use crate::job::Journal;
use crate::job::journal::Stage;
use crate::player::{Player, Record};
use crate::stats::{Estimate, Merge};

/// Lines with estimated odds are tried in this part of the confirmation's games, on streams that
/// no confirmation reaches.
const TRIAL_DIVISOR: u64 = 20;
const FIRST_TRIAL_STREAM: u64 = 1 << 30;

#[derive(Default, Serialize)]
pub struct Rote {
    /// Empty if no line was found that ever wins.
    pub pits: String,
    /// In fresh games.
    pub win_rate: Estimate,
    pub games: u64,
    /// Each line that is surer than all shorter ones.
    pub by_length: Vec<FoundLine>,
    /// The first of those games that it won, up to the win.
    pub example: Option<GradedGame>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FoundLine {
    pub length: usize,
    pub pits: String,
    /// From a built-in player's odds, or from the few games that chose among an external one's lines.
    pub win_rate: f64,
}

#[derive(Default, Serialize, Deserialize)]
struct RoteTally {
    wins: u64,
    unrepeatable_games: u64,
    /// Both sides' pits.
    first_win: Option<String>,
}

impl Merge for RoteTally {
    fn merge(&mut self, later: &Self) {
        self.wins += later.wins;
        self.unrepeatable_games += later.unrepeatable_games;
        self.first_win = self.first_win.take().or_else(|| later.first_win.clone());
    }
}

/// A person in a seat, against a player.
struct Challenge<'a> {
    setup: &'a Setup,
    player: &'a Player,
    seat: Seat,
    effort: Effort,
}

impl Rote {
    pub fn blank() -> Self {
        Self {
            by_length: vec![FoundLine::default()],
            ..Self::default()
        }
    }

    pub fn find(
        journal: &mut Journal,
        setup: &Setup,
        player: &Player,
        seat: Seat,
        effort: Effort,
    ) -> Result<Self> {
        let challenge = Challenge {
            setup,
            player,
            seat,
            effort,
        };
        let Effort {
            max_pits,
            width,
            games,
        } = effort;
        let subject = format!("rote lines of {seat} against {player}");
        journal.progress().status(&subject);
        let subject = format!("{subject}, {max_pits} pits, width {width}, {games} games");
        let by_length = journal.once(subject, |arena| challenge.surest_by_length(arena))?;
        let Some(FoundLine { pits, .. }) = by_length.last().cloned() else {
            return Ok(Self::default());
        };
        let tally = challenge.confirm(journal, &pits)?;
        journal.reproducible &= tally.unrepeatable_games == 0 && !player.is_timed();
        let example = tally.first_win.map(|moves| challenge.replay(&moves));
        Ok(Self {
            pits,
            win_rate: Estimate::share(tally.wins, games),
            games,
            by_length,
            example: example.transpose()?,
        })
    }
}

impl Challenge<'_> {
    fn surest_by_length(&self, arena: &Arena) -> Result<Vec<FoundLine>> {
        if self.player.is_external() {
            arena.progress.notice(&format!(
                "asking {} about many positions, for lines as {}; a smaller --width or --max-pits \
                 takes less time",
                self.player, self.seat
            ));
        }
        let search = LineSearch::new(arena, self.setup, self.player, self.seat, self.effort);
        let mut surest: Vec<FoundLine> = Vec::new();
        for line in search.run()? {
            let to_beat = surest.last().map_or(0.0, |it| it.win_rate) + LEAST_GAIN;
            if line.won < to_beat {
                continue;
            }
            let win_rate = match self.player.is_external() {
                true => self.try_out(arena, &line.pits)?,
                false => line.won,
            };
            if win_rate >= to_beat {
                let length = line.pits.len();
                surest.retain(|it| it.length < length);
                let pits = digits(line.pits);
                surest.push(FoundLine {
                    length,
                    pits,
                    win_rate,
                });
            }
        }
        Ok(surest)
    }

    fn try_out(&self, arena: &Arena, pits: &[Pit]) -> Result<f64> {
        let games = self.effort.games.div_ceil(TRIAL_DIVISOR);
        let mut wins = 0;
        let play = |worker: &mut Worker, index| {
            let record = self.play(worker, pits, FIRST_TRIAL_STREAM + index)?;
            Ok(self.is_win(record.game.position()))
        };
        arena.for_each("games", games, play, |is_win| wins += u32::from(is_win))?;
        Ok(f64::from(wins) / games as f64)
    }

    fn confirm(&self, journal: &mut Journal, line: &str) -> Result<RoteTally> {
        let pits = parse_moves(line)?;
        let kind = format!("{} plays {line} by rote", self.seat);
        let stage = Stage {
            kind: &kind,
            ..Stage::self_play(&self.player, 0..self.effort.games)
        };
        journal.progress().begin("games", 0, self.effort.games);
        journal.tally(&stage, |worker, streams, tally: &mut RoteTally| {
            // A group that is interrupted must add nothing, since it will be played again.
            let mut of_group = RoteTally::default();
            for stream in streams {
                of_group.merge(&self.count(self.play(worker, &pits, stream)?));
            }
            tally.merge(&of_group);
            Ok(())
        })
    }

    fn play<'w>(&self, worker: &'w mut Worker, pits: &[Pit], stream: u64) -> Result<&'w Record> {
        let mut pits = pits.iter().copied();
        worker.play_against(self.setup, self.player, stream, self.seat, |_, position| {
            Ok(pits.next().filter(|_| !self.is_win(position)))
        })
    }

    fn is_win(&self, position: Position) -> bool {
        has_won(position, self.seat)
    }

    fn count(&self, record: &Record) -> RoteTally {
        let moves = record.game.moves();
        let winning_move = moves.iter().position(|played| self.is_win(played.after));
        RoteTally {
            wins: winning_move.is_some().into(),
            unrepeatable_games: record.unrepeatable.0.contains(&true).into(),
            first_win: winning_move.map(|last| digits(moves[..=last].iter().map(|it| it.pit))),
        }
    }

    fn replay(&self, moves: &str) -> Result<GradedGame> {
        let rules = self.setup.rules;
        let mut game = Game::new(Position::start(rules), rules);
        game.extend(parse_moves(moves)?)?;
        Ok(GradedGame::ungraded(game))
    }
}

fn digits(pits: impl IntoIterator<Item = Pit>) -> String {
    pits.into_iter().map(|pit| pit.to_string()).collect()
}
