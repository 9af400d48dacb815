//! What `play` says at its end.

use super::session::Practice;
use super::words::records_text;
use crate::settings::Lang::En;
use crate::text::escaped;

pub fn farewell(practice: &Practice) -> String {
    let mut text = String::from("\n");
    let finished = practice.games.iter().filter(|game| game.finished).count();
    if finished < practice.games.len() {
        text += "The unfinished game is not logged.\n";
        text += &records_text(&practice.records);
    }
    if finished > 0 {
        let games = En.counted(finished as u64, "game is", "games are");
        text += &format!("{games} added to {}.\n", escaped(&practice.log));
    }
    text
}
