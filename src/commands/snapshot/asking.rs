//! Asking for a snapshot's moves, with a journal beside its file to resume from.

use std::ops::ControlFlow;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::settings::SnapshotCommand;
use crate::arena::{Arena, Worker};
use crate::commands::fixed_positions::BLOCK;
use crate::error::{Error, Result};
use crate::game::{Pit, Pits};
use crate::job::{PendingResult, Runtime};
use crate::player::{Decision, MoveChooser, Question};
use crate::store::{StageName, TallyFile, file};

/// A [`Decision`] as far as a snapshot keeps it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SnapshotAnswer {
    pit_index: usize,
    equal_pit_bits: Option<u8>,
}

impl SnapshotAnswer {
    fn of(decision: &Decision) -> Self {
        Self {
            pit_index: decision.pit.index(),
            equal_pit_bits: decision.equal_pits().map(|it| it.bits() as u8),
        }
    }

    pub fn pit(self) -> Pit {
        Pit::ALL[self.pit_index]
    }

    pub fn equal_pits(self) -> Option<Pits> {
        self.equal_pit_bits.map(Pits::from_bits)
    }
}

pub struct Asking<'a> {
    command: &'a SnapshotCommand,
    pub journal_path: PathBuf,
    /// Of the player, its files and the positions. Answers count only under the same.
    identity: String,
}

impl<'a> Asking<'a> {
    pub fn new(
        command: &'a SnapshotCommand,
        runtime: &Runtime,
        pending: &PendingResult,
    ) -> Result<Self> {
        let subject = command
            .player
            .as_wanted(command.setup.rules, |it| it.to_subject());
        let identify = |subject| {
            runtime
                .observations
                .identify(&subject, runtime.machine.move_timeout)
        };
        let loads = subject.map(identify).transpose()?;
        let loads_hash = xxh3_64(format!("{loads:?}").as_bytes());
        let mut journal_path = command.file.clone().into_os_string();
        journal_path.push(".unfinished.jsonl");
        Ok(Self {
            command,
            journal_path: journal_path.into(),
            identity: format!("{} {loads_hash:016x}", pending.settings.identity()),
        })
    }

    fn block_name(&self, block: u64) -> StageName {
        StageName {
            stage: block + 1,
            subject: self.identity.clone(),
        }
    }

    /// The journal stays until the caller removes it.
    pub fn ask(&self, questions: &[Question], arena: &Arena) -> Result<Vec<SnapshotAnswer>> {
        let mut journal = self.open_journal()?;
        let blocks: Vec<&[Question]> = questions.chunks(BLOCK).collect();
        let (blocks_done, mut answers) = self.recall(&mut journal)?;
        if self.command.resume && answers.is_empty() {
            let notice =
                "there is nothing to resume for this player and these positions; starting afresh";
            arena.progress.notice(notice);
        }
        arena
            .progress
            .begin("moves", answers.len() as u64, questions.len() as u64);
        let asked = arena.fold(
            blocks_done..blocks.len() as u64,
            Vec::new,
            |worker, block, batch| {
                batch.push(self.ask_block(worker, blocks[block as usize], arena)?);
                Ok(())
            },
            |batch, numbers| {
                for (block, of_block) in numbers.zip(batch) {
                    journal.record(&self.block_name(block), of_block.len() as u64, &of_block)?;
                    answers.extend(of_block);
                }
                Ok(ControlFlow::Continue(()))
            },
        );
        if answers.is_empty() {
            drop(journal);
            file::remove(&self.journal_path)?;
        }
        asked.map(|()| answers)
    }

    /// How many blocks the journal has, and their answers.
    fn recall(&self, journal: &mut TallyFile) -> Result<(u64, Vec<SnapshotAnswer>)> {
        let mut answers = Vec::new();
        let mut blocks = 0;
        while journal.has(&self.block_name(blocks)) {
            let (_, of_block): (u64, Vec<SnapshotAnswer>) =
                journal.recall(&self.block_name(blocks))?;
            answers.extend(of_block);
            blocks += 1;
        }
        Ok((blocks, answers))
    }

    fn open_journal(&self) -> Result<TallyFile> {
        if let Some(folder) = self.journal_path.parent() {
            std::fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
        }
        if !self.command.resume {
            file::remove(&self.journal_path)?;
        }
        TallyFile::open_at(self.journal_path.clone())
    }

    fn ask_block(
        &self,
        worker: &mut Worker,
        questions: &[Question],
        arena: &Arena,
    ) -> Result<Vec<SnapshotAnswer>> {
        let SnapshotCommand { player, setup, .. } = self.command;
        let mut answers = Vec::new();
        for question in questions {
            let decide =
                |it: &mut MoveChooser| it.decide_with_scores(player, setup.rules, question);
            let decision = worker.chooser.timed(player, decide)?;
            answers.push(SnapshotAnswer::of(&decision));
            arena.progress.advance(1);
        }
        Ok(answers)
    }
}
