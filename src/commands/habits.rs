//! Measuring the habits of players, in games of their own.

use std::ops::Range;

use crate::arena::{GameNumbers, OpeningCensus, Setup};
use crate::error::Result;
use crate::game::BySeat;
use crate::job::Journal;
use crate::job::journal::Stage;
use crate::player::Player;
use crate::report::{Section, Table};
use crate::settings::Lang::En;
use crate::settings::Seating;
use crate::stats::habits::{HabitTally, Habits};
use crate::stats::{Estimate, Merge};

/// The player's, then the opponent's. The streams are counted from 0.
pub fn measure(
    journal: &mut Journal,
    setup: &Setup,
    players: [&Player; 2],
    seating: Seating,
    indices: Range<u64>,
) -> Result<[Habits; 2]> {
    let [player, opponent] = players;
    let streams = indices.end - indices.start;
    let stage = Stage {
        kind: "habits",
        ..Stage::contest(&players, seating, indices.clone())
    };
    let progress = journal.progress();
    progress.begin("games", 0, streams * stage.games_per_stream);
    progress.status(&format!("habits of {player}"));
    let tallies = journal.tally(&stage, |worker, streams, tallies: &mut [HabitTally; 2]| {
        // A group that is interrupted must add nothing, since it will be played again.
        let mut of_group: [HabitTally; 2] = Default::default();
        let seats = seating.seats();
        for (index, &seat) in seats.iter().enumerate() {
            let seated = BySeat::seated(player, seat, opponent);
            let numbers = GameNumbers::ONE_PER_STREAM.part(index, seats.len());
            for record in worker.play_group(setup, seated, streams.clone(), numbers)? {
                of_group[0].add(&record.game, &[seat]);
                of_group[1].add(&record.game, &[seat.other()]);
            }
        }
        tallies.merge(&of_group);
        Ok(())
    })?;
    let has_noise = !players.into_iter().all(Player::is_noiseless);
    let evidence = OpeningCensus::take(setup, indices).evidence(streams, has_noise);
    Ok([0, 1].map(|side| tallies[side].habits(players[side].to_string(), evidence.worth)))
}

/// Each row has its label.
pub fn section<'a>(rows: impl IntoIterator<Item = (String, &'a Habits)>) -> Section {
    let mut table = Table::new([
        "",
        "Extra turns taken",
        "Captures taken",
        "Captures allowed",
    ]);
    let share = |share: Option<Estimate>| share.map(|it| En.rate(it)).unwrap_or_default();
    for (label, habits) in rows {
        table.add_row([
            label,
            share(habits.extra_turns_taken),
            share(habits.captures_taken),
            share(habits.captures_allowed),
        ]);
    }
    Section::new("Habits", table).remark(
        "The first two columns show how often the player took such a chance when it had one. The \
         last shows how often its turn left the opponent a capture.",
    )
}

pub fn of_players(habits: &[Habits]) -> Section {
    section(habits.iter().map(|habits| (habits.player.clone(), habits)))
}
