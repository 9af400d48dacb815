//! Were all shards played by the same external players? What they keep tells, without the programs.

use super::sampling::MOVES_PER_VARIANT;
use super::stored_moves::has_unrepeatable_games;
use crate::error::{Result, bad_input, require};
use crate::job::runtime::Runtime;
use crate::player::DoubtCause;
use crate::store::{Answer, StoredResult, read_answers, read_player_notes};

const WAYS_ON: &str = "Play the older shards again with --force. To merge them unchecked, add \
     --same-players; the result then says so";
/// Stands in a doubt for whichever of them it is about.
const ANY_PLAYER: &str = "an external player";

pub struct Shards<'a> {
    pub parts: &'a [StoredResult],
    pub is_trusted: bool,
    pub runtime: &'a Runtime,
}

impl Shards<'_> {
    /// Gives the sample that the parts agree on. It is empty if they have none.
    pub fn require_same_players(&self) -> Result<Vec<Answer>> {
        self.join_notes()?;
        let mut samples = Vec::new();
        for part in self.parts.iter().filter(|it| it.settings().keeps_answers()) {
            samples.push((part, read_answers(&part.path)?));
        }
        let thin = samples.iter().find(|(_, it)| it.len() < MOVES_PER_VARIANT);
        let thin = thin.map(|(part, _)| *part);
        samples.retain(|(_, answers)| !answers.is_empty());

        let is_one_of_many = self.parts.len() > 1 && self.parts[0].settings().keeps_times();
        if is_one_of_many && self.is_trusted {
            self.runtime
                .notebook()
                .doubt(ANY_PLAYER, DoubtCause::NotChecked)?;
        } else if is_one_of_many {
            self.compare(&samples)?;
            if let Some(part) = thin.filter(|it| !it.settings().knows_loaded_files()) {
                self.cannot_check(&format!(
                    "{} keeps too few of their moves",
                    part.path.display()
                ))?;
            }
        }
        Ok(samples
            .into_iter()
            .next()
            .map(|(_, it)| it)
            .unwrap_or_default())
    }

    fn join_notes(&self) -> Result<()> {
        let notebook = self.runtime.notebook();
        for part in self.parts {
            let notes = read_player_notes(&part.path)?;
            let shard = part.path.display();
            if let Some(file) = &notes.changed_file {
                return Err(bad_input!(
                    "{file} changed while {shard} was played; play that again with --force"
                ));
            }
            let known = notebook.notes().later_files;
            for (main_file, files) in &notes.later_files {
                for (name, hash) in files {
                    let earlier = known.get(main_file).and_then(|files| files.get(name));
                    require!(
                        self.is_trusted || earlier.is_none_or(|earlier| earlier == hash),
                        "for {shard}, {main_file} loaded another version of {name} than for the \
                         shards before it. {WAYS_ON}"
                    );
                }
            }
            notebook.adopt(notes)?;
        }
        Ok(())
    }

    fn compare(&self, samples: &[(&StoredResult, Vec<Answer>)]) -> Result<()> {
        let Some(((first_part, first_answers), others)) = samples.split_first() else {
            return Ok(());
        };
        for (part, answers) in others {
            let mut both = first_answers.iter().zip(answers);
            let Some((one, other)) = both.find(|(one, other)| contradicts(one, other)) else {
                continue;
            };
            if self.is_unrepeatable()? {
                return self.cannot_check(&format!("{} does not repeat itself", one.player));
            }
            return Err(bad_input!(
                "{} and {} were played by different versions of player {}: in {}, it plays pit {} \
                 for the first and pit {} for the second. {WAYS_ON}",
                first_part.path.display(),
                part.path.display(),
                one.player,
                one.question.position,
                one.pit,
                other.pit
            ));
        }
        Ok(())
    }

    fn cannot_check(&self, cause: &str) -> Result<()> {
        self.runtime.progress().warn(&format!(
            "we cannot check that the same external players played all shards, since {cause}"
        ));
        self.runtime
            .notebook()
            .doubt(ANY_PLAYER, DoubtCause::NotCheckable)
    }

    fn is_unrepeatable(&self) -> Result<bool> {
        let doubts = self.runtime.notebook().notes().doubts;
        if doubts
            .iter()
            .any(|it| matches!(it.cause, DoubtCause::DoesNotRepeat | DoubtCause::OnDevice))
        {
            return Ok(true);
        }
        for part in self.parts {
            if has_unrepeatable_games(part)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn contradicts(one: &Answer, other: &Answer) -> bool {
    let asked = |answer: &Answer| (answer.question.position, answer.question.draws);
    one.player == other.player && asked(one) == asked(other) && one.pit != other.pit
}
