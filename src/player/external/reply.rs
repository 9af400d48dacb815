//! A program's reply, and whether it is a move by our rules.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::diagnosis::{NamedMove, Numbering, Outcome, ReplyKey};
use super::protocol::Fault;
use crate::game::layout::{CELLS, CELLS_PER_SIDE, PITS};
use crate::game::{Pit, Pits, Position, Rules, Seat};
use crate::text;

/// The first character of a brief reply.
const BRIEF_MARK: u8 = b'=';

/// Keys that later versions of the protocol added take any value, since a program may have used
/// their names for something else.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    id: Option<u64>,
    #[serde(rename = "move")]
    cell: Value,
    pit: Value,
    board: Value,
    own: Value,
    other: Value,
    own_store: Value,
    other_store: Value,
    extra_turn: Value,
    scores: Value,
    depth: Value,
    clock_reads: Value,
    has_worker: Value,
    reads_history: Value,
    nanoseconds: Value,
}

/// The reply to a request, which may still be illegal.
pub struct Reply {
    pub named: NamedMove,
    /// After the move, South's cells first. The error says why it is no board.
    pub board: Option<Result<[u8; CELLS], String>>,
    pub extra_turn: Option<bool>,
    scores: Value,
    /// That of its search, or 0 if it did not say.
    pub depth: u8,
    /// Only a `js:` player tells, on a device or under a racing clock.
    pub clock_reads: u64,
    /// Only a `js:` player tells, under a racing clock.
    pub has_worker: bool,
    /// Only a `js:` player tells, while it is probed.
    pub reads_history: bool,
    /// That of its move. Only a `js:` player tells.
    pub time: Duration,
}

/// By pit, for the side to move. An empty pit has none.
pub type Scores = [Option<f64>; PITS];

/// A legal move, with any scores that came with it.
#[derive(Clone, Copy, PartialEq)]
pub struct Decision {
    pub pit: Pit,
    pub scores: Scores,
    /// That of its search, or 0 if it is not known.
    pub depth: u8,
}

impl Decision {
    pub fn unscored(pit: Pit) -> Self {
        Self {
            pit,
            scores: Scores::default(),
            depth: 0,
        }
    }

    /// The pits that score as much as its move, that one too. `None` without scores.
    pub fn equal_pits(&self) -> Option<Pits> {
        let score = self.scores[self.pit.index()]?;
        let is_equal = |pit: &Pit| self.scores[pit.index()] == Some(score);
        Some(Pits::of(Pit::ALL.into_iter().filter(is_equal)))
    }
}

impl Reply {
    /// As a built-in player would give it.
    pub fn of_pit(pit: Pit) -> Self {
        Self {
            named: NamedMove {
                key: ReplyKey::Pit,
                value: pit.number().into(),
            },
            board: None,
            extra_turn: None,
            scores: Value::Null,
            depth: 0,
            clock_reads: 0,
            has_worker: false,
            reads_history: false,
            time: Duration::ZERO,
        }
    }

    pub fn parse(line: &[u8], id: u64, mover: Seat) -> Result<Self, Fault> {
        // Serde would also fill the fields from an array.
        let is_object = line.trim_ascii_start().starts_with(b"{");
        let fields = serde_json::from_slice::<Fields>(line).ok();
        let Some(fields) = fields.filter(|fields| is_object && fields.id.is_some()) else {
            return Err(format!(
                "wrote {} instead of a reply like {{\"id\":{id},\"move\":2}}; other output belongs \
                 on standard error",
                quoted_line(line)
            ));
        };
        if fields.id != Some(id) {
            return Err(format!(
                "wrote {} in answer to request {id}; write one reply for each request, with its id",
                quoted_line(line)
            ));
        }
        Ok(Self {
            named: fields.named_move(),
            board: fields.cells(mover),
            extra_turn: fields.extra_turn.as_bool(),
            depth: fields.depth.as_f64().map_or(0, |depth| depth as u8),
            clock_reads: fields.clock_reads.as_u64().unwrap_or(0),
            has_worker: fields.has_worker == true,
            reads_history: fields.reads_history == true,
            time: Duration::from_nanos(fields.nanoseconds.as_u64().unwrap_or(0)),
            scores: fields.scores,
        })
    }

    /// One that `replies.mjs` has written in brief.
    pub fn parse_brief(line: &[u8]) -> Option<Self> {
        let [BRIEF_MARK, key, named, depth, has_board, rest @ ..] = line.trim_ascii_end() else {
            return None;
        };
        let number = |symbol: u8| symbol.wrapping_sub(b'0');
        let (cells, digits) = rest.split_at_checked(usize::from(*has_board == b'1') * CELLS)?;
        let cells = <[u8; CELLS]>::try_from(cells).ok();
        let nanoseconds = str::from_utf8(digits).ok()?.parse().ok()?;
        Some(Self {
            named: NamedMove {
                key: if *key == b'p' {
                    ReplyKey::Pit
                } else {
                    ReplyKey::Move
                },
                value: number(*named).into(),
            },
            board: cells.map(|cells| Ok(cells.map(number))),
            depth: number(*depth),
            time: Duration::from_nanos(nanoseconds),
            ..Self::of_pit(Pit::from_index(0))
        })
    }

    /// Its move, if that is legal and any board is ours.
    pub fn accept(&self, position: Position, rules: Rules) -> Result<Pit, Fault> {
        let Some(pit) = self.named.pit(position) else {
            let fitting = Numbering::fitting(&[(position, &self.named)]);
            let fault = self.illegal_move(position);
            return Err(match self.named.explain(&fitting) {
                Some(explanation) => format!("{fault}; {explanation}"),
                None => fault,
            });
        };
        let theirs = match &self.board {
            None => return Ok(pit),
            Some(Err(cause)) => return Err(format!("disagrees on the rules: {cause}")),
            Some(Ok(cells)) => *cells,
        };
        let outcome = Outcome {
            position,
            pit,
            rules,
            theirs,
        };
        if outcome.agrees() {
            return Ok(pit);
        }
        Err(format!(
            "disagrees on the rules: {}\n{}",
            outcome.diagnosis(),
            text::indented(&outcome.boards(), 2)
        ))
    }

    pub fn decision(&self, position: Position, rules: Rules) -> Result<Decision, Fault> {
        Ok(Decision {
            pit: self.accept(position, rules)?,
            scores: self.scores(position),
            depth: self.depth,
        })
    }

    /// It has none unless it gave a number for each legal move.
    fn scores(&self, position: Position) -> Scores {
        let listed = self.scores.as_array().map_or(&[][..], Vec::as_slice);
        let mut scores = [None; PITS];
        if listed.len() == position.legal_moves().len() && listed.iter().all(Value::is_number) {
            for (pit, score) in position.legal_moves().zip(listed) {
                scores[pit.index()] = score.as_f64();
            }
        }
        scores
    }

    pub fn illegal_move(&self, position: Position) -> Fault {
        format!(
            "made the illegal move {} as {}, where {}",
            text::shortened(&self.named.value.to_string()),
            position.turn(),
            self.named.alternatives(position)
        )
    }
}

impl Fields {
    fn named_move(&self) -> NamedMove {
        if self.cell.is_null() && !self.pit.is_null() {
            return NamedMove {
                key: ReplyKey::Pit,
                value: self.pit.clone(),
            };
        }
        NamedMove {
            key: ReplyKey::Move,
            value: self.cell.clone(),
        }
    }

    fn cells(&self, mover: Seat) -> Option<Result<[u8; CELLS], String>> {
        if !self.board.is_null() {
            return Some(stone_counts(&self.board).ok_or_else(|| {
                let board = text::shortened(&self.board.to_string());
                format!("its board is {board}; give the 14 cells as numbers of stones")
            }));
        }
        let parts = [&self.own, &self.own_store, &self.other, &self.other_store];
        let given = parts.iter().filter(|part| !part.is_null()).count();
        let is_meant_as_board = given == parts.len() || given > 0 && self.cell.is_null();
        is_meant_as_board.then(|| {
            self.cells_from_sides(mover).ok_or_else(|| {
                "its board is not whole; give own and other as six numbers of stones each, and \
                 both stores"
                    .into()
            })
        })
    }

    fn cells_from_sides(&self, mover: Seat) -> Option<[u8; CELLS]> {
        let own: [u8; PITS] = stone_counts(&self.own)?;
        let other: [u8; PITS] = stone_counts(&self.other)?;
        let own_store = [stone_count(&self.own_store)?];
        let other_store = [stone_count(&self.other_store)?];
        let mut cells = [&own[..], &own_store, &other, &other_store].concat();
        if mover == Seat::North {
            cells.rotate_left(CELLS_PER_SIDE);
        }
        cells.try_into().ok()
    }
}

fn stone_counts<const COUNT: usize>(list: &Value) -> Option<[u8; COUNT]> {
    let counts: Option<Vec<u8>> = list.as_array()?.iter().map(stone_count).collect();
    counts?.try_into().ok()
}

/// By way of a float, since some languages write 2 as `2.0`.
fn stone_count(value: &Value) -> Option<u8> {
    let number = value.as_f64()?;
    let count = number as u8;
    (f64::from(count) == number).then_some(count)
}

fn quoted_line(line: &[u8]) -> String {
    text::quoted(String::from_utf8_lossy(line).trim_end())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::fuzz::mutations;

    const VALID_REPLIES: &[&str] = &[
        r#"{"id":1,"move":2}"#,
        r#"{"id":1,"move":0,"board":[0,0,2,0,0,3,10,4,4,0,4,0,4,1]}"#,
        r#"{"id":1,"pit":1,"own":[0,0,2,0,0,3],"own_store":10,
            "other":[4,4,0,4,0,4],"other_store":1}"#,
    ];
    const SOUTH_TO_MOVE: &str = "1,0,2,0,0,3,5/4,4,0,4,4,4,1/s";
    const NORTH_TO_MOVE: &str = "1,0,2,0,0,3,5/4,4,0,4,4,4,1/n";
    const REQUEST_ID: u64 = 1;
    const NORTH_FIRST_CELL: i32 = 7;

    fn read(line: &str, position: &str) -> Result<u8, Fault> {
        let position: Position = position.parse().unwrap();
        let reply = Reply::parse(line.as_bytes(), REQUEST_ID, position.turn())?;
        Ok(reply.accept(position, Rules::default())?.number())
    }

    #[test]
    fn a_move_is_a_cell_or_a_pit_and_a_board_has_two_forms() {
        let pits = VALID_REPLIES.iter().map(|line| read(line, SOUTH_TO_MOVE));
        assert_eq!(pits.collect::<Vec<_>>(), [Ok(3), Ok(1), Ok(1)]);
        let sides = r#""own":[0,5,1,5,5,4],"own_store":1,"other":[1,0,2,0,0,3],"other_store":5"#;
        let line = format!(r#"{{"id":1,"pit":1.0,{sides}}}"#);
        assert_eq!(read(&line, NORTH_TO_MOVE), Ok(1));
    }

    #[test]
    fn keys_that_a_program_had_before_they_were_ours_change_nothing() {
        let line = r#"{"id":1,"move":8,"pit":"b","own":true,"extra_turn":"no"}"#;
        assert_eq!(read(line, NORTH_TO_MOVE), Ok(2));
    }

    #[test]
    fn a_bad_reply_is_named() {
        for (fields, words) in [
            (r#""move":0"#, "pits counted 0-5 from its own seat"),
            (r#""move":6"#, "pits counted 1-6 from its own seat"),
            (r#""move":13"#, "8-13 for North"),
            (r#""move":"7""#, "that is a string"),
            (
                r#""pit":7"#,
                "the legal pits are [1, 2, 4, 5, 6]; it looks like the board's cells",
            ),
            (r#""cell":7"#, "that is no move"),
            (r#""move":7,"board":[1,2]"#, "give the 14 cells"),
            (r#""pit":1,"own":[0,5,1,5,5,4]"#, "its board is not whole"),
        ] {
            let fault = read(&format!(r#"{{"id":1,{fields}}}"#), NORTH_TO_MOVE).unwrap_err();
            assert!(fault.contains(words), "{fault}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_mutated_reply_is_a_legal_move_or_a_fault(line in mutations(VALID_REPLIES)) {
            match read(&line, SOUTH_TO_MOVE) {
                Ok(pit) => prop_assert!([1, 3, 6].contains(&pit)),
                Err(fault) => prop_assert!(!fault.contains('\n') || fault.contains("It has:")),
            }
        }

        #[test]
        fn only_a_legal_cell_with_the_right_id_is_a_move(
            id in 0u64..3,
            cell in -2i32..15,
            tail in "[ \\]}x0]{0,2}",
        ) {
            let line = format!("{{\"id\":{id},\"move\":{cell}}}{tail}\n");
            let is_legal = [7, 8, 10, 11, 12].contains(&cell);
            let is_move = id == REQUEST_ID && tail.trim().is_empty() && is_legal;
            let expected = is_move.then_some(cell - NORTH_FIRST_CELL + 1);
            prop_assert_eq!(read(&line, NORTH_TO_MOVE).ok().map(i32::from), expected);
        }
    }
}
