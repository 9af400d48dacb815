//! One position of a proof: can its mover get a target of the stones in play?

use std::hint::select_unpredictable as select;

use super::adviser::{Adviser, Promises, nodes_before_advice};
use super::knowledge::SharedKnowledge;
use super::order::{FITTED_ORDER, MoveInputs};
use super::transpositions::{PositionKey, SureWinnings};
use crate::error::Result;
use crate::game::{Pit, Rows, Step};
use crate::memory::Address;

/// Room for a child of each pit. A power of two, so that remainders replace the bounds checks.
const SLOTS: usize = 8;
/// The priority of a slot that needs no search, or no more.
const CLOSED: i32 = i32::MIN;
/// Takes a priority below those of all moves that have not been put off.
const PUT_OFF_PENALTY: i32 = 1 << 29;
/// Takes a priority above those of all moves that have not been advised.
const ADVICE_BONUS: i32 = 1 << 27;

#[derive(Clone, Copy, Default)]
pub struct Question {
    pub rows: Rows,
    pub key: PositionKey,
    pub target: i32,
}

#[derive(Clone, Copy)]
struct Child {
    pit: Pit,
    /// As winnings.
    gain: u8,
    step: Step,
    /// Its key in the table, or its number in the database.
    place: u64,
}

/// A method that gives `Some` winnings has answered the question: with a lower bound that reaches
/// the target, or an upper bound that falls short of it.
#[derive(Clone)]
pub struct Node {
    pub question: Question,
    /// Both sides' winnings together.
    pub at_stake: i32,
    /// What was known before its search.
    pub known: SureWinnings,
    /// Where the count of nodes stood before its search.
    pub nodes_before: u64,
    /// The moves that do not end the game. Those above the database fill the first slots, and
    /// those that lead into the database the last.
    children: [Child; SLOTS],
    table_slots: usize,
    first_database_slot: usize,
    /// Of the children's bounds. Spare slots name something that is at hand.
    addresses: [Address; SLOTS],
    /// A child's promise times [`SLOTS`], plus its slot, so that one maximum finds both.
    priorities: [i32; SLOTS],
    /// A bit for each slot that still needs a search, and for each that was put off.
    open_slots: u8,
    put_off_slots: u8,
    /// The slot that is being searched.
    current: usize,
    /// The most that any move can give, of those known to fall short of the target.
    best_short: i32,
    /// Whether the search of a move has ended short of the target.
    pub has_failed_move: bool,
    times_advised: u8,
    advised_slot: Option<usize>,
}

impl Node {
    /// Room for [`Self::open`].
    pub fn blank() -> Self {
        let child = Child {
            pit: Pit::from_index(0),
            gain: 0,
            step: Step::default(),
            place: 0,
        };
        Self {
            question: Question::default(),
            at_stake: 0,
            known: SureWinnings::default(),
            nodes_before: 0,
            children: [child; SLOTS],
            table_slots: 0,
            first_database_slot: SLOTS,
            addresses: [Address::of(&FITTED_ORDER); _],
            priorities: [CLOSED; SLOTS],
            open_slots: 0,
            put_off_slots: 0,
            current: 0,
            best_short: 0,
            has_failed_move: false,
            times_advised: 0,
            advised_slot: None,
        }
    }

    /// Plays every move, and finds where the children's bounds are.
    #[inline(always)]
    pub fn open(&mut self, question: Question, knowledge: &SharedKnowledge) -> Option<i32> {
        let Question { rows, target, .. } = question;
        let SharedKnowledge {
            database,
            unit,
            rules,
            ..
        } = knowledge;
        let stones = rows.stones();
        let mut best_ending = 0;
        let mut table_slots = 0;
        let mut first_database_slot = SLOTS;
        self.addresses = [Address::of(&FITTED_ORDER); _];
        for pit in rows.own.occupied() {
            let step = rows.play(pit, *rules);
            let gain = unit.count(step.gain);
            if step.is_last(*rules) {
                let Rows { own, other } = step.rows;
                best_ending = best_ending.max(gain + unit.at_the_end(own.stones(), other.stones()));
                continue;
            }
            let is_in_database = stones - step.gain <= database.stones;
            first_database_slot -= usize::from(is_in_database);
            let slot = select(is_in_database, first_database_slot, table_slots) % SLOTS;
            table_slots += usize::from(!is_in_database);
            let key = PositionKey::new(step.next());
            self.addresses[slot] = knowledge.table.address(key);
            self.children[slot] = Child {
                pit,
                gain,
                step,
                place: key.0,
            };
        }
        for slot in first_database_slot..SLOTS {
            let child = &mut self.children[slot];
            let number = database.index.of(child.step.next());
            child.place = number as u64;
            self.addresses[slot] = Address::of(&database.winnings[number]);
        }
        self.question = question;
        self.at_stake = unit.at_stake(rows);
        self.table_slots = table_slots;
        self.first_database_slot = first_database_slot;
        self.best_short = best_ending.into();
        self.has_failed_move = false;
        self.times_advised = 0;
        self.advised_slot = None;
        (self.best_short >= target).then_some(self.best_short)
    }

    /// All at once, so that the processor also overlaps the look-ups of their pages.
    #[inline(always)]
    pub fn prefetch_children(&self) {
        for address in self.addresses {
            address.prefetch();
        }
    }

    /// What is already known of a child may answer the question, or rule the child out. The rest
    /// are put in order.
    #[inline(always)]
    pub fn look_up_children(&mut self, knowledge: &SharedKnowledge) -> Option<i32> {
        let target = self.question.target;
        let mut best_exact = self.best_short;
        for child in &self.children[self.first_database_slot..] {
            let winnings = knowledge.database.winnings[child.place as usize];
            best_exact = best_exact.max(self.winnings_through(child, winnings.into()));
        }
        let mut best_sure = best_exact;
        let mut best_short = best_exact;
        let mut open_slots = 0;
        for (
            slot,
            Child {
                gain, step, place, ..
            },
        ) in self.children[..self.table_slots].iter().enumerate()
        {
            let SureWinnings { mover, waiting } = knowledge.table.get(PositionKey(*place));
            let at_least = i32::from(*gain) + select(step.ends_in_store(), mover, waiting);
            let at_most = self.at_stake - select(step.ends_in_store(), waiting, mover);
            let is_open = at_most >= target;
            best_sure = best_sure.max(at_least);
            best_short = best_short.max(select(is_open, 0, at_most));
            open_slots |= u8::from(is_open) << slot;
        }
        if best_sure >= target {
            return Some(best_sure);
        }
        if open_slots == 0 {
            return Some(best_short);
        }
        self.best_short = best_short;
        self.open_slots = open_slots;
        self.put_off_slots = 0;
        self.prioritise();
        None
    }

    #[inline(always)]
    fn prioritise(&mut self) {
        self.priorities = [CLOSED; SLOTS];
        let mut slots = self.open_slots;
        let has_choice = !slots.is_power_of_two();
        while slots != 0 {
            let slot = slots.trailing_zeros() as usize % SLOTS;
            let Child { pit, step, .. } = &self.children[slot];
            let mut priority = slot as i32;
            if has_choice {
                priority += FITTED_ORDER.promise(&MoveInputs::new(*pit, step)) * SLOTS as i32;
            }
            self.priorities[slot] = priority;
            // Clears the lowest set bit.
            slots &= slots - 1;
        }
    }

    /// This node's winnings, given the child's. A select, since no processor predicts an extra
    /// turn.
    #[inline(always)]
    fn winnings_through(&self, Child { gain, step, .. }: &Child, winnings: i32) -> i32 {
        let with_extra_turn = i32::from(*gain) + winnings;
        select(
            step.ends_in_store(),
            with_extra_turn,
            self.at_stake - winnings,
        )
    }

    /// Turns to the most promising open child, and gives the question that decides it. Most nodes
    /// need only one, so nothing is sorted.
    #[inline(always)]
    pub fn next_question(&mut self) -> Question {
        let priorities = self.priorities[..Pit::ALL.len()].iter();
        let highest = priorities.fold(CLOSED, |best, &priority| best.max(priority));
        self.current = highest as usize % SLOTS;
        let Child {
            gain, step, place, ..
        } = &self.children[self.current];
        let target = self.question.target;
        let with_extra_turn = target - i32::from(*gain);
        let for_other_side = self.at_stake - target + 1;
        Question {
            rows: step.next(),
            key: PositionKey(*place),
            target: select(step.ends_in_store(), with_extra_turn, for_other_side),
        }
    }

    /// Asks the adviser, if the node's proof has taken long enough by this count of `nodes`. Says
    /// whether another child than the current one is then the most promising.
    pub fn reconsider(&mut self, nodes: u64, adviser: &mut Adviser) -> Result<bool> {
        let is_due = nodes - self.nodes_before >= nodes_before_advice(self.times_advised);
        let choices = self.open_slots & !self.put_off_slots;
        if !is_due || choices.count_ones() < 2 {
            return Ok(false);
        }
        let is_choice = |slot: &usize| choices >> slot & 1 == 1;
        if let Some(slot) = self.advised_slot.take().filter(is_choice) {
            self.priorities[slot] -= ADVICE_BONUS;
        }
        let mut promises = Promises::default();
        for slot in (0..SLOTS).filter(is_choice) {
            promises[self.children[slot].pit.index()] = Some(self.priorities[slot] / SLOTS as i32);
        }
        let current = self.children[self.current].pit;
        let pit = adviser.advise(self.question.rows, promises, current, self.times_advised)?;
        self.times_advised += 1;
        let has_pit = |slot: &usize| self.children[*slot].pit == pit;
        let Some(slot) = (0..SLOTS).filter(is_choice).find(has_pit) else {
            return Ok(false);
        };
        self.priorities[slot] += ADVICE_BONUS;
        self.advised_slot = Some(slot);
        Ok(slot != self.current)
    }

    /// Leaves the current child until last, unless it has been put off before.
    #[inline(always)]
    pub fn put_off(&mut self) -> bool {
        let bit = 1 << self.current;
        let is_first_time = self.put_off_slots & bit == 0;
        if is_first_time {
            self.priorities[self.current % SLOTS] -= PUT_OFF_PENALTY;
            self.put_off_slots |= bit;
        }
        is_first_time
    }

    /// Takes the answer to [`Self::next_question`].
    #[inline(always)]
    pub fn take_answer(&mut self, child_winnings: i32) -> Option<i32> {
        let slot = self.current % SLOTS;
        let winnings = self.winnings_through(&self.children[slot], child_winnings);
        if winnings >= self.question.target {
            return Some(winnings);
        }
        self.best_short = self.best_short.max(winnings);
        self.has_failed_move = true;
        self.priorities[slot] = CLOSED;
        self.open_slots &= !(1 << slot);
        (self.open_slots == 0).then_some(self.best_short)
    }
}
