//! A depth-first search that can stop whenever it would have to wait for memory.

use std::hint::select_unpredictable as select;

use crate::error::Result;
use crate::solver::adviser::Adviser;
use crate::solver::in_progress::PositionsInProgress;
use crate::solver::knowledge::SharedKnowledge;
use crate::solver::node::{Node, Question};
use crate::solver::transpositions::SureWinnings;

/// The line from a proof's root to the node that waits for its children's memory.
#[derive(Default)]
pub struct Walker {
    /// Kept beyond `depth`, so that no step allocates.
    line: Vec<Node>,
    depth: usize,
    nodes: u64,
    /// Whether the last node of the line has looked at its children already.
    is_turning: bool,
}

impl Walker {
    /// Begins with a new question, and gives the answer if that takes no waiting.
    #[inline(always)]
    pub fn start(&mut self, question: Question, knowledge: &SharedKnowledge) -> Option<i32> {
        self.depth = 0;
        self.is_turning = false;
        self.descend(question, knowledge)
    }

    /// Goes on until it has to wait again, or has the answer to the first question.
    #[inline(always)]
    pub fn advance(
        &mut self,
        knowledge: &SharedKnowledge,
        in_progress: &PositionsInProgress,
    ) -> Option<i32> {
        let mut answer = match std::mem::take(&mut self.is_turning) {
            true => None,
            false => self.line[self.depth - 1].look_up_children(knowledge),
        };
        loop {
            let node = &mut self.line[self.depth - 1];
            let child_winnings = if let Some(winnings) = answer {
                record(node, winnings, self.nodes, knowledge);
                in_progress.leave(&node.question);
                self.depth -= 1;
                if self.depth == 0 {
                    return Some(winnings);
                }
                winnings
            } else {
                let question = node.next_question();
                // The first move often settles the node, so no walker leaves that one.
                if node.has_failed_move && in_progress.has(&question) && node.put_off() {
                    continue;
                }
                let Some(winnings) = self.descend(question, knowledge) else {
                    in_progress.enter(&question);
                    return None;
                };
                winnings
            };
            answer = self.line[self.depth - 1].take_answer(child_winnings);
        }
    }

    /// Turns back to the first node of the line at which the adviser prefers another move.
    pub fn reconsider(
        &mut self,
        in_progress: &PositionsInProgress,
        adviser: &mut Adviser,
    ) -> Result<()> {
        // The last has no current move yet.
        for place in 0..self.depth - 1 {
            if self.line[place].reconsider(self.nodes, adviser)? {
                for node in &self.line[place + 1..self.depth] {
                    in_progress.leave(&node.question);
                }
                self.depth = place + 1;
                self.is_turning = true;
                break;
            }
        }
        Ok(())
    }

    /// Adds a node to the line, unless the question can be answered at once.
    #[inline(always)]
    fn descend(&mut self, question: Question, knowledge: &SharedKnowledge) -> Option<i32> {
        let known = knowledge.table.get(question.key);
        let at_most = knowledge.unit.at_stake(question.rows) - known.waiting;
        let is_reached = known.mover >= question.target;
        if is_reached | (at_most < question.target) {
            return Some(select(is_reached, known.mover, at_most));
        }
        if self.depth == self.line.len() {
            self.line.push(Node::blank());
        }
        let node = &mut self.line[self.depth];
        node.known = known;
        node.nodes_before = self.nodes;
        self.nodes += 1;
        let answer = node.open(question, knowledge);
        if answer.is_none() {
            node.prefetch_children();
            self.depth += 1;
        }
        answer
    }
}

#[inline(always)]
fn record(node: &Node, winnings: i32, nodes: u64, knowledge: &SharedKnowledge) {
    let is_reached = winnings >= node.question.target;
    let winnings = SureWinnings {
        mover: select(is_reached, winnings, node.known.mover),
        waiting: select(is_reached, node.known.waiting, node.at_stake - winnings),
    };
    (knowledge.table).put(node.question.key, winnings, nodes - node.nodes_before);
}
